from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize, rosen, rosen_der
from sklearn.linear_model import SGDRegressor
from sklearn.neural_network import MLPRegressor

from helpers.datasets import load_boston, simulate_grades
from helpers.linear import mse_gradient, mse_hessian, with_bias
from helpers.optimize import (
    batches,
    descend,
    in_batches,
    small_gradient,
    small_improvement,
    small_step,
)
from helpers.update_rules import momentum

pytestmark = pytest.mark.filterwarnings("error")
GRADES, BOSTON = simulate_grades(), load_boston()
X, Y = with_bias(GRADES["assignment"]), GRADES["exam"].to_numpy()


def fit(X, y, alpha, steps, gradient=None, **options):
    gradient = gradient or (lambda w: -2 * (y - X @ w) @ X / len(y))
    return descend(lambda w: np.mean((y - X @ w) ** 2), gradient, [0, 0], alpha, steps, **options)


def bowl(alpha=0.125, steps=100, start=9, **options):
    """L = 2(w − 1)². At the default rate the distance to 1 goes 8, 4, 2, 1, ..."""
    return descend(
        lambda w: 2 * (w[0] - 1) ** 2, lambda w: 4 * (w - 1), start, alpha, steps, **options
    )


def on_crime(alpha, steps, **options):
    return fit(with_bias(BOSTON["crim"]), BOSTON["medv"].to_numpy(), alpha, steps, **options)


@given(st.floats(0.01, 0.49))
def test_each_step_multiplies_the_distance_by_the_same_factor(alpha):
    run, distance = bowl(alpha, 12), 8 * (1 - 4 * alpha) ** np.arange(13)
    assert_allclose(run.path[:, 0], 1 + distance, atol=1e-12)
    assert_allclose(run.losses, 2 * distance**2, atol=1e-10)
    assert (run.steps, run.ending) == (12, "out of steps")


def test_bostons_rate_limit():
    assert round(2 / np.linalg.eigvalsh(mse_hessian(with_bias(BOSTON["crim"])))[-1], 5) == 0.01149


def test_just_below_that_limit_descent_reaches_the_least_squares_line():
    run = on_crime(0.01148, 20_000, stop=small_gradient(1e-5))
    assert run.ending == "converged"
    assert (round(run.w[0], 4), round(run.w[1], 5)) == (24.0331, -0.41519)


def test_just_above_it_descent_diverges_and_keeps_a_finite_path():
    run = on_crime(0.0115, 20_000, stop=small_gradient(1e-5))
    assert run.ending == "diverged"
    assert np.isfinite(run.path).all()
    assert run.losses[-1] > 1e6 * run.losses[0]


def test_a_loss_that_is_not_a_bowl_ends_where_scipy_does():
    run = descend(rosen, rosen_der, [-0.5, 0.5], 0.002, 5000, momentum, small_gradient(1e-5))
    assert_allclose(run.w, minimize(rosen, [-0.5, 0.5], jac=rosen_der).x, atol=1e-4)


# After t steps the gradient is 32/2ᵗ, the last step was 8/2ᵗ and the loss fell by 384/4ᵗ.
@pytest.mark.parametrize(
    ("stop", "steps"),
    [
        (small_gradient(0.1), 9),
        (small_step(0.1), 7),
        (small_improvement(0.1), 6),
        (small_gradient(1000), 0),
        (small_step(1000), 1),
        (small_improvement(1000), 1),
    ],
)
@pytest.mark.parametrize("spare", [0, 50])
def test_each_stopping_rule_fires_at_the_first_chance(stop, steps, spare):
    run = bowl(steps=steps + spare, stop=stop)
    assert (run.steps, run.ending) == (steps, "converged")


@pytest.mark.parametrize("stop", [small_gradient(1e-8), small_step(1e-8), small_improvement(1e-16)])
def test_each_stopping_rule_ends_at_numpys_line(stop):
    run = fit(X, Y, 0.5, 2000, stop=stop)
    assert run.ending == "converged"
    assert_allclose(run.w[::-1], np.polyfit(X[:, 1], Y, 1), atol=1e-6)


