"""Workshop 07's answers, from scikit-learn and SymPy."""

import numpy as np
import sympy
from scipy.linalg import hadamard
from sklearn.linear_model import Lasso, Ridge, ridge_regression

W, B, X, Y, LAM = sympy.symbols("w b x y lam")
LOSS = (Y - W * X - B) ** 2 + LAM * W**2
gradient = sympy.lambdify([W, B, X, Y, LAM], [LOSS.diff(W), LOSS.diff(B)])


def ridge_line(x, y, lam):
    fit, flat = (Ridge(len(y) * float(each)).fit(np.c_[x], y) for each in (lam, 1e12))
    return [*fit.coef_, fit.intercept_, flat.intercept_]


def divide_or_subtract(z, lam):
    columns = hadamard(4)[:, 1:].astype(float)
    y = columns @ z
    return [*ridge_regression(columns, y, 4 * lam), *Lasso(lam / 2).fit(columns, y).coef_]


def decay_by_hand(w, b, x, y, lam, alpha):
    return list(np.array([w, b]) - alpha * np.array(gradient(w, b, x, y, lam)))


def shrink_to_a_guess(n, lam, guess, sxx, sxy):
    x, y = np.sqrt([[sxx]]), np.array([sxy / np.sqrt(sxx)])
    return [..., *(guess + ridge_regression(x, y - guess * x[0], n * lam))]


def choose_the_penalty(lams, means, se):
    near = np.flatnonzero(np.array(means) <= min(means) + se)
    return [lams[np.argmin(means)], se, lams[near[-1]]]


def wrong_equations(n, lam, gram, xty, used):
    root = np.linalg.cholesky(gram)
    w = ridge_regression(root.T, np.linalg.solve(root, np.array(xty, float)), n * float(lam))
    change = np.subtract(used, gram)
    flaw = "entries" if change[0, 1] else "sign" if change[0, 0] < 0 else "number of rows"
    return [flaw, *w]
