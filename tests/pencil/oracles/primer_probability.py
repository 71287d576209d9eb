"""The probability primer's answers, from SciPy, or by listing every outcome."""

from itertools import product

import numpy as np
from scipy import stats
from scipy.stats.contingency import expected_freq
from sklearn.metrics import precision_score


def read_a_density(edges, heights, low, high):
    wait = stats.rv_histogram((np.array(heights, float), edges), density=True)
    return [wait.cdf(high) - wait.cdf(low), wait.sf(high)]


def mean_and_variance(values, p):
    ten_groups = np.repeat(values, [int(10 * each) for each in p])
    return [ten_groups.mean(), ten_groups.var()]


def two_events(counts):
    x, y = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], np.ravel(counts), axis=0).T
    return [y[x == 1].mean(), expected_freq(counts)[1, 1] / len(x), np.cov(x, y, ddof=0)[0, 1]]


def variance_of_a_difference(a, means, variances):
    sides = [(m - v**0.5, m + v**0.5) for m, v in zip(means, variances, strict=True)]
    x, y = np.array(list(product(*sides))).T
    z = a * x - y
    multiplier = (z.var() - y.var()) / x.var()
    return [rf"${multiplier:.0f}\,\text{{Var}}(X) +", z.mean(), z.var()]


def spam_alarm(spam, hit, false, claimed):
    def share_of_flags(prior):
        weights = np.array([prior * hit, (1 - prior) * false], float)
        return precision_score([1, 0], [1, 1], sample_weight=weights)

    figures = {"given spam": hit, "equally common": share_of_flags(0.5), "both": spam * hit}
    (flaw,) = [words for words, value in figures.items() if abs(value - claimed) < 1e-9]
    return [flaw, share_of_flags(spam)]


def mean_of_many(mean, sd, n, limit):
    se = np.linalg.norm(np.full(n, sd / n))
    return [se, stats.norm.sf(float(limit), mean, se)]
