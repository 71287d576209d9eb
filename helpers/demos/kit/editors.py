"""Controls whose value is edited in the picture: a set of points, and a grid of pixels."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.axes import Axes

from helpers.arrays import Array, ArrayLike
from helpers.demos.kit.controls import button, choice
from helpers.demos.kit.stages import Values
from helpers.demos.kit.touch import ARROWS, Controls, Gesture, Settings, Touch

# How near a press must be to a point to grab it, in inches.
REACH = 0.13


class Editor(Gesture, traitlets.HasTraits):
    """A gesture that is its own control. The keyboard moves a cursor, which acts as a pointer."""

    value: Any = traitlets.Any()
    cursor = True

    def __init__(self, axes: Axes, label: str, hint: str, value: Any) -> None:
        Gesture.__init__(self, axes, label, hint)
        self.value = value
        self.tools: list[widgets.Widget] = []
        # As shares of the axes.
        self._cursor, self._stride = np.array([0.5, 0.5]), np.array([0.025, 0.025])

    def knob(self, values: Values) -> Array:
        return self.axes.transAxes.transform(self._cursor)

    def settings(self, touch: Touch, controls: Controls, values: Values) -> Settings:
        if touch.kind == "key":
            self._key(touch.key, touch.shift)
            return {}
        self._put_cursor(touch.trail[-1])
        if touch.kind == "press":
            self._press(touch.trail[-1])
        elif touch.kind == "move":
            self._move(touch.trail)
        else:
            self._release()
        return {}

    def _put_cursor(self, pixels: Array) -> None:
        self._cursor = self.axes.transAxes.inverted().transform(self._inside(pixels))

    def _key(self, key: str, shift: bool) -> None:
        start = self.knob({})
        if key in ARROWS:
            self._cursor = np.clip(self._cursor + ARROWS[key] * self._stride, 0, 1)
            if shift:
                self._grab(start)
                self._move(self.knob({})[None])
        elif key == "Enter":
            self._press(start)
            self._release()

    def _grab(self, pixels: Array) -> None:
        raise NotImplementedError

    def _press(self, pixels: Array) -> None:
        raise NotImplementedError

    def _move(self, trail: Array) -> None:
        raise NotImplementedError

    def _release(self) -> None:
        pass


@dataclass(frozen=True, eq=False)
class PointSet:
    """`X` has a row of two coordinates for each point, and `y` its class (0 if there are none)."""

    X: Array
    y: np.ndarray


class Points(Editor):
    """Points to add, move and remove. Its value is a PointSet, which the demo draws itself.

    `classes` maps each class's name to its value in `y`, and adds a menu of which to add.
    """

    keys = (
        "The arrow keys move a cursor, and N takes it to the next point. "
        "Enter adds or removes a point, and Shift with an arrow moves one."
    )

    def __init__(
        self,
        axes: Axes,
        X: ArrayLike,
        y: ArrayLike | None = None,
        classes: Mapping[str, Any] | None = None,
        fewest: int = 0,
        most: int = 400,
    ) -> None:
        places = np.array(X, dtype=float)
        labels = np.zeros(len(places)) if y is None else np.array(y)
        if places.shape != (len(labels), 2):
            raise ValueError(f"X must have shape ({len(labels)}, 2), not {places.shape}.")
        if y is not None and not classes:
            raise ValueError("Points with a `y` need `classes`, such as {'no': 0, 'yes': 1}.")
        hint = "Click to add a point, drag one to move it, and click one to remove it."
        super().__init__(axes, "the points", hint, PointSet(places, labels))
        self._classes, self._fewest, self._most = dict(classes or {"": 0}), fewest, most
        self.menu = choice("a click adds", list(self._classes))
        self.tools = [self.menu] if classes else []
        self._held: int | None = None
        self._tapped = False

    def _grab(self, pixels: Array) -> None:
        gaps = np.hypot(*(self.axes.transData.transform(self.value.X) - pixels).T)
        near = len(gaps) and gaps.min() <= REACH * self.axes.figure.dpi
        self._held = int(gaps.argmin()) if near else None

    def _press(self, pixels: Array) -> None:
        self._grab(pixels)
        self._tapped = self._held is not None
        X, y = self.value.X, self.value.y
        if self._held is None and len(y) < self._most:
            self._held, label = len(y), self._classes[self.menu.value]
            self.value = PointSet(np.vstack([X, self._data(pixels)]), np.append(y, label))

    def _move(self, trail: Array) -> None:
        self._tapped = False
        if self._held is not None and self._held < len(self.value.X):
            X = self.value.X.copy()
            X[self._held] = self._data(trail[-1])
            self.value = PointSet(X, self.value.y)

    def _release(self) -> None:
        X, y = self.value.X, self.value.y
        if self._tapped and len(y) > self._fewest:
            kept = np.arange(len(y)) != self._held
            self.value = PointSet(X[kept], y[kept])
        self._held, self._tapped = None, False

    def _key(self, key: str, shift: bool) -> None:
        if key.lower() == "n" and len(X := self.value.X):
            self._grab(self.knob({}))
            following = 0 if self._held is None else (self._held + (-1 if shift else 1)) % len(X)
            self._put_cursor(self.axes.transData.transform(X[following]))
        super()._key(key, shift)


class Paint(Editor):
    """A grid to draw on. Its value is an array from 0 to `ink`, which the demo draws itself.

    Row i and column j lie at j < x < j + 1 and i < y < i + 1, as `pcolormesh(value)` has them.
    The brush's `radius` is in cells.
    """

    keys = "The arrow keys move the brush. Enter dabs, and Shift with an arrow draws."

    def __init__(self, axes: Axes, pixels: ArrayLike, ink: float = 1, radius: float = 1) -> None:
        grid = np.array(pixels, dtype=float)
        super().__init__(axes, "the drawing", "Drag on the grid to draw.", grid)
        self._ink, self._radius, self._last = ink, radius, np.zeros(2)
        self._stride = 1 / np.array(grid.shape[::-1])
        self._cursor = (np.array(grid.shape[::-1]) // 2 + 0.5) * self._stride
        self.menu = choice("brush", ["draw", "erase"])
        self.clear = button("Clear", "Wipe the drawing", "demo-clear")
        self.clear.on_click(lambda _: setattr(self, "value", np.zeros_like(self.value)))
        self.tools = [self.menu, self.clear]

    def _grab(self, pixels: Array) -> None:
        self._last = self._data(pixels)

    def _press(self, pixels: Array) -> None:
        self._grab(pixels)
        self._move(pixels[None])

    def _move(self, trail: Array) -> None:
        corners = [self._last, *self._data(trail)]
        self._last = corners[-1]
        dabs = np.concatenate(
            [np.linspace(a, b, 2 + int(4 * np.hypot(*(b - a)))) for a, b in pairwise(corners)]
        )
        rows, columns = np.indices(self.value.shape)[..., None] + 0.5
        gaps = np.hypot(columns - dabs[:, 0], rows - dabs[:, 1]).min(axis=-1)
        # Solid in the middle, and fading at the rim.
        cover = self._ink * np.clip(1.6 * (1 - gaps / self._radius), 0, 1)
        if self.menu.value == "draw":
            self.value = np.maximum(self.value, cover)
        else:
            self.value = np.minimum(self.value, self._ink - cover)
