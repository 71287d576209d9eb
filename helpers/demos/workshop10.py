"""The pictures of workshop 10: ROC curves and reliability diagrams."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from sklearn.metrics import roc_auc_score, roc_curve

from helpers.arrays import Array
from helpers.demos import kit
from helpers.demos.classes import scatter_classes
from helpers.logistic import sigmoid

STYLES = ["-", "--", "-."]


def _unit_square(axes: Axes, across: str, up: str) -> None:
    axes.plot([0, 1], [0, 1], ":", color=kit.GREY, linewidth=1.4)
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xlabel=across, ylabel=up, aspect="equal")


def four_errors() -> kit.Picture:
    """Example 1's four lumps, and the gap between each label and its probability."""
    figure, (axes,) = kit.panels(height=3.2)
    figure.description = (
        "An S-shaped curve and four lumps at height 0 or 1. An upright line joins each lump to the "
        "curve. The longest belongs to the benign lump at x = 2."
    )
    x, y, grid = np.array([-1, 1, 2, 3]), np.array([0, 1, 0, 1]), np.linspace(-3, 5, 100)
    p = sigmoid(x - 1)
    axes.plot(grid, sigmoid(grid - 1), color=kit.INK)
    axes.vlines(x, y, p, color=kit.RED)
    scatter_classes(axes, np.c_[x, y], y, ["$x$", "label, and $p$"], ["benign", "malignant"])
    for at, label, chance in zip(x, y, p, strict=True):
        words = f"{chance - label:+.3f}".replace("-", "−")
        shift, side = (-0.07, "right") if label else (0.07, "left")
        axes.text(at + shift, (label + chance) / 2, words, ha=side, va="center")
    axes.set(xlim=(-3, 5))
    return figure


def roc_by_hand(y: Array, p: Array) -> kit.Picture:
    """A few biopsies by probability, and their ROC curve with each threshold written on it."""
    figure, (strip, roc) = kit.panels(2, widths=[3, 2])
    figure.description = (
        "Left: each biopsy by its probability and its true class. Right: the ROC curve, a "
        "staircase that goes up for each malignant biopsy and right for each benign one."
    )
    scatter_classes(strip, np.c_[p, y], y, ["probability $p$", "label"], ["benign", "malignant"])
    strip.set(xlim=(0, 1), ylim=(-0.5, 1.5), yticks=[0, 1])
    strip.grid(axis="x", alpha=0.3)
    across, up, thresholds = roc_curve(y, p, drop_intermediate=False)
    roc.fill_between(across, up, color=kit.BLUE, alpha=0.12)
    roc.plot(across, up, "o-", color=kit.BLUE)
    for a, b, threshold in zip(across[1:], up[1:], thresholds[1:], strict=True):
        roc.annotate(f"{threshold:g}", (a, b), (4, -15), textcoords="offset points")
    _unit_square(roc, "false positive rate", "true positive rate")
    for name, count in [("x", np.sum(y == 0)), ("y", np.sum(y == 1))]:
        labels = ["0", *(f"{k}/{count}" for k in range(1, count)), "1"]
        getattr(roc, f"{name}axis").set_ticks(np.linspace(0, 1, count + 1), labels)
    roc.grid(alpha=0.6)
    roc.set_title(f"Area = {roc_auc_score(y, p):.2f}")
    return figure


def roc_curves(y: Array, models: Mapping[str, Array]) -> kit.Picture:
    """The ROC curve of each model's probabilities."""
    figure, (axes,) = kit.panels(height=4)
    areas = {name: f"{name}: AUC {roc_auc_score(y, p):.2f}" for name, p in models.items()}
    figure.description = f"ROC curves above a dotted diagonal. {'. '.join(areas.values())}."
    for (name, p), style in zip(models.items(), STYLES, strict=False):
        axes.plot(*roc_curve(y, p)[:2], style, label=areas[name])
    _unit_square(axes, "false positive rate", "true positive rate")
    axes.legend(loc="center left", bbox_to_anchor=(1.03, 0.5))
    return figure


def reliability_diagrams(y: Array, models: Mapping[str, Array]) -> kit.Picture:
    """A panel for each model, with five equal bins. Each point is marked with its bin's size."""
    figure, panels = kit.panels(len(models), height=4)
    figure.description = "For each model, the share of positives in five bins against their mean p."
    for axes, (name, p) in zip(panels, models.items(), strict=True):
        bins = np.digitize(p, [0.2, 0.4, 0.6, 0.8])
        rows = [bins == each for each in np.unique(bins)]
        said, seen = ([values[each].mean() for each in rows] for values in (p, y))
        _unit_square(axes, "mean $p$ in the bin", "share that are malignant")
        axes.plot(said, seen, "o-", color=kit.BLUE)
        for a, b, each in zip(said, seen, rows, strict=True):
            axes.annotate(str(each.sum()), (a, b), (-3, 8), textcoords="offset points", ha="right")
        axes.set(xlim=(-0.12, 1.04), ylim=(-0.04, 1.1))
        axes.set_title(f"{name}: AUC {roc_auc_score(y, p):.2f}")
        figure.description += f" {name}: {np.round(seen, 2)} against {np.round(said, 2)}."
    return figure
