"""Logistic regression: P(positive | x) = σ(w·x + b), fitted by minimising the log loss.

Labels may be 0/1, −1/+1, booleans or words. The one that sorts last is the positive class.
"""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data, as_pair, as_rows, as_vector, as_weights
from helpers.labels import as_two_classes, is_positive
from helpers.settings import require_probability
from helpers.solvers.cross_entropy import logistic_weights


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e^(−z)), for a number or an array of any shape."""
    z = np.asarray(z, dtype=float)
    if np.isnan(z).any():
        raise ValueError("A score is NaN. Check the inputs and the weights.")
    # For z < 0 we use the other form, e^z / (1 + e^z), so that no exponent is ever positive.
    small = np.exp(-np.abs(z))
    return np.where(z < 0, small, 1) / (1 + small)


def log_loss(y: ArrayLike, scores: ArrayLike) -> float:
    """The mean cost, from scores z: log(1 + e^(−z)) if y is positive, else log(1 + e^z)."""
    y, z = as_pair(is_positive(y), scores, "y", "scores")
    return float(np.mean(np.logaddexp(0, np.where(y == 1, -z, z))))


def log_loss_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """Xᵀ(p − y) / n with p = σ(Xw) and y as 0/1, for X as given: no column of ones is added."""
    X, y = as_data(X, is_positive(y))
    z = X @ as_weights(as_vector(w, "w"), X)
    # 1 − p is σ(−z). Written that way, it is not rounded to 0 when p is nearly 1.
    return X.T @ np.where(y == 1, -sigmoid(-z), sigmoid(z)) / len(y)


@dataclass(frozen=True)
class Logistic:
    """A fitted model. `classes` holds the negative label, then the positive one."""

    w: Array
    b: float
    classes: np.ndarray

    def scores(self, X: ArrayLike) -> Array:
        """z = w·x + b for each row: the log-odds of the positive class."""
        return as_rows(X, len(self.w)) @ self.w + self.b

    def probabilities(self, X: ArrayLike) -> Array:
        """The probability of the positive class, for each row."""
        return sigmoid(self.scores(X))

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> np.ndarray:
        """The positive label where its probability is at least `threshold`, else the negative."""
        require_probability(threshold=threshold)
        return self.classes[(self.probabilities(X) >= threshold).astype(int)]


def fit_logistic(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Logistic:
    """Minimise mean log loss + λ‖w‖². The bias is not penalised. scikit-learn's C is 1/(2nλ)."""
    X, classes, y = as_two_classes(X, y)
    return Logistic(*logistic_weights(X, y, lam), classes)  # scikit-learn does the search
