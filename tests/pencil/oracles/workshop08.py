"""Workshop 08's answers, from SciPy and statsmodels."""

import numpy as np
from scipy import stats
from statsmodels.api import OLS, add_constant


def slope_interval(x, y):
    fit = OLS(y, add_constant(x)).fit()
    return [fit.scale**0.5, fit.bse[1], *fit.conf_int()[1]]


def line_with(n, w, rse, sxx):
    """A fit to made-up rows that have these summary figures."""
    x, r = np.linalg.qr(np.vander(np.arange(n), 3, increasing=True))[0].T[1:]
    x = x * sxx**0.5
    return OLS(w * x + rse * (n - 2) ** 0.5 * r, add_constant(x)).fit()


def claimed_slope(n, claim, w, se):
    test = line_with(n, float(w), float(se), 1).t_test(([0, 1], claim))
    verdict = ["Reject", "A Type I error"] if test.pvalue < 0.05 else ["Do not", "A Type II error"]
    return [test.tvalue.item(), round(stats.t.isf(0.025, test.df_denom), 2), *verdict]


def slope_through_origin(x, sigma, times):
    def variance(inputs):
        return OLS(inputs, np.array(inputs, float)).fit().normalized_cov_params.item()

    # The standard error falls as a power of the repeats. Two repeats give that power.
    power = np.log2(variance(x) / variance(2 * x)) / 2
    return [..., float(sigma) * variance(x) ** 0.5, times ** (1 / power)]


def read_quantiles(samples, asked):
    skew, kurtosis = stats.skew(samples, axis=1), stats.kurtosis(samples, axis=1)
    normal = np.argmax(stats.shapiro(samples, axis=1).statistic)
    scores = {"right": skew, "left": -skew, "tails": kurtosis - 5 * abs(skew)}
    odd = np.argmax(scores[asked.split()[-1]])
    return [f"Plot {'ABC'[normal]}", f"Plot {'ABC'[odd]}", np.std(samples[normal])]


def doubtful_interval(n, rse, sxx, multiplier, size):
    fit = line_with(n, 0, rse, sxx)
    half, se = fit.conf_int()[1, 1], fit.bse[1]
    signs = {
        "normal": abs(multiplier - stats.norm.isf(0.025)) < 0.005,
        "degrees": 2 < multiplier < half / se - 0.005,
        "the RSE": size > se + 1e-9,
        "root": size < se - 1e-9,
    }
    (flaw,) = [words for words, found in signs.items() if found]
    return [flaw, half]


def every_shuffle(treated, rest):
    def gap(a, b, axis=-1):
        return abs(np.mean(a, axis) - np.mean(b, axis))

    test = stats.permutation_test([treated, rest], gap, alternative="greater", vectorized=True)
    return [np.mean(treated) - np.mean(rest), test.pvalue]


def bootstrap_by_hand(delays, rows, means, level):
    kept = stats.trimboth(np.array(means, float), (100 - level) / 200)
    return [np.take(delays, np.subtract(rows, 1)).mean(), kept.min(), kept.max()]
