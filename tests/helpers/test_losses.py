from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics

from helpers import losses

pytestmark = pytest.mark.filterwarnings("error")

numbers = st.integers(-4000, 4000).map(lambda k: k / 8)
pairs = st.lists(st.tuples(numbers, numbers), min_size=1, max_size=12).map(np.transpose)
widths = st.floats(0.1, 300)
seeds = st.integers(0, 2**32 - 1)
every_regression_loss = pytest.mark.parametrize(
    "loss",
    [
        losses.sse,
        losses.mse,
        losses.rmse,
        losses.mae,
        losses.huber,
        partial(losses.epsilon_insensitive, epsilon=0.5),
        partial(losses.squared_epsilon_insensitive, epsilon=0.5),
    ],
)


def test_a_late_trip_has_a_positive_residual():
    assert list(losses.residuals([50, 20], [30, 25])) == [20, -5]


@given(pairs)
def test_squared_and_absolute_losses_match_scikit_learn(pair):
    assert losses.mse(*pair) == approx(metrics.mean_squared_error(*pair))
    assert losses.sse(*pair) == approx(pair.shape[1] * metrics.mean_squared_error(*pair))
    assert losses.rmse(*pair) == approx(metrics.root_mean_squared_error(*pair))
    assert losses.mae(*pair) == approx(metrics.mean_absolute_error(*pair))


@given(pairs, widths)
def test_huber_matches_scipy(pair, delta):
    r = pair[0] - pair[1]
    assert losses.huber_costs(r, delta) == approx(special.huber(delta, r))
    assert losses.huber(*pair, delta) == approx(special.huber(delta, r).mean())


@given(pairs)
def test_wide_huber_and_an_empty_tube_are_the_plain_losses(pair):
    assert losses.huber(*pair, delta=1e4) == approx(losses.mse(*pair) / 2)
    assert losses.epsilon_insensitive(*pair, 0) == approx(losses.mae(*pair))
    assert losses.squared_epsilon_insensitive(*pair, 0) == approx(losses.mse(*pair))


@given(pairs, widths)
def test_tube_losses_measure_from_the_nearest_point_of_the_tube(pair, epsilon):
    y, y_hat = pair
    nearest = np.clip(y, y_hat - epsilon, y_hat + epsilon)
    assert losses.beyond_tube(y - y_hat, epsilon) == approx(np.abs(y - nearest), abs=1e-9)
    for ours, theirs in [
        (losses.epsilon_insensitive, metrics.mean_absolute_error),
        (losses.squared_epsilon_insensitive, metrics.mean_squared_error),
    ]:
        assert ours(y, y_hat, epsilon) == approx(theirs(y, nearest), abs=1e-9)


@pytest.mark.parametrize(("loss", "best"), [(losses.mse, 40), (losses.mae, 30)])
def test_the_best_constant_is_the_mean_or_the_median(loss, best):
    y = [24, 26, 27, 29, 30, 31, 33, 36, 124]
    assert optimize.minimize_scalar(lambda c: loss(y, [c] * 9)).x == approx(best, abs=1e-4)


@every_regression_loss
def test_lists_and_series_give_what_arrays_do(loss):
    expected = loss(np.array([3.0, 9, 4]), np.array([5.0, 2, 4]))
    assert loss([3, 9, 4], pd.Series([5, 2, 4], index=[2, 0, 1])) == expected > 0


@every_regression_loss
@pytest.mark.parametrize(
    ("y_hat", "complaint"),
    [([[1], [2]], "ravel"), ([1], "2 entries"), ([1, np.nan], "NaN"), ([], "empty")],
)
def test_bad_predictions_are_refused(loss, y_hat, complaint):
    with pytest.raises(ValueError, match=complaint):
        loss([1, 2], y_hat)


@pytest.mark.parametrize("width", [-1, np.nan])
def test_bad_widths_are_refused(width):
    with pytest.raises(ValueError, match="delta must be positive"):
        losses.huber([1], [2], width)
    with pytest.raises(ValueError, match="epsilon must be zero or more"):
        losses.epsilon_insensitive([1], [2], width)


@pytest.mark.parametrize("labels", [[0, 1, 2], [True, False], ["cat", "dog", "fox"]])
def test_zero_one_matches_scikit_learn(labels):
    y, y_hat = np.random.default_rng(0).choice(labels, (2, 30))
    assert losses.zero_one(y, y_hat) == approx(metrics.zero_one_loss(y, y_hat))


@pytest.mark.parametrize(
    ("y", "y_hat", "complaint"),
    [([0, 1], [[0], [1]], "shapes"), ([], [], "shapes"), ([0, np.nan], [0, 1], "NaN")],
)
def test_zero_one_refuses_bad_labels(y, y_hat, complaint):
    with pytest.raises(ValueError, match=complaint):
        losses.zero_one(y, y_hat)


@given(seeds)
def test_cross_entropies_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, P = rng.integers(0, 3, 7), rng.dirichlet([2, 2, 2], 7)
    assert losses.cross_entropy(np.eye(3)[y], P) == approx(metrics.log_loss(y, P, labels=[0, 1, 2]))
    assert losses.binary_cross_entropy(y == 0, P[:, 0]) == approx(
        metrics.log_loss(y == 0, P[:, 0], labels=[False, True])
    )


@given(seeds)
def test_cross_entropy_is_entropy_plus_divergence(seed):
    truth, guess = np.random.default_rng(seed).dirichlet([1, 1, 1, 1], 2)
    expected = stats.entropy(truth) + stats.entropy(truth, guess)
    assert losses.cross_entropy(truth, guess) == approx(expected)


def test_certainty_costs_nothing_or_everything():
    assert losses.binary_cross_entropy([1, 0], [1, 0]) == 0
    assert losses.binary_cross_entropy([1, 0], [1, 1]) == np.inf


@pytest.mark.parametrize(
    ("y", "p", "culprit"), [([1, -1], [0.5, 0.5], "labels"), ([1, 0], [1.2, 0], "probabilities")]
)
def test_binary_cross_entropy_names_what_is_out_of_range(y, p, culprit):
    with pytest.raises(ValueError, match=f"The {culprit} must lie in"):
        losses.binary_cross_entropy(y, p)


def test_cross_entropy_refuses_scores_and_mismatched_classes():
    with pytest.raises(ValueError, match="add up to 1"):
        losses.cross_entropy([[1, 0]], [[0.7, 0.7]])
    with pytest.raises(ValueError, match="shape"):
        losses.cross_entropy([[1, 0]], [[0.2, 0.3, 0.5]])
