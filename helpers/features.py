"""Polynomials: a curve in x is a linear model in the features 1, x, x², ..."""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_pair, as_vector
from helpers.linear import least_squares
from helpers.settings import require_count


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The columns 1, x, x², ..., up to x to the power `degree`. The first is the bias's."""
    require_count(degree=degree)
    return np.vander(as_vector(x, "x"), int(degree) + 1, increasing=True)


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
        t = np.polynomial.Polynomial([-self.centre, 1]) / self.reach
        w = np.polynomial.Polynomial(self.c)(t).coef
        return np.pad(w, (0, len(self.c) - len(w)))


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
