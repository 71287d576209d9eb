"""Each function takes its problem's `given`, and returns what belongs in each blank, in order.

For a choice that is some words that only the right option has, or `...` if no library can tell.
"""

import numpy as np
import sympy
from scipy.stats import linregress
from sklearn.metrics import mean_squared_error, r2_score


def better_line(x, y, lines):
    a, b = (mean_squared_error(y, np.polyval(lines[name], x)) for name in "AB")
    return [a, b, "A" if a < b else "B"]


def best_line(x, y, new):
    fit = linregress(x, y)
    return [fit.slope, fit.intercept, fit.slope * new + fit.intercept]


def fixed_bias(x, y, fee):
    w = sympy.Symbol("w")
    loss = sympy.Poly(sum((q - w * p - fee) ** 2 for p, q in zip(x, y, strict=True)), w)
    return [..., *loss.diff(w).all_roots()]


def read_the_line(x, y, w, b, marked):
    best_bias = np.polyfit(x, np.subtract(y, float(w) * np.array(x)), 0)[0]
    return [w, b, y[marked] - np.polyval([w, b], x[marked]), best_bias]


def suspicious_score(y, y_hat, claimed):
    r, total = np.subtract(y, y_hat), len(y) * np.var(y)
    ratios = {
        "predicts zero": mean_squared_error(y, y_hat) / mean_squared_error(y, np.zeros(len(y))),
        "mean of squares": mean_squared_error(y, y_hat) / total,
        "cancel": r.sum() ** 2 / total,
    }
    (flaw,) = [words for words, ratio in ratios.items() if np.isclose(1 - ratio, float(claimed))]
    return [flaw, r2_score(y, y_hat)]
