"""Judge a classifier by counting its decisions. Labels may be numbers, booleans or words."""

from typing import Any

import numpy as np

from helpers.arrays import ArrayLike
from helpers.labels import as_label_pair, is_positive, number_labels


def _joined(y: ArrayLike, y_hat: ArrayLike) -> np.ndarray:
    """y and then y_hat in one list, so that both are read against the same classes."""
    truth, guess = as_label_pair(y, y_hat)
    if any(isinstance(label, float) and 0 < label % 1 < 1 for label in set(guess) - set(truth)):
        raise ValueError("y_hat holds scores or probabilities. Turn them into labels first.")
    return np.concatenate([truth, guess])


def confusion_matrix(y: ArrayLike, y_hat: ArrayLike) -> np.ndarray:
    """Counts, with a row per true class and a column per predicted class, both in sorted order.

    For two classes that is [[TN, FP], [FN, TP]]. A class in neither list gets no row.
    """
    classes, index = number_labels(_joined(y, y_hat))
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, tuple(np.split(index, 2)), 1)
    return counts


def accuracy(y: ArrayLike, y_hat: ArrayLike) -> float:
    """The share of predictions that are right."""
    counts = confusion_matrix(y, y_hat)
    return float(counts.trace() / counts.sum())


def precision(y: ArrayLike, y_hat: ArrayLike, positive: Any = None) -> float:
    """TP / (TP + FP): of the examples called positive, the share that are."""
    actual, called = np.split(is_positive(_joined(y, y_hat), positive), 2)
    if not called.any():
        raise ValueError("Nothing was predicted positive, so precision is 0/0.")
    return float(actual[called].mean())


def recall(y: ArrayLike, y_hat: ArrayLike, positive: Any = None) -> float:
    """TP / (TP + FN): of the positive examples, the share that were found."""
    actual, called = np.split(is_positive(_joined(y, y_hat), positive), 2)
    if not actual.any():
        raise ValueError("No example is positive, so recall is 0/0.")
    return float(called[actual].mean())
