"""Least squares: the weights that make the mean squared error smallest."""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data, as_matrix, as_pair, as_weights
from helpers.solvers.regression import shortest_weights


@dataclass(frozen=True)
class Line:
    """ŷ = w·x + b."""

    w: float
    b: float

    def predict(self, x: ArrayLike) -> Array:
        return self.w * np.asarray(x, dtype=float) + self.b


def fit_line(x: ArrayLike, y: ArrayLike) -> Line:
    """The least-squares line: w = Σ(x − x̄)(y − ȳ) / Σ(x − x̄)² and b = ȳ − w·x̄."""
    x, y = as_pair(x, y, "x", "y")
    if x.min() == x.max():
        raise ValueError("Every x is the same, so no one slope fits best.")
    dx, dy = x - x.mean(), y - y.mean()
    w = (dx @ dy) / (dx @ dx)
    return Line(w=float(w), b=float(y.mean() - w * x.mean()))


def with_bias(X: ArrayLike) -> Array:
    """The design matrix: a column of ones, then X. Its first weight is the bias."""
    X = as_matrix(X)
    return np.column_stack([np.ones(len(X)), X])


def mse_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """∇MSE = −(2/n) Xᵀ(y − Xw)."""
    X, y = as_data(X, y)
    return -2 / len(y) * (X.T @ (y - X @ as_weights(w, X)))


def mse_hessian(X: ArrayLike) -> Array:
    """The second derivatives of the MSE, (2/n) XᵀX. They are the same at every w."""
    X = as_matrix(X)
    return 2 / len(X) * (X.T @ X)


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The w that minimises ‖y − Xw‖², for X as given: no column of ones is added.

    If several w tie, this is the shortest. A y with k columns gives a w with k columns.
    """
    columns = as_matrix(y, "y").T
    if np.ndim(y) == 2:
        return np.column_stack([least_squares(X, column) for column in columns])
    X, y = as_data(X, y)
    # Columns of very different sizes, like x and x¹⁵, would pass for collinear ones.
    size = np.linalg.norm(X, axis=0)
    size[size == 0] = 1
    w, _, rank, _ = np.linalg.lstsq(X / size, y)
    return w / size if rank == X.shape[1] else shortest_weights(X, X / size @ w, rank)
