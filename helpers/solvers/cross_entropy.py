"""The weights with the least cross-entropy, or the reason why there are none."""

import warnings

import numpy as np

from helpers.arrays import Array
from helpers.scaling import fit_scaler
from helpers.settings import require_not_negative


def logistic_weights(X: Array, y: np.ndarray, lam: float) -> tuple[Array, float]:
    W, b = _best_weights(X, y, lam)
    return W[:, 0], float(b[0])


def softmax_weights(X: Array, y: np.ndarray, lam: float) -> tuple[Array, Array]:
    if y.max() == 1:
        # This is logistic regression. The scores −z/2 and z/2 pay half of its penalty.
        w, b = _best_weights(X, y, lam / 2)
        return w * [-0.5, 0.5], b * [-0.5, 0.5]
    W, b = _best_weights(X, y, lam)
    return W - W.mean(axis=1, keepdims=True), b - b.mean()


def _best_weights(X: Array, y: np.ndarray, lam: float) -> tuple[Array, Array]:
    """scikit-learn's W and b for classes 0, 1, ...: a column for each, or only one for two."""
    from sklearn import config_context
    from sklearn.linear_model import LogisticRegression

    require_not_negative(lam=lam)
    # Centring changes only b. The clip makes a constant column exactly zero.
    centre = np.clip(X.mean(axis=0), X.min(axis=0), X.max(axis=0))
    mix = np.eye(X.shape[1]) if lam else _round_bowl(X - centre)
    Z, C = (X - centre) @ mix, 1 / (2 * len(y) * lam) if lam else np.inf
    model = LogisticRegression(C=C, solver="newton-cg", tol=1e-10, max_iter=1000, warm_start=True)
    with warnings.catch_warnings(action="ignore"), config_context(skip_parameter_validation=True):
        first_look = np.linalg.norm(model.fit(Z, y).coef_) if lam < 1e-12 else np.inf
        model.tol = np.clip(1e-6 * lam, 1e-14, 1e-10)
        W = model.fit(Z, y).coef_.T
    # At a minimum, a closer look changes nothing. On separable data the weights go on growing.
    grew = np.linalg.norm(W) > 1.05 * first_look + 1e-3
    if (lam == 0 and model.score(Z, y) == 1) or (grew and _is_separable(Z, y)):
        raise ValueError(
            "A flat boundary separates some of the classes (apart from any points exactly on it), "
            "so larger weights always fit better and none are best. "
            "Add a penalty, such as lam=0.01."
        )
    errors = model.predict_proba(Z)[:, -1] - (y == y.max())
    gradient = Z.T @ errors / len(y) + 2 * lam * W[:, -1]
    if (np.abs(gradient) > 1e-7 * np.sqrt(Z.var(axis=0) + lam) + 1e-9).any():
        raise ValueError("The solver did not reach the minimum. Standardise the inputs.")
    return mix @ W, model.intercept_ - centre @ mix @ W


def _round_bowl(X: Array) -> Array:
    """Mixtures of the centred columns that are uncorrelated and have a spread of 1 (lecture 05)."""
    std = fit_scaler(X).std
    R = np.linalg.qr(X / std, mode="r") / np.sqrt(len(X))
    return np.linalg.pinv(R, rtol=1e-10) / std[:, None]


def _is_separable(Z: Array, y: np.ndarray) -> bool:
    """Whether some weights leave no example's own class behind a rival, and put one ahead."""
    from scipy.optimize import linprog

    rows, classes = np.column_stack([np.ones(len(Z)), Z]), np.eye(y.max() + 1)
    leads = np.vstack(
        [np.kron(classes[own] - classes, row) for row, own in zip(rows, y, strict=True)]
    )
    most = linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1))
    return bool(not most.success or -most.fun > 1e-7)
