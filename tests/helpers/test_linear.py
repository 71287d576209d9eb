import dataclasses

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import linalg, stats
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score

from helpers.datasets import load_boston, simulate_sine
from helpers.linear import Line, fit_line, least_squares, mse_gradient, mse_hessian, with_bias

pytestmark = pytest.mark.filterwarnings("error")
seeds = st.integers(0, 10_000)
BOSTON = load_boston()


def sample(seed, n=12, d=3):
    rng = np.random.default_rng(seed)
    return rng.normal(2, 3, (n, d)), rng.normal(-1, 2, n)


def exact_least_squares(X, y):
    """The shortest best w for an X of full rank, tall or wide, in 150-digit arithmetic."""
    with mpmath.workdps(150):
        A, b = mpmath.matrix(X.tolist()), mpmath.matrix(y.tolist())
        tall = A.rows >= A.cols
        w = mpmath.lu_solve(A.T * A, A.T * b) if tall else A.T * mpmath.lu_solve(A * A.T, b)
        return np.array([float(entry) for entry in w])


def test_boston_value_from_crime():
    line = fit_line(BOSTON["crim"], BOSTON["medv"])
    assert (round(line.b, 4), round(line.w, 5)) == (24.0331, -0.41519)
    assert round(r2_score(BOSTON["medv"], line.predict(BOSTON["crim"])), 3) == 0.151


def test_boston_value_from_crime_and_rooms():
    X = with_bias(BOSTON[["crim", "rm"]])
    w = least_squares(X, BOSTON["medv"])
    assert (round(w[0], 4), round(w[1], 5), round(w[2], 5)) == (-29.2447, -0.26491, 8.39107)
    assert round(r2_score(BOSTON["medv"], X @ w), 3) == 0.542


def test_boston_with_every_column_matches_scikit_learn():
    X, y = BOSTON.drop(columns="medv"), BOSTON["medv"]
    model = LinearRegression().fit(X, y)
    assert_allclose(least_squares(with_bias(X), y), [model.intercept_, *model.coef_], rtol=1e-8)


@given(seeds, st.integers(2, 30))
def test_fit_line_matches_scipy(seed, n):
    X, y = sample(seed, n, 1)
    line, reference = fit_line(X[:, 0], y), stats.linregress(X[:, 0], y)
    assert_allclose([line.w, line.b], [reference.slope, reference.intercept], rtol=1e-8)


def test_fit_line_keeps_its_digits_far_from_the_origin():
    seconds = 1.7e9 + np.arange(5.0)
    assert fit_line(seconds, [1, 4, 7, 10, 13]).w == pytest.approx(3, rel=1e-12)


def test_a_line_predicts_numbers_and_lists_and_is_frozen():
    line = Line(w=2, b=-1)
    assert line.predict(3) == 5
    assert line.predict([0, 0.5]).tolist() == [-1, 0]
    with pytest.raises(dataclasses.FrozenInstanceError):
        line.w = 0


def test_series_are_paired_by_position_not_by_label():
    assert fit_line(pd.Series([1, 2, 3], index=[2, 1, 0]), pd.Series([3, 5, 7])) == Line(2, 1)


def test_the_ones_come_first():
    assert with_bias([4, 5]).tolist() == [[1, 4], [1, 5]]
    assert with_bias(pd.DataFrame({"a": [4], "b": [5]})).tolist() == [[1, 4, 5]]


@given(seeds)
def test_gradient_and_hessian_match_finite_differences(seed):
    (X, y), w = sample(seed), np.array([0.5, -2, 1.5])
    slopes = approx_fprime(w, lambda v: mean_squared_error(y, X @ v))
    assert_allclose(mse_gradient(X, y, w), slopes, atol=1e-4)
    assert_allclose(mse_hessian(X), approx_fprime(w, lambda v: mse_gradient(X, y, v)), atol=1e-4)


@given(seeds, st.integers(1, 8), st.integers(1, 8), st.integers(1, 8))
def test_any_shape_and_rank_gives_the_pseudoinverse_solution(seed, n, d, rank):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-4, 5, (n, rank)) @ rng.integers(-4, 5, (rank, d)), rng.normal(size=n)
    assert_allclose(least_squares(X, y), linalg.pinv(X, rtol=1e-10) @ y, atol=1e-9)


