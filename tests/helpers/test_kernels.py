import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import pairwise

from helpers import kernels

pytestmark = pytest.mark.filterwarnings("error")
every_kernel = pytest.mark.parametrize("kernel", [kernels.linear, kernels.polynomial, kernels.rbf])
rng = np.random.default_rng(0)
A, B = rng.normal(1, 2, (5, 3)), rng.normal(-1, 1, (4, 3))


def test_agree_with_scikit_learn():
    assert kernels.linear(A, B) == pytest.approx(pairwise.linear_kernel(A, B))
    assert kernels.polynomial(A, B, degree=3, offset=0.5) == pytest.approx(
        pairwise.polynomial_kernel(A, B, degree=3, gamma=1, coef0=0.5)
    )
    assert kernels.rbf(A, B, gamma=0.3) == pytest.approx(pairwise.rbf_kernel(A, B, gamma=0.3))


@every_kernel
@given(seed=st.integers(0, 10**6), n=st.integers(1, 12), d=st.integers(1, 4))
def test_a_gram_matrix_is_symmetric_with_no_negative_eigenvalue(kernel, seed, n, d):
    X = np.random.default_rng(seed).normal(size=(n, d))
    gram = kernel(X, X)
    assert gram == pytest.approx(gram.T)
    assert np.linalg.eigvalsh(gram).min() > -1e-12 * gram.max()


@every_kernel
def test_lists_and_dataframes_work(kernel):
    assert kernel(A.tolist(), pd.DataFrame(B)) == pytest.approx(kernel(A, B))


def test_rbf_keeps_its_digits_far_from_the_origin():
    assert kernels.rbf([[1e12, 0]], [[1e12 + 1, 2]], gamma=0.2) == pytest.approx(np.exp(-1))
    assert kernels.rbf([1e200, -1e200], [1e200]).tolist() == [[1], [0]]
    assert kernels.rbf([1e154], [0], gamma=100).tolist() == [[0]]


def test_integer_inputs_do_not_wrap_round():
    assert kernels.polynomial([10**6], [10**6], degree=3, offset=0) == pytest.approx(1e36)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kernels.linear(A, B[0]), "single point"),
        (lambda: kernels.rbf(A, B[:, :2]), "3 columns but B has 2"),
        (lambda: kernels.rbf(A, B * np.nan), "NaN"),
        (lambda: kernels.rbf([], B), "empty"),
        (lambda: kernels.rbf(A, B, gamma=0), "gamma"),
        (lambda: kernels.polynomial(A, B, degree=1.5), "degree"),
        (lambda: kernels.polynomial(A, B, offset=-1), "offset"),
        (lambda: kernels.polynomial(A * 1e60, B, degree=9), "Standardise"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
