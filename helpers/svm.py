"""The soft-margin support vector machine: minimise ½‖w‖² + C Σξ, by way of its dual.

With labels y = ±1 and Qᵢⱼ = yᵢ yⱼ k(xᵢ, xⱼ), the dual gives each example a push uᵢ:

    maximise Σu − ½ uᵀQu   subject to   0 ≤ uᵢ ≤ C  and  Σ uᵢyᵢ = 0.

The score is then f(x) = Σ uᵢ yᵢ k(xᵢ, x) + b. Only support vectors have uᵢ > 0.
Large data is solved a few hundred rows at a time, so its whole Gram matrix is never built.
"""

from dataclasses import dataclass

import numpy as np

from helpers.arrays import Array, ArrayLike, as_matrix
from helpers.kernels import Kernel, linear
from helpers.labels import as_two_classes

__all__ = ["SVM", "fit"]

# The most rows to solve for at once: that takes memory as the square, and time as the cube.
BLOCK = 400
# In each round this many rows that want b higher join in, and as many that want it lower.
NEWCOMERS = 50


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
        """w = Σ uᵢ yᵢ xᵢ. The street is 2/‖w‖ wide."""
        if self.kernel is not linear:
            raise ValueError("Only the linear kernel has a weight per input. Use .scores(X).")
        return (self.u * self.y) @ self.vectors

    def scores(self, X: ArrayLike) -> Array:
        """f(x) for each row: positive for `classes[1]`, and ±1 on the edges of the street."""
        X, d = as_matrix(X), self.vectors.shape[1]
        if X.shape[1] != d:
            raise ValueError(f"X must have shape (n, {d}), as in training, not {X.shape}.")
        return _votes(self.kernel, X, self.vectors, self.u * self.y) + self.b

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.classes[(self.scores(X) > 0).astype(int)]


def fit(X: ArrayLike, y: ArrayLike, C: float = 1.0, kernel: Kernel = linear) -> SVM:
    """Train on two classes with labels of any kind. The label that sorts last becomes +1."""
    X, classes, index = as_two_classes(X, y)
    if not 0 < C < np.inf:
        raise ValueError(f"C must be a positive number, not {C}. For a hard margin, try 1e6.")
    y = 2.0 * index - 1
    # bias[i] is the b that would put example i exactly on its edge of the street.
    u, bias = np.zeros(len(y)), y.copy()
    rows = np.arange(len(y)) if len(y) <= BLOCK else _working_set(X, bias, y, u, C)

    # Solve for the pushes of some rows while the rest stand still, until one b suits them all.
    for _ in range(len(y)):
        K, before = _gram_matrix(kernel, X[rows]), u[rows] * y[rows]
        # Overflow and lost digits end in the message below.
        with np.errstate(all="ignore"):
            u[rows] = _solve_dual(K, y[rows], C, bias[rows] + K @ before, before.sum() - u @ y)
            bias -= _votes(kernel, X, X[rows], u[rows] * y[rows] - before)
            at_least, at_most = _limits_on_b(bias, y, u, C)
            error = at_least[rows].max() - at_most[rows].min()
            rounding = np.finfo(float).eps * (np.abs(K) @ u[rows]).max()
        if not (error < 1e-3 and rounding < 1e-4 and abs(u @ y) < 1e-6 * u.sum()):
            break
        if at_least.max() - at_most.min() < 1e-3:
            keep, b = np.flatnonzero(u), float(at_least.max() + at_most.min()) / 2
            return SVM(classes, kernel, keep, X[keep], y[keep], u[keep], b)
        rows = _working_set(X, bias, y, u, C)
    raise ValueError("Rounding error swamps the answer. Standardise the inputs, or lower C.")


def _votes(kernel: Kernel, X: Array, voters: Array, weights: Array) -> Array:
    """Σ weightᵢ k(x, voterᵢ) for each row x, a block at a time to save memory."""
    blocks = np.split(X, range(BLOCK, len(X), BLOCK))
    return np.concatenate([kernel(block, voters) @ weights for block in blocks])


