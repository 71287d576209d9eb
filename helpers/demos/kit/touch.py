"""Gestures that move controls. The browser says where the pointer is, and these do the maths."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes

from helpers.arrays import Array
from helpers.demos.kit.controls import nearest
from helpers.demos.kit.marks import Json
from helpers.demos.kit.stages import Values, call

RIGHT, UP = np.eye(2)
ARROWS = {"ArrowLeft": -RIGHT, "ArrowRight": RIGHT, "ArrowDown": -UP, "ArrowUp": UP}
# How far a drag across the whole axes turns and tilts a 3-D view.
DEGREES = np.array([180, 90])
Controls = Mapping[str, Any]
Settings = dict[str, Any]


@dataclass(frozen=True)
class Touch:
    """`trail` has a row for each place, in the figure's pixels, passed since the last touch."""

    kind: Literal["press", "move", "release", "key"]
    trail: Array
    key: str = ""
    shift: bool = False


def shares(axes: Axes, pixels: Any) -> list[float]:
    """Pixels as shares of the figure's width and height, from its bottom left."""
    return np.round(np.reshape(pixels, (-1, 2)) / axes.figure.bbox.size, 4).ravel().tolist()


class Gesture:
    """One way to touch `axes`. `hint` tells everyone how, and `keys` tells a keyboard's user."""

    keys = "The arrow keys move it, and further with Shift."
    # Whether all of the axes answer, and whether the knob shows only to the keyboard.
    area, cursor = True, False

    def __init__(self, axes: Axes, label: str, hint: str) -> None:
        self.axes, self.label, self.hint = axes, label, hint

    def knob(self, values: Values) -> Array | None:
        """The pixel at which to show a ring that can be grabbed."""
        return None

    def settings(self, touch: Touch, controls: Controls, values: Values) -> Settings:
        """New values for the controls that this touch moves."""
        raise NotImplementedError

    def json(self, values: Values) -> Json:
        knob = self.knob(values)
        return {
            "label": self.label,
            "keys": self.keys,
            "cursor": self.cursor,
            "area": shares(self.axes, self.axes.bbox.bounds) if self.area else None,
            "knob": None if knob is None else shares(self.axes, self._inside(knob)),
        }

    def _inside(self, pixels: Array) -> Array:
        return np.clip(np.nan_to_num(pixels), self.axes.bbox.min, self.axes.bbox.max)

    def _data(self, pixels: Array) -> Array:
        return self.axes.transData.inverted().transform(self._inside(pixels))


class Handle(Gesture):
    """A ring to drag. `x` and `y` each name a control, or are a number at which it stays.

    Where the place is not the controls' own values, give two functions instead, which take
    controls by name: `at(...)` returns (x, y), and `to(x, y, ...)` returns {control: value}.
    """

    area = False

    def __init__(
        self,
        axes: Axes,
        label: str,
        x: str | float = 0,
        y: str | float = 0,
        *,
        at: Callable[..., Any] | None = None,
        to: Callable[..., Settings] | None = None,
        hint: str | None = None,
    ) -> None:
        if (at is None) != (to is None) or not (to or isinstance(x, str) or isinstance(y, str)):
            raise ValueError("Name a control as `x` or `y`, or pass both `at` and `to`.")
        usual = f"Click to place {label}, or drag it." if self.area else f"Drag {label}."
        super().__init__(axes, label, usual if hint is None else hint)
        self._bound, self._at, self._to = (x, y), at, to
        self._pressed: Values = {}

    def knob(self, values: Values) -> Array:
        if self._at:
            return self.axes.transData.transform(call(self._at, values))
        place = [values[part] if isinstance(part, str) else part for part in self._bound]
        return self.axes.transData.transform(place)

    def settings(self, touch: Touch, controls: Controls, values: Values) -> Settings:
        if touch.kind == "press":
            # A whole drag works from these, so that rounding cannot build up along it.
            self._pressed = values
        if touch.kind == "move" or (touch.kind == "press" and self.area):
            return self._moved_to(touch.trail[-1], controls, self._pressed or values)
        if touch.key not in ARROWS:
            return {}
        # The shortest nudge that reaches another stop.
        start, nudge = self._inside(self.knob(values)), ARROWS[touch.key] * self.axes.bbox.size
        for share in np.arange(0.1 if touch.shift else 0.01, 0.6, 0.01):
            moved = self._moved_to(start + share * nudge, controls, values)
            if (self.knob({**values, **moved}) - self.knob(values)) @ nudge > 0:
                return moved
        return {}

    def _moved_to(self, pixels: Array, controls: Controls, values: Values) -> Settings:
        place = self._data(pixels).tolist()
        if self._to:
            wanted = call(self._to, values, *place)
        else:
            wanted = {k: v for k, v in zip(self._bound, place, strict=True) if isinstance(k, str)}
        return {name: nearest(controls[name], value) for name, value in wanted.items()}


class Click(Handle):
    """A Handle that also comes to wherever its axes are pressed."""

    area = True


class Turn(Gesture):
    """Drag to turn a 3-D view. `azimuth` and `elevation` name two controls, in degrees."""

    keys = "The arrow keys turn it, and further with Shift."

    def __init__(self, axes: Axes, azimuth: str = "azimuth", elevation: str = "elevation") -> None:
        super().__init__(axes, "the 3-D view", "Drag the 3-D view to turn it.")
        self._names = (azimuth, elevation)
        self._pressed = np.zeros(2), np.zeros(2)

    def pointer(self, values: Values) -> Array:
        """How many pixels a drag covers to reach these angles from zero."""
        return -np.array([values[name] for name in self._names]) * self.axes.bbox.size / DEGREES

    def settings(self, touch: Touch, controls: Controls, values: Values) -> Settings:
        angles = np.array([values[name] for name in self._names], dtype=float)
        if touch.kind == "press":
            self._pressed = touch.trail[-1], angles
        if touch.kind == "move":
            place, angles = self._pressed
            angles = angles - (touch.trail[-1] - place) * DEGREES / self.axes.bbox.size
        elif touch.key in ARROWS:
            steps = np.maximum([controls[name].step for name in self._names], 5)
            angles -= ARROWS[touch.key] * steps * (3 if touch.shift else 1)
        else:
            return {}
        return {n: nearest(controls[n], a) for n, a in zip(self._names, angles, strict=True)}
