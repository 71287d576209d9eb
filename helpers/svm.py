"""The soft-margin support vector machine: minimise ½‖w‖² + C Σξ, by way of its dual.

With labels y = ±1 and Qᵢⱼ = yᵢ yⱼ k(xᵢ, xⱼ), the dual gives each example a push uᵢ:

    maximise Σu − ½ uᵀQu   subject to   0 ≤ uᵢ ≤ C  and  Σ uᵢyᵢ = 0.

The score is then f(x) = Σ uᵢ yᵢ k(xᵢ, x) + b. Only support vectors have uᵢ > 0.
A library finds the pushes, and `fit` checks them against the edges of the street.
"""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from helpers.arrays import Array, ArrayLike, as_matrix, as_rows
from helpers.kernels import Kernel, linear, polynomial, rbf
from helpers.labels import as_two_classes

__all__ = ["SVM", "fit"]

# Solving the primal takes time as the cube of the rows, and a Gram matrix memory as the square.
MAX_PRIMAL_ROWS, MAX_GRAM_ROWS = 1000, 15_000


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
        X = as_rows(X, self.vectors.shape[1])
        blocks = np.split(X, range(400, len(X), 400))  # to save memory
        votes = [self.kernel(block, self.vectors) @ (self.u * self.y) for block in blocks]
        return np.concatenate(votes) + self.b

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.classes[(self.scores(X) > 0).astype(int)]


def fit(X: ArrayLike, y: ArrayLike, C: float = 1.0, kernel: Kernel = linear) -> SVM:
    """Train on two classes with labels of any kind. The label that sorts last becomes +1."""
    X, classes, index = as_two_classes(X, y)
    if not 0 < C < np.inf:
        raise ValueError(f"C must be a positive number, not {C}. For a hard margin, try 1e6.")
    _check_kernel(kernel, X[:200])
    y = 2.0 * index - 1
    # Centring moves a straight street without turning it, and saves the solvers' digits.
    centre = X.mean(axis=0) * (kernel is linear)
    # The first is quick. The second copes with a very thin street, or a huge C on mixed classes.
    for solve in [_solve_dual, _solve_primal] if len(y) <= MAX_PRIMAL_ROWS else [_solve_dual]:
        with warnings.catch_warnings(action="ignore"):
            u, b = solve(X - centre, y, C, kernel)
        if (keep := np.flatnonzero(u > 1e-12 * u.max())).size:
            b -= u * y @ X @ centre
            model = _onto_the_edges(SVM(classes, kernel, keep, X[keep], y[keep], u[keep], b), C)
            if _pushes_fit_the_street(model, X, y, C):
                return model
    raise ValueError("No accurate answer was found. Standardise the inputs, or lower C.")


def _onto_the_edges(model: SVM, C: float) -> SVM:
    """Correct the solver's last digits, so that f(x) = y wherever u < C, and Σuy = 0."""
    edge, u = model.u < C, model.u.copy()
    if not 0 < edge.sum() <= MAX_PRIMAL_ROWS:
        return model
    X, y = model.vectors[edge], model.y[edge]
    equations = np.pad(model.kernel(X, X), (0, 1), constant_values=1)
    equations[-1, -1] = 0
    change = np.linalg.lstsq(equations, np.append(y - model.scores(X), -u @ model.y))[0]
    u[edge] += y * change[:-1]
    allowed = u.min() > 0 and u.max() <= C
    return replace(model, u=u, b=float(model.b + change[-1])) if allowed else model


def _pushes_fit_the_street(model: SVM, X: Array, y: Array, C: float) -> bool:
    """Does every example with slack push with all of C, and none that is clear of the street?"""
    u, slack = np.zeros(len(y)), 1 - y * model.scores(X)
    u[model.support] = model.u
    return bool((slack[u < C] < 1e-3).all() and (slack[u > 0] > -1e-3).all())


def _solve_dual(X: Array, y: Array, C: float, kernel: Kernel) -> tuple[Array, float]:
    """The pushes and b from scikit-learn."""
    from sklearn.svm import SVC

    tol, steps = 1e-8 if len(y) <= MAX_PRIMAL_ROWS else 1e-4, min(20 * len(y) ** 2, 10**8)
    svc = SVC(C=C, tol=tol, max_iter=steps, **_svc_settings(kernel, len(y))).fit(X, y)
    u = np.zeros(len(y))
    u[svc.support_] = np.abs(svc.dual_coef_[0])
    return u, float(svc.intercept_[0])


def _svc_settings(kernel: Kernel, n: int) -> dict[str, Any]:
    """scikit-learn's name for one of our kernels, which spares it the whole Gram matrix."""
    function, given = getattr(kernel, "func", kernel), getattr(kernel, "keywords", {})
    if function is linear:
        return {"kernel": "linear"}
    if function is rbf:
        return {"kernel": "rbf", "gamma": given.get("gamma", 1)}
    if function is polynomial:
        degree, offset = int(given.get("degree", 2)), given.get("offset", 1)
        return {"kernel": "poly", "gamma": 1, "degree": degree, "coef0": offset}
    if n > MAX_GRAM_ROWS:
        raise ValueError(f"Your own kernel can take {MAX_GRAM_ROWS:,} rows at most, not {n:,}.")
    return {"kernel": kernel}


def _solve_primal(X: Array, y: Array, C: float, kernel: Kernel) -> tuple[Array, float]:
    """The pushes and b from SciPy, for lecture 12's problem in the unknowns v = (w/√C, b, ξ)."""
    from scipy.optimize import minimize

    # Any features whose inner products are K will do as φ(x).
    sizes, directions = np.linalg.eigh(kernel(X, X))
    phi = (directions * np.sqrt(np.abs(sizes)))[:, sizes > 1e-13 * sizes.max()]
    n, d = phi.shape
    A = np.column_stack([np.sqrt(C) * y[:, None] * phi, y, np.eye(n)])  # Av is y·f(x) + ξ
    result = minimize(
        lambda v: v[:d] @ v[:d] / 2 + v[d + 1 :].sum(),  # the cost, divided by C
        np.r_[np.zeros(d + 1), np.ones(n)],
        jac=lambda v: np.r_[v[:d], 0, np.ones(n)],
        bounds=[(None, None)] * (d + 1) + [(0, None)] * n,
        constraints={"type": "ineq", "fun": lambda v: A @ v - 1, "jac": lambda v: A},
        method="SLSQP",
        options={"ftol": 1e-12, "maxiter": 500},
    )
    return C * np.where(result.multipliers > 1 - 1e-6, 1, result.multipliers), float(result.x[d])


def _check_kernel(kernel: Kernel, X: Array) -> None:
    if not callable(kernel):
        raise ValueError(f"kernel must be a function, such as kernels.rbf, not {kernel!r}.")
    K = as_matrix(kernel(X, X), "The kernel's result")
    if K.shape != (len(X), len(X)):
        raise ValueError(f"kernel(A, B) must give a value per pair of rows, not shape {K.shape}.")
    if np.abs(K).max() > 1e30:
        raise ValueError("The kernel's values are too large to solve for. Standardise the inputs.")
    if np.linalg.eigvalsh(K).min() < -1e-9 * np.abs(K).max():
        raise ValueError("This is no kernel: its Gram matrix has a negative eigenvalue.")
