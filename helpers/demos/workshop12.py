"""The pictures of workshops 12 and 13: a few numbered points, and a line with its margin."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from helpers.arrays import Array
from helpers.demos import kit
from helpers.demos.classes import COLOURS, MARKERS
from helpers.demos.margins import Street


def draw_margin(axes: Axes, X: Array, y: Array, w: Sequence[float], b: float) -> None:
    """The points, numbered from 1, and the lines where the score is −1, 0 and +1."""
    right, top = X.max(axis=0) + 1
    axes.set(xlim=(-0.5, right), ylim=(-0.5, top), xticks=range(right), yticks=range(top))
    axes.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    Street(axes, animated=False).show(np.array(w), b)
    for sign, marker, colour in zip((-1, 1), MARKERS, COLOURS, strict=False):
        axes.plot(*X[y == sign].T, marker, color=colour, markersize=10, markeredgecolor=kit.INK)
    for number, x in enumerate(X, start=1):
        axes.annotate(str(number), x, (7, 5), textcoords="offset points")


def margins(X: Array, y: Array, lines: Mapping[str, tuple[Sequence[float], float]]) -> kit.Picture:
    """A panel for each line, which is given by its title and its (w, b)."""
    figure, panels = kit.panels(len(lines), height=3.7)
    figure.description = (
        "Numbered points, with circles for y = −1 and triangles for y = +1. Each panel has a "
        f"solid line, and dashed edges where its score is −1 and +1. {'. '.join(lines)}."
    )
    for axes, (title, (w, b)) in zip(panels, lines.items(), strict=True):
        draw_margin(axes, X, y, w, b)
        axes.set_title(title)
    return figure
