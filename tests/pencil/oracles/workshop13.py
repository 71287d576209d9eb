"""The answers of workshop 13, from NumPy, SciPy and scikit-learn."""

import numpy as np
from scipy.linalg import eigvalsh
from scipy.optimize import brentq
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC


def two_point_dual(X, C):
    hard, soft = (SVC(kernel="linear", C=each).fit(X, [-1, 1]) for each in (10, float(C)))
    # By strong duality the dual's maximum is the primal's minimum.
    primal = np.sum(soft.coef_**2) / 2 + 2 * C * hinge_loss([-1, 1], soft.decision_function(X))
    return [hard.dual_coef_[0, 1], *hard.coef_[0], *hard.intercept_, primal]


def cubic_features(c, x, other):
    value = polynomial_kernel([[x]], [[other]], degree=3, gamma=1, coef0=c).item()
    return [*(np.polynomial.Polynomial([c, 1]) ** 3).coef[:3], value]


def kernel_score(X, y, known, b, new):
    lost = -np.dot(known, y[:2]) / y[2]
    scores = rbf_kernel([new, (100, 100)], X, gamma=np.log(2)) @ np.multiply([*known, lost], y)
    return [lost, *(scores + float(b))]


def read_the_kernels(scales, asked, unit):
    def gamma_for(scale):
        return -1 / np.log(rbf_kernel([[0]], [[scale]], gamma=1).item())

    narrower = max(scales, key=lambda name: gamma_for(scales[name]))
    return [gamma_for(scales[asked]), narrower, gamma_for(scales[asked] / unit)]


def broken_conditions(y, reached, u, C):
    reached, u = np.array(reached, float), np.array(u)
    broken = {
        "different totals": u @ y != 0,
        "outside": u[reached > 1].any(),
        "with slack": (u[reached < 1] < C).any(),
        "on an edge": u.max() > C,
    }
    (flaw,) = [words for words, is_broken in broken.items() if is_broken]
    return [flaw, C * len(y) * hinge_loss(y, y * reached)]


def gram_test(K, v):
    value = np.linalg.multi_dot([v, K, v])
    limit = brentq(lambda off: eigvalsh([[K[0][0], off], [off, K[1][1]]])[0], 0, 20)
    return [value, "not a kernel" if value < 0 else "does not settle", limit]
