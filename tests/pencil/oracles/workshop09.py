"""Workshop 09's answers, from SciPy and statsmodels."""

import numpy as np
from scipy import optimize, stats
from statsmodels.api import OLS


def verdict(p):
    return "Reject" if p < 0.05 else "Do not"


def three_groups(groups):
    fit = OLS(np.ravel(groups), np.repeat(np.eye(3), 3, axis=0)).fit()
    test = stats.f_oneway(*groups)
    return [fit.ess, fit.ssr, test.statistic, verdict(test.pvalue)]


def two_samples(m, means, variances):
    a, b = ((float(mean), v**0.5, m) for mean, v in zip(means, variances, strict=True))
    test = stats.ttest_ind_from_stats(*a, *b)
    return [max(variances) / min(variances), test.statistic, verdict(test.pvalue)]


def extra_features(n, d, rss, tss):
    """Fit both models to made-up rows that have these sums of squares."""
    X = np.linalg.qr(np.vander(np.linspace(-1, 1, n), d[1] + 2, increasing=True))[0]
    y = X[:, [1, -2, -1]] @ np.sqrt(np.array([tss - rss[0], rss[0] - rss[1], rss[1]], float))
    X[:, 0] = 1
    small, big = (OLS(y, X[:, : each + 1]).fit() for each in d)
    f, p, _ = big.compare_f_test(small)
    return [big.rsquared, f, verdict(p)]


def read_residuals(x, samples):
    def remedy(r):
        if np.var(np.polyval(np.polyfit(x, r, 2), x)) > np.var(r) / 2:
            return "curved"
        if np.abs(stats.zscore(r)).max() > 3.5:
            return "one row"
        return "log" if np.std(r[-20:]) > 2 * np.std(r[:20]) else "Keep"

    return [remedy(r) for r in samples]


def diminishing_returns(a, b, c, total):
    def sales(tv):
        return b + float(a) * tv**0.5 + float(c) * (total - tv)

    # A tiny imaginary step gives a derivative with no rounding error.
    best = optimize.brentq(lambda tv: sales(tv + 1e-20j).imag * 1e20, 1, total)
    return [..., best, sales(best)]


def one_shop(forecast, se, rse, claimed):
    line, shop = (float(each) * np.array([-1, 1]) for each in (se, rse))
    sizes = {"but not for the shop": se, "but not for the error of": rse, "both": se + rse}
    (flaw,) = [words for words, size in sizes.items() if 2 * size == claimed]
    return [flaw, 2 * np.std(forecast + np.add.outer(line, shop)), 2 * shop.std()]
