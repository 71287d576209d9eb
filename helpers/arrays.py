"""Turn lists, Series and DataFrames into float arrays, or say what is wrong with them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def _as_numbers(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in rows of equal length.") from error
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity. Drop or fill those entries first.")
    return array


def as_vector(values: ArrayLike, name: str) -> Array:
    """`values` with shape (n,). `name` is what an error calls it."""
    vector = _as_numbers(values, name)
    if vector.ndim != 1:
        repair = "Use .ravel(), or pick one column." if vector.ndim else "Pass a list or an array."
        raise ValueError(f"{name} must have shape (n,), not {vector.shape}. {repair}")
    return vector


def as_matrix(values: ArrayLike, name: str = "X") -> Array:
    """`values` with shape (n, d): a row per example. A flat list is a single feature."""
    matrix = _as_numbers(values, name)
    if matrix.ndim not in (1, 2):
        raise ValueError(f"{name} must have shape (n, d), not {matrix.shape}.")
    return matrix.reshape(len(matrix), -1)


def as_rows(X: ArrayLike, d: int, name: str = "X") -> Array:
    """New examples for something that was fitted to d columns."""
    rows = as_matrix(X, name)
    if rows.shape[1] != d:
        raise ValueError(
            f"This was fitted to {d} columns, but {name} has {rows.shape[1]} columns. It must have "
            f"shape (n, {d}), a row per example. Write a single example as one row: [[a, b, ...]]."
        )
    return rows


def as_pair(a: ArrayLike, b: ArrayLike, a_name: str, b_name: str) -> tuple[Array, Array]:
    """Two vectors of the same length."""
    first, second = as_vector(a, a_name), as_vector(b, b_name)
    if len(first) != len(second):
        raise ValueError(f"{a_name} has {len(first)} entries but {b_name} has {len(second)}.")
    return first, second


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """A matrix of inputs, and a vector with one target for each of its rows."""
    inputs, targets = as_matrix(X), as_vector(y, "y")
    if len(inputs) != len(targets):
        raise ValueError(f"X has {len(inputs)} rows but y has {len(targets)} entries.")
    return inputs, targets


def as_weights(w: ArrayLike, X: Array) -> Array:
    """A weight for each column of X. A descent that has blown up may pass infinity."""
    weights = np.asarray(w, dtype=float)
    if weights.shape != (X.shape[1],):
        raise ValueError(
            f"X has {X.shape[1]} columns, so w must too, but its shape is {weights.shape}."
        )
    return weights


def as_distributions(rows: ArrayLike, name: str, shape: tuple[int, ...] | None = None) -> Array:
    """A row of probabilities for each example."""
    matrix = as_matrix(np.atleast_2d(rows), name)
    advice = "To make it from labels, use one_hot(y)."
    if shape not in (None, matrix.shape):
        raise ValueError(f"{name} must have shape {shape}, not {matrix.shape}. {advice}")
    if (matrix < 0).any() or not np.allclose(matrix.sum(axis=1), 1):
        raise ValueError(f"{name} must lie in [0, 1] and add up to 1 over the classes.")
    return matrix


def as_points(A: ArrayLike, B: ArrayLike) -> tuple[Array, Array]:
    """Two lists of points in one space."""
    A, B = as_matrix(A, "A"), as_matrix(B, "B")
    if A.shape[1] != B.shape[1]:
        raise ValueError(
            f"A has {A.shape[1]} columns but B has {B.shape[1]}. Each point is a row, "
            "so a single point is written [[x1, x2]]."
        )
    return A, B
