import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as oracle

from helpers.metrics import accuracy, confusion_matrix, precision, recall


@pytest.mark.parametrize(
    "classes", [[0, 1], [-1, 1], [False, True], ["benign", "malignant"], ["a", "b", "c"]]
)
def test_agrees_with_scikit_learn(classes):
    y, y_hat = np.random.default_rng(0).choice(classes, (2, 61))
    shuffled_index = pd.Series(y, index=np.arange(61)[::-1])
    assert (confusion_matrix(shuffled_index, y_hat) == oracle.confusion_matrix(y, y_hat)).all()
    assert accuracy(list(y), y_hat) == pytest.approx(oracle.accuracy_score(y, y_hat))
    for ours, theirs in [(precision, oracle.precision_score), (recall, oracle.recall_score)]:
        expected = theirs(y, y_hat, average=None)
        assert [ours(y, y_hat, label) for label in classes] == pytest.approx(expected)
        if len(classes) == 2:
            assert ours(y, y_hat) == pytest.approx(expected[1])


def test_booleans_and_floats_match_zeros_and_ones():
    assert confusion_matrix([0.0, 1.0, 1.0], [True, True, False]).tolist() == [[0, 1], [1, 1]]


def test_a_class_that_is_only_predicted_is_counted():
    assert confusion_matrix(["a", "a"], ["a", "b"]).tolist() == [[1, 1], [0, 0]]


@pytest.mark.parametrize(
    ("metric", "args", "message"),
    [
        (precision, ([0, 1], [0, 0]), "Nothing was predicted positive"),
        (recall, ([0, 0], [0, 0]), "No example is positive"),
        (recall, (["a", "a"], ["a", "a"]), "unclear"),
        (recall, ([-1, 1], [0, 1]), "two classes"),
        (recall, (["a", "b"], ["a", "b"], "B"), "the labels are"),
        (accuracy, ([0, 1], [0.2, 0.9]), "probabilities"),
        (accuracy, (["a", "b"], [0, 1]), "mix"),
        (accuracy, ([0, 1], [[0], [1]]), "shape"),
        (accuracy, ([0, 1], [0, np.nan]), "NaN"),
        (accuracy, ([], []), "shape"),
    ],
)
def test_trouble_is_named(metric, args, message):
    with pytest.raises(ValueError, match=message):
        metric(*args)
