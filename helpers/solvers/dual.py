"""The multipliers u and the bias b that solve the SVM's dual."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from helpers.arrays import Array, as_matrix
from helpers.kernels import Kernel, linear, polynomial, rbf

# Solving the primal takes time as the cube of the rows, and a Gram matrix memory as the square.
MAX_PRIMAL_ROWS, MAX_GRAM_ROWS = 1000, 15_000


def likely_multipliers(
    X: Array, y: Array, C: float, kernel: Kernel
) -> Iterator[tuple[Array, float]]:
    """Each solver's answer in turn, for the caller to check."""
    _check_kernel(kernel, X[:100])
    # Centring moves a straight boundary without turning it, and saves the solvers' digits.
    centre = X.mean(axis=0) * (kernel is linear)
    solvers = [partial(_solve_dual, tol=1e-4, steps=min(20 * len(y) ** 2, 10**8))]
    if len(y) <= MAX_PRIMAL_ROWS:
        # The first soon settles the last digits of most small problems, and the last copes with
        # a very thin margin, or a huge C on mixed classes.
        solvers = [partial(_solve_dual, tol=1e-8, steps=20_000), *solvers, partial(_solve_primal)]
    for solve in solvers:
        with warnings.catch_warnings(action="ignore"):
            u, b = solve(X - centre, y, C, kernel)
        if (u := np.where(u > 1e-12 * u.max(), u, 0)).any():
            yield _onto_the_edges(X, y, C, kernel, u, b - u * y @ X @ centre)


def _onto_the_edges(
    X: Array, y: Array, C: float, kernel: Kernel, u: Array, b: float
) -> tuple[Array, float]:
    """Correct the solver's last digits, so that f(x) = y wherever 0 < u < C, and Σuy = 0."""
    support, edge = u > 0, (u > 0) & (u < C)
    if not 0 < edge.sum() <= MAX_PRIMAL_ROWS:
        return u, float(b)
    scores = kernel(X[edge], X[support]) @ (u * y)[support] + b
    equations = np.pad(kernel(X[edge], X[edge]), (0, 1), constant_values=1)
    equations[-1, -1] = 0
    change = np.linalg.lstsq(equations, np.append(y[edge] - scores, -u @ y))[0]
    exact = u.copy()
    exact[edge] += y[edge] * change[:-1]
    allowed = exact[edge].min() > 0 and exact.max() <= C
    return (exact, float(b + change[-1])) if allowed else (u, float(b))


def _solve_dual(
    X: Array, y: Array, C: float, kernel: Kernel, tol: float, steps: int
) -> tuple[Array, float]:
    """The multipliers and b from scikit-learn."""
    from sklearn import config_context
    from sklearn.svm import SVC

    with config_context(skip_parameter_validation=True):  # a fifth of a small fit's time
        svc = SVC(C=C, tol=tol, max_iter=steps, **svc_settings(kernel, len(y))).fit(X, y > 0)
    u = np.zeros(len(y))
    u[svc.support_] = np.abs(svc.dual_coef_[0])
    return u, float(svc.intercept_[0])


def svc_settings(kernel: Kernel, n: int) -> dict[str, Any]:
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
    """The multipliers and b from SciPy, for lecture 12's problem in v = (w/√C, b, ξ)."""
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
    try:  # This is far quicker than the eigenvalues, and works only if they are all positive.
        np.linalg.cholesky(K / (np.abs(K).max() or 1) + 1e-9 * np.eye(len(K)))
    except np.linalg.LinAlgError:
        raise ValueError("This is no kernel: its Gram matrix has a negative eigenvalue.") from None
