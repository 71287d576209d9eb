"""Lecture 10's "Your turn" checks."""

import numpy as np

from helpers import logistic, metrics
from helpers.arrays import Array
from helpers.checks import Practice

__all__ = ["gradient", "log_loss", "precision_and_recall", "probability"]

probability = Practice(
    solution=lambda X, w, b: logistic.sigmoid(X @ w + b),
    cases=[
        (np.array([[1.0, 2.0], [3.0, -1.0], [0.0, 0.5]]), np.array([0.5, -1.0]), 0.5),
        (np.array([[2.0, 0.0, 1.0], [-1.0, 4.0, 3.0]]), np.array([1.5, 0.25, -2.0]), -0.75),
    ],
    praise="That is the whole model. What remains is to choose w and b.",
    mistakes={
        "That is the probability of class 0. Check the sign in the exponent.": (
            lambda X, w, b: logistic.sigmoid(-X @ w - b)
        ),
        "The bias is missing from the score.": lambda X, w, b: logistic.sigmoid(X @ w),
        "Those are the scores. Pass them through the sigmoid.": lambda X, w, b: X @ w + b,
        "The bias is part of the score, so it goes inside the sigmoid.": (
            lambda X, w, b: logistic.sigmoid(X @ w) + b
        ),
    },
)


def _log_loss(X: Array, y: Array, w: Array, b: float) -> float:
    return logistic.log_loss(y, X @ w + b)


log_loss = Practice(
    solution=_log_loss,
    cases=[
        (np.array([[1.0, 2], [3, -1], [0, 0.5]]), np.array([1, 0, 1]), np.array([0.5, -1]), 0.5),
        (np.array([[2.0], [-1], [0.5], [4]]), np.array([0, 0, 1, 1]), np.array([0.8]), -1.0),
    ],
    praise="Zero weights answer 0.5 every time and score log 2 = 0.693: a model must do better.",
    mistakes={
        "The log of a probability is negative, and a loss is not. Where is the minus?": (
            lambda X, y, w, b: -_log_loss(X, y, w, b)
        ),
        "Only the positives are counted. A negative was given the probability 1 − p.": (
            lambda X, y, w, b: -np.mean(y * np.log(logistic.sigmoid(X @ w + b)))
        ),
        "You summed over the examples. Take the mean.": (
            lambda X, y, w, b: len(y) * _log_loss(X, y, w, b)
        ),
        "The bias is missing from the score.": lambda X, y, w, b: _log_loss(X, y, w, 0),
    },
)

gradient = Practice(
    solution=logistic.log_loss_gradient,
    cases=[
        (np.array([[1.0, 2.0], [1.0, -1.0], [1.0, 0.5]]), np.array([1, 0, 0]), np.array([0.5, -1])),
        (np.array([[1.0, 3, -2], [1, 0, 4]]), np.array([0, 1]), np.array([-0.3, 0.8, 0.1])),
    ],
    praise="Run the next cell, and your gradient will move the boundary.",
    mistakes={
        "The sign is flipped. The gradient points uphill, so it has p − y.": (
            lambda X, y, w: -logistic.log_loss_gradient(X, y, w)
        ),
        "You compared the labels with the scores. Turn the scores into probabilities first.": (
            lambda X, y, w: X.T @ (X @ w - y) / len(y)
        ),
        "The loss is a mean, so divide by the number of examples.": (
            lambda X, y, w: len(y) * logistic.log_loss_gradient(X, y, w)
        ),
        "The factor 2 came from squaring, and the log loss has no square.": (
            lambda X, y, w: 2 * logistic.log_loss_gradient(X, y, w)
        ),
    },
)

precision_and_recall = Practice(
    solution=lambda y, y_hat: (metrics.precision(y, y_hat), metrics.recall(y, y_hat)),
    cases=[
        (np.array([1, 1, 1, 0, 0, 0, 0, 0]), np.array([1, 1, 0, 1, 1, 0, 0, 0])),
        (np.array([0, 1, 1, 1, 1, 0, 1]), np.array([0, 1, 0, 1, 1, 1, 0])),
    ],
    praise="Neither number uses TN, so many easy negatives cannot make them look better.",
    mistakes={
        "They are swapped. Precision divides by the number called positive.": (
            lambda y, y_hat: (metrics.recall(y, y_hat), metrics.precision(y, y_hat))
        ),
        "You counted every right answer. Count only the true positives.": (
            lambda y, y_hat: (np.sum(y == y_hat) / y_hat.sum(), np.sum(y == y_hat) / y.sum())
        ),
    },
)
