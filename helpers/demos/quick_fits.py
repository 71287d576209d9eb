"""Fits to points in a plane that are quick enough to follow a drag. Labels are y = ±1.

The course's own `fit_logistic` and `svm.fit` give the same answers, and the tests compare them.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog, nnls
from scipy.special import expit

from helpers import svm
from helpers.arrays import Array
from helpers.linear import with_bias

# A gap thinner than this share of the points' extent counts as none.
THINNEST = 1e-5


@dataclass(frozen=True)
class StreetFit:
    """The edges are at w·x + b = ±1, and `support` holds the support vectors' row numbers."""

    w: Array
    b: float
    support: np.ndarray

    @property
    def width(self) -> float:
        return float(2 / np.linalg.norm(self.w))


def hard_street(X: Array, y: Array) -> StreetFit | None:
    """The widest street between the classes, or None if no line separates them."""
    plus, minus = np.flatnonzero(y > 0), np.flatnonzero(y < 0)
    extent = np.ptp(X, axis=0).max() or 1
    # The shortest way across is the point of these differences' hull that is nearest to zero.
    differences = (X[plus, None] - X[minus]).reshape(-1, 2) / extent
    shares, _ = nnls(np.vstack([differences.T, np.ones(len(differences))]), [0, 0, 1])
    across = shares @ differences / shares.sum()
    if np.linalg.norm(across) < THINNEST:
        return None
    w = 2 * across / (across @ across) / extent
    b = -((X[plus] @ w).min() + (X[minus] @ w).max()) / 2
    i, j = np.divmod(np.flatnonzero(shares > 1e-12), len(minus))
    return StreetFit(w, float(b), np.union1d(plus[i], minus[j]))


def soft_street(X: Array, y: Array, C: float) -> StreetFit | None:
    """The soft margin's street, or None if the best w is zero. It is quick only at a small C."""
    if _best_w_is_zero(X, y):
        return None
    model = svm.fit(X, y, C)
    return StreetFit(model.w, model.b, model.support)


def _best_w_is_zero(X: Array, y: Array) -> bool:
    """Whether the larger class can cancel the smaller one's full pushes, which stalls a solver."""
    rows = with_bias(X)
    smaller, larger = sorted([rows[y < 0], rows[y > 0]], key=len)
    pushes = linprog(np.zeros(len(larger)), A_eq=larger.T, b_eq=smaller.sum(axis=0), bounds=(0, 1))
    return bool(pushes.success)


def logistic_weights(X: Array, y: Array, lams: Array) -> Array:
    """A row (b, w₁, w₂) for each penalty above zero, by Newton's method on all of them at once."""
    rows = y[:, None] * with_bias(X)
    squares = (rows[:, :, None] * rows[:, None]).reshape(-1, 9)
    penalty = np.outer(lams, [0, 1, 1])

    def loss(W: Array) -> Array:
        margins = W @ rows.T
        # np.logaddexp(0, -margins), in a third of its time.
        losses = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)
        return losses.mean(axis=1) + np.sum(penalty * W**2, axis=1)

    W = np.zeros_like(penalty)
    now = loss(W)
    for _ in range(100):
        doubt = expit(-W @ rows.T)
        gradient = 2 * penalty * W - doubt @ rows / len(y)
        hessian = ((doubt * (1 - doubt)) @ squares / len(y)).reshape(-1, 3, 3)
        step = np.linalg.solve(hessian + 2 * penalty[:, None] * np.eye(3), gradient[..., None])
        step = step[..., 0]
        if np.abs(step).max() < 1e-5:
            break
        while (overshot := (after := loss(W - step)) > now + 1e-13).any():
            step[overshot] /= 2
        W, now = W - step, after
    return W
