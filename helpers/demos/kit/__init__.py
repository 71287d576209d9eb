"""The demo kit. Importing it gives every matplotlib figure the course's style."""

from helpers.demos.kit.controls import choice, int_slider, log_slider, player, slider, toggle
from helpers.demos.kit.demo import Demo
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
    "Demo",
    "Picture",
    "Readout",
    "Yours",
    "choice",
    "int_slider",
    "log_slider",
    "panels",
    "player",
    "slider",
    "toggle",
]
