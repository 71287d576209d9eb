"""Logistic regression: P(positive | x) = σ(w·x + b), fitted by minimising the log loss.

Labels may be 0/1, −1/+1, booleans or words. The one that sorts last is the positive class.
"""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data, as_matrix, as_pair, as_vector
from helpers.labels import as_two_classes
from helpers.linear import with_bias
from helpers.metrics import is_positive

__all__ = ["Logistic", "fit_logistic", "log_loss", "log_loss_gradient", "sigmoid"]

MAX_STEPS = 200


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e^(−z)), for a number or an array of any shape."""
    z = np.asarray(z, dtype=float)
    if np.isnan(z).any():
        raise ValueError("A score is NaN. Check the inputs and the weights.")
    # For z < 0 this is e^z / (1 + e^z). No exponent is ever positive, so nothing overflows.
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def log_loss(y: ArrayLike, scores: ArrayLike) -> float:
    """Mean of log(1 + e^(−tz)), where z is the score, not a probability, and t = ±1 the class."""
    t, z = as_pair(np.where(is_positive(y), 1, -1), scores, "y", "scores")
    return _loss(t, z)


def log_loss_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """Xᵀ(p − y) / n with p = σ(Xw) and y as 0/1, for X as given: no column of ones is added."""
    X, t = as_data(X, np.where(is_positive(y), 1, -1))
    w = as_vector(w, "w")
    if len(w) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns, so w must too, but it has {len(w)}.")
    return _gradient(X, t, X @ w)


def _loss(t: Array, z: Array) -> float:
    return float(np.mean(np.logaddexp(0, -t * z)))


def _gradient(X: Array, t: Array, z: Array) -> Array:
    # −t·σ(−tz) equals p − y, and keeps its digits when p is nearly 1.
    return X.T @ (-t * sigmoid(-t * z)) / len(t)


@dataclass(frozen=True)
class Logistic:
    """A fitted model. `classes` holds the negative label, then the positive one."""

    w: Array
    b: float
    classes: np.ndarray

    def scores(self, X: ArrayLike) -> Array:
        """z = w·x + b for each row: the log-odds of the positive class."""
        X = as_matrix(X)
        if X.shape[1] != len(self.w):
            raise ValueError(f"X must have shape (n, {len(self.w)}), a row per example.")
        return X @ self.w + self.b

    def probabilities(self, X: ArrayLike) -> Array:
        """The probability of the positive class, for each row."""
        return sigmoid(self.scores(X))

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> np.ndarray:
        """The positive label where its probability is at least `threshold`, else the negative."""
        if not 0 <= threshold <= 1:
            raise ValueError(f"threshold is a probability, from 0 to 1, not {threshold}.")
        return self.classes[(self.probabilities(X) >= threshold).astype(int)]


def fit_logistic(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Logistic:
    """Minimise mean log loss + λ‖w‖². The bias is not penalised. scikit-learn's C is 1/(2nλ)."""
    if not 0 <= lam < np.inf:
        raise ValueError(f"lam must be a finite number, zero or more, not {lam}.")
    X, classes, index = as_two_classes(X, y)
    t = 2.0 * index - 1

    # Solve in units where the columns have similar sizes. The problem itself is unchanged.
    centre = np.median(X, axis=0)
    scale = np.sqrt(np.mean((X - centre) ** 2, axis=0) + lam)
    scale[scale == 0] = 1
    design = with_bias((X - centre) / scale)
    if lam == 0 and _separable(design, t):
        raise ValueError(
            "A flat boundary separates the classes (apart from any points exactly on it), so "
            "larger weights always fit better and none are best. Add a penalty, such as lam=0.01."
        )
    weights = _newton(design, t, penalty=np.r_[0, lam / scale**2])
    w = weights[1:] / scale
    return Logistic(w=w, b=float(weights[0] - w @ centre), classes=classes)


def _newton(X: Array, t: Array, penalty: Array) -> Array:
    """Descent that divides the gradient by the curvature, and so needs no learning rate."""

    def loss(w: Array) -> float:
        return _loss(t, X @ w) + float(penalty @ w**2)

    w = np.zeros(X.shape[1])
    for _ in range(MAX_STEPS):
        z, before = X @ w, loss(w)
        gradient = _gradient(X, t, z) + 2 * penalty * w
        hessian = (X.T * sigmoid(z) * sigmoid(-z)) @ X / len(t) + 2 * np.diag(penalty)
        step = np.linalg.lstsq(hessian, gradient, rcond=None)[0]
        if gradient @ step <= 1e-12 * before:
            return w - step
        while loss(w - step) > before:
            step /= 2
        w = w - step
    raise ValueError(f"The weights were still moving after {MAX_STEPS} steps. Use a larger lam.")


def _separable(X: Array, t: Array) -> bool:
    """Can some weights put an example on its own side, and none on the wrong side?"""
    from scipy.optimize import milp

    # Hold each margin t·z between 0 and 1, and maximise their sum: it is 0, or else at least 1.
    rows = t[:, None] * X
    best = milp(-rows.sum(axis=0), constraints=(rows, 0, 1), bounds=(-np.inf, np.inf))
    return bool(best.success and -best.fun > 0.5)
