"""Lecture 10: logistic regression, from a score to a decision."""

from helpers.demos.lecture10.curve import separable_or_not, shape_the_sigmoid, why_not_a_line
from helpers.demos.lecture10.descent import learn_the_boundary, two_losses, why_the_logarithm
from helpers.demos.lecture10.digits import read_a_digit
from helpers.demos.lecture10.runaway import runaway_weights
from helpers.demos.lecture10.threshold import move_the_threshold

__all__ = [
    "learn_the_boundary",
    "move_the_threshold",
    "read_a_digit",
    "runaway_weights",
    "separable_or_not",
    "shape_the_sigmoid",
    "two_losses",
    "why_not_a_line",
    "why_the_logarithm",
]
