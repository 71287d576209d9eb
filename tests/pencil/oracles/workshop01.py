"""The answers to workshop 01's problems, from NumPy, SciPy and scikit-learn."""

from datetime import datetime, timedelta

import numpy as np
from scipy.stats.contingency import margins
from sklearn.metrics import mean_absolute_error, mean_pinball_loss, zero_one_loss


def three_summaries(y, y_hat):
    r = np.subtract(y, y_hat)
    return [r.mean(), mean_absolute_error(y, y_hat), r.std()]


def table_of_counts(counts):
    joint = np.divide(counts, np.sum(counts))
    by_hour, by_speed = (each.ravel() for each in margins(joint))
    wrong = zero_one_loss([0, 1, 0, 1], [0, 0, 1, 1], sample_weight=np.ravel(counts))
    return [joint[1, 1], by_speed[1], joint[1, 1] / by_hour[1], wrong]


def margin_cost(r, margin, price):
    before, after = (
        (1 + price) * mean_pinball_loss(r, np.full(5, m), alpha=price / (1 + price))
        for m in (margin, margin + 1)
    )
    return [before, after, "Better" if after < before else "Worse"]


def read_the_histogram(edges, counts, percent):
    ends = np.repeat(edges[1:], counts)
    margin = np.percentile(ends, 100 - percent, method="inverted_cdf")
    return [np.mean(ends > 0), np.median(ends), margin]


def mean_square(bias, total, shift):
    # The two residuals that have this mean and this mean square.
    r = np.roots([1, -2 * bias, 2 * bias**2 - total])
    assert np.allclose([r.mean(), np.mean(r**2)], [bias, total])
    return [r.std(), np.mean((r - shift) ** 2)]


def suspicious_bias(promised, real, used):
    times = np.array([[datetime.strptime(t, "%H:%M") for t in row] for row in (promised, real)])
    digits = np.array([[int(t.replace(":", "")) for t in row] for row in (promised, real)])
    r = (times[1] - times[0]) / timedelta(minutes=1)
    reports = {"100 minutes": digits[1] - digits[0], "real time from": -r, "signs": abs(r)}
    (flaw,) = [words for words, terms in reports.items() if list(terms) == used]
    return [flaw, r.mean(), r.mean() - 1]
