"""Three ways to keep the weights small: ridge, the lasso and early stopping.

Each centres the data, finds w, and then sets b = ȳ − w·x̄, so the bias is never held back.
None rescales the columns. Standardise them first, or the penalty depends on their units.
"""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data, as_rows
from helpers.linear import least_squares, mse_gradient, mse_hessian
from helpers.losses import mse
from helpers.optimize import descend
from helpers.settings import require_not_negative
from helpers.solvers.regression import lasso_weights


@dataclass(frozen=True)
class LinearFit:
    """ŷ = Xw + b."""

    w: Array
    b: float

    def predict(self, X: ArrayLike) -> Array:
        return as_rows(X, len(self.w)) @ self.w + self.b


def _centred(values: Array) -> Array:
    # Subtracting the first row first makes a constant column exactly zero.
    shifted = values - values[0]
    return shifted - shifted.mean(axis=0)


def _with_best_bias(X: Array, y: Array, w: Array) -> LinearFit:
    return LinearFit(w, float(y.mean() - X.mean(axis=0) @ w))


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> LinearFit:
    """Minimise MSE + λ‖w‖², by solving (XᵀX + nλI)w = Xᵀy. scikit-learn's `alpha` is nλ."""
    require_not_negative(lam=lam)
    X, y = as_data(X, y)
    Xc, yc, (n, d) = _centred(X), _centred(y), X.shape
    A = Xc.T @ Xc + n * lam * np.eye(d)
    if np.linalg.cond(A) < 1e6:
        return _with_best_bias(X, y, np.linalg.solve(A, Xc.T @ yc))
    # Here XᵀX loses too many digits (lecture 05). These rows have the same normal equations.
    rows = np.vstack([Xc, np.sqrt(n * lam) * np.eye(d)])
    return _with_best_bias(X, y, least_squares(rows, np.append(yc, np.zeros(d))))


def soft_threshold(z: ArrayLike, t: float) -> Array:
    """Move z towards 0 by t, and stop there."""
    z = np.asarray(z, dtype=float)
    return z - np.minimum(np.maximum(z, -t), t)


def lasso(X: ArrayLike, y: ArrayLike, lam: float) -> LinearFit:
    """Minimise MSE + λΣ|wⱼ|, one weight at a time. scikit-learn's `alpha` is λ/2."""
    require_not_negative(lam=lam)
    if lam == 0:
        return ridge(X, y, 0)
    X, y = as_data(X, y)
    Xc, yc, w = _centred(X), _centred(y), np.zeros(X.shape[1])
    XtX, Xty = Xc.T @ Xc, Xc.T @ yc
    squares = XtX.diagonal()
    # With few rows, SciPy is quicker than even a few more sweeps.
    for _ in range(2 + len(y) // 200):
        before = w.copy()
        for j in np.flatnonzero(squares):
            # z is the least-squares weight of column j, while the other weights stand still.
            z = w[j] + (Xty[j] - XtX[j] @ w) / squares[j]
            w[j] = soft_threshold(z, lam / 2 * len(y) / squares[j])
        if (np.abs(w - before) * np.sqrt(squares)).max() <= 1e-12 * np.linalg.norm(yc):
            return _with_best_bias(X, y, w)
    # One weight at a time crawls when columns are alike.
    return _with_best_bias(X, y, lasso_weights(Xc, yc, lam))


@dataclass(frozen=True)
class EarlyStop:
    """The `fit` at the best `step`. Entry t of each curve is the MSE after t steps."""

    fit: LinearFit
    step: int
    training: Array
    validation: Array


def early_stopping(
    X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike, alpha: float, steps: int = 1000
) -> EarlyStop:
    """Descend the plain MSE from w = 0, and keep the step with the least validation error."""
    (X, y), (X_val, y_val) = as_data(X, y), as_data(X_val, y_val)
    Xc, yc = _centred(X), _centred(y)
    if alpha * (steepest := np.linalg.eigvalsh(mse_hessian(Xc))[-1]) >= 2:
        raise ValueError(f"Descent would diverge. Use an alpha below {2 / steepest:.3g}.")
    start = np.zeros(X.shape[1])
    run = descend(lambda w: mse(yc, Xc @ w), lambda w: mse_gradient(Xc, yc, w), start, alpha, steps)
    fits = [_with_best_bias(X, y, w) for w in run.path]
    validation = np.array([mse(y_val, fit.predict(X_val)) for fit in fits])
    best = int(validation.argmin())
    return EarlyStop(fits[best], best, run.losses, validation)
