"""Labelled controls. Each is a core ipywidget, so no front-end extension is needed."""

import math
import time
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

# The browser may tick again before it hears that the player was stopped.
LATE_TICK_SECONDS = 0.5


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


class Player(widgets.IntSlider):
    """A slider through the frames of an animation, with buttons to play, pause and step."""

    value: int

    def __init__(self, label: str, last: int, interval: int) -> None:
        super().__init__(0, min=0, max=last, **_look(label))
        self.play = widgets.Play(0, min=0, max=last, interval=interval, show_repeat=False)
        # Linked in the browser, so that the slider keeps time however busy the kernel is.
        self.link = widgets.jslink((self.play, "value"), (self, "value"))
        self.play.observe(self._replay_from_the_end, "playing")
        self._held = (0, 0.0)
        self.observe(self._undo_late_tick, "value")
        self.buttons = [
            self.play,
            self._step_button("step-backward", "One step back", -1),
            self._step_button("step-forward", "One step on", +1),
        ]

    def stop_at(self, frame: int) -> None:
        if self.play.playing:
            self.play.playing = False
            self._held = (min(max(frame, self.min), self.max), time.monotonic() + LATE_TICK_SECONDS)
        else:
            self._held = (0, 0.0)
        self.value = frame

    def _undo_late_tick(self, change: Any) -> None:
        frame, until = self._held
        if time.monotonic() < until and not self.play.playing:
            self.value = frame

    def _replay_from_the_end(self, change: Any) -> None:
        if change.new and self.value == self.max:
            self.value = 0

    def _step_button(self, icon: str, tooltip: str, by: int) -> widgets.Button:
        button = widgets.Button(icon=icon, tooltip=tooltip, layout={"width": "44px"})
        button.on_click(lambda _: self.stop_at(self.value + by))
        return button


def player(last: int, label: str = "step", interval: int = 120) -> Player:
    """Frames 0 to `last`, `interval` milliseconds apart. Frames may be skipped when played."""
    return Player(label, last, interval)
