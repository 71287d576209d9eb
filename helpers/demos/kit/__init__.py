"""The demo kit. Importing it gives every matplotlib figure the course's style."""

from helpers.demos.kit.controls import (
    Number,
    choice,
    int_slider,
    log_slider,
    player,
    slider,
    toggle,
)
from helpers.demos.kit.demo import Demo
from helpers.demos.kit.editors import Paint, Points, PointSet
from helpers.demos.kit.figures import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PINK,
    RED,
    SKY,
    Picture,
    panels,
)
from helpers.demos.kit.readout import CannotShow, Readout
from helpers.demos.kit.screen import jumping
from helpers.demos.kit.touch import Click, Handle, Turn
from helpers.demos.kit.yours import Yours

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PINK",
    "RED",
    "SKY",
    "CannotShow",
    "Click",
    "Demo",
    "Handle",
    "Number",
    "Paint",
    "Picture",
    "PointSet",
    "Points",
    "Readout",
    "Turn",
    "Yours",
    "choice",
    "int_slider",
    "jumping",
    "log_slider",
    "panels",
    "player",
    "slider",
    "toggle",
]
