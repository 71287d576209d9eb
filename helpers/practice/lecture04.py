"""Lecture 04's "Your turn" checks."""

import numpy as np

from helpers.arrays import Array
from helpers.checks import Practice

__all__ = ["line_gradient", "momentum_step", "rate_limit", "step"]

step = Practice(
    solution=lambda w, slope, alpha: w - alpha * slope,
    cases=[(3.0, 8.0, 0.1), (-2.0, -12.0, 0.05), (1.0, 0.0, 0.3)],
    praise="That one line trains almost every model in this course.",
    mistakes={
        "You walked uphill. The slope points towards higher loss, so subtract it.": (
            lambda w, slope, alpha: w + alpha * slope
        ),
        "The learning rate is missing: the step is α times the slope.": (
            lambda w, slope, alpha: w - slope
        ),
        "That is the step alone. Return where the step lands.": (
            lambda w, slope, alpha: -alpha * slope
        ),
    },
)


def _gradient(w: float, b: float, x: Array, y: Array, factor: float = -2) -> tuple[float, float]:
    r = y - (w * x + b)
    return factor * np.mean(r * x), factor * np.mean(r)


line_gradient = Practice(
    solution=_gradient,
    cases=[
        (0.5, 1.0, np.array([1.0, 2.0, 4.0]), np.array([2.0, 1.0, 6.0])),
        (-1.5, 0.25, np.array([0.0, 3.0, -1.0, 2.0]), np.array([1.0, -2.0, 0.5, 4.0])),
    ],
    praise="Run the next cell, and your gradient will steer the line.",
    mistakes={
        "The sign is flipped. With r = y − ŷ, raising w lowers r, which brings out a minus.": (
            lambda w, b, x, y: _gradient(w, b, x, y, factor=2)
        ),
        "Half the size: the derivative of r² is 2r, and our MSE has no ½ to cancel the 2.": (
            lambda w, b, x, y: _gradient(w, b, x, y, factor=-1)
        ),
        "You summed over the examples. The MSE is a mean, so its gradient is a mean too.": (
            lambda w, b, x, y: _gradient(w, b, x, y, factor=-2 * len(x))
        ),
        "The derivative for w needs the inputs: multiply each residual by its x.": (
            lambda w, b, x, y: (_gradient(w, b, x, y)[1],) * 2
        ),
        "Right numbers, other order: return the derivative for w first.": (
            lambda w, b, x, y: _gradient(w, b, x, y)[::-1]
        ),
    },
)

rate_limit = Practice(
    solution=lambda x: 2 / np.mean(2 * x**2),
    cases=[(np.array([1.0, 2.0, 4.0]),), (np.array([-30.0, 10.0, 0.0, 20.0]),)],
    praise="Make x ten times larger, and the limit becomes a hundred times smaller.",
    mistakes={
        "That is 1/c, the rate that lands in one step. Divergence begins at twice that.": (
            lambda x: 1 / np.mean(2 * x**2)
        ),
        "Square first and then average: the mean of x² is not the square of the mean.": (
            lambda x: 1 / np.mean(x) ** 2
        ),
        "The curvature is 2·mean(x²). Its 2 cancels the one in 2/c.": lambda x: 2 / np.mean(x**2),
        "That is the curvature c. Now turn it into a limit on α.": lambda x: np.mean(2 * x**2),
    },
)

momentum_step = Practice(
    solution=lambda w, v, g, alpha, beta: (w - alpha * (beta * v + g), beta * v + g),
    cases=[
        (np.array([1.0, -2.0]), np.array([0.5, 4.0]), np.array([2.0, -3.0]), 0.1, 0.9),
        (np.array([0.0, 3.0, 1.0]), np.zeros(3), np.array([1.0, 1.0, -5.0]), 0.02, 0.5),
    ],
    praise="With β = 0 it is plain gradient descent again.",
    mistakes={
        "w moved with the old velocity. Update v first, then use the new v.": (
            lambda w, v, g, alpha, beta: (w - alpha * v, beta * v + g)
        ),
        "w still follows the gradient. It should follow the velocity.": (
            lambda w, v, g, alpha, beta: (w - alpha * g, beta * v + g)
        ),
        "Right values, other order: return w first.": (
            lambda w, v, g, alpha, beta: (beta * v + g, w - alpha * (beta * v + g))
        ),
    },
)
