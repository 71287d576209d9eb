"""The biopsies, and two ways to draw labelled points."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from helpers import datasets
from helpers.arrays import Array
from helpers.demos.classes import scatter_classes
from helpers.labels import as_two_classes
from helpers.scaling import fit_scaler


def biopsy_columns(*columns: str) -> tuple[Any, Any]:
    biopsies = datasets.load_breast_cancer()
    return biopsies[list(columns)], biopsies["diagnosis"]


def draw_outcomes(axes: Axes, X: Any, y: Any) -> tuple[Array, Array]:
    """One feature against its 0/1 label, jittered so that a crowd of points looks like one."""
    x, _, index = as_two_classes(X, y)
    jitter = np.random.default_rng(0).uniform(-0.04, 0.04, len(index))
    points = np.column_stack([x, index + jitter])
    scatter_classes(axes, points, y, [getattr(X, "columns", "x")[0], "probability of class 1"])
    return x[:, 0], index.astype(float)


def draw_standardised(
    axes: Axes, X: Any, y: Any, animated: bool = False
) -> tuple[Array, np.ndarray, list[Line2D]]:
    """The standardised inputs, each one's class as 0 or 1, and an artist for each class."""
    inputs, _, index = as_two_classes(X, y)
    inputs = fit_scaler(inputs).transform(inputs)
    labels = [f"{name} (standardised)" for name in getattr(X, "columns", ["$x_1$", "$x_2$"])]
    return inputs, index, scatter_classes(axes, inputs, y, labels, animated=animated)
