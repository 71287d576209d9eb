"""Class labels of any kind (0/1, −1/+1, booleans, words) as the numbers that a model needs."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data

MAX_CLASSES = 40


def number_labels(y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The distinct labels in sorted order, and each example's place among them: 0, 1, 2, ..."""
    labels = np.asarray(y, dtype=object)
    if labels.ndim != 1 or labels.size == 0:
        raise ValueError(f"y must be a list of labels, with shape (n,), not {labels.shape}.")
    try:
        _refuse_nan(distinct := set(labels))
        place = {label: k for k, label in enumerate(sorted(distinct))}
    except TypeError:
        raise ValueError("Some labels are missing, or they mix words with numbers.") from None
    return np.array(list(place)), np.array([place[label] for label in labels])


def as_label_pair(y: ArrayLike, y_hat: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """True labels and predicted ones, as two arrays of one length."""
    truth, guess = np.asarray(y, dtype=object), np.asarray(y_hat, dtype=object)
    if truth.ndim != 1 or truth.shape != guess.shape or truth.size == 0:
        raise ValueError(
            "y and y_hat must be two lists of labels of one length, with one shape (n,), "
            f"not shapes {truth.shape} and {guess.shape}."
        )
    _refuse_nan({*truth, *guess})
    return truth, guess


def _refuse_nan(labels: Iterable[Any]) -> None:
    # NaN is the one value that differs from itself.
    if any(isinstance(label, float | np.floating) and label != label for label in labels):
        raise ValueError("A label is NaN. Drop or fill those entries first.")


def is_positive(y: ArrayLike, positive: Any = None) -> np.ndarray:
    """True where y is the `positive` class: by default 1, True, or the label that sorts last."""
    classes, index = number_labels(y)
    labels = classes.tolist()
    if positive is None:
        if len(labels) > 2:
            raise ValueError(f"Expected two classes, but the labels hold {len(labels)}.")
        if len(labels) == 1 and labels[0] not in (-1, 0, 1):
            raise ValueError(f"Every label is {labels[0]}, so it is unclear which is positive.")
        positive = labels[1] if len(labels) == 2 else 1
    elif len(labels) > 1 and positive not in labels:
        raise ValueError(f"positive is {positive!r}, but the labels are {labels}.")
    return np.array([label == positive for label in labels])[index]


def as_labelled(X: ArrayLike, y: ArrayLike) -> tuple[Array, np.ndarray, np.ndarray]:
    """The inputs as a matrix, the classes in sorted order, and each row's class number."""
    classes, index = number_labels(y)
    if len(classes) == 1:
        raise ValueError(f"Every label is {classes[0]}. A classifier needs at least two classes.")
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"y holds {len(classes)} different labels, and the limit is {MAX_CLASSES}. "
            "If it holds measurements, this is a job for regression."
        )
    return as_data(X, index)[0], classes, index


def as_two_classes(X: ArrayLike, y: ArrayLike) -> tuple[Array, np.ndarray, np.ndarray]:
    """Like `as_labelled`, for exactly two classes. The one that sorts last is the positive one."""
    X, classes, index = as_labelled(X, y)
    if len(classes) > 2:
        raise ValueError(f"This model separates two classes, but y holds {len(classes)}.")
    return X, classes, index
