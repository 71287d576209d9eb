"""Logistic regression: P(positive | x) = σ(w·x + b), fitted by minimising the log loss.

Labels may be 0/1, −1/+1, booleans or words. The one that sorts last is the positive class.
"""

import warnings
from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data, as_pair, as_rows, as_vector, check_penalty
from helpers.labels import as_two_classes, is_positive
from helpers.scaling import fit_scaler

__all__ = ["Logistic", "fit_logistic", "log_loss", "log_loss_gradient", "sigmoid"]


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
    return float(np.mean(np.logaddexp(0, -t * z)))


def log_loss_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """Xᵀ(p − y) / n with p = σ(Xw) and y as 0/1, for X as given: no column of ones is added."""
    X, t = as_data(X, np.where(is_positive(y), 1, -1))
    w = as_vector(w, "w")
    if len(w) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns, so w must too, but it has {len(w)}.")
    # −t·σ(−tz) equals p − y, and keeps its digits when p is nearly 1.
    return X.T @ (-t * sigmoid(-t * (X @ w))) / len(t)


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
        if not 0 <= threshold <= 1:
            raise ValueError(f"threshold is a probability, from 0 to 1, not {threshold}.")
        return self.classes[(self.probabilities(X) >= threshold).astype(int)]


def fit_logistic(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Logistic:
    """Minimise mean log loss + λ‖w‖². The bias is not penalised. scikit-learn's C is 1/(2nλ)."""
    X, classes, index = as_two_classes(X, y)
    W, b = best_weights(X, index, lam)
    return Logistic(W[:, 0], float(b[0]), classes)


def best_weights(X: Array, y: np.ndarray, lam: float) -> tuple[Array, Array]:
    """scikit-learn's W and b for classes 0, 1, ...: a column for each, or only one for two."""
    from sklearn.linear_model import LogisticRegression

    check_penalty(lam)
    # Centring changes only b. The clip makes a constant column exactly zero.
    centre = np.clip(X.mean(axis=0), X.min(axis=0), X.max(axis=0))
    mix = np.eye(X.shape[1]) if lam else _round_bowl(X - centre)
    Z, C = (X - centre) @ mix, 1 / (2 * len(y) * lam) if lam else np.inf
    model = LogisticRegression(C=C, solver="newton-cg", tol=1e-10, max_iter=1000, warm_start=True)
    with warnings.catch_warnings(action="ignore"):
        first_look = np.linalg.norm(model.fit(Z, y).coef_) if lam < 1e-12 else np.inf
        W = model.set_params(tol=np.clip(1e-6 * lam, 1e-14, 1e-10)).fit(Z, y).coef_.T
    # At a minimum, a closer look changes nothing. On separable data the weights go on growing.
    if np.linalg.norm(W) > 1.05 * first_look + 1e-3 or (lam == 0 and model.score(Z, y) == 1):
        raise ValueError(
            "A flat boundary separates some of the classes (apart from any points exactly on it), "
            "so larger weights always fit better and none are best. "
            "Add a penalty, such as lam=0.01."
        )
    errors = model.predict_proba(Z)[:, -1] - (y == y.max())
    gradient = Z.T @ errors / len(y) + 2 * lam * W[:, -1]
    if (np.abs(gradient) > 1e-7 * np.sqrt(Z.var(axis=0) + lam) + 1e-9).any():
        raise ValueError("The solver did not reach the minimum. Standardise the inputs.")
    return mix @ W, model.intercept_ - centre @ mix @ W


def _round_bowl(X: Array) -> Array:
    """Mixtures of the centred columns that are uncorrelated and have a spread of 1 (lecture 05)."""
    std = fit_scaler(X).std
    R = np.linalg.qr(X / std, mode="r") / np.sqrt(len(X))
    return np.linalg.pinv(R, rtol=1e-10) / std[:, None]
