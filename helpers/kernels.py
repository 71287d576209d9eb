"""Kernels: inner products in a feature space that is never built.

Each takes A with n rows and B with m rows, and returns the n by m matrix of k(Aᵢ, Bⱼ).
To fix a setting, write `functools.partial(rbf, gamma=0.5)`.
"""

from collections.abc import Callable

import numpy as np

from helpers.arrays import Array, ArrayLike, as_points
from helpers.settings import require_at_least_one, require_not_negative, require_positive

Kernel = Callable[[Array, Array], Array]


def linear(A: ArrayLike, B: ArrayLike) -> Array:
    """k(x, x′) = x·x′: the features are the inputs themselves."""
    return polynomial(A, B, degree=1, offset=0)


def polynomial(A: ArrayLike, B: ArrayLike, degree: int = 2, offset: float = 1.0) -> Array:
    """k(x, x′) = (x·x′ + offset)^degree: the features are products of up to `degree` inputs."""
    require_at_least_one(degree=degree)
    require_not_negative(offset=offset)
    A, B = as_points(A, B)
    with np.errstate(over="ignore", invalid="ignore"):
        K = (A @ B.T + offset) ** degree
    if not np.isfinite(K).all():
        raise ValueError("The inputs are so large that the kernel overflows. Standardise them.")
    return K


def rbf(A: ArrayLike, B: ArrayLike, gamma: float = 1.0) -> Array:
    """k(x, x′) = exp(−γ‖x − x′‖²): 1 for equal points, and nearly 0 beyond a distance of 2/√γ."""
    from scipy.spatial.distance import cdist

    require_positive(gamma=gamma)
    with np.errstate(over="ignore"):
        return np.exp(-gamma * cdist(*as_points(A, B), "sqeuclidean"))
