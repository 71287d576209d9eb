import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import StandardScaler

from helpers.datasets import load_boston
from helpers.linear import least_squares, with_bias
from helpers.scaling import fit_scaler


@given(st.integers(0, 10_000), st.integers(1, 30), st.integers(1, 5))
def test_agrees_with_scikit_learn_on_new_rows(seed, n, d):
    rng = np.random.default_rng(seed)
    train, new = np.split(rng.normal(3, 1, (n + 4, d)) * 10.0 ** rng.integers(-8, 8, d), [n])
    ours, theirs = fit_scaler(train), StandardScaler().fit(train)
    np.testing.assert_allclose(ours.std, theirs.scale_)
    np.testing.assert_allclose(ours.transform(new), theirs.transform(new))


@pytest.mark.parametrize("value", [0, 0.1, -7.3, 1e9 / 7])
def test_a_constant_column_is_shifted_but_not_stretched(value):
    scaler = fit_scaler(np.column_stack([np.full(37, value), np.arange(37)]))
    assert scaler.std[0] == 1
    np.testing.assert_allclose(scaler.transform([[value + 2, 18]]), [[2, 0]], atol=1e-6)


def test_a_flat_list_is_one_feature():
    np.testing.assert_allclose(fit_scaler([1, 5]).transform([3, 7]), [[0], [2]])


@pytest.mark.parametrize(
    ("X", "words"), [([1, 2], "fitted to 2 columns"), ([[1, np.nan]], "NaN"), ([], "empty")]
)
def test_bad_rows_are_explained(X, words):
    with pytest.raises(ValueError, match=words):
        fit_scaler([[1, 2], [3, 5]]).transform(X)


def test_boston_plane_is_the_same_in_raw_and_standard_units():
    boston = load_boston()
    X, y = boston[["crim", "rm"]], boston["medv"]
    w = least_squares(with_bias(X), y)
    np.testing.assert_allclose(w, [-29.2447, -0.26491, 8.39107], rtol=2e-5)
    assert 1 - np.var(y - with_bias(X) @ w) / np.var(y) == pytest.approx(0.542, abs=5e-4)

    scaler = fit_scaler(X)
    standard = least_squares(with_bias(scaler.transform(X)), y)
    np.testing.assert_allclose(standard, [y.mean(), *(w[1:] * scaler.std)])
