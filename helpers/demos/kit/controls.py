"""Labelled controls. Each that is shown is a core ipywidget."""

import math
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import Float, HasTraits


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 300px", "width": "auto", "max_width": "470px"},
    }


def slider(label: str, low: float, high: float, value: float, step: float) -> widgets.FloatSlider:
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **_look(label)
    )


def int_slider(label: str, low: int, high: int, value: int, step: int = 1) -> widgets.IntSlider:
    return widgets.IntSlider(value, min=low, max=high, step=step, **_look(label))


def log_slider(
    label: str, low: float, high: float, value: float, per_decade: int = 20
) -> widgets.SelectionSlider:
    """For rates and penalties. It stops at round numbers, so that prose can name a setting."""
    count = round(per_decade * math.log10(high / low)) + 1
    rounded = {float(f"{stop:.2g}") for stop in [*np.geomspace(low, high, count), value]}
    return widgets.SelectionSlider(
        options=[(f"{stop:g}", stop) for stop in sorted(rounded)],
        value=float(f"{value:.2g}"),
        **_look(label),
    )


def choice(label: str, options: Sequence[Any], value: Any = None) -> widgets.Dropdown:
    """One of `options`, by default the first."""
    look = _look(label) | {"layout": {"width": "auto"}}
    return widgets.Dropdown(options=options, value=options[0] if value is None else value, **look)


def toggle(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


class Number(HasTraits):
    """A control with no slider, for a Handle to move. It has a hundred steps unless told."""

    value = Float()

    def __init__(self, low: float, high: float, value: float, step: float | None = None) -> None:
        super().__init__(value=value)
        self.min, self.max, self.step = low, high, step or (high - low) / 100


class Player(widgets.IntSlider):
    """A slider through the steps of an animation, with buttons to play, pause and step."""

    value: int

    def __init__(self, label: str, last: int, interval: int) -> None:
        super().__init__(0, min=0, max=last, **_look(label))
        self.interval = interval
        self.play = button("Play", "Play or pause", "demo-play")
        self.back = button("−1", "One step back", "demo-back")
        self.on = button("+1", "One step on", "demo-on")


def player(last: int, label: str = "step", interval: int = 250) -> Player:
    """Steps 0 to `last`. Play gives the first `interval` milliseconds, and speeds up if long."""
    return Player(label, last, interval)


def button(text: str, tooltip: str, name: str) -> widgets.Button:
    return widgets.Button(description=text, tooltip=tooltip, layout={"width": "auto"}).add_class(
        name
    )


def nearest(control: Any, wanted: float) -> Any:
    """The value closest to `wanted` at which a slider or a Number can stop."""
    if isinstance(control, widgets.SelectionSlider):
        return min((stop for _, stop in control.options), key=lambda stop: abs(stop - wanted))
    steps = round((min(max(wanted, control.min), control.max) - control.min) / control.step)
    value = min(control.min + steps * control.step, control.max)
    return value if isinstance(value, int) else float(f"{round(value, 14):.12g}")
