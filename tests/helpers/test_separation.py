import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from helpers.datasets import load_breast_cancer, load_digits
from helpers.linear import with_bias
from helpers.softmax import fit_softmax

pytestmark = pytest.mark.filterwarnings("error")


def probabilities(X, y, lam=0):
    return fit_softmax(X, y, lam).probabilities(X)


def separable(X, y):
    """Can some weights give a true class a lead over a rival, and leave none behind?"""
    one_hot = np.eye(y.max() + 1)
    rows = zip(with_bias(X), y, strict=True)
    leads = np.array([np.kron(one_hot[k] - rival, x) for x, k in rows for rival in one_hot])
    return -linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun > 1e-6


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(4, 30), st.integers(1, 3), st.integers(2, 4))
def test_it_finds_the_minimum_exactly_when_a_linear_program_says_there_is_one(seed, n, d, K):
    rng = np.random.default_rng(seed)
    # A coarse grid puts many points exactly on a separating boundary.
    X = rng.integers(0, 4, (n, d)).astype(float)
    drawn = np.argmax(X @ rng.normal(size=(d, K)) + rng.gumbel(size=(n, K)), axis=1)
    y = np.unique(drawn, return_inverse=True)[1]
    assume(y.any())
    if separable(X, y):
        with pytest.raises(ValueError, match="Add a penalty"):
            fit_softmax(X, y, 0)
    else:
        errors = probabilities(X, y) - np.eye(y.max() + 1)[y]
        assert_allclose(with_bias(X).T @ errors, 0, atol=1e-8)


def test_all_the_digits_are_separable():
    digits = load_digits()
    y = digits.pop("digit").to_numpy()
    with pytest.raises(ValueError, match="Add a penalty"):
        fit_softmax(digits.to_numpy(float), y, 0)


@pytest.mark.parametrize("x", [[0, 1, 1.0001, 9], [0, 1, 2, 1e6]], ids=["by a hair", "outlier"])
def test_the_least_overlap_is_enough(x):
    X, y = np.c_[x], np.array([0, 1, 0, 1])
    assert_allclose(with_bias(X / X.max()).T @ (probabilities(X, y)[:, 1] - y), 0, atol=1e-12)


def test_raw_powers_fit_as_well_as_orthogonal_polynomials():
    rng = np.random.default_rng(0)
    x, y = rng.random(200), rng.integers(0, 2, 200)
    legendre = np.polynomial.legendre.legvander(2 * x - 1, 12)[:, 1:]
    powers = x[:, None] ** np.arange(1, 13)
    assert_allclose(probabilities(powers, y), probabilities(legendre, y), atol=1e-5)


def test_units_too_far_apart_for_a_penalised_fit_are_refused():
    biopsies = load_breast_cancer()
    with pytest.raises(ValueError, match="Standardise"):
        fit_softmax(biopsies.iloc[:, :3] * [1e9, 1, 1e-9], biopsies["diagnosis"], 1e-4)
