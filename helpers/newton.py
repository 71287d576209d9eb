"""Newton's method for the cross-entropy: the solver behind `fit_logistic` and `fit_softmax`.

It is descent that divides the gradient by the curvature, and so needs no learning rate. In here,
scores and probabilities have a row per class, because NumPy is quickest along long rows.
"""

import numpy as np

from helpers.arrays import Array

__all__ = ["minimise_cross_entropy"]

MAX_STEPS = 200
# Anything this small a share of its neighbours may be rounding error.
TINY = 1e-13
# This many rows at a time stay in the processor's cache.
BLOCK = 2048


def minimise_cross_entropy(X: Array, index: np.ndarray, lam: float) -> tuple[Array, Array]:
    """The W and b with the least mean cross-entropy + λ‖W‖², for classes numbered 0, 1, 2, ...

    Only gaps between scores matter, so b and each row of W add up to 0.
    """
    centre = np.clip(X.mean(axis=0), X.min(axis=0), X.max(axis=0))  # exact for a constant column
    centred = X - centre
    basis = _round_basis(centred, lam)
    penalty = np.pad(lam * basis.T @ basis, (1, 0))
    V = _descend(np.column_stack([np.ones(len(X)), centred @ basis]), index, penalty)
    W = basis @ V[:, 1:].T
    return W, V[:, 0] - centre @ W


def _round_basis(centred: Array, lam: float) -> Array:
    """Mixtures of the features that make the bowl round (lecture 05), less any that never vary."""
    n, d = centred.shape
    # A square root of covariance + λI. Forming the covariance would lose half the digits.
    root = np.vstack([np.linalg.qr(centred, mode="r") / np.sqrt(n), np.sqrt(lam) * np.eye(d)])
    scale = np.where(root.any(axis=0), np.linalg.norm(root, axis=0), 1)
    _, sizes, directions = np.linalg.svd(root / scale, full_matrices=False)
    varies = sizes > 1e-10 * sizes.max()
    return directions[varies].T / sizes[varies] / scale[:, None]


def _descend(X: Array, index: np.ndarray, penalty: Array) -> Array:
    """The best weights, with a row per class."""
    n, K = len(X), index.max() + 1
    own = np.arange(K)[:, None] == index
    # Steps keep to the K − 1 directions that change a gap between scores.
    gaps = np.linalg.eigh(np.eye(K) - 1 / K)[1][:, 1:]

    def loss_and_probabilities(V: Array) -> tuple[float, Array]:
        Z = V @ X.T
        Z -= Z[index, np.arange(n)]
        each = np.logaddexp.reduce(Z, axis=0)
        return float(each.mean() + np.sum(V @ penalty * V)), np.exp(Z - each)

    V = np.zeros((K, X.shape[1]))
    loss, P = loss_and_probabilities(V)
    for _ in range(MAX_STEPS):
        # For the true class, p − 1 is minus the rivals' total, which keeps its digits near p = 1.
        rivals = P * ~own
        gradient = (rivals - own * rivals.sum(axis=0)) @ X / n + 2 * V @ penalty
        hessian = _hessian(X, P, gaps) + np.kron(np.eye(K - 1), 2 * penalty)
        if not penalty.any():
            _refuse_if_separable(rivals, hessian)
        hessian += 1e-14 * np.diag(hessian.diagonal())  # so that rounding cannot make it singular
        step = gaps @ np.linalg.solve(hessian, (gaps.T @ gradient).ravel()).reshape(K - 1, -1)
        # On separable data the loss levels off too, but some gap grows by 1 or more at every step.
        if np.sum(gradient * step) <= 1e-12 * loss and (
            penalty.any() or np.ptp(step @ X.T, axis=0).max() < 0.5
        ):
            return V - step
        while (after := loss_and_probabilities(V - step))[0] > (1 + TINY) * loss:
            step /= 2
        V, (loss, P) = V - step, after
    raise ValueError(f"The weights were still moving after {MAX_STEPS} steps. Use a larger lam.")


def _hessian(X: Array, P: Array, gaps: Array) -> Array:
    """Each pair of classes j, k adds the mean of pⱼpₖxxᵀ along their gap. For two: p(1 − p)xxᵀ."""
    first, second = np.triu_indices(len(P), 1)
    totals = np.zeros((len(first), X.shape[1], X.shape[1]))
    for start in range(0, len(X), BLOCK):
        columns, roots = X[start : start + BLOCK].T.copy(), np.sqrt(P[:, start : start + BLOCK])
        for total, j, k in zip(totals, first, second, strict=True):
            weighted = columns * (roots[j] * roots[k])
            total += weighted @ weighted.T
    along = gaps[first] - gaps[second]
    blocks = np.tensordot(along[:, :, None] * along[:, None, :], totals / len(X), (0, 0))
    return blocks.swapaxes(1, 2).reshape(gaps.shape[1] * X.shape[1], -1)


def _refuse_if_separable(rivals: Array, hessian: Array) -> None:
    """Separation shows as every example being right, or as a direction that has gone flat."""
    if rivals.sum(axis=0).max() < 0.4 or np.linalg.matrix_rank(
        hessian, TINY * hessian.diagonal().max(), hermitian=True
    ) < len(hessian):
        raise ValueError(
            "A flat boundary separates some of the classes (apart from any points exactly on it), "
            "so larger weights always fit better and none are best. "
            "Add a penalty, such as lam=0.01."
        )
