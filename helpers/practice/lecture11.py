"""Lecture 11's "Your turn" checks."""

import numpy as np

from helpers.arrays import Array
from helpers.checks import Practice
from helpers.softmax import softmax

__all__ = ["boundary", "safe_softmax", "to_probabilities", "weight_gradient"]


def _shares(values: Array, axis: int | None = None) -> Array:
    return values / values.sum(axis=axis, keepdims=True)


to_probabilities = Practice(
    solution=softmax,
    cases=[(np.array([2.0, 1.0, -1.0]),), (np.array([-0.5, 3.0, 0.0, 1.5]),)],
    praise="They are positive, they add up to 1, and they keep the order of the scores.",
    mistakes={
        "A negative score gave a negative probability. Take exp first.": _shares,
        "These are positive, but they do not add up to 1. Divide by their sum.": np.exp,
        "Divide by the sum of the exponentials, not by the sum of the scores.": (
            lambda z: np.exp(z) / z.sum()
        ),
        "That is a separate sigmoid for each class. The classes must share one total.": (
            lambda z: 1 / (1 + np.exp(-z))
        ),
    },
)

boundary = Practice(
    solution=lambda W, b, j, k: (W[:, j] - W[:, k], b[j] - b[k]),
    cases=[
        (np.array([[1.0, -2.0, 4.0], [0.5, 3.0, -1.0]]), np.array([2.0, 7.0, -3.0]), 0, 1),
        (np.array([[2.0, 0.0, 1.0, -4.0], [1.5, 6.0, -2.0, 3.0]]), np.arange(4.0), 3, 1),
    ],
    praise="Inside every softmax model is a logistic model for each pair of classes.",
    mistakes={
        "That line is positive on k's side. Subtract the other way round.": (
            lambda W, b, j, k: (W[:, k] - W[:, j], b[k] - b[j])
        ),
        "A class is a column of W, not a row: `W[:, j]`.": (
            lambda W, b, j, k: (W[j] - W[k], b[j] - b[k])
        ),
        "That is the score of j alone. The boundary is where it equals the score of k.": (
            lambda W, b, j, k: (W[:, j], b[j])
        ),
    },
)

weight_gradient = Practice(
    solution=lambda X, Y, P: X.T @ (P - Y) / len(X),
    cases=[
        (
            np.array([[1.0, 2.0], [1.0, -1.0], [1.0, 4.0], [1.0, 0.5]]),
            np.eye(3)[[0, 2, 1, 0]],
            np.array([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8], [0.6, 0.3, 0.1], [0.2, 0.4, 0.4]]),
        ),
        (np.array([[1.0, 3.0, -2.0]]), np.array([[0.0, 1.0]]), np.array([[0.7, 0.3]])),
    ],
    praise="Run the next cell, and your gradient will sort the penguins.",
    mistakes={
        "The sign is flipped. The gradient points uphill: predicted minus true.": (
            lambda X, Y, P: X.T @ (Y - P) / len(X)
        ),
        "You summed over the examples. The loss is a mean, so divide by n.": (
            lambda X, Y, P: X.T @ (P - Y)
        ),
        "It is transposed. Like W, it needs a row per feature and a column per class.": (
            lambda X, Y, P: (P - Y).T @ X / len(X)
        ),
    },
)

safe_softmax = Practice(
    solution=softmax,
    cases=[
        (np.array([[2.0, 1.0, -1.0], [0.0, 3.0, 0.5]]),),
        (np.array([[1000.0, 999.0, 997.0], [998.0, 1001.0, 1000.0]]),),
        (np.array([[1000.0, 998.0], [-1000.0, -999.0], [1000.0, -1000.0]]),),
    ],
    praise="No score can overflow it now.",
    mistakes={
        "exp overflowed, and inf/inf is NaN. Subtract each row's largest score first.": (
            lambda Z: _shares(np.exp(Z), 1)
        ),
        "One maximum for the whole table turns a low row into 0/0. Give each row its own.": (
            lambda Z: _shares(np.exp(Z - Z.max()), 1)
        ),
        "Your columns add up to 1. An example is a row, so work along `axis=1`.": (
            lambda Z: softmax(Z.T).T
        ),
        "Shape (n,) lines up with the columns. `keepdims=True` makes it (n, 1).": (
            lambda Z: _shares(np.exp(Z - Z.max(axis=1)), 1)
        ),
    },
)