def test_one_step_short_is_not_converged():
    assert bowl(steps=8, stop=small_gradient(0.1)).ending == "out of steps"


def test_a_rising_loss_is_not_a_small_improvement():
    assert bowl(alpha=0.9, stop=small_improvement(0.1)).ending == "diverged"


@pytest.mark.parametrize("slope", [np.nan, np.inf, 1e300])
def test_a_wild_gradient_is_divergence_without_a_warning(slope):
    run = descend(lambda w: w @ w, lambda w: [slope], [1], 0.1)
    assert (run.ending, run.path.tolist()) == ("diverged", [[1]])


def test_a_descent_describes_itself_in_one_line():
    assert repr(bowl(steps=3)) == "Descent(out of steps after 3 steps, loss 2)"
    assert "after 1 step," in repr(bowl(steps=1))


@given(st.integers(1, 30), st.integers(1, 40), st.integers(0, 100))
def test_every_epoch_visits_every_row_once(n, size, seed):
    stream, lengths = batches(n, size, seed), [size] * (n // size) + [n % size] * (n % size > 0)
    for _ in range(2):
        epoch = list(islice(stream, len(lengths)))
        assert [len(rows) for rows in epoch] == lengths
        assert sorted(np.concatenate(epoch)) == list(range(n))


def test_the_order_changes_with_the_epoch_and_the_seed_and_nothing_else():
    def epochs(seed):
        return [tuple(rows) for rows in islice(batches(20, 20, seed), 2)]

    assert epochs(0) == epochs(0)
    assert len({*epochs(0), *epochs(1)}) == 4


def test_batches_of_one_match_sgdregressor():
    rows = np.concatenate(list(islice(batches(40, 1, seed=5), 120)))
    reference = SGDRegressor(penalty=None, learning_rate="constant", eta0=2 * 0.05, shuffle=False)
    reference.partial_fit(X[rows, 1:], Y[rows])
    run = fit(X, Y, 0.05, 120, in_batches(mse_gradient, X, Y, size=1, seed=5))
    assert_allclose(run.w, [*reference.intercept_, *reference.coef_])


@pytest.mark.parametrize("size", [1, 7, 8, 40, 100])
def test_every_batch_size_matches_a_network_with_no_hidden_layer(size):
    network = MLPRegressor(
        hidden_layer_sizes=(), solver="sgd", alpha=0, momentum=0, learning_rate_init=2 * 0.1
    )
    # The first call only makes the weights, which then start from zero as ours do.
    network.partial_fit(X[:, 1:], Y)
    network.coefs_[0][:] = network.intercepts_[0][:] = 0
    for rows in islice(batches(40, size, seed=2), 14):
        network.partial_fit(X[rows, 1:], Y[rows])
    run = fit(X, Y, 0.1, 14, in_batches(mse_gradient, X, Y, size, seed=2))
    assert_allclose(run.w, [network.intercepts_[0].item(), network.coefs_[0].item()])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bowl(alpha=0), "alpha must be positive"),
        (lambda: bowl(alpha=np.nan), "alpha must be positive"),
        (lambda: bowl(steps=-1), "steps at least 0"),
        (lambda: bowl(start=[np.nan]), "start holds NaN"),
        (lambda: descend(lambda w: np.inf, np.sign, [1], 0.1), "loss at the start is inf"),
        (lambda: descend(np.sum, np.sum, [1, 2], 0.1), r"gradient has shape \(1,\)"),
        (lambda: in_batches(mse_gradient, X, Y[1:], 4, 0), "X has 40 rows but y has 39"),
        (lambda: in_batches(mse_gradient, X, Y, 0, 0), "at least 1"),
        (lambda: batches(5, -1, 0), "at least 1"),
        (lambda: batches(0, 2, 0), "at least 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
