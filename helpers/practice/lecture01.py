"""Lecture 01's "Your turn" checks."""

import numpy as np

from helpers.checks import Practice

__all__ = ["eta", "share_late", "spread"]

eta = Practice(
    solution=lambda km, rush, pace, extra, b: (pace + extra * rush) * km + b,
    cases=[
        (np.array([20.0, 20.0, 4.0]), np.array([0, 1, 1]), 1.5, 0.5, 3.0),
        (np.array([7.0, 12.5]), np.array([1, 0]), 0.8, 1.2, 6.5),
    ],
    praise="That is a model. It will draw the lines in the first demo.",
    mistakes={
        "Every trip got the extra. Multiply it by `rush`, which is 0 in quiet hours.": (
            lambda km, rush, pace, extra, b: (pace + extra) * km + b
        ),
        "The extra is in minutes per km, so it must be multiplied by the distance too.": (
            lambda km, rush, pace, extra, b: pace * km + extra * rush + b
        ),
        "Check your brackets: the ordinary pace is multiplied by the distance too.": (
            lambda km, rush, pace, extra, b: pace + extra * rush * km + b
        ),
        "You still have to park. Add `b` to every trip.": (
            lambda km, rush, pace, extra, b: (pace + extra * rush) * km
        ),
    },
)

spread = Practice(
    solution=lambda y, y_hat: np.std(y - y_hat),
    cases=[
        (np.array([31.0, 47.0, 22.0, 60.0]), np.array([30.0, 40.0, 25.0, 45.0])),
        (np.array([10.0, 18.0, 35.0]), np.array([16.0, 17.0, 45.0])),
    ],
    praise="Add any constant to `y_hat`, and this number stays the same.",
    mistakes={
        "Subtract the bias from each residual before you square it.": (
            lambda y, y_hat: np.sqrt(np.mean((y - y_hat) ** 2))
        ),
        "That is in minutes squared. Finish with a square root.": (
            lambda y, y_hat: np.var(y - y_hat)
        ),
        "That is the spread of the trip times. We want the spread of the residuals.": (
            lambda y, y_hat: np.std(y)
        ),
        "You divided by n − 1, as pandas does. Here we take the plain mean.": (
            lambda y, y_hat: np.std(y - y_hat, ddof=1)
        ),
    },
)

share_late = Practice(
    solution=lambda r, margin: np.mean(r > margin),
    cases=[
        (np.array([-8, 0, 5, 12, 40, 3, -1, 6]), 5),
        (np.array([-7.5, -2.0, 1.0, -4.0, 9.0]), -3.0),
    ],
    praise="The mean of True and False is a share: a trick that you will use all course.",
    mistakes={
        "That is how many were late. Divide by the number of trips.": (
            lambda r, margin: np.sum(r > margin)
        ),
        "A trip that uses up exactly its margin is still in time.": (
            lambda r, margin: np.mean(r >= margin)
        ),
        "That is the share in time. Late means a residual above the margin.": (
            lambda r, margin: np.mean(r <= margin)
        ),
        "A margin lengthens the estimate, so subtract it from each residual.": (
            lambda r, margin: np.mean(r + margin > 0)
        ),
    },
)
