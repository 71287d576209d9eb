"""Workshop 06's answers, from NumPy, scikit-learn and SymPy."""

from itertools import product

import numpy as np
import sympy
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold

C = sympy.Symbol("c")


def exact_parabola(x, y, new, target):
    fit = np.polyfit(x, y, 2)
    training = mean_squared_error(y, np.polyval(fit, x))
    return [*fit[::-1], training, (target - np.polyval(fit, new)) ** 2]


def split_the_error(predictions, truth, sigma):
    y, y_hat = np.array(list(product([truth - sigma, truth + sigma], predictions))).T
    return [np.mean(y - y_hat) ** 2, y_hat.var(), mean_squared_error(y, y_hat)]


def three_folds(y):
    y = np.array(y)
    errors = [mean_squared_error(y[held], [y[fit].mean()] * 2) for fit, held in KFold(3).split(y)]
    return [*errors, np.mean(errors)]


def read_the_curves(curves, asked):
    (name,) = [name for name, errors in curves.items() if np.diff(errors).max() > 0]
    best = np.argmin(curves[name]) + 1
    return [f"Curve {name}", best, min(curves[name]), "bias" if asked < best else "variance"]


def shrunken_mean(f, n, sigma2):
    means = f + np.sqrt(sigma2) * np.array(list(product([-1, 1], repeat=n))).mean(axis=1)
    moments = [round(each) for each in (np.mean(means**2), -2 * f * means.mean(), f**2)]
    risk = sympy.Poly(moments, C)
    return [f"${risk(0)}(1 - c)^2 + {risk(1)}c^2$", *risk.diff(C).all_roots()]


def flawed_study(plan, rows, k, top):
    signs = ["fifth of the rows", "by row", "training folds", "all the rows"]
    (step,) = [i for i, line in enumerate(plan.splitlines()) if signs[i] in line]
    fits = [*product(range(1, top + 1), KFold(k).split(np.arange(rows))), "final"]
    return [f"Step {step + 1}", len(fits)]
