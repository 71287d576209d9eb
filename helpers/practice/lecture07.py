"""Lecture 07's "Your turn" checks."""

import numpy as np

from helpers import regularised
from helpers.arrays import Array
from helpers.checks import Practice

__all__ = ["decay_step", "ridge_weights", "soft_threshold"]


def _solve_with(X: Array, y: Array, added: Array | float) -> Array:
    return np.asarray(np.linalg.solve(X.T @ X + added, X.T @ y), dtype=float)


ridge_weights = Practice(
    solution=lambda X, y, lam: regularised.ridge(X, y, lam).w,
    cases=[
        (np.array([[1.0, 2.0], [2.0, -3.0], [-3.0, 1.0]]), np.array([4.0, -1.0, -3.0]), 0.5),
        (np.array([[1.0, -2.0, 0.5], [-1.0, 2.0, -0.5]]), np.array([-3.0, 3.0]), 0.2),
    ],
    praise="It even solved a case with three weights and only two rows.",
    mistakes={
        "The n is missing. Our loss is a mean, so the diagonal gains nλ.": (
            lambda X, y, lam: _solve_with(X, y, lam * np.eye(X.shape[1]))
        ),
        "You added nλ to every entry. It belongs on the diagonal only: use `np.eye`.": (
            lambda X, y, lam: _solve_with(X, y, len(y) * lam)
        ),
        "That is plain least squares. Where is λ?": lambda X, y, lam: _solve_with(X, y, 0),
    },
)

decay_step = Practice(
    solution=lambda w, g, alpha, lam: (1 - 2 * alpha * lam) * w - alpha * g,
    cases=[
        (np.array([10.0, -4.0]), np.array([1.0, 3.0]), 0.1, 0.5),
        (np.array([2.0, 0.0, -6.0]), np.array([0.0, -5.0, 2.0]), 0.02, 3.0),
    ],
    praise="A weight now shrinks to zero, unless the data keep raising it.",
    mistakes={
        "Half the decay: the derivative of λw² is 2λw.": (
            lambda w, g, alpha, lam: (1 - alpha * lam) * w - alpha * g
        ),
        "The penalty is part of the loss, so its gradient is multiplied by α too.": (
            lambda w, g, alpha, lam: (1 - 2 * lam) * w - alpha * g
        ),
        "Your weights grow. The penalty's gradient is subtracted, like any other.": (
            lambda w, g, alpha, lam: (1 + 2 * alpha * lam) * w - alpha * g
        ),
        "You shrank the step as well. Only the old w decays.": (
            lambda w, g, alpha, lam: (1 - 2 * alpha * lam) * (w - alpha * g)
        ),
    },
)

soft_threshold = Practice(
    solution=regularised.soft_threshold,
    cases=[(np.array([3.0, -0.2, 0.4, -2.0]), 0.5), (np.array([0.0, 2.0, -7.0, 2.5, 1.0]), 2.0)],
    praise="Small weights become zero, and large ones all shrink by the same amount.",
    mistakes={
        "Small entries went past 0 and changed sign. They should stop at 0.": (
            lambda z, t: z - t * np.sign(z)
        ),
        "That is a hard threshold. The entries that remain must also move t closer to 0.": (
            lambda z, t: np.where(np.abs(z) > t, z, 0)
        ),
        "The negative entries all became 0. Shrink the size, and keep the sign.": (
            lambda z, t: np.maximum(z - t, 0)
        ),
        "The sizes are right, but the signs are lost.": lambda z, t: np.maximum(np.abs(z) - t, 0),
    },
)
