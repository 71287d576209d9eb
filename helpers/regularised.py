"""Three ways to keep the weights small: ridge, the lasso and early stopping.

Each centres the data, finds w, and then sets b = ȳ − w·x̄, so the bias is never held back.
None rescales the columns. Standardise them first, or the penalty depends on their units.
"""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data, as_matrix
from helpers.linear import least_squares, mse_gradient, mse_hessian
from helpers.losses import mse
from helpers.optimize import descend

__all__ = ["EarlyStop", "LinearFit", "early_stopping", "lasso", "ridge", "soft_threshold"]

MAX_SWEEPS = 1000


@dataclass(frozen=True)
class LinearFit:
    """ŷ = Xw + b."""

    w: Array
    b: float

    def predict(self, X: ArrayLike) -> Array:
        X = as_matrix(X)
        if X.shape[1] != len(self.w):
            raise ValueError(f"The model has {len(self.w)} weights but X has {X.shape[1]} columns.")
        return X @ self.w + self.b


def _centred(values: Array) -> Array:
    # Subtracting the first row first makes a constant column exactly zero.
    shifted = values - values[0]
    return shifted - shifted.mean(axis=0)


def _with_best_bias(X: Array, y: Array, w: Array) -> LinearFit:
    return LinearFit(w, float(y.mean() - X.mean(axis=0) @ w))


def _check_penalty(lam: float) -> None:
    if not 0 <= lam < np.inf:
        raise ValueError(f"The penalty lam must be a finite number, 0 or more, not {lam}.")


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> LinearFit:
    """Minimise MSE + λ‖w‖². X needs no column of ones. scikit-learn's `alpha` is nλ."""
    _check_penalty(lam)
    X, y = as_data(X, y)
    n, d = X.shape
    # Least squares on d extra rows solves (XᵀX + nλI)w = Xᵀy, and forming XᵀX would lose digits.
    rows = np.vstack([_centred(X), np.sqrt(n * lam) * np.eye(d)])
    return _with_best_bias(X, y, least_squares(rows, np.append(_centred(y), np.zeros(d))))


def soft_threshold(z: ArrayLike, t: float) -> Array:
    """Move z towards 0 by t, and stop there."""
    z = np.asarray(z, dtype=float)
    return z - np.clip(z, -t, t)


def lasso(X: ArrayLike, y: ArrayLike, lam: float) -> LinearFit:
    """Minimise MSE + λΣ|wⱼ|, one weight at a time. scikit-learn's `alpha` is λ/2."""
    _check_penalty(lam)
    if lam == 0:
        return ridge(X, y, 0)
    X, y = as_data(X, y)
    w = np.zeros(X.shape[1])
    # The MSE's gradient is Hw − pull.
    H, pull = mse_hessian(_centred(X)), -mse_gradient(_centred(X), _centred(y), w)
    curvature = H.diagonal()
    for _ in range(MAX_SWEEPS):
        before = w.copy()
        for j in np.flatnonzero(curvature):
            z = pull[j] - H[j] @ w + curvature[j] * w[j]
            w[j] = soft_threshold(z, lam) / curvature[j]
        if np.max(np.abs(w - before) * np.sqrt(curvature)) <= 1e-10 * y.std():
            return _with_best_bias(X, y, w)
        w = _slide(w, H, pull, lam)
    raise ValueError("The lasso did not settle. Use a larger lam, or drop near-duplicate columns.")


def _slide(w: Array, H: Array, pull: Array, lam: float) -> Array:
    """Move the non-zero weights together, since one at a time crawls when columns are alike.

    While no sign changes, the lasso's loss is a plain bowl. Head for its bottom, and if a weight
    reaches 0 on the way, leave it there and go on with the rest.
    """
    w = w.copy()
    while (free := np.flatnonzero(w)).size:
        bowl = H[np.ix_(free, free)]
        downhill = (pull - H @ w - lam * np.sign(w))[free]
        # The trace of ridge keeps duplicate columns solvable.
        step = np.linalg.solve(bowl + 1e-13 * np.diag(bowl.diagonal()), downhill)
        used_up = -step / w[free]
        w[free] += step / max(1, used_up.max())
        if used_up.max() < 1:
            break
        w[free[used_up.argmax()]] = 0
    return w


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
