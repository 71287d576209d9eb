"""Facts about a plot, as plain data that a check can compare."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


def _is_joined(line: Any) -> bool:
    return line.get_linestyle() != "None"


def _points(axes: Any) -> Any:
    """From `scatter`, or from `plot` with markers alone, sorted by x and then y."""
    scattered = [each.get_offsets() for each in axes.collections if hasattr(each, "get_sizes")]
    marked = [line.get_xydata() for line in axes.lines if not _is_joined(line)]
    points = np.concatenate([np.empty((0, 2)), *map(np.asarray, scattered + marked)])
    return points[np.lexsort(points.T[::-1])]


FACTS: dict[str, Callable[[Any], Any]] = {
    "points": _points,
    "lines": lambda axes: tuple(line.get_xydata() for line in axes.lines if _is_joined(line)),
    "bars": lambda axes: [height for bars in axes.containers for height in bars.datavalues],
    "labelled": lambda axes: bool(axes.get_xlabel().strip() and axes.get_ylabel().strip()),
    "legend": lambda axes: axes.get_legend() is not None,
    **{
        name: lambda axes, name=name: getattr(axes, f"get_{name}")()
        for name in ("title", "xlabel", "ylabel", "xscale", "yscale")
    },
}


@dataclass(frozen=True)
class Plotted:
    facts: tuple[str, ...]

    def __call__(self, draw: Callable[..., Any]) -> Callable[..., dict[str, Any]]:
        def facts_of_plot(*args: Any, **keywords: Any) -> dict[str, Any]:
            axes = _axes_drawn_by(lambda: draw(*args, **keywords))
            return {name: FACTS[name](axes) for name in self.facts}

        return facts_of_plot


def plotted(*facts: str) -> Plotted:
    """For a check's `through`: call a function that plots, and give a dict of these facts."""
    if unknown := set(facts) - set(FACTS):
        raise ValueError(f"No fact is called {min(unknown)}. Use {', '.join(FACTS)}.")
    return Plotted(facts)


def _axes_drawn_by(draw: Callable[[], Any]) -> Any:
    """The axes that it returns, or else the first that it draws on. No figure stays open."""
    from unittest.mock import patch

    import matplotlib.pyplot as plt

    others = set(plt.get_fignums())
    blank = plt.figure()
    try:
        # A notebook's `show` would display a hidden input, and close the figure unread.
        with patch.object(plt, "show"):
            returned = draw()
        if hasattr(returned, "get_xlabel"):
            return returned
        figures = [returned] if hasattr(returned, "savefig") else []
        figures += [plt.figure(number) for number in plt.get_fignums() if number not in others]
        used = [axes for figure in figures for axes in figure.axes if axes.has_data()]
        return used[0] if used else blank.gca()
    finally:
        for number in set(plt.get_fignums()) - others:
            plt.close(number)
