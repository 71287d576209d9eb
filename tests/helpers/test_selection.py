import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score
from sklearn.neighbors import NearestCentroid

from helpers import datasets
from helpers.linear import fit_line, least_squares, with_bias
from helpers.losses import zero_one
from helpers.selection import cross_validate, k_folds, split

seeds = st.integers(0, 1000)
MSE = "neg_mean_squared_error"


def plane(X_train, y_train, X_new):
    return with_bias(X_new) @ least_squares(with_bias(X_train), y_train)


@given(st.integers(10, 300), st.floats(0.1, 0.9), seeds)
def test_a_split_uses_every_row_once(n, share, seed):
    train, test = split(n, share, seed)
    assert sorted([*train, *test]) == list(range(n))
    assert abs(len(test) - n * share) <= 0.5


def test_the_seed_alone_decides_the_rows():
    for held_out in [lambda seed: split(50, 0.2, seed)[1], lambda seed: k_folds(50, 5, seed)[0][1]]:
        assert list(held_out(1)) == list(held_out(1)) != list(held_out(2))


@given(st.integers(12, 100), st.integers(2, 12), seeds)
def test_folds_hold_out_every_row_once_and_have_scikit_learns_sizes(n, k, seed):
    folds = k_folds(n, k, seed)
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(n))
    assert all(sorted([*train, *held]) == list(range(n)) for train, held in folds)
    assert [len(held) for _, held in folds] == [len(held) for _, held in KFold(k).split(range(n))]


def test_cross_validation_matches_scikit_learn_whatever_the_row_labels():
    boston = datasets.load_boston().sample(frac=1, random_state=0)
    X, y = boston.drop(columns="medv"), boston["medv"]
    expected = -cross_val_score(LinearRegression(), X, y, cv=KFold(7), scoring=MSE)
    result = cross_validate(plane, X, y, KFold(7).split(X))
    assert result.losses == pytest.approx(expected)
    assert result.mean == pytest.approx(expected.mean())
    assert result.standard_error == pytest.approx(stats.sem(expected))


def test_n_folds_are_leave_one_out_and_a_flat_x_stays_flat():
    x, y = datasets.simulate_sine(12).to_numpy().T
    expected = -cross_val_score(LinearRegression(), x[:, None], y, cv=LeaveOneOut(), scoring=MSE)
    result = cross_validate(lambda x, y, new: fit_line(x, y).predict(new), x, y, k_folds(12, 12, 0))
    assert result.mean == pytest.approx(expected.mean())


def test_labels_may_be_words():
    penguins = datasets.load_penguins()
    X, y, folds = penguins.drop(columns="species"), penguins["species"], k_folds(342, 4, seed=3)
    result = cross_validate(
        lambda X, y, new: NearestCentroid().fit(X, y).predict(new), X, y, folds, zero_one
    )
    assert result.losses == pytest.approx(1 - cross_val_score(NearestCentroid(), X, y, cv=folds))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: split(10, 20, 0), "between 0 and 1"),
        (lambda: split(3, 0.1, 0), "empty"),
        (lambda: k_folds(5, 6, 0), "from 2 to"),
        (lambda: k_folds(5, 1, 0), "from 2 to"),
        (lambda: k_folds(5, 2.5, 0), "whole number"),
        (lambda: cross_validate(plane, [1, 2, 3], [1, 2], k_folds(3, 3, 0)), "3 rows"),
        (lambda: cross_validate(plane, [1, 2, 3], [1, 2, 4], k_folds(2, 2, 0)), "these rows"),
        (lambda: cross_validate(plane, [1, 2, np.nan], [1, 2, 4], k_folds(3, 3, 0)), "NaN"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
