from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.signal import lfilter
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from helpers.optimize import descend
from helpers.update_rules import adagrad, adam, momentum, plain, rmsprop

pytestmark = pytest.mark.filterwarnings("error")
every_rule = pytest.mark.parametrize("rule", [plain, momentum, adagrad, rmsprop, adam])
seeds, memories = st.integers(0, 10_000), st.floats(0, 0.99)
START, BEST, CURVATURES = np.array([3.0, -1.0]), np.array([1.0, 2.0]), np.array([0.5, 6.0])


def loss(w):
    return CURVATURES @ (w - BEST) ** 2 / 2


def gradient(w):
    return CURVATURES * (w - BEST)


def path_of(optimiser, steps=30, **settings):
    weights, path = [START.copy()], [START]
    stepper = optimiser(weights, learning_rate_init=0.05, **settings)
    for _ in range(steps):
        stepper.update_params(weights, [gradient(weights[0])])
        path.append(weights[0].copy())
    return path


def our_path(rule, steps=30):
    return descend(loss, gradient, START, 0.05, steps, rule).path


def gradients(seed):
    return np.random.default_rng(seed).normal(0.5, 2, (20, 3))


def directions(rule, gs):
    return np.array([rule(g) for g in gs])


def test_plain_matches_scikit_learn():
    assert_allclose(our_path(plain), path_of(SGDOptimizer, momentum=0, nesterov=False))


@given(memories)
def test_momentum_matches_scikit_learn(beta):
    reference = path_of(SGDOptimizer, momentum=beta, nesterov=False)
    assert_allclose(our_path(partial(momentum, beta)), reference, atol=1e-12)


@pytest.mark.parametrize(("beta", "rho"), [(0.5, 0.9), (0.95, 0.99), (0, 0.7)])
def test_adam_matches_scikit_learn(beta, rho):
    # scikit-learn adds its epsilon before the correction, so the two agree only to about 1e-6.
    reference = path_of(AdamOptimizer, beta_1=beta, beta_2=rho)
    assert_allclose(our_path(partial(adam, beta, rho)), reference, atol=1e-6)


def test_defaults_match_scikit_learn():
    assert_allclose(our_path(adam), path_of(AdamOptimizer), atol=1e-6)
    assert_allclose(our_path(momentum), path_of(SGDOptimizer, nesterov=False))


@given(seeds)
def test_adagrad_divides_by_the_length_of_each_weights_history(seed):
    gs = gradients(seed)
    assert_allclose(directions(adagrad(), gs), gs / np.hypot.accumulate(abs(gs)), rtol=1e-4)


@given(seeds, memories)
def test_rmsprop_divides_by_a_low_pass_filter_of_the_squares(seed, rho):
    gs = gradients(seed)
    smoothed = lfilter([1 - rho], [1, -rho], gs**2, axis=0)
    assert_allclose(directions(rmsprop(rho), gs), gs / np.sqrt(smoothed), rtol=1e-4)


@pytest.mark.parametrize(
    ("rule", "last"), [(plain, -4), (momentum, -40), (adagrad, -0.05), (rmsprop, -1), (adam, -1)]
)
def test_where_400_steps_on_a_constant_slope_leave_each_rule(rule, last):
    assert directions(rule(), np.full((400, 1), -4.0))[-1, 0] == pytest.approx(last)


@pytest.mark.parametrize("rule", [adagrad, rmsprop, adam])
def test_adaptive_rules_ignore_the_units_of_each_weight(rule):
    gs = gradients(0)
    assert_allclose(directions(rule(), gs * [1, 50, 1e4]), directions(rule(), gs), rtol=1e-6)


@every_rule
def test_no_gradient_means_no_move(rule):
    assert not directions(rule(), np.zeros((3, 2))).any()


@every_rule
def test_each_start_has_its_own_memory_and_leaves_the_gradients_alone(rule):
    gs, first, second = gradients(1), rule(), rule()
    assert_allclose(directions(first, gs), directions(second, gs))
    assert_allclose(gs, gradients(1))


@pytest.mark.parametrize("value", [-0.1, 1, np.nan])
@pytest.mark.parametrize(
    ("rule", "name"), [(momentum, "beta"), (rmsprop, "rho"), (adam, "beta"), (adam, "rho")]
)
def test_a_memory_that_never_fades_is_refused(rule, name, value):
    with pytest.raises(ValueError, match=f"{name} must be at least 0 and below 1"):
        rule(**{name: value})
