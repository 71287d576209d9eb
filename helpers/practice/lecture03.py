"""Lecture 03's "Your turn" checks."""

from dataclasses import astuple

import numpy as np

from helpers.arrays import Array
from helpers.checks import Practice
from helpers.linear import fit_line
from helpers.losses import mse

__all__ = ["best_line", "line_mse", "r_squared"]

FEW = np.array([1.0, 2.0, 6.0]), np.array([2.0, 1.0, 6.0])
MORE = np.array([0.0, 3.0, -1.0, 2.0, 7.0]), np.array([1.0, -2.0, 0.5, 4.0, -6.0])

line_mse = Practice(
    solution=lambda w, b, x, y: mse(y, w * x + b),
    cases=[(0.5, 1.0, *FEW), (-1.5, 0.25, *MORE)],
    praise="The next demo will score its lines with your function.",
    mistakes={
        "That is the sum of the squares. Take their mean.": (
            lambda w, b, x, y: len(x) * mse(y, w * x + b)
        ),
        "You averaged and then squared, so the residuals cancelled. Square each one first.": (
            lambda w, b, x, y: np.mean(y - w * x - b) ** 2
        ),
        "The bias has the wrong sign. Put brackets round the prediction before you subtract it.": (
            lambda w, b, x, y: mse(y, w * x - b)
        ),
        "The weights have changed places: w multiplies x, and b is added.": (
            lambda w, b, x, y: mse(y, b * x + w)
        ),
    },
)


def _through_the_means(w: float, x: Array, y: Array) -> tuple[float, float]:
    return w, y.mean() - w * x.mean()


best_line = Practice(
    solution=lambda x, y: astuple(fit_line(x, y)),
    cases=[FEW, MORE],
    praise="No search, and no line can beat it.",
    mistakes={
        "Right numbers, other order: return the slope first.": (
            lambda x, y: astuple(fit_line(x, y))[::-1]
        ),
        "Subtract the means from x and y before you multiply.": (
            lambda x, y: _through_the_means(x @ y / (x @ x), x, y)
        ),
        "`np.cov` divides by n − 1 and `np.var` by n. Use the same divisor in both, or sums.": (
            lambda x, y: _through_the_means(np.cov(x, y)[0, 1] / np.var(x), x, y)
        ),
        "The denominator is the spread of x, not of y.": (
            lambda x, y: _through_the_means(fit_line(y, x).w, x, y)
        ),
        "The slope is right. The mean of y is the line's height at the mean of x, not at 0.": (
            lambda x, y: (fit_line(x, y).w, y.mean())
        ),
    },
)

r_squared = Practice(
    solution=lambda y, y_hat: 1 - mse(y, y_hat) / np.var(y),
    cases=[(FEW[1], np.array([1.0, 2.0, 5.5])), (MORE[1], np.array([3.0, 1.0, 2.0, -2.0, 0.0]))],
    praise="Predictions that are worse than the mean score below zero.",
    mistakes={
        "That is the share of the error that remains. R² is the share that has gone.": (
            lambda y, y_hat: mse(y, y_hat) / np.var(y)
        ),
        "The baseline is the spread of the targets y, not of the predictions.": (
            lambda y, y_hat: 1 - mse(y, y_hat) / np.var(y_hat)
        ),
        "Compare the squared errors themselves, with no square root.": (
            lambda y, y_hat: 1 - np.sqrt(mse(y, y_hat)) / np.std(y)
        ),
    },
)