@pytest.mark.parametrize("factor", [1, -3, 1000])
def test_a_repeated_column_shares_its_weight_in_the_shortest_way(factor):
    x = np.array([1.0, 2, 4, 7])
    w = least_squares(with_bias(np.column_stack([x, factor * x])), 5 + 2 * x)
    assert_allclose(w, [5, 2 / (1 + factor**2), 2 * factor / (1 + factor**2)], rtol=1e-8)


@pytest.mark.parametrize("units", [1e-6, 1, 1e6])
def test_a_redundant_column_leaves_bostons_predictions_alone(units):
    X, y = with_bias(BOSTON[["crim", "rm", "tax"]]), BOSTON["medv"]
    redundant = np.column_stack([X, units * (X[:, 1] + 0.3 * X[:, 3])])
    assert_allclose(redundant @ least_squares(redundant, y), X @ linalg.lstsq(X, y)[0], atol=1e-6)


def test_columns_of_zeros_get_no_weight():
    assert_allclose(least_squares([[0, 1], [0, 2]], [3, 6]), [0, 3], atol=1e-12)
    assert least_squares(np.zeros((3, 2)), [1, 2, 3]).tolist() == [0, 0]


@pytest.mark.parametrize(
    ("n", "degree", "width"), [(10, 9, 1), (30, 9, 100), (16, 15, 1), (40, 15, 1), (40, 15, 10)]
)
def test_an_ill_conditioned_polynomial_fit_is_the_true_one(n, degree, width):
    x, y = simulate_sine(n).to_numpy().T
    X = np.vander(width * x, degree + 1, increasing=True)
    assert_allclose(least_squares(X, y), exact_least_squares(X, y), rtol=1e-3)


def test_that_holds_with_many_rows_too():
    x, y = simulate_sine(20_000).to_numpy().T
    X = np.vander(x, 16, increasing=True)
    assert_allclose(X @ least_squares(X, y), np.polynomial.Legendre.fit(x, y, 15)(x), atol=1e-4)


@pytest.mark.parametrize("width", [1, 10, 100, 1000])
def test_a_polynomial_with_too_many_weights_is_the_shortest_through_every_point(width):
    x, y = simulate_sine(10).to_numpy().T
    X = np.vander(width * x, 16, increasing=True)
    w, exact = least_squares(X, y), exact_least_squares(X, y)
    # Huge terms cancel in Xw, so even the exact weights miss by this much once rounded.
    rounding = np.finfo(float).eps * np.max(X @ abs(exact))
    assert_allclose(X @ w, y, atol=100 * rounding)
    assert np.linalg.norm(w - exact) < 1e-4 * np.linalg.norm(exact)


@given(seeds)
def test_changing_a_columns_units_changes_only_its_weight(seed):
    (X, y), units = sample(seed), np.array([1e-12, 1, 1e12])
    assert_allclose(least_squares(X * units, y) * units, linalg.lstsq(X, y)[0], rtol=1e-8)


@pytest.mark.parametrize("outputs", [1, 3])
def test_several_outputs_at_once(outputs):
    X, Y = sample(0, d=2)[0], sample(1, d=outputs)[0]
    assert_allclose(least_squares(X, pd.DataFrame(Y)), linalg.lstsq(X, Y)[0], strict=True)


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (fit_line, ([0.1, 0.1, 0.1], [1, 2, 3]), "Every x is the same"),
        (fit_line, ([1, 2], [1, 2, 3]), "x has 2 entries but y has 3"),
        (fit_line, ([[1], [2]], [1, 2]), "ravel"),
        (fit_line, ([], []), "empty"),
        (fit_line, ([1, 2], [1, np.nan]), "y holds NaN"),
        (least_squares, ([[1], [2]], [1, 2, 3]), "X has 2 rows but y has 3"),
        (least_squares, ([[1], [np.inf]], [1, 2]), "X holds NaN or infinity"),
        (least_squares, ([1, 2], [[1, 2], [3]]), "rows of equal length"),
        (with_bias, (["a", "b"],), "only numbers"),
        (mse_gradient, ([[1, 2]], [1], [1]), "X has 2 columns"),
    ],
)
def test_bad_input_is_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
