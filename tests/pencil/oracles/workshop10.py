"""The answers of workshop 10, from SciPy and scikit-learn."""

import numpy as np
from scipy.optimize import approx_fprime, brentq, minimize_scalar
from scipy.special import expit, log_expit, logit
from scipy.stats import bernoulli
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, precision_recall_fscore_support, roc_auc_score


def changing_odds(p, ratio, years, share):
    p, share = float(p), float(share)
    z = logit(p)
    ill, well = p * share / 0.25, (1 - p) * (1 - share) / 0.75
    return [np.exp(z), expit(z + years * np.log(ratio)), ill / (ill + well)]


def gradient_step(x, y, b, alpha):
    def loss(weights):
        return -log_expit((2 * np.array(y) - 1) * np.polyval(weights, x)).mean()

    for_w, for_b = approx_fprime([1.0, b], loss)
    return [for_w, for_b, 1 - alpha * for_w]


def best_probability(k, m, weight):
    def best(gain):
        return minimize_scalar(lambda p: -gain(p), bounds=(0, 1), options={"xatol": 1e-8}).x

    plain = best(lambda p: k * np.log(p) + m * np.log1p(-p))
    weighted = best(lambda p: weight * k * np.log(p) + m * np.log1p(-p))
    grid = np.linspace(0, 1, 101)
    totals = bernoulli.pmf([[1]] * k + [[0]] * m, grid).sum(axis=0)
    return [plain, weighted, grid[totals.argmax()]]


def read_the_roc(ranked, marked):
    copies = np.where(ranked, 4, 16)
    y, rank = np.repeat(ranked, copies), np.repeat(np.arange(10), copies)
    flagged = y[rank < marked]
    return [np.sum(flagged == 0), flagged.mean(), roc_auc_score(y, -rank)]


def read_the_calibration(p, share, counts):
    y = np.concatenate([np.arange(n) < int(n * s) for n, s in zip(counts, share, strict=True)])
    seen, said = calibration_curve(y, np.repeat(np.array(p, float), counts), n_bins=33)
    if (said > seen).all() or (said < seen).all():
        fault = "too high" if said[0] > seen[0] else "too low"
    else:
        fault = "0 and 1" if np.ptp(said) > np.ptp(seen) else "a half"
    return [fault, np.average(np.abs(seen - said), weights=counts)]


def screening_report(counts, claimed, miss):
    y, y_hat = [0, 0, 1, 1], [0, 1, 0, 1]
    precision, recall, *_ = precision_recall_fscore_support(y, y_hat, sample_weight=counts)
    shares = {
        "ill people": recall[1],
        "healthy people": recall[0],
        "negative results": precision[0],
        "all the results": accuracy_score(y, y_hat, sample_weight=counts),
    }
    (flaw,) = [words for words, share in shares.items() if abs(share - claimed) < 1e-9]
    return [flaw, precision[1], brentq(lambda p: miss * p - (1 - p), 0, 1)]
