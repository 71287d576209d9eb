import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Lasso, LinearRegression, Ridge

from helpers import datasets
from helpers.features import polynomial_features
from helpers.regularised import early_stopping, lasso, ridge, soft_threshold
from helpers.scaling import fit_scaler

BOSTON = datasets.load_boston()
X, Y = BOSTON.drop(columns="medv"), BOSTON["medv"]
Z = fit_scaler(X).transform(X)
penalties = st.floats(-6, 1).map(lambda power: 10**power)


@st.composite
def problems(draw):
    """Uncentred and correlated columns of unequal size, sometimes more of them than rows."""
    n, d = draw(st.integers(2, 25)), draw(st.integers(1, 12))
    rng = np.random.default_rng(draw(st.integers(0, 10_000)))
    X = (rng.normal(size=(n, d)) + 3 * rng.normal(size=(n, 1)) + 2) * rng.lognormal(0, 1, d)
    return X, X[:, 0] + rng.normal(5, 1, n)


def assert_lasso_is_optimal(X, y, lam):
    """The data pull each non-zero weight with a force of exactly λ, and the others with less."""
    fit = lasso(X, y, lam)
    r = y - fit.predict(X)
    pull, used = 2 * (X - X.mean(axis=0)).T @ r / len(y), fit.w != 0
    assert r.mean() == pytest.approx(0, abs=1e-9)
    assert pull[used] == pytest.approx(lam * np.sign(fit.w[used]), rel=1e-3)
    assert (np.abs(pull[~used]) <= lam * 1.001).all()


@given(problems(), penalties)
def test_ridge_matches_scikit_learn(problem, lam):
    X, y = problem
    fit, theirs = ridge(X, y, lam), Ridge(alpha=len(y) * lam, solver="svd").fit(X, y)
    assert [*fit.w, fit.b] == pytest.approx([*theirs.coef_, theirs.intercept_], abs=1e-8)


def test_ridge_keeps_its_digits_with_a_tiny_penalty_on_degree_15():
    x, y = datasets.simulate_sine(20).to_numpy().T
    design, lam = polynomial_features(x, 15), 1e-16
    with mpmath.workdps(80):
        A, penalty = mpmath.matrix(design.tolist()), mpmath.diag([0] + [20 * lam] * 15)
        exact = mpmath.lu_solve(A.T * A + penalty, A.T * mpmath.matrix(y.tolist()))
    fit = ridge(design[:, 1:], y, lam)
    assert [fit.b, *fit.w] == pytest.approx([float(v) for v in exact], rel=1e-5)


@pytest.mark.parametrize("inputs", [X, Z], ids=["raw", "standardised"])
@pytest.mark.parametrize("lam", [0.001, 0.2, 3, 20])
def test_lasso_matches_scikit_learn_and_its_zeros_are_exact(inputs, lam):
    fit, theirs = lasso(inputs, Y, lam), Lasso(lam / 2, tol=1e-13, max_iter=10**5).fit(inputs, Y)
    assert [*fit.w, fit.b] == pytest.approx([*theirs.coef_, theirs.intercept_], abs=1e-7)
    assert list(fit.w == 0) == list(theirs.coef_ == 0)


@given(problems(), penalties)
def test_lasso_reaches_the_minimum(problem, lam):
    assert_lasso_is_optimal(*problem, lam)


@pytest.mark.parametrize("lam", [1e-8, 1e-5, 1e-2])
def test_lasso_reaches_the_minimum_on_alike_duplicate_and_constant_columns(lam):
    x, y = datasets.simulate_sine(10).to_numpy().T
    assert_lasso_is_optimal(np.column_stack([polynomial_features(x, 15), x, 0 * x + 0.1]), y, lam)


@pytest.mark.parametrize("method", [ridge, lasso])
def test_no_penalty_is_least_squares(method):
    assert method(X, Y, 0).w == pytest.approx(LinearRegression().fit(X, Y).coef_)


@pytest.mark.parametrize(
    "method",
    [
        lambda y: ridge(Z, y, 2),
        lambda y: lasso(Z, y, 2),
        lambda y: early_stopping(Z[::20], y[::20], Z[1::20], y[1::20], 0.05, 30).fit,
    ],
)
def test_the_bias_is_never_penalised(method):
    before, after = method(Y), method(Y + 1000)
    assert [*after.w, after.b] == pytest.approx([*before.w, before.b + 1000])


def test_soft_threshold_stops_at_zero():
    assert list(soft_threshold([-5, -1, 0, 2, 3.5], 2)) == [-3, 0, 0, 0, 1.5]


def test_early_stopping_keeps_the_best_step_of_the_exact_path():
    (inputs, y), held = (Z[::25], Y[::25].to_numpy()), (Z[1::5], Y[1::5].to_numpy())
    U, s, Vt = np.linalg.svd(inputs - inputs.mean(axis=0), full_matrices=False)
    progress = 1 - (1 - 0.05 * 2 * s**2 / len(y)) ** np.arange(301)[:, None]
    path = progress * (U.T @ y / s) @ Vt
    errors = np.mean((path @ (held[0] - inputs.mean(axis=0)).T + y.mean() - held[1]) ** 2, axis=1)

    run = early_stopping(inputs, y, *held, alpha=0.05, steps=300)
    assert run.validation == pytest.approx(errors)
    assert 0 < run.step == errors.argmin() < 300
    assert run.fit.w == pytest.approx(path[run.step])
    assert (np.diff(run.training) < 0).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ridge(X, Y, -1), "0 or more"),
        (lambda: lasso(X, Y, np.nan), "0 or more"),
        (lambda: lasso(X, Y[:5], 1), "506 rows"),
        (lambda: ridge(X, Y, 1).predict([[1, 2]]), "12 columns"),
        (lambda: early_stopping(X, Y, X, Y, alpha=0.1), "alpha below"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
