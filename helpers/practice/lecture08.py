"""Lecture 08's "Your turn" checks."""

import numpy as np
from scipy import stats

from helpers.checks import Practice

__all__ = ["interval", "p_value", "rse", "slope_se"]

rse = Practice(
    solution=lambda r: np.sqrt(np.sum(r**2) / (len(r) - 2)),
    cases=[(np.array([1.0, -3.0, 3.0, -1.0]),), (np.array([0.5, -2.0, 4.0, -3.5, 0.0, 1.0]),)],
    praise="That is the typical size of a miss, in the units of y.",
    mistakes={
        "That is the RMSE. The line used up two degrees of freedom, so divide by fewer than n.": (
            lambda r: np.sqrt(np.mean(r**2))
        ),
        "n − 1 is for a mean, which fits one number. A line fits two.": lambda r: np.std(r, ddof=1),
        "That is a variance, in squared units. Take its root.": (
            lambda r: np.sum(r**2) / (len(r) - 2)
        ),
    },
)

slope_se = Practice(
    solution=lambda x, sigma: sigma / np.sqrt(np.sum((x - x.mean()) ** 2)),
    cases=[(np.array([10.0, 20.0, 60.0]), 3.0), (np.array([5.0, -1.0, 2.0, 8.0, 7.0]), 0.4)],
    praise="It needs no sales at all, so you can plan a study's size before you run it.",
    mistakes={
        "Measure each x from the mean of x before you square it.": (
            lambda x, sigma: sigma / np.sqrt(np.sum(x**2))
        ),
        "Sxx is a sum, not a mean. That is how more markets shrink the standard error.": (
            lambda x, sigma: sigma / x.std()
        ),
        "Divide by the square root of Sxx.": lambda x, sigma: sigma / np.sum((x - x.mean()) ** 2),
        "That is the standard error of a mean. A slope's depends on the spread of x.": (
            lambda x, sigma: sigma / np.sqrt(len(x))
        ),
    },
)


def _around(w: float, half_width: float) -> tuple[float, float]:
    return w - half_width, w + half_width


interval = Practice(
    solution=lambda w, se, df: _around(w, stats.t.ppf(0.975, df) * se),
    cases=[(0.5, 0.2, 4), (-3.0, 1.5, 30)],
    praise="The fewer the degrees of freedom, the wider it gets.",
    rtol=1e-3,
    mistakes={
        "1.96 is the normal's multiplier. Ask the t distribution, which knows about `df`.": (
            lambda w, se, df: _around(w, 1.96 * se)
        ),
        "That leaves 5% in each tail, so it is a 90% interval. Leave 2.5% in each.": (
            lambda w, se, df: _around(w, stats.t.ppf(0.95, df) * se)
        ),
        "The half-width is the multiplier times the standard error. The multiplier is missing.": (
            lambda w, se, df: _around(w, se)
        ),
        "The half-width is the multiplier times the standard error. `se` is missing.": (
            lambda w, se, df: _around(w, stats.t.ppf(0.975, df))
        ),
    },
)

p_value = Practice(
    solution=lambda t, df: 2 * stats.t.sf(abs(t), df),
    cases=[(2.0, 5), (-1.3, 12), (17.0, 198)],
    praise="The next demo shades the area that you have just computed.",
    mistakes={
        "That is one tail. A slope just as far below zero would count too.": (
            lambda t, df: stats.t.sf(abs(t), df)
        ),
        "A negative t gave a probability above 1. Only the distance from zero matters.": (
            lambda t, df: 2 * stats.t.sf(t, df)
        ),
        "Far out, `cdf` rounds to exactly 1, so 1 − cdf is 0. Ask for the tail itself with `sf`.": (
            lambda t, df: 2 * (1 - stats.t.cdf(abs(t), df))
        ),
        "Those are the normal's tails, which are too thin. Use the t distribution.": (
            lambda t, df: 2 * stats.norm.sf(abs(t))
        ),
    },
)
