"""The answers to workshop 04's problems, from NumPy and statsmodels."""

import numpy as np
from statsmodels.tools.numdiff import approx_fprime_cs


def line_gradient(x, y, weights):
    return approx_fprime_cs(np.array(weights), lambda v: np.mean((y - np.polyval(v, x)) ** 2))


def batch_step(x, y, w, b, alpha):
    gradient = line_gradient(x, y, [w, b])
    return [*gradient, *([w, b] - float(alpha) * gradient)]


def safe_rates(coefficients):
    slope = np.poly1d(coefficients).deriv()
    (best,) = slope.roots
    # From 0, one rate lands on the minimum and another as far beyond it.
    return [best, slope.deriv()(0), -best / slope(0), -2 * best / slope(0)]


def read_the_run(path, alpha):
    path = np.array(path, dtype=float)
    ratio, _ = np.polyfit(path[:-1], path[1:], 1)
    c, _ = np.polyfit(path[:-1], -np.diff(path) / float(alpha), 1)
    doubled = round(1 - 2 * alpha * c, 9)
    cases = [doubled < -1, doubled < 0, doubled == 0, doubled > 0]
    return [ratio, c, ["diverges", "alternate", "one step", "one side"][cases.index(True)]]


def valley(hessian):
    (gentle, steep), vectors = np.linalg.eigh(hessian)
    slow = np.linalg.norm(np.eye(2) - 0.01 * np.array(hessian), 2)
    return [gentle, steep, "(1, 1)" if vectors[:, 0].prod() > 0 else "(1, -1)", 2 / steep, slow]


def momentum_steps(a, best, start, beta):
    # Polyak's form has no velocity: it repeats a share of the last move.
    slope = (a * np.poly1d([1, -best]) ** 2).deriv()
    first = start - 0.1 * slope(start)
    plain = first - 0.1 * slope(first)
    return [first, plain + float(beta) * (first - start), plain]


def suspicious_update(x, y, w, b, claimed):
    step = 0.05 * line_gradient(x, y, [w, b])
    right = [w, b] - step
    reports = {
        "up the gradient": right + 2 * step,
        "multiplied": [w, b] - step / [x, 1],
        "new value": [right[0], b - 0.05 * line_gradient(x, y, [right[0], b])[1]],
    }
    claimed = np.array(claimed, dtype=float)
    (flaw,) = [words for words, weights in reports.items() if np.allclose(weights, claimed)]
    return [flaw, *right]
