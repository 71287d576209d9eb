import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import PolynomialFeatures

from helpers import datasets
from helpers.features import fit_polynomial, polynomial_features
from helpers.losses import mse


def exact_fit(x, y, degree, at):
    """The weights on raw powers and the curve's values, by normal equations in 250 digits."""
    with mpmath.workdps(250):
        X, new = (
            mpmath.matrix([[mpmath.mpf(float(v)) ** k for k in range(degree + 1)] for v in values])
            for values in (x, at)
        )
        w = mpmath.lu_solve(X.T * X, X.T * mpmath.matrix(list(map(float, y))))
        return [float(v) for v in w], [float(v) for v in new * w]


def test_features_match_scikit_learn():
    x = np.array([-1.5, 0, 2, 7])
    for degree in (0, 1, 6):
        expected = PolynomialFeatures(degree).fit_transform(x[:, None])
        assert polynomial_features(x, degree) == pytest.approx(expected)


def test_powers_of_integers_do_not_overflow():
    assert polynomial_features(pd.Series([2020]), 15)[0, -1] == pytest.approx(2020**15)


@pytest.mark.parametrize(("low", "high"), [(0, 1), (0, 300), (1990, 2020), (-3e-6, 1e-6)])
@pytest.mark.parametrize(("degree", "n"), [(9, 10), (15, 16), (15, 31)])
def test_high_degrees_on_raw_inputs_match_exact_arithmetic(low, high, degree, n):
    x, y = np.linspace(low, high, n), datasets.simulate_sine(n)["y"]
    between = np.linspace(low, high, 23)
    weights, curve = exact_fit(x, y, degree, between)
    fit = fit_polynomial(x, y, degree)
    assert fit.predict(between) == pytest.approx(curve, abs=1e-8)
    assert fit.weights == pytest.approx(weights, rel=1e-7)


@pytest.mark.parametrize(("column", "tolerance"), [("lstat", 1e-8), ("crim", 1e-4)])
def test_degree_15_on_skewed_real_inputs_matches_exact_arithmetic(column, tolerance):
    boston = datasets.load_boston()
    x, y = boston[column], boston["medv"]
    assert fit_polynomial(x, y, 15).predict(x) == pytest.approx(
        exact_fit(x, y, 15, x)[1], abs=tolerance
    )


@given(st.integers(0, 14), st.integers(0, 1000))
def test_a_higher_degree_never_fits_the_training_data_worse(degree, seed):
    x, y = datasets.simulate_sine(20, seed=seed).to_numpy().T
    lower, higher = (mse(y, fit_polynomial(x, y, d).predict(x)) for d in (degree, degree + 1))
    assert higher <= lower + 1e-12


def test_degree_0_is_the_mean_even_when_x_never_varies():
    assert fit_polynomial([4, 4, 4], [1, 2, 6], 0).predict(10) == pytest.approx([3])


def test_there_is_a_weight_for_every_power_even_if_it_is_zero():
    assert list(fit_polynomial([1, 2, 3, 5], [0, 0, 0, 0], 3).weights) == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("x", "degree", "message"),
    [
        ([1, 2, 3, 4], -1, "whole number"),
        ([1, 2, 3, 4], 1.5, "whole number"),
        ([1, 2, 2, 1], 2, "3 different values"),
        ([0, 1e-9, 2e-9, 1], 3, "rounding"),
        ([1, 2, 3, np.nan], 1, "NaN"),
        ([1, 2, 3], 1, "3 entries"),
    ],
)
def test_bad_input_is_explained(x, degree, message):
    with pytest.raises(ValueError, match=message):
        fit_polynomial(x, [1, 0, 2, 5], degree)
