"""From probabilities to decisions."""

from typing import Any

import numpy as np

from helpers import metrics
from helpers.arrays import Array, ArrayLike, as_vector
from helpers.demos import kit
from helpers.demos.classes import Boundary, scatter_classes
from helpers.demos.given import given_data
from helpers.demos.kit import GREEN, GREY, INK, PINK, Demo, Readout
from helpers.demos.lecture10.points import biopsy_columns
from helpers.labels import as_two_classes
from helpers.logistic import fit_logistic
from helpers.selection import split


def _held_out_biopsies() -> tuple[Array, Any]:
    X, y = biopsy_columns("mean radius", "mean texture")
    train, held = split(len(y), 0.3, seed=0)
    return fit_logistic(X.iloc[train], y.iloc[train]).probabilities(X.iloc[held]), y.iloc[held]


def move_the_threshold(p: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """A confusion matrix with every example in view. `p` holds the predicted probabilities."""
    chances, labels = given_data(p, y) or _held_out_biopsies()
    _, classes, actual = as_two_classes(chances, labels)
    chances = as_vector(chances, "p")
    if chances.min() < 0 or chances.max() > 1:
        raise ValueError("p must hold probabilities, from 0 to 1. Pass scores through sigmoid.")
    figure, (strip, trade) = kit.panels(2, widths=[3, 2])
    figure.description = (
        "Left: a row of examples for each true class, placed by predicted probability. An upright "
        "line at the threshold cuts the two rows into the four cells of a confusion matrix. "
        "Right: precision and recall against the threshold."
    )
    heights = actual + np.random.default_rng(0).uniform(-0.22, 0.3, len(actual))
    points = np.column_stack([chances, heights])
    scatter_classes(strip, points, labels, [f"predicted probability of {classes[1]}", "truth"])
    strip.set(xlim=(-0.03, 1.03), ylim=(1.45, -0.5), yticks=[0, 1])
    strip.set_yticklabels([str(name) for name in classes], rotation=90, va="center")
    strip.axhline(0.5, color=GREY, linewidth=1)
    for row, (left, right) in enumerate([("TN", "FP"), ("FN", "TP")]):
        strip.text(-0.02, row - 0.33, f"← {left}", fontweight="bold")
        strip.text(1.02, row - 0.33, f"{right} →", fontweight="bold", ha="right")
    boundary = Boundary(strip)

    cuts = np.linspace(0, 1, 101)
    reached = cuts[cuts <= chances.max()]
    for metric, at, colour, dash in [
        (metrics.precision, reached, GREEN, "-"),
        (metrics.recall, cuts, PINK, "--"),
    ]:
        values = [metric(actual, chances >= cut) for cut in at]
        trade.plot(at, values, dash, color=colour, label=metric.__name__)
    trade.set(xlim=(-0.03, 1.03), ylim=(0, 1.04), xlabel="threshold", ylabel="share")
    trade.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0)
    (marker,) = trade.plot([], [], color=INK, animated=True)

    def draw(threshold: float) -> Readout:
        boundary.show([1, 0], -threshold)
        marker.set_data([threshold] * 2, [0, 1.04])
        (tn, fp), (fn, tp) = metrics.confusion_matrix(actual, chances >= threshold).tolist()
        numbers = {"TN": tn, "FP": fp, "FN": fn, "TP": tp}
        numbers["accuracy"] = f"{(tn + tp) / len(actual):.1%}"
        numbers["precision"] = f"{tp / (tp + fp):.1%}" if tp + fp else "undefined"
        numbers["recall"] = f"{tp / (tp + fn):.1%}"
        if not tp + fp:
            return Readout(numbers, "Nothing is called positive, so precision is 0/0.", alarm=True)
        return Readout(numbers, f"Everything to the right of the line is called {classes[1]}.")

    controls = {"threshold": kit.slider("threshold", 0, 1, 0.5, 0.01)}
    touch = [
        kit.Click(strip, "the threshold", x="threshold", y=0.5),
        kit.Click(trade, "the threshold on the curves", x="threshold", y=0.1, hint=""),
    ]
    return Demo(figure, controls, draw, touch=touch, covered=[trade])
