"""The answers to the linear algebra primer's problems, from NumPy and SciPy."""

import numpy as np
from scipy import linalg


def two_arrows(u, v):
    return [*np.dot([2, -1], [u, v]), np.dot(u, v), linalg.norm(u)]


def closest_multiple(x, y):
    (w,) = linalg.lstsq(np.c_[x], y)[0]
    return [w, *(y - w * np.array(x))]


def matrix_products(X, w, asked):
    X = np.array(X)
    gram = X.T @ X
    shape = {r"X^\top X": gram, r"XX^\top": X @ X.T, r"X^\top": X.T}[asked].shape
    return [*np.dot(X, w), "{} by {}".format(*shape), gram[0, 1]]


def two_equations(A, y):
    return [linalg.det(A), *linalg.solve(A, y)]


def dependent_column(u, v, known):
    # The determinant is a straight line in k.
    at_0, at_1 = (linalg.det([u, v, [*known, k]]) for k in (0, 1))
    k = round(at_0 / (at_0 - at_1), 9)
    assert np.linalg.matrix_rank([u, v, [*known, k]]) == 2
    return [k]


def eigenvalues(H):
    values, vectors = linalg.eigh(H)
    return [*values, vectors[1, 1] / vectors[0, 1]]
