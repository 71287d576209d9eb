"""A prediction for one row may not depend on the other rows that are asked about."""

from itertools import cycle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.checks import Score, check, row_by_row
from helpers.checks.graded import CheckFailed

ROWS = np.random.default_rng(0).normal(size=(100, 2))
X, X_TEST, W = ROWS[:40], ROWS[40:], np.array([2, -1])


def complaint(predict, X_test=X_TEST):
    anything = Score("score", lambda _: 0, like=np.zeros(len(X_test)))
    try:
        check(predict, X, X @ W, X_test, gives=anything, through=row_by_row, case="rows")
    except CheckFailed as failure:
        return str(failure)
    return ""


@pytest.mark.parametrize(
    "predict",
    [
        lambda X, y, new: (new - new.mean(axis=0)) @ W,
        lambda X, y, new: new / np.vstack([X, new]).std(axis=0) @ W,
        lambda X, y, new: new @ W > np.median(new @ W),
        lambda X, y, new: new[:, 0] / (len(new) > 20),
        lambda X, y, new: new[:, 0] / new[:, 0].max(),
        lambda X, y, new: new[:, 0] - new[:, 0].min(),
    ],
    ids=["own mean", "pooled spread", "labels by rank", "infinite on a few", "max", "min"],
)
def test_statistics_of_the_test_rows_are_caught(predict):
    assert "their predictions change" in complaint(predict)


def test_indicators_made_from_the_test_rows_are_caught_and_named():
    table = pd.DataFrame({"kind": list("abc") * 20})
    assert "only some of the same rows, it raises ValueError" in complaint(
        lambda X, y, new: pd.get_dummies(new).to_numpy() @ [1, 2, 3], table
    )


def test_a_sound_answer_costs_one_more_call_and_gets_a_plain_index():
    calls = []

    def predict(X, y, new):
        calls.append(len(new))
        return [np.float32(new["x"][i] - X.mean()) for i in range(len(new))]

    assert complaint(predict, pd.DataFrame({"x": X_TEST[:, 0]})) == ""
    assert calls == [60, 12]


@settings(max_examples=30, derandomize=True)
@given(st.integers(0, 2**32))
def test_an_answers_own_randomness_neither_convicts_nor_hides_it(seed):
    rng = np.random.default_rng(seed)
    assert complaint(lambda X, y, new: new @ rng.normal(W, 0.01)) == ""
    assert complaint(lambda X, y, new: (new - new.mean(axis=0)) @ rng.normal(W, 0.01))


def test_a_setting_that_varies_between_calls_must_vary_with_the_rows_every_time():
    shrink = cycle([1, 0.9] * 5 + [0.9])
    assert complaint(lambda X, y, new: new @ W * next(shrink)) == ""


@pytest.mark.parametrize(
    ("predict", "says"),
    [
        (lambda X, y, new: None, "returned None"),
        (lambda X, y, new: y, "wrong shape"),
        (lambda X, y, new: np.log(new[:, 0]), "is the first to make NaN"),
        (lambda X, y, new: new @ X, "matrix product"),
    ],
)
def test_a_plainer_fault_is_still_told_as_itself(predict, says):
    assert says in complaint(predict)


def test_a_fill_value_from_the_test_rows_is_caught_wherever_the_blanks_are():
    table = pd.DataFrame({"x": np.arange(60.0), "z": np.arange(60.0)})
    table.loc[:2, "z"] = np.nan
    assert "predictions change" in complaint(
        lambda X, y, new: new.fillna(new.median()).to_numpy() @ [1, 0.1], table
    )
