"""The answers to workshop 02's problems, from SciPy and scikit-learn."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import huber
from scipy.stats import binom
from sklearn.dummy import DummyRegressor
from sklearn.metrics import log_loss, mean_absolute_error, mean_squared_error, zero_one_loss


def three_losses(r, epsilon):
    mse = mean_squared_error(r, np.zeros(4))
    # The insensitive cost is the distance to the band.
    tolerant = mean_absolute_error(r, np.clip(r, -epsilon, epsilon))
    return [mean_absolute_error(r, np.zeros(4)), mse, tolerant, np.square(r).max() / (4 * mse)]


def score_a_classifier(y, p):
    p = np.array(p, dtype=float)
    return [zero_one_loss(y, p > 0.5), log_loss(y, p)]


def read_the_corners(corners, heights):
    y = corners[1:-1]
    assert np.allclose([3 * mean_absolute_error(y, [c] * 3) for c in corners[:2]], heights[:2])
    return [corners[np.argmin(heights)], min(y), max(y), np.polyfit([0, 1, 2], y, 0)[0]]


def weighted_constant(y, k):
    return [DummyRegressor().fit(np.zeros((3, 1)), y, sample_weight=k).constant_.item()]


def best_confidence(right, wrong):
    def loss(q):
        return -binom.logpmf(right, right + wrong, q)

    return [minimize_scalar(loss, bounds=(0.5, 1), options={"xatol": 1e-7}).x]


def suspicious_huber(r, delta, claimed):
    inner, outer = huber(delta, r)
    totals = {
        "not lowered": inner + delta * abs(r[1]),
        "whole square": r[0] ** 2 + outer,
        "larger than": huber(100, r).sum(),
    }
    (flaw,) = [words for words, total in totals.items() if total == claimed]
    return [flaw, inner, outer]
