"""Vectors drawn as arrows on squared paper."""

import numpy as np
from matplotlib.axes import Axes

from helpers.arrays import ArrayLike
from helpers.demos.kit import GREY, INK


def squared_paper(axes: Axes, x: tuple[int, int], y: tuple[int, int], title: str = "") -> None:
    """A grid of unit squares over these ranges, so that right angles look right."""
    axes.set(xticks=range(x[0], x[1] + 1), yticks=range(y[0], y[1] + 1), title=title)
    axes.set(xlim=x, ylim=y, aspect="equal", axisbelow=True)
    axes.grid(alpha=0.3)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.axvline(0, color=GREY, linewidth=0.8)


def arrow(
    axes: Axes,
    vector: ArrayLike,
    label: str = "",
    colour: str = INK,
    start: ArrayLike = (0, 0),
    label_at: tuple[float, float] | None = None,
) -> None:
    """Draw `vector` from `start`. Its label is just beyond its tip, or else at `label_at`."""
    tail, step = np.asarray(start, float), np.asarray(vector, float)
    tip = tail + step
    style = {"arrowstyle": "-|>", "color": colour, "linewidth": 2.2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tuple(tip), tuple(tail), arrowprops=style | {"mutation_scale": 16})
    x, y = label_at or tip + 0.45 * step / np.linalg.norm(step)
    axes.text(x, y, label, color=colour, ha="center", va="center", fontsize=13)


def right_angle(axes: Axes, corner: ArrayLike, u: ArrayLike, v: ArrayLike) -> None:
    """The small square that marks a right angle, between the directions u and v."""
    a, b = (0.3 * np.asarray(each) / np.linalg.norm(np.asarray(each)) for each in (u, v))
    axes.plot(*(np.asarray(corner) + np.array([a, a + b, b])).T, color=INK, linewidth=1)
