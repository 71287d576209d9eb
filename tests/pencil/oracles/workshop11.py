"""The answers of workshop 11, from SciPy and scikit-learn."""

import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import log_softmax, softmax
from scipy.stats import entropy, norm
from sklearn.naive_bayes import BernoulliNB


def large_scores(z, T):
    _, second, first = np.sort(log_softmax(z))
    return [np.sort(softmax(np.divide(z, T)))[1], second - first]


def one_update(p, x, true, other):
    def log_p(change):
        return log_softmax(np.log(np.array(p, float)) + change.reshape(3, 2) @ x)

    step = 0.5 * approx_fprime(np.zeros(6), lambda change: log_p(change)[true])
    rise = log_p(step) - log_p(0 * step)
    return [*step.reshape(3, 2)[[true, other]].ravel(), rise[true] - rise[other]]


def read_the_scores(lines, at, lift):
    w, b = np.transpose(lines)

    def middle_wins(b):
        x = np.linspace(0, 8, 81)
        p = softmax(np.outer(x, w) + b, axis=1)
        return x[np.isclose(p[:, 1], p.max(axis=1))][[0, -1]]

    p = softmax(w * at + b)
    return [*middle_wins(b), np.log(p[2] / p[0]), middle_wins(np.add(b, [0, lift, 0]))[1]]


def bayes_boundary(means, variance, counts):
    x = np.arange(5)
    a, b = norm.logpdf(x, np.c_[means], np.sqrt(variance))
    (boundary,) = np.roots(np.polyfit(x, b - a + np.log(counts[1] / counts[0]), 1))
    return [*np.polyfit(x, b - a, 1), boundary]


def spam_counts(counts, seen):
    X = np.vstack([np.arange(n)[:, None] < counts[k] for k, n in seen.items()])
    model = BernoulliNB(alpha=1).fit(X, np.repeat([0, 1], list(seen.values())))
    (joint,) = model.predict_joint_log_proba([[1, 0]])
    return [*np.exp(joint - model.class_log_prior_), softmax(joint)[0]]


def suspicious_entropy(q, p, claimed):
    def cross(target, prediction):
        return entropy(target) + entropy(target, prediction)

    q, p = np.array(q, float), np.array(p, float)
    values = {"changed places": cross(p, q), "twice": entropy(p), "same": cross(np.ones(3), p)}
    (flaw,) = [words for words, value in values.items() if abs(value - claimed) < 0.005]
    return [flaw, cross(q, p), entropy(q)]
