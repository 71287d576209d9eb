import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from helpers.datasets import load_breast_cancer, load_penguins
from helpers.linear import with_bias
from helpers.logistic import fit_logistic, log_loss, log_loss_gradient, sigmoid

pytestmark = pytest.mark.filterwarnings("error")

rng = np.random.default_rng(0)
X = rng.normal([2, -1, 5], [1, 3, 0.5], (80, 3))
y = (rng.random(80) < expit(X @ [1, -0.4, 0.5] - 5)).astype(int)


def weights(model):
    return np.r_[model.b, model.w]


def scikit_learn(X, y, lam):
    fit = LogisticRegression(C=1 / (2 * len(y) * lam), solver="newton-cholesky", tol=1e-12)
    fit.fit(X, y)
    return np.r_[fit.intercept_, fit.coef_[0]]


def test_sigmoid_agrees_with_scipy_far_into_both_tails():
    z = np.array([[-np.inf, -1000, -700, -40, -1], [0, 2, 40, 1000, np.inf]])
    assert_allclose(sigmoid(z), expit(z), rtol=1e-14)
    assert sigmoid(0) == 0.5


def test_loss_agrees_with_scikit_learn():
    assert log_loss(y, X[:, 1]) == pytest.approx(metrics.log_loss(y, expit(X[:, 1])))


def test_scores_of_a_thousand_are_exact():
    assert log_loss([1, 0], [1000, -1000]) == 0
    assert log_loss([1, 0], [-1000, 1000]) == 1000
    assert log_loss_gradient([1, -1], [0, 1], [1000]).tolist() == [1]
    assert log_loss_gradient([1, -1], [1, 0], [1000]).tolist() == [0]


def test_a_batch_of_one_class_keeps_its_sign():
    assert (log_loss([0], [1000]), log_loss([-1], [1000]), log_loss([1], [1000])) == (1000, 1000, 0)


def test_gradient_agrees_with_finite_differences():
    w = np.array([0.3, -0.7, 0.1])
    expected = approx_fprime(w, lambda w: log_loss(y, X @ w))
    assert_allclose(log_loss_gradient(X, y, w), expected, rtol=1e-5)


@pytest.mark.parametrize("lam", [1e-4, 0.03, 20])
def test_weights_agree_with_scikit_learn_on_unscaled_biopsies(lam):
    inputs = load_breast_cancer()
    diagnosis = inputs.pop("diagnosis")
    expected = scikit_learn(inputs, diagnosis, lam)
    assert_allclose(weights(fit_logistic(inputs, diagnosis, lam)), expected, rtol=1e-6, atol=1e-9)


def test_unpenalised_weights_agree_with_statsmodels():
    birds = load_penguins().query("species != 'Gentoo'")
    inputs = birds[["bill_length_mm", "body_mass_g"]]
    expected = sm.Logit(birds["species"] == "Chinstrap", with_bias(inputs)).fit(disp=0).params
    assert_allclose(weights(fit_logistic(inputs, birds["species"])), expected, rtol=1e-8)


@pytest.mark.parametrize("classes", [[-1, 1], [False, True], ["no", "yes"]])
def test_any_labels_give_the_same_model_and_come_back(classes):
    labels = np.array(classes)[y]
    model, plain = fit_logistic(X, labels, 0.02), fit_logistic(X, y, 0.02)
    assert_allclose(weights(model), weights(plain))
    assert model.predict(X, 0.3).tolist() == [
        classes[int(p >= 0.3)] for p in expit(X @ plain.w + plain.b)
    ]
    assert log_loss(labels, X[:, 0]) == log_loss(y, X[:, 0])


@pytest.mark.parametrize(
    ("x", "labels"),
    [([1, 2, 3, 4], [0, 0, 1, 1]), ([1, 2, 2, 4], [0, 0, 1, 1]), ([0, 1, 1.0001, 9], [0, 0, 1, 1])],
    ids=["apart", "touching", "barely apart"],
)
def test_separable_data_needs_a_penalty(x, labels):
    with pytest.raises(ValueError, match="Add a penalty"):
        fit_logistic(x, labels)
    expected = scikit_learn(np.reshape(x, (-1, 1)), labels, 1e-6)
    assert_allclose(weights(fit_logistic(x, labels, 1e-6)), expected, rtol=1e-5)


def test_duplicate_points_get_their_share_of_positives():
    model = fit_logistic([3] * 4 + [7] * 5, [0, 0, 0, 1, 0, 1, 1, 1, 1])
    assert_allclose(model.probabilities([3, 7]), [1 / 4, 4 / 5])
    assert_allclose(weights(fit_logistic([0.1] * 3, [0, 1, 1])), [np.log(2), 0])


def test_a_duplicate_column_shares_its_weight():
    twice = fit_logistic(X[:, [0, 0]], y)
    assert_allclose(twice.w, np.repeat(fit_logistic(X[:, 0], y).w / 2, 2))


def test_units_do_not_change_unpenalised_probabilities():
    moved = X * [1e-9, 1, 1e9] + [0, 1e6, 0]
    expected = fit_logistic(X, y).probabilities(X)
    assert_allclose(fit_logistic(moved, y).probabilities(moved), expected, rtol=1e-7)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 30), st.integers(1, 8), st.integers(-12, 6))
def test_the_penalised_gradient_vanishes_at_the_fit(seed, n, d, power):
    inputs, lam = np.random.default_rng(seed).standard_t(2, (n, d)), 10.0**power
    labels = np.arange(n) % 3 == 0
    model = fit_logistic(inputs, labels, lam)
    gradient = log_loss_gradient(with_bias(inputs), labels, weights(model))
    assert_allclose(gradient, -2 * lam * np.r_[0, model.w], rtol=1e-6, atol=1e-10)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_logistic(X, np.ones(80, int), 0.1), "Every label is 1"),
        (lambda: fit_logistic(X, np.arange(80) % 3), "two classes"),
        (lambda: fit_logistic(X, y, -1), "lam must"),
        (lambda: fit_logistic([1, np.nan], [0, 1]), "NaN"),
        (lambda: fit_logistic([1, 2], [0, 1], 1e-200), "Add a penalty"),
        (lambda: fit_logistic(X, y).scores(X[0]), r"shape \(n, 3\)"),
        (lambda: fit_logistic(X, y).predict(X, 50), "from 0 to 1"),
        (lambda: log_loss([0, 1], [1, 2, 3]), "2 entries"),
        (lambda: log_loss_gradient(X, y, [1, 2]), "3 columns"),
        (lambda: sigmoid([np.nan]), "NaN"),
    ],
)
def test_trouble_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
