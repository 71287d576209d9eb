"""The answers to workshop 05's problems, from SciPy, statsmodels and scikit-learn."""

import numpy as np
from scipy.linalg import lstsq, pinv
from sklearn.preprocessing import StandardScaler
from statsmodels.regression.linear_model import OLS


def scaler_with(means, sds):
    return StandardScaler().fit(np.atleast_2d(means) + np.outer([-1, 1], sds))


def normal_equations(X, y):
    fit = OLS(y, X).fit()
    A = np.linalg.inv(fit.normalized_cov_params)
    return [A[0, 0], A[0, 1], A[1, 1], *A @ fit.params, *fit.params]


def three_categories(labels, y):
    def weights(*kept):
        return lstsq([[1, *(label == name for name in kept)] for label in labels], y)[0]

    base, first, second = dict.fromkeys(labels)
    return [*weights(first, second), weights(base, second)[2]]


def parallel_lines(starts, ends, new):
    w = lstsq([[1, 0, 0], [1, 0, 1], [1, 6, 0], [1, 6, 1]], np.array(starts + ends, float))[0]
    return [*w, w @ [1, new, 1] - w @ [1, 0, 0]]


def original_units(v0, v, means, sds):
    at = v0 + scaler_with(means, sds).transform([[0, 0], [1, 0], [0, 1]]) @ v
    w = at[1:] - at[0]
    return [*w, at[0], ["Area", "Distance"][np.argmax(abs(w * sds))]]


def shortest_weights(k, slope, trial):
    x = np.array([1.0, 2, 4])
    rest = lstsq(x[:, None], slope * x - trial * k * x)[0]
    return [*rest, *pinv(np.column_stack([x, k * x])) @ (slope * x)]


def suspicious_scaling(x, training, new, line, used):
    z, own = (scaler_with(*each).transform([[x]]).item() for each in (training, new))
    mean, sd = training
    reports = {"new examples": own, "variance": z / sd, "before": x / sd - mean}
    (flaw,) = [words for words, value in reports.items() if np.isclose(value, float(used))]
    return [flaw, z, np.polyval(line, z)]
