"""Lecture 02's "Your turn" checks."""

import numpy as np

from helpers import losses
from helpers.checks import Practice

__all__ = ["binary_cross_entropy", "epsilon_insensitive", "huber", "rmse"]

TRIPS = (np.array([31.0, 47.0, 20.0, 45.0]), np.array([30.0, 40.0, 25.0, 45.0]))
MORE_TRIPS = (np.array([10.0, 18.5, 35.0]), np.array([16.0, 17.0, 45.0]))

rmse = Practice(
    solution=losses.rmse,
    cases=[TRIPS, MORE_TRIPS],
    praise="Read its name backwards, and you have the recipe: error, square, mean, root.",
    mistakes={
        "That is the MSE. One step is left.": losses.mse,
        "You summed the squares. Take their mean.": lambda y, y_hat: losses.sse(y, y_hat) ** 0.5,
        "You averaged before squaring, so early and late trips cancelled.": (
            lambda y, y_hat: np.sqrt(np.mean(y - y_hat) ** 2)
        ),
        "That is the MAE: the root undid each square. Take the root last, after the mean.": (
            losses.mae
        ),
    },
)

huber = Practice(
    solution=losses.huber_costs,
    cases=[(np.array([-6.0, -1.0, 0.5, 5.0]), 2.0), (np.array([0.2, -0.9, 3.0]), 0.5)],
    praise="The next demo draws your function in its middle panels.",
    mistakes={
        "Your tails start too high, so the loss jumps at δ. They need the offset −δ/2.": (
            lambda r, delta: np.where(np.abs(r) <= delta, r**2 / 2, delta * np.abs(r))
        ),
        "A large negative residual is large too. Compare |r| with δ.": (
            lambda r, delta: np.where(r <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2))
        ),
        "The bowl is r²/2. Without the half, it does not meet the tails.": (
            lambda r, delta: np.where(np.abs(r) <= delta, r**2, delta * (np.abs(r) - delta / 2))
        ),
        "Return a cost for each residual, not their mean.": (
            lambda r, delta: losses.huber_costs(r, delta).mean()
        ),
    },
)

epsilon_insensitive = Practice(
    solution=losses.epsilon_insensitive,
    cases=[(*TRIPS, 3.0), (*MORE_TRIPS, 0.5)],
    praise="With ε = 0 it is the MAE.",
    mistakes={
        "`np.max(a, 0)` picks the largest entry. `np.maximum(a, 0)` compares each one with 0.": (
            lambda y, y_hat, epsilon: np.max(np.abs(y - y_hat) - epsilon, 0)
        ),
        "Only the part of a residual beyond ε has a cost, not the whole of it.": (
            lambda y, y_hat, epsilon: np.mean(np.abs(y - y_hat) * (np.abs(y - y_hat) > epsilon))
        ),
        "Early trips got no cost. Take the absolute value first.": (
            lambda y, y_hat, epsilon: np.mean(np.maximum(y - y_hat - epsilon, 0))
        ),
        "Small residuals got a negative cost. No cost may go below 0.": (
            lambda y, y_hat, epsilon: losses.mae(y, y_hat) - epsilon
        ),
    },
)

binary_cross_entropy = Practice(
    solution=losses.binary_cross_entropy,
    cases=[
        (np.array([1, 0, 1]), np.array([0.9, 0.2, 0.4])),
        (np.array([0, 0, 1, 0]), np.array([0.99, 0.5, 0.7, 0.1])),
    ],
    praise="Lecture 10 trains a classifier on exactly this loss.",
    mistakes={
        "The log of a probability is negative. Put a minus sign in front.": (
            lambda y, p: -losses.binary_cross_entropy(y, p)
        ),
        "The dogs got no cost. Where y = 0, the truth was given probability 1 − p.": (
            lambda y, p: -np.mean(y * np.log(p))
        ),
        "That is the total. Divide by the number of photos.": (
            lambda y, p: len(y) * losses.binary_cross_entropy(y, p)
        ),
        "Use the natural logarithm, `np.log`.": (
            lambda y, p: losses.binary_cross_entropy(y, p) / np.log(2)
        ),
    },
)
