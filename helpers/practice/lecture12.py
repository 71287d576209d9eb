"""Lecture 12's "Your turn" checks."""

import numpy as np

from helpers.checks import Practice

__all__ = ["rescale", "signed_distance", "soft_margin_cost"]

X = np.array([[3.0, 1.0], [0.0, 2.0], [1.0, 1.5], [-1.0, 1.0]])

signed_distance = Practice(
    solution=lambda w, b, X: (X @ w + b) / np.linalg.norm(w),
    cases=[
        (np.array([3.0, -4.0]), 2.0, X),
        (np.array([1.0, 2.0, -2.0]), -1.5, np.array([[4.0, 0.5, 1.0], [0.0, -1.0, 3.0]])),
    ],
    praise="Run the next cell, and your function will measure every penguin.",
    mistakes={
        "Those are the scores. Doubling w and b doubles them, so they cannot be distances.": (
            lambda w, b, X: X @ w + b
        ),
        "Divide by the length of w, not by its square.": lambda w, b, X: (X @ w + b) / (w @ w),
        "Keep the sign: it says which side of the line a point is on.": (
            lambda w, b, X: np.abs(X @ w + b) / np.linalg.norm(w)
        ),
        "The bias is part of the score, so add it before you divide.": (
            lambda w, b, X: X @ w / np.linalg.norm(w) + b
        ),
    },
)

rescale = Practice(
    solution=lambda w, b, X, y: (w / np.min(y * (X @ w + b)), b / np.min(y * (X @ w + b))),
    cases=[
        (np.array([3.0, -4.0]), 5.0, X, np.array([1, -1, 1, -1])),
        (np.array([-0.2]), 0.5, np.array([[1.0], [3.0], [7.0]]), np.array([1, -1, -1])),
    ],
    praise="The line has not moved, and now its margin is 1/‖w‖.",
    mistakes={
        "Scaling w alone moves the line. Treat b in the same way.": (
            lambda w, b, X, y: (w / np.min(y * (X @ w + b)), b)
        ),
        "The smallest score belongs to the farthest negative point. Multiply by the labels.": (
            lambda w, b, X, y: (w / np.min(X @ w + b), b / np.min(X @ w + b))
        ),
        "That makes ‖w‖ equal 1. We want the smallest y·f(x) to equal 1.": (
            lambda w, b, X, y: (w / np.linalg.norm(w), b / np.linalg.norm(w))
        ),
    },
)

soft_margin_cost = Practice(
    solution=lambda w, b, X, y, C: w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum(),
    cases=[
        (np.array([1.0, -0.5]), 0.25, X, np.array([1, -1, -1, 1]), 3.0),
        (np.array([-0.4]), 1.0, np.array([[1.0], [3.0], [7.0]]), np.array([1, -1, -1]), 0.2),
    ],
    praise="This is the number that the SVM makes as small as it can.",
    mistakes={
        "A point outside the margin has a slack of 0. Slack is never negative.": (
            lambda w, b, X, y, C: w @ w / 2 + C * (1 - y * (X @ w + b)).sum()
        ),
        "C multiplies the sum of the slacks, not their mean.": (
            lambda w, b, X, y, C: w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).mean()
        ),
        "Slack starts at the edge of the margin, where y·f(x) is 1, not at the centre line.": (
            lambda w, b, X, y, C: w @ w / 2 + C * np.maximum(0, -y * (X @ w + b)).sum()
        ),
        "The first term is half of ‖w‖².": (
            lambda w, b, X, y, C: w @ w + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
        ),
    },
)
