import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import LabelEncoder

from helpers.labels import as_labelled, as_two_classes, is_positive, number_labels


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
@pytest.mark.parametrize(
    "y", [[1, 0, 1], [1, -1, -1], [True, False, True], ["dog", "cat", "emu", "cat"], [10, 9, 2.0]]
)
def test_numbers_labels_as_scikit_learn_does(y, container):
    encoder = LabelEncoder().fit(y)
    classes, index = number_labels(container(y))
    assert classes.tolist() == encoder.classes_.tolist()
    assert index.tolist() == encoder.transform(y).tolist()


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([], "shape"),
        ([[0], [1]], "shape"),
        ("cat", "shape"),
        ([0, np.nan], "NaN"),
        (["cat", None], "missing"),
        (pd.array([True, pd.NA]), "missing"),
        (["cat", 1], "mix"),
    ],
)
def test_unusable_labels_are_named(y, message):
    with pytest.raises(ValueError, match=message):
        number_labels(y)


@pytest.mark.parametrize(("label", "expected"), [(0, 0), (-1, 0), (False, 0), (1, 1), (True, 1)])
def test_a_single_conventional_label_keeps_its_meaning(label, expected):
    assert is_positive([label, label]).tolist() == [expected, expected]


def test_the_label_that_sorts_last_is_positive():
    X, classes, index = as_two_classes([5, 6, 7], ["spam", "ham", "spam"])
    assert X.tolist() == [[5], [6], [7]]
    assert (classes.tolist(), index.tolist()) == (["ham", "spam"], [1, 0, 1])


@pytest.mark.parametrize(
    ("read", "y", "message"),
    [
        (as_labelled, ["cat"] * 3, "Every label is cat"),
        (as_labelled, [0, 1], "3 rows but y has 2"),
        (as_two_classes, [0, 1, 2], "holds 3"),
    ],
)
def test_wrong_counts_are_named(read, y, message):
    with pytest.raises(ValueError, match=message):
        read([5, 6, 7], y)


def test_measurements_are_not_taken_for_classes():
    with pytest.raises(ValueError, match="job for regression"):
        as_labelled(np.arange(60), np.linspace(0, 1, 60))
