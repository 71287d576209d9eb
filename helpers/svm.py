"""The soft-margin support vector machine: minimise ½‖w‖² + C Σξ, by way of its dual.

Lecture 13 derives the dual. With labels y = ±1, it gives each example a multiplier uᵢ:

    maximise Σu − ½ ΣΣ uᵢuⱼ yᵢyⱼ k(xᵢ, xⱼ)   subject to   0 ≤ uᵢ ≤ C  and  Σ uᵢyᵢ = 0.

The score is then f(x) = Σ uᵢ yᵢ k(xᵢ, x) + b. Only support vectors have uᵢ > 0.
A library finds the multipliers, and `fit` checks them by complementary slackness.
"""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_rows
from helpers.kernels import Kernel, linear
from helpers.labels import as_two_classes
from helpers.solvers.dual import likely_multipliers


@dataclass(frozen=True)
class SVM:
    """`support` holds the support vectors' row numbers; `vectors`, `y` and `u` are theirs alone."""

    classes: np.ndarray
    kernel: Kernel
    support: np.ndarray
    vectors: Array
    y: Array
    u: Array
    b: float

    @property
    def w(self) -> Array:
        """w = Σ uᵢ yᵢ xᵢ. The margin is 1/‖w‖ on each side of the line."""
        if self.kernel is not linear:
            raise ValueError("Only the linear kernel has a weight per input. Use .scores(X).")
        return (self.u * self.y) @ self.vectors

    def scores(self, X: ArrayLike) -> Array:
        """f(x) for each row: positive for `classes[1]`, and ±1 on the edges of the margin."""
        X = as_rows(X, self.vectors.shape[1])
        blocks = np.split(X, range(400, len(X), 400))  # 400 rows at a time, to save memory
        sums = [self.kernel(block, self.vectors) @ (self.u * self.y) for block in blocks]
        return np.concatenate(sums) + self.b

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.classes[(self.scores(X) > 0).astype(int)]


def fit(X: ArrayLike, y: ArrayLike, C: float = 1.0, kernel: Kernel = linear) -> SVM:
    """Train on two classes with labels of any kind. The label that sorts last becomes +1."""
    X, classes, index = as_two_classes(X, y)
    if not 0 < C < np.inf:
        raise ValueError(f"C must be a positive number, not {C}. For a hard margin, try 1e6.")
    y = np.where(index == 1, 1.0, -1.0)
    # Rounding can defeat a solver, so up to three are tried until one's answer passes the check.
    for u, b in likely_multipliers(X, y, C, kernel):
        support = np.flatnonzero(u > 0)
        model = SVM(classes, kernel, support, X[support], y[support], u[support], b)
        margins = y * model.scores(X)
        # Inside the margin u must be C, and outside it u must be 0. We allow 0.001 for rounding.
        if ((margins > 0.999) | (u >= C)).all() and ((margins < 1.001) | (u == 0)).all():
            return model
    raise ValueError("No accurate answer was found. Standardise the inputs, or lower C.")
