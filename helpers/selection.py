"""Judge a model on rows that it was not fitted to: one split, or k-fold cross-validation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers.arrays import Array, ArrayLike, as_matrix
from helpers.losses import mse
from helpers.settings import require_share

Rows = NDArray[np.intp]


def split(n: int, test_share: float, seed: int) -> tuple[Rows, Rows]:
    """Deal the row numbers 0 to n − 1 at random into (train_rows, test_rows), each sorted.

    The test part has n × test_share rows, to the nearest whole number.
    """
    require_share(test_share=test_share)
    size = round(n * test_share)
    if not 0 < size < n:
        raise ValueError(f"A share of {test_share} of {n} rows leaves one of the two parts empty.")
    order = np.random.default_rng(seed).permutation(n)
    return np.sort(order[size:]), np.sort(order[:size])


def k_folds(n: int, k: int, seed: int) -> list[tuple[Rows, Rows]]:
    """k pairs (train_rows, held_out_rows), in which every row is held out exactly once.

    The rows are shuffled first, and the folds differ in size by at most one.
    """
    if not 2 <= k <= n or k != int(k):
        raise ValueError(f"k must be a whole number from 2 to the number of rows, {n}, not {k}.")
    order = np.random.default_rng(seed).permutation(n)
    return [(np.setdiff1d(order, held), np.sort(held)) for held in np.array_split(order, k)]


@dataclass(frozen=True)
class CrossValidation:
    """The held-out loss of each fold."""

    losses: Array

    @property
    def mean(self) -> float:
        return float(self.losses.mean())

    @property
    def standard_error(self) -> float:
        """How far the mean might be off. A rough guide, as the folds share training rows."""
        return float(self.losses.std(ddof=1) / np.sqrt(len(self.losses)))


def cross_validate(
    fit_predict: Callable[[Array, np.ndarray, Array], ArrayLike],
    X: ArrayLike,
    y: ArrayLike,
    folds: Iterable[tuple[Rows, Rows]],
    loss: Callable[[ArrayLike, ArrayLike], float] = mse,
) -> CrossValidation:
    """Score `fit_predict(X_train, y_train, X_held_out)` on each of the `folds` from `k_folds`.

    Whatever learns from data, scaling included, belongs inside `fit_predict`.
    With `loss=losses.zero_one`, y may hold class labels.
    """
    inputs = as_matrix(X).reshape(np.shape(X))
    targets, folds = np.asarray(y), list(folds)
    if targets.shape != (len(inputs),):
        raise ValueError(f"X has {len(inputs)} rows, but y has shape {targets.shape}.")
    if len(folds) < 2 or any(len(train) + len(held) != len(inputs) for train, held in folds):
        raise ValueError(f"Pass two or more folds of these rows: k_folds({len(inputs)}, k, seed).")
    scores = [
        loss(targets[held], fit_predict(inputs[train], targets[train], inputs[held]))
        for train, held in folds
    ]
    return CrossValidation(np.array(scores))
