"""What the SVM lectures draw: support vectors, a straight street, and a curved boundary."""

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from helpers.arrays import Array
from helpers.demos.classes import COLOURS, Boundary, half_plane
from helpers.demos.kit import INK


def add_rings(axes: Axes, colour: str = INK, size: float = 13) -> Line2D:
    """An artist that rings the points given to its `set_data`."""
    return axes.plot([], [], "o", ms=size, mfc="none", mec=colour, mew=1.2, animated=True)[0]


def one_line(pieces: list[Array] | Array) -> Array:
    """Paths in the plane joined by NaNs, since one line draws far quicker than many."""
    gap = np.full((1, 2), np.nan)
    return np.concatenate([gap, *(part for piece in pieces for part in (piece, gap))])


class Street:
    """The line w·x + b = 0, and the dashed edges at which the score is ±1."""

    def __init__(self, axes: Axes, animated: bool = True) -> None:
        self._axes = axes
        self._centre = Boundary(axes, animated)
        (self._edges,) = axes.plot([], [], "--", color=INK, linewidth=1.2, animated=animated)

    def show(self, w: Array, b: float, edge: float = 1) -> None:
        """Each side is tinted from its edge outwards, which leaves the street white."""
        self._centre.show(w, b)
        ends = []
        for sign, side in zip((-1, 1), self._centre.sides, strict=True):
            corners, cut = half_plane(self._axes, sign * w, sign * b - edge)
            side.set_xy(corners)
            side.set_visible(len(corners) > 0)
            ends.append(cut)
        self._edges.set_data(*one_line(ends).T)


class Grid:
    """Evenly spaced `points` over a square, on which to trace where a score takes a value."""

    def __init__(self, reach: float, size: int) -> None:
        self.ticks = np.linspace(-reach, reach, size)
        self.points = np.stack(np.meshgrid(self.ticks, self.ticks), axis=-1).reshape(-1, 2)

    def trace(self, scores: Array, *levels: float) -> Array:
        """The curves on which the score equals one of the levels, as one line."""
        tracer = contour_generator(self.ticks, self.ticks, self._square(scores))
        return one_line([np.asarray(piece) for level in levels for piece in tracer.lines(level)])

    def region(self, scores: Array) -> Path:
        """The outline of the area where the score is positive."""
        square = self._square(scores)
        tracer = contour_generator(self.ticks, self.ticks, square, fill_type="OuterCode")
        parts = zip(*tracer.filled(0, np.inf), strict=True)
        return Path.make_compound_path(*(Path(corners, codes) for corners, codes in parts))

    def _square(self, scores: Array) -> Array:
        return scores.reshape(len(self.ticks), -1)


class CurvedBoundary:
    """A boundary traced on a grid, with the positive side tinted like its class."""

    def __init__(self, axes: Axes) -> None:
        self._tint = PathPatch(
            Path(np.empty((0, 2))), color=COLOURS[1], alpha=0.2, linewidth=0, animated=True
        )
        axes.add_artist(self._tint)
        (self._line,) = axes.plot([], [], color=INK, animated=True, zorder=1.5)
        self.artists = (self._tint, self._line)

    def show(self, line: Array, region: Path) -> None:
        self._line.set_data(*line.T)
        self._tint.set_path(region)
