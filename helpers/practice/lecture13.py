"""Lecture 13's "Your turn" checks."""

import numpy as np

from helpers import kernels
from helpers.checks import Practice

__all__ = ["circle_of", "dual_value", "rbf"]

circle_of = Practice(
    solution=lambda w, b: (
        -w[:2] / (2 * w[2]),
        np.sqrt(w[:2] @ w[:2] / (2 * w[2]) ** 2 - b / w[2]),
    ),
    cases=[(np.array([-12.0, 16.0, 2.0]), -22.0), (np.array([1.0, 0.5, -0.5]), 3.0)],
    praise="Every plane that cuts the bowl gives a circle, seen from above.",
    mistakes={
        "The centre has the wrong sign: (x − c)² expands to x² − 2cx + c².": (
            lambda w, b: (w[:2] / (2 * w[2]), np.sqrt(w[:2] @ w[:2] / (2 * w[2]) ** 2 - b / w[2]))
        ),
        "That is r². Take its square root.": (
            lambda w, b: (-w[:2] / (2 * w[2]), w[:2] @ w[:2] / (2 * w[2]) ** 2 - b / w[2])
        ),
        "That radius is right only for a level plane. Completing the square adds ‖c‖² to r².": (
            lambda w, b: (-w[:2] / (2 * w[2]), np.sqrt(-b / w[2]))
        ),
    },
)

dual_value = Practice(
    solution=lambda u, y, K: u.sum() - (u * y) @ K @ (u * y) / 2,
    cases=[
        (
            np.array([0.5, 0.2, 0.3]),
            np.array([1, -1, -1]),
            np.array([[5.0, 1.0, -2.0], [1.0, 2.0, 2.0], [-2.0, 2.0, 4.0]]),
        ),
        (np.array([2.0, 2.0]), np.array([-1, 1]), np.array([[1.0, 0.25], [0.25, 1.0]])),
    ],
    praise="You never saw a single input: the inner products were enough.",
    mistakes={
        "The labels are missing. Each term has yᵢyⱼ in it.": lambda u, y, K: (
            u.sum() - u @ K @ u / 2
        ),
        "The double sum has a half in front.": lambda u, y, K: u.sum() - (u * y) @ K @ (u * y),
        "The first sum is of the multipliers alone, with no labels.": (
            lambda u, y, K: u @ y - (u * y) @ K @ (u * y) / 2
        ),
    },
)

rbf = Practice(
    solution=kernels.rbf,
    cases=[
        (np.array([[0.0, 1], [2, 2]]), np.array([[0.0, 1], [1, -1], [3, 2.5]]), 0.3),
        (np.array([[-1.0], [0.5], [2]]), np.array([[0.0], [1.5]]), 2.0),
    ],
    praise="Run the next cell, and your kernel will train an SVM.",
    mistakes={
        "The exponent holds the squared distance, so take no square root.": (
            lambda A, B, gamma: np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2))
        ),
        "You used γ as a width σ. Here it multiplies the squared distance.": (
            lambda A, B, gamma: kernels.rbf(A, B, 1 / (2 * gamma**2))
        ),
        "The minus sign is missing: similarity should fall with distance.": (
            lambda A, B, gamma: 1 / kernels.rbf(A, B, gamma)
        ),
    },
)
