"""The pictures of workshop 11: three classes' numbers, as bars."""

from collections.abc import Mapping, Sequence

from helpers.arrays import ArrayLike, as_vector
from helpers.demos import kit
from helpers.demos.classes import COLOURS


def bars(classes: Sequence[str], panels: Mapping[str, ArrayLike]) -> kit.Picture:
    """A panel of probabilities for each title, with a labelled bar for each class."""
    figure, row = kit.panels(len(panels), height=2.9)
    figure.description = f"Bars for the classes {', '.join(classes)}."
    for axes, (title, values) in zip(row, panels.items(), strict=True):
        heights = as_vector(values, title)
        axes.bar_label(axes.bar(classes, heights, color=COLOURS), fmt="%.2f")
        axes.set(title=title, ylim=(0, 1), xlabel="class", ylabel="probability")
        figure.description += f" {title}: {heights.round(2)}."
    return figure
