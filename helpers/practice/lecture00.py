"""The warm-up's "Your turn" checks."""

import numpy as np

from helpers.checks import Practice

__all__ = ["centre_columns", "differences", "hours_of_overtime", "minutes_per_km"]

minutes_per_km = Practice(
    solution=lambda minutes, km: minutes / km,
    cases=[
        (np.array([30, 12, 45]), np.array([20, 8, 18])),
        (np.array([7.5, 50.0]), np.array([2.5, 40.0])),
    ],
    praise="That is how every check in the lectures works.",
    mistakes={
        "Upside down: that is km per minute.": lambda minutes, km: km / minutes,
        "`//` throws away the fraction. Divide with `/`.": lambda minutes, km: minutes // km,
        "That is one number for all the trips. Return one for each.": (
            lambda minutes, km: minutes.sum() / km.sum()
        ),
    },
)

centre_columns = Practice(
    solution=lambda X: X - X.mean(axis=0),
    cases=[
        (np.array([[1.0, 10.0], [2.0, 40.0], [6.0, 70.0]]),),
        (np.array([[3.0, -1.0, 8.0], [5.0, 4.0, 0.0]]),),
    ],
    praise="Shapes (n, d) and (d,) line up from the right, so every row got the same treatment.",
    mistakes={
        "With no `axis`, you get one mean for the whole table. Each column needs its own.": (
            lambda X: X - X.mean()
        ),
        "`axis=1` gives a mean for each row. Name the axis that should disappear: the rows.": (
            lambda X: X - X.mean(axis=1)
        ),
        "You centred each row. A column's mean is taken along axis 0.": (
            lambda X: X - X.mean(axis=1, keepdims=True)
        ),
        "Those are the means. Now subtract them from X.": lambda X: X.mean(axis=0),
    },
)

differences = Practice(
    solution=lambda column, flat: column.ravel() - flat,
    cases=[
        (np.array([[5], [9], [20]]), np.array([1, 12, 14])),
        (np.array([[0.5], [-2.0]]), np.array([3.0, -6.0])),
    ],
    praise="When a number looks odd, print the shapes first.",
    mistakes={
        "That is the trap: (n, 1) − (n,) is an n-by-n table. Flatten the column first.": (
            lambda column, flat: column - flat
        ),
        "You flattened after subtracting, when the n-by-n table was already made.": (
            lambda column, flat: (column - flat).ravel()
        ),
        "Right numbers, but in a column. Return shape (n,).": (
            lambda column, flat: column - flat.reshape(-1, 1)
        ),
    },
)

hours_of_overtime = Practice(
    solution=lambda hours, limit: np.maximum(hours - limit, 0),
    cases=[(np.array([6, 9, 8, 11]), 8), (np.array([7.5, 2.0, 10.0]), 6.5)],
    praise="You are ready for lecture 01.",
    mistakes={
        "`np.max` boils an array down to one number. `np.maximum` compares entry by entry.": (
            lambda hours, limit: np.max(hours - limit, 0)
        ),
        "A short day has no overtime, not a negative amount.": lambda hours, limit: hours - limit,
        "Subtract the limit first, and then compare with 0.": (
            lambda hours, limit: np.maximum(hours, limit)
        ),
    },
)
