"""Lecture 09's "Your turn" checks."""

import numpy as np

from helpers.arrays import Array
from helpers.checks import Practice

__all__ = ["f_ratio", "r_squared", "tv_return"]


def _f(groups: Array, between_ddof: int = 1, within_ddof: int = 1) -> float:
    between = groups.shape[1] * groups.mean(axis=1).var(ddof=between_ddof)
    return between / groups.var(axis=1, ddof=within_ddof).mean()


f_ratio = Practice(
    solution=_f,
    cases=[
        (np.array([[9.0, 11, 13, 7], [14, 12, 17, 13], [10, 15, 12, 11]]),),
        (np.array([[3.0, 8, 4, 6, 2], [5, 9, 7, 4, 6]]),),
    ],
    praise="The next demo uses your F.",
    mistakes={
        "A mean of m markets varies m times less than one market, so scale the top up by m.": (
            lambda groups: _f(groups) / groups.shape[1]
        ),
        "NumPy's `var` divides by the count. Both variances need `ddof=1`.": (
            lambda groups: _f(groups, 0, 0)
        ),
        "The variance of the group means needs `ddof=1` too.": lambda groups: _f(groups, 0, 1),
        "The variance within each group needs `ddof=1` too.": lambda groups: _f(groups, 1, 0),
        "Each group is a row, so its mean and variance run along `axis=1`.": (
            lambda groups: _f(groups.T)
        ),
    },
)


def _unexplained(rse: float, y: Array, df: int) -> float:
    return rse**2 * df / np.sum((y - y.mean()) ** 2)


r_squared = Practice(
    solution=lambda rse, y, d: 1 - _unexplained(rse, y, len(y) - d - 1),
    cases=[
        (1.5, np.array([4.0, 9.0, 7.0, 12.0, 8.0]), 1),
        (2.0, np.array([11.0, 2.0, 6.0, 15.0, 9.0, 4.0, 16.0]), 3),
    ],
    praise="The two measures hold the same RSS: one in the units of y, and one as a share.",
    mistakes={
        "That is the share left unexplained. R² is the rest.": (
            lambda rse, y, d: _unexplained(rse, y, len(y) - d - 1)
        ),
        "The RSE divided the RSS by its degrees of freedom, not by n.": (
            lambda rse, y, d: 1 - _unexplained(rse, y, len(y))
        ),
        "The bias uses up a degree of freedom too.": (
            lambda rse, y, d: 1 - _unexplained(rse, y, len(y) - d)
        ),
        "The RSE is a square root. Square it first.": (
            lambda rse, y, d: 1 - _unexplained(rse**0.5, y, len(y) - d - 1)
        ),
    },
)

tv_return = Practice(
    solution=lambda w, radio: w[1] + w[3] * radio,
    cases=[(np.array([6.0, 0.02, 0.03, 0.001]), 40.0), (np.array([2.0, 0.5, -0.1, -0.02]), 5.0)],
    praise="With a product in the model, TV has no one slope.",
    mistakes={
        "That is TV's slope when radio is 0. The product grows with TV too.": lambda w, radio: w[1],
        "The product's weight is multiplied by the radio budget.": lambda w, radio: w[1] + w[3],
        "That is the slope for radio. TV's own weight is `w[1]`.": (
            lambda w, radio: w[2] + w[3] * radio
        ),
    },
)
