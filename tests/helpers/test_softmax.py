import dataclasses

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from statsmodels.discrete.discrete_model import MNLogit

from helpers import datasets
from helpers.linear import with_bias
from helpers.logistic import fit_logistic
from helpers.softmax import (
    fit_softmax,
    log_softmax,
    one_hot,
    softmax,
    softmax_gradient,
    softmax_loss,
)

pytestmark = pytest.mark.filterwarnings("error")

PENGUINS = datasets.load_penguins()
BILLS, SPECIES = PENGUINS[["bill_length_mm", "bill_depth_mm"]], PENGUINS["species"]
scores = arrays(float, (4, 3), elements=st.floats(-1000, 1000))


def assert_matches_sklearn(X, y, lam):
    ours = fit_softmax(X, y, lam)
    theirs = LogisticRegression(C=1 / (2 * len(y) * lam), solver="newton-cholesky", tol=1e-10)
    theirs.fit(X, y)
    assert np.allclose(ours.W, theirs.coef_.T, rtol=1e-6, atol=1e-8)
    assert np.allclose(ours.b, theirs.intercept_, rtol=1e-6, atol=1e-8)
    assert np.allclose(ours.probabilities(X), theirs.predict_proba(X))
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()


@given(scores, st.floats(-1000, 1000))
def test_softmax_matches_scipy_and_ignores_a_shift(Z, shift):
    assert np.allclose(softmax(Z + shift), special.softmax(Z, axis=1))
    assert np.allclose(log_softmax(Z + shift), special.log_softmax(Z, axis=1))
    assert np.array_equal(softmax(Z[0].tolist()), softmax(Z)[0])


def test_scores_of_a_thousand_are_exact():
    Z = [[1000, -1000, 0], [-1000, -1000, -1000]]
    assert np.allclose(softmax(Z), [[1, 0, 0], [1 / 3] * 3])
    assert softmax_loss([0, 1, 0], Z[0]) == 2000
    assert softmax_loss([1, 0, 0], Z[0]) == 0
    assert softmax_gradient([[1]], [[0, 1, 0]], Z[:1]).tolist() == [[1, -1, 0]]


def test_loss_matches_sklearn():
    Z, y = np.random.default_rng(0).normal(2, 3, (5, 3)), list("cabba")
    assert softmax_loss(one_hot(y), Z) == pytest.approx(log_loss(y, special.softmax(Z, axis=1)))


@given(st.integers(0, 1000))
def test_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    X, Y, w = rng.normal(1, 2, (6, 2)), rng.dirichlet([1, 1, 1], 6), rng.normal(size=6)
    expected = optimize.approx_fprime(w, lambda w: softmax_loss(Y, X @ w.reshape(2, 3)))
    assert np.allclose(softmax_gradient(X, Y, w.reshape(2, 3)).ravel(), expected, atol=1e-5)


@pytest.mark.parametrize("lam", [1e-4, 0.03, 50])
def test_penguin_weights_match_sklearn_in_raw_units(lam):
    assert_matches_sklearn(PENGUINS.drop(columns="species"), SPECIES, lam)


def test_digit_weights_match_sklearn_despite_blank_pixels():
    digits = datasets.load_digits()[:300]
    assert_matches_sklearn(digits.drop(columns="digit") / 16, digits["digit"], 1e-3)


def test_unpenalised_weights_match_statsmodels():
    ours = fit_softmax(BILLS, SPECIES)
    theirs = MNLogit(SPECIES.to_numpy(), with_bias(BILLS)).fit(disp=False).params
    weights = np.vstack([ours.b, ours.W])
    assert np.allclose(weights[:, 1:] - weights[:, :1], theirs, rtol=1e-7)
    assert np.allclose(weights.sum(axis=1), 0)


def test_two_classes_are_logistic_regression_with_half_the_penalty():
    ours = fit_softmax(BILLS, SPECIES == "Chinstrap", lam=0.2)
    logistic = fit_logistic(BILLS, SPECIES == "Chinstrap", lam=0.1)
    assert np.allclose(ours.W @ [-1, 1], logistic.w)
    assert np.allclose(ours.probabilities(BILLS)[:, 1], logistic.probabilities(BILLS))
    assert ours.predict(BILLS).dtype == bool


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X * [1e-6, 1e6] + [1, 1e9],
        lambda X: np.column_stack([X, X[:, 0], np.full(len(X), 0.1)]),
    ],
    ids=["other units", "a repeated and a constant column"],
)
def test_unpenalised_probabilities_survive(change):
    X = change(BILLS.to_numpy())
    expected = fit_softmax(BILLS, SPECIES).probabilities(BILLS)
    assert np.allclose(fit_softmax(X, SPECIES).probabilities(X), expected, atol=1e-7)


@pytest.mark.parametrize(
    "x",
    [[0, 1, 2, 3, 4, 5], [0, 2, 1, 3, 8, 9], [0, 2, 1, 3, 3, 9]],
    ids=["all apart", "one class apart", "touching"],
)
def test_separable_classes_need_a_penalty(x):
    y = list("aabbcc")
    with pytest.raises(ValueError, match="Add a penalty"):
        fit_softmax(x, y)
    assert_matches_sklearn(np.c_[x], y, 1e-3)


def test_a_tiny_penalty_is_enough_for_separable_classes():
    X = PENGUINS.drop(columns="species")
    assert fit_softmax(X, SPECIES, 1e-12).predict(X).tolist() == SPECIES.tolist()


@pytest.mark.parametrize("lam", [0, 0.5])
def test_duplicate_points_get_the_shares_of_their_labels(lam):
    fit = fit_softmax([[3, 1]] * 6, [7, 7, 7, -1, -1, 20], lam)
    assert fit.classes.tolist() == [-1, 7, 20]
    assert np.allclose(fit.probabilities([[3, 1], [9, 9]]), [2 / 6, 3 / 6, 1 / 6])


def test_repeating_every_row_changes_nothing():
    twice = fit_softmax(np.tile(BILLS, (2, 1)), np.tile(SPECIES, 2), 0.1)
    assert np.allclose(twice.W, fit_softmax(BILLS, SPECIES, 0.1).W)


def test_a_fit_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit_softmax(BILLS, SPECIES, 1).b = 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_softmax([1, 2], ["a", "a"], 1), "at least two classes"),
        (lambda: fit_softmax([1, 2], [0, 1, 2], 1), "2 rows but y has 3"),
        (lambda: fit_softmax([1, np.nan], [0, 1], 1), "NaN"),
        (lambda: fit_softmax([1, 2], [0, 1], -1), "lam must"),
        (lambda: fit_softmax([1, 2], [0, 1], np.nan), "lam must"),
        (lambda: fit_softmax(BILLS, SPECIES, 1).predict([40, 18]), "as one row"),
        (lambda: softmax([]), "empty"),
        (lambda: softmax([1, np.inf]), "infinity"),
        (lambda: softmax_loss([0, 2], np.zeros((2, 3))), "one_hot"),
        (lambda: softmax_loss([1, 1], [0, 0]), "add up to 1"),
        (lambda: softmax_gradient([[1, 2]], [[1, 0, 0]], np.zeros((3, 2))), "as many rows"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
