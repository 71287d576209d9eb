"""Lecture 06's "Your turn" checks."""

from collections.abc import Callable

import numpy as np

from helpers.arrays import Array
from helpers.checks import Practice
from helpers.features import fit_polynomial
from helpers.losses import mse

__all__ = ["bias_and_variance", "cv_error", "powers"]

powers = Practice(
    solution=lambda x, degree: np.vander(x, degree + 1, increasing=True),
    cases=[(np.array([2.0, -1.0, 3.0]), 3), (np.array([0.5, 4.0]), 0), (np.array([0.0, 1.5]), 5)],
    praise="Pass that matrix to `least_squares`, and you are fitting curves.",
    mistakes={
        "One column is missing. Degree 3 has four powers: 0, 1, 2 and 3.": (
            lambda x, degree: np.vander(x, degree, increasing=True)
        ),
        "The column of ones is missing. It is x to the power 0, and it carries the bias.": (
            lambda x, degree: np.vander(x, degree + 1, increasing=True)[:, 1:]
        ),
        "Right columns, other order: start from the power 0.": (
            lambda x, degree: np.vander(x, degree + 1)
        ),
        "Each power became a row. We want a row for each example, and a column for each power.": (
            lambda x, degree: np.vander(x, degree + 1, increasing=True).T
        ),
    },
)


def _squared_bias(curves: Array, truth: Array) -> float:
    return mse(truth, curves.mean(axis=0))


bias_and_variance = Practice(
    solution=lambda curves, truth: (_squared_bias(curves, truth), curves.var(axis=0).mean()),
    cases=[
        (np.array([[1.0, 4.0, 2.0], [3.0, 8.0, 2.0]]), np.array([1.0, 8.0, 0.0])),
        (np.array([[0.5, -1.0], [2.0, 3.0], [-1.0, 4.0], [2.5, 0.0]]), np.array([2.0, -1.0])),
    ],
    praise="Add the two, and you have the MSE of all the curves against the truth.",
    mistakes={
        "The first number is the whole error. Average the curves first, and then compare.": (
            lambda curves, truth: (np.mean((curves - truth) ** 2), curves.var(axis=0).mean())
        ),
        "That variance mixes all the inputs together. Take it down each column, then average.": (
            lambda curves, truth: (_squared_bias(curves, truth), curves.var())
        ),
        "That variance runs along each curve. We want the spread between curves: `axis=0`.": (
            lambda curves, truth: (_squared_bias(curves, truth), curves.var(axis=1).mean())
        ),
        "Gaps above and below the truth cancelled. Square each gap before you average.": (
            lambda curves, truth: (np.mean(curves - truth) ** 2, curves.var(axis=0).mean())
        ),
    },
)


def _cv(fit_on: int | None, score_on: int, total: bool = False) -> Callable[..., float]:
    """`fit_on` and `score_on` pick a side of each fold; None fits on every row."""

    def error(x: Array, y: Array, degree: int, folds: list[tuple[np.ndarray, ...]]) -> float:
        scores = []
        for fold in folds:
            fitted, scored = slice(None) if fit_on is None else fold[fit_on], fold[score_on]
            fit = fit_polynomial(x[fitted], y[fitted], degree)
            scores.append(mse(y[scored], fit.predict(x[scored])))
        return sum(scores) / (1 if total else len(scores))

    return error


def _every(k: int, n: int) -> list[tuple[np.ndarray, ...]]:
    rows = np.arange(n)
    return [(rows[rows % k != fold], rows[fold::k]) for fold in range(k)]


cv_error = Practice(
    solution=_cv(0, 1),
    cases=[
        (np.arange(1.0, 7.0), np.array([2.0, 1.0, 5.0, 4.0, 9.0, 7.0]), 1, _every(3, 6)),
        (np.linspace(-1, 2, 12), np.cos(np.arange(12.0)) + 3, 2, _every(4, 12)),
    ],
    praise="Every point was predicted once, by a curve that had never seen it.",
    mistakes={
        "You fitted to all the rows, so each curve had seen its answers. Use `train` alone.": (
            _cv(None, 1)
        ),
        "That is the training error. Score each curve on the rows in `held`.": _cv(0, 0),
        "The two sides are swapped: each pair is (train, held), in that order.": _cv(1, 0),
        "That is the sum over the folds. Return their mean.": _cv(0, 1, total=True),
    },
)
