"""The answers of workshop 12, from SciPy and scikit-learn."""

import numpy as np
from scipy.linalg import lstsq, norm
from scipy.optimize import approx_fprime, brentq
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC

LABELS = [-1, -1, 1, 1]


def total_slack(y, f):
    return len(y) * hinge_loss(y, np.array(f, float))


def margin_of_a_line(X, y, w, b):
    scores = np.dot(X, w) + b
    assert np.sign(scores).tolist() == y
    shortest_moves = lstsq([w], [-scores])[0]
    margin = norm(shortest_moves, axis=0).min()
    return [margin, b / np.abs(scores).min()]


def hard_margin(x, new):
    def fit(x, y):
        # Centring keeps the solver's single-precision kernel accurate.
        model = SVC(kernel="linear", C=1e4, tol=1e-10).fit(np.c_[x] - x[1], y)
        return model.coef_.item(), model.decision_function([[-x[1]]]).item()

    return [*fit(x, LABELS), 1 / fit([*x, new], [*LABELS, -1])[0]]


def read_the_slack(X, y, slope, centre):
    known = [[4, centre, 1], [5, centre + slope, 1], [4, centre + 2, 1]]
    f = np.c_[X, np.ones(len(X))] @ np.linalg.solve(known, [0, 0, 1])
    total = total_slack(y, f)
    return [total - total_slack(y[1:], f[1:]), np.sum(np.sign(f) != y), total]


def cheaper_rule(x, rules):
    slack = {name: total_slack(LABELS, np.polyval(rule, x)) for name, rule in rules.items()}

    def excess_of_a(C):
        return float(rules["A"][0] ** 2 - rules["B"][0] ** 2) / 2 + C * (slack["A"] - slack["B"])

    return [*slack.values(), brentq(excess_of_a, 0, 10), "B" if excess_of_a(10) > 0 else "A"]


def hinge_step(X, y, w, lam):
    def loss(w):
        return hinge_loss(y, np.dot(X, w)) + float(lam) * w @ w

    gradient = approx_fprime(np.array(w, float), loss, 1e-7)
    return [*gradient, *(w - 0.2 * gradient)]


def suspicious_slack(y, f, reported, w, C):
    f = np.array(f, float)
    versions = {
        "negative slack": 1 - y * f,
        "forgets": (1 - f).clip(0),
        "from the boundary": (-f * y).clip(0),
        "both sides": np.abs(y - f),
    }
    (flaw,) = [words for words, slack in versions.items() if slack.tolist() == reported]
    total = total_slack(y, f)
    return [flaw, total, norm(w) ** 2 / 2 + C * total]
