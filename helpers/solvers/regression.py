"""Regression on columns that are alike."""

import numpy as np

from helpers.arrays import Array


def shortest_weights(X: Array, y_hat: Array, rank: int) -> Array:
    """The shortest w with Xw = ŷ. It is a mix of `rank` independent rows, which SciPy picks."""
    from scipy.linalg import qr

    order = np.argsort(-np.abs(X).max(axis=0))  # large columns first, or the small lose digits
    Q, R, rows = qr(X.T[order], mode="economic", pivoting=True)
    return Q[np.argsort(order), :rank] @ np.linalg.solve(R[:rank, :rank].T, y_hat[rows[:rank]])


def lasso_weights(X: Array, y: Array, lam: float) -> Array:
    """With w = w⁺ − w⁻, the lasso can be put as least squares in unknowns that are 0 or more."""
    from scipy.optimize import nnls

    A, size = np.hstack([X, -X]), np.linalg.norm(y)
    pull = (A.T @ y - lam / 2 * len(y)) / size
    v, _ = nnls(np.vstack([A, pull]), np.append(np.zeros(len(y)), 1), maxiter=100 * len(pull))
    plus, minus = np.split(size * v / (1 - pull @ v), 2)
    return plus - minus
