import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from helpers.demos.quick_fits import hard_street, logistic_weights, soft_street

pytestmark = pytest.mark.filterwarnings("error")
quickly = settings(max_examples=40, deadline=None, derandomize=True)


@st.composite
def flocks(draw):
    """Both classes on a coarse grid, where ties, repeats and rows in line are common."""
    places = st.tuples(st.integers(-4, 4), st.integers(-4, 4))
    minus, plus = (draw(st.lists(places, min_size=1, max_size=6)) for _ in "-+")
    X = np.vstack([minus, np.add(plus, draw(st.integers(0, 5)))]).astype(float)
    return X, np.repeat([-1.0, 1.0], [len(minus), len(plus)])


@quickly
@given(flocks())
def test_the_hard_street_is_scikit_learns_and_exists_when_a_line_separates(flock):
    X, y = flock
    rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    separable = linprog(np.zeros(3), -rows, -np.ones(len(y)), bounds=(None, None)).success
    street = hard_street(X, y)
    assert (street is not None) == separable
    if street:
        theirs = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X, y)
        assert X @ street.w + street.b == pytest.approx(theirs.decision_function(X), abs=1e-2)
        assert (y * (X @ street.w + street.b))[street.support] == pytest.approx(1)
        assert hard_street(X[street.support], y[street.support]).w == pytest.approx(street.w)


@quickly
@given(flocks())
def test_the_soft_street_is_missing_only_where_w_is_zero(flock):
    street = soft_street(*flock, C=0.1)
    theirs = SVC(kernel="linear", C=0.1, tol=1e-9).fit(*flock).coef_[0]
    assert (street.w if street else np.zeros(2)) == pytest.approx(theirs, abs=1e-4)
    assert street is None or street.width < 1e6


def test_a_class_that_is_surrounded_has_no_street():
    X, y = np.array([[0.0, 0], [-1, -1], [1, -1], [0, 2]]), np.array([1.0, -1, -1, -1])
    assert hard_street(X, y) is None
    assert soft_street(X, y, C=0.1) is None


@quickly
@given(flocks())
def test_no_logistic_fit_of_scikit_learns_has_a_lower_loss(flock):
    X, y = flock
    lams = np.array([1e-8, 1e-3, 1])

    def loss(b, w, lam):
        return np.logaddexp(0, -y * (X @ w + b)).mean() + lam * w @ w

    for lam, ours in zip(lams, logistic_weights(X, y, lams), strict=True):
        theirs = LogisticRegression(C=1 / (2 * len(y) * lam), tol=1e-10, max_iter=999).fit(X, y)
        least = loss(theirs.intercept_[0], theirs.coef_[0], lam)
        assert loss(ours[0], ours[1:], lam) <= least * (1 + 1e-6)
