"""Labelled points in a plane, and a straight boundary that moves across them."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from helpers.arrays import Array, ArrayLike, as_data
from helpers.demos.kit import BLUE, GREEN, INK, ORANGE
from helpers.labels import number_labels

# For the classes in sorted order. Of two, the positive class has the orange triangles.
COLOURS = (BLUE, ORANGE, GREEN)
MARKERS = ("o", "^", "s")


def scatter_classes(
    axes: Axes,
    X: ArrayLike,
    y: ArrayLike,
    axis_labels: Sequence[str] | None = None,
    names: Sequence[str] | None = None,
    animated: bool = False,
) -> list[Line2D]:
    """Draw each class, fix the limits around the points, and put a legend above the axes.

    `axis_labels` default to a DataFrame's columns, and the legend's `names` to the labels.
    It returns an artist per class, to move with `set_data` or to `remove` in a new scene.
    """
    classes, index = number_labels(y)
    points, _ = as_data(X, index)
    if points.shape[1] != 2:
        raise ValueError(f"A picture needs X with 2 columns, not {points.shape[1]}.")
    if len(classes) > len(MARKERS):
        raise ValueError(f"A picture can show {len(MARKERS)} classes, not {len(classes)}.")
    artists = [
        axes.plot(
            *points[index == k].T,
            MARKERS[k],
            color=COLOURS[k],
            markersize=7.5 if MARKERS[k] == "^" else 6.5,
            markeredgecolor="white",
            markeredgewidth=0.5,
            label=names[k] if names else str(label),
            animated=animated,
        )[0]
        for k, label in enumerate(classes)
    ]
    spread = np.ptp(points, axis=0)
    margin = 0.1 * np.where(spread > 0, spread, 1)
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    across, up = axis_labels or getattr(X, "columns", ("$x_1$", "$x_2$"))
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), xlabel=across, ylabel=up)
    legend = axes.legend(
        handles=artists,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=len(artists),
        borderaxespad=0,
        columnspacing=1,
        handletextpad=0,
    )
    # A legend copies its samples' settings, and would otherwise be redrawn on every frame.
    for sample in legend.findobj(Line2D):
        sample.set_animated(False)
    return artists


def move_classes(artists: Sequence[Line2D], X: Array, y: np.ndarray) -> None:
    """Show new points, labelled −1 and +1, with the two artists from `scatter_classes`."""
    for artist, sign in zip(artists, (-1, 1), strict=True):
        artist.set_data(*X[y == sign].T)


def clip_polygon(corners: Array, w: ArrayLike, b: float) -> tuple[Array, Array]:
    """The corners of the part of a convex polygon where w·x + b ≥ 0, and the ends of the cut."""
    z = corners @ np.asarray(w, dtype=float) + b
    kept, ends = [], []
    for i in range(len(corners)):
        j = (i + 1) % len(corners)
        if z[i] >= 0:
            kept.append(corners[i])
        if (z[i] >= 0) != (z[j] >= 0):
            ends.append(corners[i] + z[i] / (z[i] - z[j]) * (corners[j] - corners[i]))
            kept.append(ends[-1])
    return np.reshape(kept, (-1, 2)), np.reshape(ends, (-1, 2))


def half_plane(axes: Axes, w: ArrayLike, b: float) -> tuple[Array, Array]:
    """The corners of the part of the axes where w·x + b ≥ 0, and the two ends of its cut edge."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    box = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    return clip_polygon(box, w, b)


class Boundary:
    """The line w·x + b = 0, with each side tinted like its class. Make it after the points.

    With `animated=False` it suits a still figure.
    """

    def __init__(self, axes: Axes, animated: bool = True) -> None:
        self._axes = axes
        self.sides = [
            axes.fill([], [], color=colour, alpha=0.13, linewidth=0, animated=animated)[0]
            for colour in COLOURS[:2]
        ]
        (self.line,) = axes.plot([], [], color=INK, animated=animated)

    def show(self, w: ArrayLike, b: float) -> None:
        """With w and b all zero no side is favoured, so nothing is drawn."""
        w = np.asarray(w, dtype=float)
        limits = np.array([self._axes.get_xlim(), self._axes.get_ylim()])
        middle, size = limits.mean(axis=1), np.ptp(limits, axis=1)
        # Measured in widths and heights of the axes, from their middle.
        steepness, score = np.hypot(*(w * size)), w @ middle + b
        normal = w * size / steepness if steepness else np.array([1.0, 0.0])
        in_reach = abs(score) < steepness
        offset = -score / steepness if in_reach else -np.sign(score)
        # Each side overhangs the axes and always has four corners, so that Play can glide it.
        ends = middle + size * (offset * normal + np.outer([-2, 2], [-normal[1], normal[0]]))
        for sign, side in zip((-1, 1), self.sides, strict=True):
            side.set_xy(np.vstack([ends, ends[::-1] + 3 * sign * size * normal, ends[:1]]))
            side.set_visible(bool(w.any() or b))
        self.line.set_data(*(ends if in_reach else ends[:0]).T)
