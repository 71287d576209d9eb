"""Polynomials: a curve in x is a linear model in the features 1, x, x², ..."""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_pair, as_vector
from helpers.linear import least_squares

__all__ = ["Polynomial", "fit_polynomial", "polynomial_features"]


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The columns 1, x, x², ..., up to x to the power `degree`. The first is the bias's."""
    if not (degree >= 0 and float(degree).is_integer()):
        raise ValueError(f"degree must be a whole number, 0 or more, not {degree}.")
    return as_vector(x, "x")[:, None] ** np.arange(degree + 1)


@dataclass(frozen=True)
class Polynomial:
    """ŷ = c₀ + c₁t + c₂t² + ..., where t = (x − centre) / reach is −1 to 1 on the training data."""

    c: Array
    centre: float
    reach: float

    def predict(self, x: ArrayLike) -> Array:
        t = (as_vector(np.atleast_1d(x), "x") - self.centre) / self.reach
        return polynomial_features(t, len(self.c) - 1) @ self.c

    @property
    def weights(self) -> Array:
        """The same curve's weights on 1, x, x², ...

        They are for reading. Far from x = 0 their terms cancel badly, so use `predict`.
        """
        w = self.c[-1:]
        for c in self.c[-2::-1]:
            # Horner's rule: multiply the polynomial so far by t, then add the next c.
            w = np.convolve(w, [-self.centre, 1]) / self.reach
            w[0] += c
        return w.copy()


def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int) -> Polynomial:
    """The polynomial of this degree with the least MSE. x may be in any units."""
    x, y = as_pair(x, y, "x", "y")
    # The powers of a year are nearly parallel columns. Those of t in [−1, 1] are not.
    centre, reach = float(x.max() + x.min()) / 2, float(np.ptp(x)) / 2 or 1.0
    X = polynomial_features((x - centre) / reach, degree)
    if (distinct := len(np.unique(x))) <= degree:
        raise ValueError(
            f"Degree {degree} needs {degree + 1} different values of x, but there are {distinct}, "
            "so many curves fit equally well. Lower the degree, or add data."
        )
    if np.linalg.matrix_rank(X) <= degree:
        raise ValueError(
            f"At degree {degree}, rounding hides the difference between the powers of these x. "
            "Lower the degree, or spread a bunched-up x out, for example with a logarithm."
        )
    return Polynomial(least_squares(X, y), centre, reach)