def _limits_on_b(bias: Array, y: Array, u: Array, C: float) -> tuple[Array, Array]:
    """The lowest and highest b that each example allows.

    One with u < C may not be past its edge, and one with u > 0 may not be clear of the street.
    """
    at_least = np.where(np.where(y > 0, u < C, u > 0), bias, -np.inf)
    at_most = np.where(np.where(y > 0, u > 0, u < C), bias, np.inf)
    return at_least, at_most


def _working_set(X: Array, bias: Array, y: Array, u: Array, C: float) -> np.ndarray:
    """Rows that want b higher, rows that want it lower, and those on the edges of the street."""
    at_least, at_most = _limits_on_b(bias, y, u, C)
    on_edge = np.flatnonzero((u > 0) & (u < C))
    b = np.median(bias[on_edge]) if len(on_edge) else (at_least.max() + at_most.min()) / 2
    # If the edges hold too many, take those nearest to the row that objects most.
    worst = np.maximum(at_least - b, b - at_most).argmax()
    distance = np.linalg.norm(X[on_edge] - X[worst], axis=1)
    rows = [on_edge[np.argsort(distance)[: BLOCK - 2 * NEWCOMERS]]]
    for objection in (at_least - b, b - at_most):
        # Sample from the worst to the mildest: the very worst tend to be near copies.
        ranks = np.linspace(0, np.sum(objection > 0), NEWCOMERS, endpoint=False, dtype=int)
        rows.append(np.argsort(-objection)[ranks])
    return np.unique(np.concatenate(rows))


def _gram_matrix(kernel: Kernel, X: Array) -> Array:
    if not callable(kernel):
        raise ValueError(f"kernel must be a function, such as kernels.rbf, not {kernel!r}.")
    K = as_matrix(kernel(X, X), "The kernel's result")
    if K.shape != (len(X), len(X)):
        raise ValueError(f"kernel(A, B) must give a value per pair of rows, not shape {K.shape}.")
    try:
        # This factorisation exists only if every eigenvalue is positive.
        np.linalg.cholesky(K / (np.abs(K).max() or 1) + 1e-9 * np.eye(len(K)))
    except np.linalg.LinAlgError:
        raise ValueError("This is no kernel: its Gram matrix has a negative eigenvalue.") from None
    return K


def _solve_dual(K: Array, y: Array, C: float, goal: Array, balance: float) -> Array:
    """The pushes u, by an interior-point method, whose work hardly depends on C or the kernel.

    `goal` is y less the votes of the rows that stand still, and Σuy must come to `balance`.

    Write each example's y·f(x) as 1 + spare − slack. At the solution u·spare = 0 (no push from
    outside the street) and (C − u)·slack = 0 (a full push from inside). Newton's method aims both
    products at a small `target` instead, which keeps u inside (0, C), and the target shrinks.
    """
    n = len(y)
    Q = K * np.outer(y, y)
    # The largest push that moves no score by more than 1.
    unit = min(C, 1 / np.abs(K).max())
    # Start in the middle of (0, C), unless the scores there would be all rounding error.
    start = min(C / 2, 1e12 * unit)
    positives = np.outer([start, C - start, 1, start / (C - start)], np.ones(n))
    u, room, spare, slack = positives
    system = np.block([[Q, y[:, None]], [y, 0]])
    # Without this trace of ridge, two equal examples would make the system singular.
    diagonal, b = Q.diagonal() * (1 + 1e-13), 0.0

    for _ in range(200):
        if not max(np.minimum(u / unit, spare).max(), np.minimum(room / unit, slack).max()) > 1e-8:
            break
        target = 0.1 * (u @ spare + room @ slack) / (2 * n)
        system[range(n), range(n)] = diagonal + spare / u + slack / room
        shortfall = y * (goal - b) - Q @ u + target / u - target / room
        step = np.linalg.solve(system, np.append(shortfall, balance - u @ y))
        du, db = step[:n], step[n]
        d_spare = (target - spare * du) / u - spare
        d_slack = (target + slack * du) / room - slack
        move = np.array([du, -du, d_spare, d_slack])
        # Stop short of turning any of the four negative.
        length = 1 / max(1, (-move / positives).max() / 0.99)
        positives += length * move
        b += length * db

    # In each product one factor has all but vanished. Make it exactly zero.
    return np.select([u / unit < spare, room / unit < slack], [0, C], u)
