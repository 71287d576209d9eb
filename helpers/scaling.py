"""Standardisation: learn each column's centre and spread once, then apply them to any rows."""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_matrix, as_rows


@dataclass(frozen=True)
class Scaler:
    """z = (x − mean) / std, with one mean and one std for each column."""

    mean: Array
    std: Array

    def transform(self, X: ArrayLike) -> Array:
        """X in standard units, with shape (n, d). New rows use the statistics of the old."""
        X = as_rows(X, len(self.mean))
        return (X - self.mean) / self.std


def fit_scaler(X: ArrayLike) -> Scaler:
    """Measure the training rows. The std divides by n; a constant column gets a std of 1."""
    X = as_matrix(X)
    mean, std = X.mean(axis=0), X.std(axis=0)
    # Rounding can give a constant column a tiny spread, which dividing would blow up.
    constant = std <= len(X) * np.finfo(float).eps * np.abs(mean)
    return Scaler(mean, np.where(constant, 1.0, std))
