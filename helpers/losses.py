"""Loss functions: one number that says how far the predictions ŷ are from the targets y."""

import numpy as np

from helpers.arrays import Array, ArrayLike, as_distributions, as_pair
from helpers.labels import as_label_pair


def residuals(y: ArrayLike, y_hat: ArrayLike) -> Array:
    """r = y − ŷ: positive where the prediction was too low."""
    y, y_hat = as_pair(y, y_hat, "y", "y_hat")
    return y - y_hat


def sse(y: ArrayLike, y_hat: ArrayLike) -> float:
    """Sum of r²."""
    return float(np.sum(residuals(y, y_hat) ** 2))


def mse(y: ArrayLike, y_hat: ArrayLike) -> float:
    """Mean of r², with no half in front."""
    return float(np.mean(residuals(y, y_hat) ** 2))


def rmse(y: ArrayLike, y_hat: ArrayLike) -> float:
    """√MSE, which is in the units of y."""
    return float(np.sqrt(mse(y, y_hat)))


def mae(y: ArrayLike, y_hat: ArrayLike) -> float:
    """Mean of |r|."""
    return float(np.mean(np.abs(residuals(y, y_hat))))


def huber_costs(r: Array, delta: float) -> Array:
    """For each residual: r²/2 where |r| ≤ δ, and δ(|r| − δ/2) beyond."""
    if not delta > 0:
        raise ValueError(f"delta must be positive, not {delta}.")
    size = np.abs(r)
    return np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))


def huber(y: ArrayLike, y_hat: ArrayLike, delta: float = 1.0) -> float:
    """Mean of r²/2 where |r| ≤ δ and of δ(|r| − δ/2) beyond."""
    return float(np.mean(huber_costs(residuals(y, y_hat), delta)))


def beyond_tube(r: Array, epsilon: float) -> Array:
    """For each residual: max(0, |r| − ε), its excess over the tolerance."""
    if not epsilon >= 0:
        raise ValueError(f"epsilon must be zero or more, not {epsilon}.")
    return np.maximum(0, np.abs(r) - epsilon)


def epsilon_insensitive(y: ArrayLike, y_hat: ArrayLike, epsilon: float) -> float:
    """Mean of max(0, |r| − ε): errors smaller than ε are free."""
    return float(np.mean(beyond_tube(residuals(y, y_hat), epsilon)))


def squared_epsilon_insensitive(y: ArrayLike, y_hat: ArrayLike, epsilon: float) -> float:
    """Mean of max(0, |r| − ε)²."""
    return float(np.mean(beyond_tube(residuals(y, y_hat), epsilon) ** 2))


def zero_one(y: ArrayLike, y_hat: ArrayLike) -> float:
    """The share of labels that are wrong. Labels may be numbers, booleans or words."""
    truth, guess = as_label_pair(y, y_hat)
    return float(np.mean(truth != guess))


def binary_cross_entropy(y: ArrayLike, p: ArrayLike) -> float:
    """Mean of −[y log p + (1 − y) log(1 − p)], for 0/1 labels y and p = P(y = 1)."""
    y, p = as_pair(y, p, "y", "p")
    return cross_entropy(np.column_stack([1 - y, y]), np.column_stack([1 - p, p]))


def cross_entropy(Y: ArrayLike, P: ArrayLike) -> float:
    """Mean over rows of −Σₖ Yₖ log Pₖ. Each row of Y (often one-hot) and of P is a distribution.

    Probability 0 for something that happened costs infinity.
    """
    P = as_distributions(P, "The probabilities")
    Y = as_distributions(Y, "The labels", P.shape)
    happened = Y > 0  # 0 × log 0 must count as 0, but NumPy would make it nan
    with np.errstate(divide="ignore"):  # NumPy's name for log 0
        return float(np.sum(Y[happened] * -np.log(P[happened])) / len(Y))
