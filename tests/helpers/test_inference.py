import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.linear_model import LinearRegression

from helpers import inference
from helpers.datasets import load_advertising

X, Y = [1, 2, 4, 7, 9], [3.0, 2.5, 6.0, 6.5, 11.0]
quick = settings(max_examples=20, derandomize=True, deadline=None)
seeds = st.integers(0, 10_000)


def test_a_line_agrees_with_scipy():
    fit, line = inference.fit(X, Y), stats.linregress(X, Y)
    assert_allclose(fit.w, [line.intercept, line.slope])
    assert_allclose(fit.se, [line.intercept_stderr, line.stderr])
    assert_allclose([fit.p[1], fit.r_squared], [line.pvalue, line.rvalue**2])


@quick
@given(seeds, st.integers(1, 4))
def test_many_features_agree_with_scikit_learn(seed, d):
    rng = np.random.default_rng(seed)
    inputs, y = rng.normal(3, 2, (12, d)), rng.normal(5, 1, 12)
    fit, oracle = inference.fit(inputs, y), LinearRegression().fit(inputs, y)
    r = y - oracle.predict(inputs)
    assert_allclose(fit.y_hat, y - r)
    assert_allclose(fit.residuals, r, atol=1e-10)
    assert fit.df == 11 - d
    assert fit.rse == pytest.approx(np.sqrt(r @ r / (11 - d)))


@pytest.mark.parametrize("level", [0.5, 0.95])
def test_forecast_follows_the_formula_for_a_line(level):
    x, new = np.array(X), np.array([0, 5, 20])
    line = stats.linregress(X, Y)
    sxx = np.sum((x - x.mean()) ** 2)
    leverage, rse = 1 / 5 + (new - x.mean()) ** 2 / sxx, line.stderr * np.sqrt(sxx)
    centre, forecast = line.intercept + line.slope * new, inference.forecast(X, Y, new, level)
    assert_allclose(forecast.y_hat, centre)
    for band, own in [(forecast.confidence, 0), (forecast.prediction, 1)]:
        assert_allclose(band.T, stats.t.interval(level, 3, centre, rse * np.sqrt(leverage + own)))


def test_forecast_gives_the_books_intervals():
    ads = load_advertising()
    plan = inference.forecast(ads[["TV", "radio"]], ads["sales"], [[100, 20]])
    assert_allclose(plan.confidence, [[10.985, 11.528]], atol=5e-4)
    assert_allclose(plan.prediction, [[7.930, 14.583]], atol=5e-4)


@quick
@given(seeds, st.lists(st.integers(2, 9), min_size=2, max_size=5))
def test_anova_agrees_with_scipy(seed, sizes):
    rng = np.random.default_rng(seed)
    groups = [rng.normal(10 + i, 2, size) for i, size in enumerate(sizes)]
    anova = inference.anova(groups)
    assert_allclose([anova.f, anova.p], stats.f_oneway(*groups))
    assert anova.df == (len(sizes) - 1, sum(sizes) - len(sizes))
    within = np.average([g.var(ddof=1) for g in groups], weights=np.subtract(sizes, 1))
    assert_allclose([anova.within, anova.between], [within, anova.f * within])


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (inference.fit, ([1, 2], [3, 5]), "2 examples cannot fit 2 weights"),
        (inference.fit, ([4] * 5, Y), "constant"),
        (inference.fit, (np.column_stack([X, X]), Y), "combination"),
        (inference.fit, (X, [2] * 5), "Every y is the same"),
        (inference.fit, (X, Y[:4]), "5 rows"),
        (inference.fit, (X, [*Y[:4], np.nan]), "NaN"),
        (inference.forecast, (X, Y, [3], 95), "between 0 and 1"),
        (inference.forecast, (X, Y, [[3, 4]]), r"X_new has 2 columns"),
        (inference.anova, ([Y],), "two groups"),
        (inference.anova, ([Y, []],), "empty"),
    ],
)
def test_says_what_is_wrong(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
