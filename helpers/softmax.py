"""Softmax regression: one score for each class, and one unit of probability shared among them.

W has a row for each feature and a column for each class, so the scores are Z = XW + b.
"""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_distributions, as_matrix, as_rows
from helpers.labels import as_labelled, number_labels
from helpers.solvers.cross_entropy import softmax_weights


def log_softmax(Z: ArrayLike) -> Array:
    """log pₖ = zₖ − log Σⱼ exp(zⱼ), for one list of scores or for each row of a matrix."""
    Z = as_matrix(Z, "Z").reshape(np.shape(Z))
    # A shift changes no probability, and after this one exp cannot overflow.
    Z = Z - Z.max(axis=-1, keepdims=True)
    return Z - np.log(np.exp(Z).sum(axis=-1, keepdims=True))


def softmax(Z: ArrayLike) -> Array:
    """pₖ = exp(zₖ) / Σⱼ exp(zⱼ), for one list of scores or for each row of a matrix."""
    return np.exp(log_softmax(Z))


def one_hot(y: ArrayLike) -> Array:
    """A row for each label, with a 1 in its class's column. The classes are in sorted order."""
    classes, index = number_labels(y)
    return np.eye(len(classes))[index]


def softmax_loss(Y: ArrayLike, Z: ArrayLike) -> float:
    """The mean cross-entropy of targets Y against softmax(Z). It is finite for any scores."""
    log_P = np.atleast_2d(log_softmax(Z))
    return float(np.sum(as_distributions(Y, "Y", log_P.shape) * -log_P) / len(log_P))


def softmax_gradient(X: ArrayLike, Y: ArrayLike, W: ArrayLike) -> Array:
    """∇L = Xᵀ(P − Y)/n, where P = softmax(XW). For biases, pass `with_bias(X)`."""
    X, W = as_matrix(X), as_matrix(W, "W")
    if len(W) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} columns, so W needs as many rows, not {len(W)}.")
    P = softmax(X @ W)
    return X.T @ (P - as_distributions(Y, "Y", P.shape)) / len(X)


@dataclass(frozen=True)
class Softmax:
    """Column k of W and entry k of b make the score of `classes[k]`."""

    W: Array
    b: Array
    classes: np.ndarray

    def scores(self, X: ArrayLike) -> Array:
        return as_rows(X, len(self.W)) @ self.W + self.b

    def probabilities(self, X: ArrayLike) -> Array:
        return softmax(self.scores(X))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The likeliest label for each row. A tie goes to the class that sorts first."""
        return self.classes[self.scores(X).argmax(axis=1)]


def fit_softmax(X: ArrayLike, y: ArrayLike, lam: float = 0.0) -> Softmax:
    """Minimise the mean cross-entropy + λ‖W‖². The biases are not penalised.

    Only differences between classes matter, so b and each row of W are made to add up to 0.
    For three or more classes, scikit-learn's C is 1/(2nλ).
    """
    X, classes, y = as_labelled(X, y)
    return Softmax(*softmax_weights(X, y, lam), classes)  # scikit-learn does the search
