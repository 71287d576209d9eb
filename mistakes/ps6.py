"""Wrong solutions to ps6, each with its hint, and right ones written unlike the model's."""

import math

import numpy as np
import pandas as pd

from grader.mistakes import also_right, case, inputs, mistake
from helpers.datasets import load_penguins
from helpers.logistic import fit_logistic, sigmoid
from helpers.scaling import fit_scaler


@mistake("sort_birds", demo="lecture10.shape_the_sigmoid")
def score_cut_like_a_probability(X, w, b, low, high):
    """You compared the score with the limits, but they are probabilities. A probability of 0.5
    is a score of 0."""
    z = X @ w + b
    return np.select([z > high, z < low], ["Chinstrap", "Adelie"], "check")


@mistake("sort_birds", demo="lecture10.shape_the_sigmoid")
def bias_left_out(X, w, b, low, high):
    """The bias is missing from your score."""
    p = sigmoid(X @ w)
    return np.select([p > high, p < low], ["Chinstrap", "Adelie"], "check")


@mistake("sort_birds", demo="lecture10.shape_the_sigmoid")
def sigmoid_backwards(X, w, b, low, high):
    """Your probability falls as the score rises. Check the sign in the exponent."""
    p = sigmoid(-(X @ w + b))
    return np.select([p > high, p < low], ["Chinstrap", "Adelie"], "check")


@mistake("sort_birds")
def sure_on_the_limit(X, w, b, low, high):
    """A bird whose probability equals a limit should be checked."""
    p = sigmoid(X @ w + b)
    return np.select([p >= high, p <= low], ["Chinstrap", "Adelie"], "check")


@mistake("sort_birds")
def species_swapped(X, w, b, low, high):
    """The two species have changed places. A high probability means Chinstrap."""
    p = sigmoid(X @ w + b)
    return np.where(p > high, "Adelie", np.where(p < low, "Chinstrap", "check"))


@also_right("sort_birds")
def limits_as_log_odds(X, w, b, low, high):
    bottom, top = (math.log(p / (1 - p)) for p in (low, high))
    return ["Chinstrap" if z > top else "Adelie" if z < bottom else "check" for z in X @ w + b]


@mistake("revised_chance", demo="lecture10.shape_the_sigmoid")
def multiplies_the_probability(p, w, std, change):
    """The odds ratio multiplies the odds, not the probability."""
    return p * np.exp(w @ (change / std))


@mistake("revised_chance")
def returns_the_odds(p, w, std, change):
    """Those are the new odds. Turn them back into a probability."""
    return p / (1 - p) * np.exp(w @ (change / std))


@mistake("revised_chance")
def raw_units(p, w, std, change):
    """The weights are per standard deviation, and the change is in raw units. Convert it."""
    return sigmoid(np.log(p / (1 - p)) + w @ change)


@mistake("revised_chance")
def adds_the_odds_ratios(p, w, std, change):
    """You added the features' odds ratios. Log-odds add, so odds ratios multiply."""
    odds = p / (1 - p) * np.sum(np.exp(w * change / std))
    return odds / (1 + odds)


@mistake("revised_chance")
def log_of_the_probability(p, w, std, change):
    """You started from log p. The score is the log of the odds, p/(1 − p)."""
    return sigmoid(np.log(p) + w @ (change / std))


@mistake("revised_chance")
def probability_taken_for_the_score(p, w, std, change):
    """You added the change to the probability itself. Turn p back into a score first."""
    return sigmoid(p + w @ (change / std))


@mistake("revised_chance")
def added_to_the_odds(p, w, std, change):
    """You added the change to the odds. It adds to their logarithm."""
    return sigmoid(p / (1 - p) + w @ (change / std))


@also_right("revised_chance")
def one_odds_ratio_at_a_time(p, w, std, change):
    odds = p / (1 - p)
    for weight, spread, step in zip(w, std, change, strict=True):
        odds *= math.exp(weight / spread) ** step
    return odds / (1 + odds)


@mistake("weighted_log_loss")
def log_of_zero(y, z, c):
    """A large score makes `exp` overflow, or rounds p to exactly 0 or 1, and then the logarithm
    is infinite. Work from the score, in a form that does neither."""
    p = sigmoid(z)
    return np.average(-np.log(np.where(y == 1, p, 1 - p)), weights=np.where(y == 1, c, 1))


@mistake("weighted_log_loss")
def clips_the_probability(y, z, c):
    """Clipping p avoids infinity, but it caps the price of a confident error, which should keep
    growing with the score. Work from the score itself."""
    right = np.clip(sigmoid((2 * y - 1) * z), 1e-15, 1)
    return np.average(-np.log(right), weights=np.where(y == 1, c, 1))


@mistake("weighted_log_loss")
def clips_the_score(y, z, c):
    """Clipping the score caps the price of a confident error, which should keep growing.
    `np.logaddexp` needs no clipping."""
    each = np.logaddexp(0, (1 - 2 * y) * np.clip(z, -500, 500))
    return np.average(each, weights=np.where(y == 1, c, 1))


@mistake("weighted_log_loss")
def lost_minus_sign(y, z, c):
    """The log of a probability is negative, and a loss is not. Where is the minus sign?"""
    return -np.average(np.logaddexp(0, (1 - 2 * y) * z), weights=np.where(y == 1, c, 1))


@mistake("weighted_log_loss")
def one_term_dropped(y, z, c):
    """Only the Chinstraps are paying. An Adélie pays too, when its score is high."""
    return np.average(y * np.logaddexp(0, -z), weights=np.where(y == 1, c, 1))


@mistake("weighted_log_loss")
def divides_by_birds(y, z, c):
    """You divided by the number of birds. A weighted mean divides by the sum of the weights."""
    return np.mean(np.where(y == 1, c, 1) * np.logaddexp(0, (1 - 2 * y) * z))


@mistake("weighted_log_loss")
def weight_cut_to_a_whole_number(y, z, c):
    """A fractional c lost its fraction. An array made like `y` holds only whole numbers."""
    counts = np.ones_like(y)
    counts[y == 1] = c
    return np.average(np.logaddexp(0, (1 - 2 * y) * z), weights=counts)


@mistake("weighted_log_loss")
def weight_on_the_adelies(y, z, c):
    """You counted the Adélies `c` times. It is the Chinstraps, with y = 1, that count for more."""
    return np.average(np.logaddexp(0, np.where(y == 1, -z, z)), weights=np.where(y == 1, 1, c))


@mistake("weighted_log_loss")
def labels_taken_as_signs(y, z, c):
    """With y = 0, the product y·z is 0 whatever the score. That formula needs labels of ±1."""
    return np.average(np.logaddexp(0, -y * z), weights=np.where(y == 1, c, 1))


@also_right("weighted_log_loss")
def bird_by_bird(y, z, c):
    total = count = 0
    for label, score in zip(y, z, strict=True):
        weight = c if label else 1
        total += weight * (max(score, 0) - label * score + math.log1p(math.exp(-abs(score))))
        count += weight
    return total / count


@mistake("weighted_gradient", demo="lecture10.learn_the_boundary")
def points_downhill(X, y, w, b, c, lam):
    """The sign of the error is flipped. The gradient points uphill, towards a higher loss."""
    counts = np.where(y == 1, c, 1)
    error = counts * (y - sigmoid(X @ w + b)) / counts.sum()
    return X.T @ error + 2 * lam * w, error.sum()


@mistake("weighted_gradient", demo="lecture10.shape_the_sigmoid")
def scores_without_bias(X, y, w, b, c, lam):
    """The bias is missing from the scores, so every probability is off."""
    counts = np.where(y == 1, c, 1)
    error = counts * (sigmoid(X @ w) - y) / counts.sum()
    return X.T @ error + 2 * lam * w, error.sum()


@mistake("weighted_gradient")
def weights_the_label(X, y, w, b, c, lam):
    """You multiplied only the label by c. The weight multiplies a bird's whole error."""
    error = (sigmoid(X @ w + b) - c * y) / np.where(y == 1, c, 1).sum()
    return X.T @ error + 2 * lam * w, error.sum()


@mistake("weighted_gradient", demo="lecture10.runaway_weights")
def penalised_bias(X, y, w, b, c, lam):
    """The penalty contains only w, so it adds nothing to the derivative for b."""
    counts = np.where(y == 1, c, 1)
    error = counts * (sigmoid(X @ w + b) - y) / counts.sum()
    return X.T @ error + 2 * lam * w, error.sum() + 2 * lam * b


@mistake("weighted_gradient")
def half_the_penalty(X, y, w, b, c, lam):
    """The penalty's part is half its true size. What is the derivative of a square?"""
    counts = np.where(y == 1, c, 1)
    error = counts * (sigmoid(X @ w + b) - y) / counts.sum()
    return X.T @ error + lam * w, error.sum()


@mistake("weighted_gradient")
def gradient_divided_by_birds(X, y, w, b, c, lam):
    """You divided by the number of birds. The loss divides by the sum of their counts."""
    errors = np.where(y == 1, c, 1) * (sigmoid(X @ w + b) - y) / len(y)
    return X.T @ errors + 2 * lam * w, errors.sum()


@mistake("weighted_gradient")
def penalty_divided_too(X, y, w, b, c, lam):
    """You divided the penalty's gradient by the counts too. It stands outside that fraction."""
    counts = np.where(y == 1, c, 1)
    errors = counts * (sigmoid(X @ w + b) - y)
    return (X.T @ errors + 2 * lam * w) / counts.sum(), errors.sum() / counts.sum()


@mistake("weighted_gradient")
def bias_without_the_counts(X, y, w, b, c, lam):
    """The derivative for w is right. The one for b needs the same counts."""
    counts, errors = np.where(y == 1, c, 1), sigmoid(X @ w + b) - y
    return X.T @ (counts * errors) / counts.sum() + 2 * lam * w, errors.mean()


@also_right("weighted_gradient")
def finite_differences(X, y, w, b, c, lam):
    def loss(v):
        each = np.logaddexp(0, (1 - 2 * y) * (X @ v[:-1] + v[-1]))
        return np.average(each, weights=np.where(y == 1, c, 1)) + lam * v[:-1] @ v[:-1]

    v = np.append(w, b)
    slopes = [(loss(v + h) - loss(v - h)) / 2e-5 for h in 1e-5 * np.eye(len(v))]
    return slopes[:-1], slopes[-1]


@mistake("newton_step")
def steps_uphill(X, k, m, w):
    """You stepped uphill. Check the sign of the errors, and subtract the step."""
    p = sigmoid(X @ w)
    return w + np.linalg.solve(X.T * (m * p * (1 - p)) @ X, X.T @ (m * p - k))


@mistake("newton_step")
def every_group_counts_once(X, k, m, w):
    """You treated each group as one bird with the label k/m. A large group should count for
    more, in both the gradient and the Hessian."""
    p = sigmoid(X @ w)
    return w - np.linalg.solve(X.T * (p * (1 - p)) @ X, X.T @ (p - k / m))


@mistake("newton_step")
def hessian_ignores_group_sizes(X, k, m, w):
    """Your gradient counts every bird in a group, but your Hessian counts only one."""
    p = sigmoid(X @ w)
    return w - np.linalg.solve(X.T * (p * (1 - p)) @ X, X.T @ (m * p - k))


@mistake("newton_step")
def mean_gradient_summed_hessian(X, k, m, w):
    """Your gradient is a mean and your Hessian is a sum. Divide both by n, or neither."""
    p = sigmoid(X @ w)
    return w - np.linalg.solve(X.T * (m * p * (1 - p)) @ X, X.T @ (m * p - k) / m.sum())


@mistake("newton_step")
def gradient_ignores_group_sizes(X, k, m, w):
    """Your gradient has p − k. Each of a group's m birds brings its own p."""
    p = sigmoid(X @ w)
    return w - np.linalg.solve((X.T * (m * p * (1 - p))) @ X, X.T @ (p - k))


@mistake("newton_step")
def gradient_from_shares(X, k, m, w):
    """Your gradient has p − k/m, which counts each group once. Its m birds each count."""
    p = sigmoid(X @ w)
    return w - np.linalg.solve((X.T * (m * p * (1 - p))) @ X, X.T @ (p - k / m))


@mistake("newton_step")
def step_alone(X, k, m, w):
    """That is H⁻¹∇L. Subtract it from w, and return the new weights."""
    p = sigmoid(X @ w)
    return np.linalg.solve((X.T * (m * p * (1 - p))) @ X, X.T @ (m * p - k))


@also_right("newton_step")
def as_weighted_least_squares(X, k, m, w):
    rows = np.repeat(X, m, axis=0)
    y = np.concatenate([np.arange(size) < count for count, size in zip(k, m, strict=True)])
    p = sigmoid(rows @ w)
    root = np.sqrt(p * (1 - p))
    return np.linalg.lstsq(rows * root[:, None], root * (rows @ w) + (y - p) / root)[0]


@mistake("cheapest_threshold", demo="lecture10.move_the_threshold")
def trusts_the_probabilities(y, p, miss_cost, alarm_cost):
    """That is the lecture's formula, which trusts the probabilities. Here, count what each
    candidate would really have cost."""
    return alarm_cost / (alarm_cost + miss_cost)


@mistake("cheapest_threshold", demo="lecture10.move_the_threshold")
def costs_swapped(y, p, miss_cost, alarm_cost):
    """The costs are swapped. A miss is a Chinstrap whose p is below the threshold."""
    return min(
        [np.inf, *np.sort(p)[::-1]],
        key=lambda t: alarm_cost * np.sum(y[p < t]) + miss_cost * np.sum(1 - y[p >= t]),
    )


@mistake("cheapest_threshold", demo="lecture10.move_the_threshold")
def strictly_above(y, p, miss_cost, alarm_cost):
    """A bird whose p equals the threshold is flagged too."""
    return min(
        [np.inf, *np.sort(p)[::-1]],
        key=lambda t: miss_cost * np.sum(y[p <= t]) + alarm_cost * np.sum(1 - y[p > t]),
    )


@mistake("cheapest_threshold")
def lowest_of_a_tie(y, p, miss_cost, alarm_cost):
    """Several thresholds cost the same here. Return the highest of them."""
    return min(
        [*np.sort(p), np.inf],
        key=lambda t: miss_cost * np.sum(y[p < t]) + alarm_cost * np.sum(1 - y[p >= t]),
    )


@mistake("cheapest_threshold")
def tie_settled_by_position(y, p, miss_cost, alarm_cost):
    """Several thresholds cost the same here, and you kept the one that comes last in `p`. The
    birds are in no order, so compare the thresholds themselves."""
    return min(
        [np.inf, *p[::-1]],
        key=lambda t: miss_cost * np.sum(y[p < t]) + alarm_cost * np.sum(1 - y[p >= t]),
    )


@mistake("cheapest_threshold")
def always_flags_someone(y, p, miss_cost, alarm_cost):
    """Here it is cheapest to flag nobody. Is that among your candidates?"""
    return min(
        np.sort(p)[::-1],
        key=lambda t: miss_cost * np.sum(y[p < t]) + alarm_cost * np.sum(1 - y[p >= t]),
    )


@mistake("cheapest_threshold")
def returns_the_cost(y, p, miss_cost, alarm_cost):
    """That is the lowest cost. Return the threshold that gives it."""
    return min(miss_cost * y @ (p < t) + alarm_cost * (1 - y) @ (p >= t) for t in [*p, np.inf])


@also_right("cheapest_threshold")
def running_total_of_savings(y, p, miss_cost, alarm_cost):
    savings = pd.Series(np.where(y == 1, miss_cost, -alarm_cost)).groupby(p).sum()
    total = savings.sort_index(ascending=False).cumsum()
    return total.idxmax() if total.max() > 0 else math.inf


@mistake("roc_area")
def ties_count_for_nothing(chinstraps, adelies):
    """Two birds in the same grade are a tie, and a tie is worth a half."""
    return chinstraps @ (np.cumsum(adelies) - adelies) / (chinstraps.sum() * adelies.sum())


@mistake("roc_area")
def ties_count_as_wins(chinstraps, adelies):
    """You counted two birds in the same grade as a win. It is worth only a half."""
    return chinstraps @ np.cumsum(adelies) / (chinstraps.sum() * adelies.sum())


@mistake("roc_area", demo="lecture10.move_the_threshold")
def grades_backwards(chinstraps, adelies):
    """That is the chance that the Adélie is ranked higher. The grades run from low to high."""
    return adelies @ (np.cumsum(chinstraps) - chinstraps / 2) / (chinstraps.sum() * adelies.sum())


@mistake("roc_area")
def own_grade_counted_twice(chinstraps, adelies):
    """A running total includes the grade itself, so your ties count one and a half times."""
    return chinstraps @ (np.cumsum(adelies) + adelies / 2) / (chinstraps.sum() * adelies.sum())


@mistake("roc_area")
def divides_by_the_birds(chinstraps, adelies):
    """You divided by the number of birds. Divide by the number of pairs, one of each species."""
    return chinstraps @ (np.cumsum(adelies) - adelies / 2) / (chinstraps.sum() + adelies.sum())


@mistake("roc_area")
def never_below_a_half(chinstraps, adelies):
    """A ranking that is worse than guessing has an area below 0.5. Do not turn it round."""
    area = chinstraps @ (np.cumsum(adelies) - adelies / 2) / (chinstraps.sum() * adelies.sum())
    return max(area, 1 - area)


@mistake("roc_area")
def curve_misses_the_origin(chinstraps, adelies):
    """The ties in the highest grade are missing. If you add up the area under the curve, start
    it at (0, 0), where nobody is flagged."""
    up, across = (np.cumsum(n[::-1]) / n.sum() for n in (chinstraps, adelies))
    return np.sum(np.diff(across) * (up[1:] + up[:-1]) / 2)


@also_right("roc_area")
def trapezia_under_the_curve(chinstraps, adelies):
    up, across = (np.r_[0, np.cumsum(n[::-1])] / n.sum() for n in (chinstraps, adelies))
    return np.sum(np.diff(across) * (up[1:] + up[:-1]) / 2)


@mistake("calibration_gap")
def bins_count_equally(y, p, edges):
    """You gave every bin the same say. Weight each by its share of the birds."""
    gaps = pd.Series(y - p).groupby(np.digitize(p, edges[1:-1]))
    return gaps.mean().abs().mean()


@mistake("calibration_gap")
def gap_for_each_bird(y, p, edges):
    """You took the gap bird by bird. One bird is always 0 or 1: average within a bin first."""
    return np.mean(np.abs(y - p))


@mistake("calibration_gap")
def gaps_cancel(y, p, edges):
    """Bins that are too high are cancelling bins that are too low. Take each gap's size."""
    return abs(np.mean(y - p))


@mistake("calibration_gap")
def edge_in_the_lower_bin(y, p, edges):
    """A p that lies exactly on an inner edge belongs to the bin above it."""
    gaps = pd.Series(y - p).groupby(np.digitize(p, edges[1:-1], right=True))
    return gaps.sum().abs().sum() / len(y)


@mistake("calibration_gap")
def certainty_in_its_own_bin(y, p, edges):
    """A p of exactly 1 has ended up in a bin of its own. It belongs to the last bin."""
    return pd.Series(y - p).groupby(np.digitize(p, edges)).sum().abs().sum() / len(y)


@mistake("calibration_gap")
def certainty_left_out(y, p, edges):
    """A bird with p = 1 fell into no bin. The last bin includes its upper edge."""
    bins = np.digitize(p, edges[1:-1])
    return np.abs(np.bincount(bins, weights=(p - y) * (p < 1))).sum() / len(y)


@mistake("calibration_gap")
def middle_of_the_bin(y, p, edges):
    """You compared each share with the middle of its bin. Use the mean of the bin's own `p`."""
    bins, middles = np.digitize(p, edges[1:-1]), (edges[:-1] + edges[1:]) / 2
    return np.abs(np.bincount(bins, weights=middles[bins] - y)).sum() / len(y)


@mistake("calibration_gap")
def even_bins(y, p, edges):
    """Your bins all have the same width. Use `edges`, which may be uneven."""
    bins = np.digitize(p, np.linspace(0, 1, len(edges))[1:-1])
    return np.abs(np.bincount(bins, weights=p - y)).sum() / len(y)


@also_right("calibration_gap")
def bin_by_bin(y, p, edges):
    total = 0
    for low, high in zip(edges[:-1], [*edges[1:-1], 2], strict=True):
        inside = (low <= p) & (p < high)
        if inside.any():
            total += inside.mean() * abs(p[inside].mean() - y[inside].mean())
    return total


@mistake("chinstrap_chances")
def same_chance_for_all(X_train, y_train, X_test, share):
    """You give every bird the same probability. Learn from the measurements."""
    return np.full(len(X_test), share)


@mistake("chinstrap_chances", demo="lecture10.shape_the_sigmoid")
def labels_for_probabilities(X_train, y_train, X_test, share):
    """You returned zeros and ones, so every error is a confident one. Return probabilities."""
    return fit_logistic(X_train, y_train, 0.001).predict(X_test)


@mistake("chinstrap_chances")
def ignores_the_share(X_train, y_train, X_test, share):
    """Your model still expects the training mix of species. What should a different mix do to
    every bird's odds?"""
    return fit_logistic(X_train, y_train, 0.001).probabilities(X_test)


@mistake("chinstrap_chances")
def scales_the_probability(X_train, y_train, X_test, share):
    """You rescaled the probabilities, so even an unmistakable Chinstrap gets a low one. A new
    mix of species rescales the odds."""
    p = fit_logistic(X_train, y_train, 0.001).probabilities(X_test)
    return np.minimum(p * share / y_train.mean(), 1)


@mistake("chinstrap_chances")
def allows_only_for_the_chinstraps(X_train, y_train, X_test, share):
    """You allowed for the change in the Chinstraps' share, but the Adélies' share changes too.
    Compare the odds of the two mixes."""
    z = fit_logistic(X_train, y_train, 0.001).scores(X_test)
    return sigmoid(z + np.log(share / y_train.mean()))


@mistake("chinstrap_chances")
def looks_the_birds_up(X_train, y_train, X_test, share):
    """The readings are noisy, and another camera has other units, so the bundled table cannot
    identify a bird. Learn from the training rows."""
    birds = load_penguins().query("species != 'Gentoo'")
    table = birds.drop(columns="species").to_numpy()
    distances = (((X_test[:, None] - table) / table.std(axis=0)) ** 2).sum(axis=2)
    nearest = birds["species"].to_numpy()[distances.argmin(axis=1)]
    return np.where(nearest == "Chinstrap", 0.9, 0.1)


@also_right("chinstrap_chances")
def descent_with_class_weights(X_train, y_train, X_test, share):
    scaler = fit_scaler(X_train)
    X, w, b = scaler.transform(X_train), np.zeros(X_train.shape[1]), 0
    weights = np.where(y_train == 1, share / y_train.sum(), (1 - share) / np.sum(1 - y_train))
    for _ in range(300):
        error = weights * (sigmoid(X @ w + b) - y_train)
        w, b = w - X.T @ error, b - error.sum()
    return sigmoid(scaler.transform(X_test) @ w + b)


@also_right("chinstrap_chances")
def two_gaussians_and_bayes_rule(X_train, y_train, X_test, share):
    means = np.array([X_train[y_train == label].mean(axis=0) for label in (0, 1)])
    w = np.linalg.solve(np.cov((X_train - means[y_train]).T), means[1] - means[0])
    return sigmoid((X_test - means.mean(axis=0)) @ w + np.log(share / (1 - share)))


@also_right("chinstrap_chances")
def trains_on_the_wild_mix(X_train, y_train, X_test, share):
    adelies, chinstraps = (np.flatnonzero(y_train == label) for label in (0, 1))
    copies = round(len(chinstraps) * (1 - share) / share)
    rows = np.r_[chinstraps, np.resize(adelies, copies)]
    return fit_logistic(X_train[rows], y_train[rows], 0.0001).probabilities(X_test)


@also_right("chinstrap_chances")
def reweights_the_probabilities(X_train, y_train, X_test, share):
    scaler = fit_scaler(X_train)
    model = fit_logistic(scaler.transform(X_train), y_train, 0.01)
    p = model.probabilities(scaler.transform(X_test))
    return p * share / (p * share + (1 - p) * (1 - share))


def birds_scoring(rng, scores):
    """X, w and b that give these scores, in any order. Scores in quarters come out exactly."""
    X = rng.integers(0, 17, (len(scores), 3)) / 4
    w, b = np.array([2, -rng.integers(5, 9) / 4, rng.integers(1, 4) / 4]), -rng.integers(5, 13) / 4
    X[:, 0] += (rng.permutation(scores) - X @ w - b) / w[0]
    return X, w, b


@inputs("sort_birds_clear", draws=1)
def birds_of_every_kind(rng):
    """Three birds of each kind, none near a limit."""
    low, high = rng.uniform(0.12, 0.3), rng.uniform(0.65, 0.85)
    p = rng.uniform([0.02, low + 0.05, high + 0.04], [low - 0.04, high - 0.05, 0.98], (3, 3))
    return *birds_scoring(rng, np.log(p / (1 - p)).ravel()), low, high


@inputs("sort_birds_limit", draws=1)
def birds_on_the_upper_limit(rng):
    """The limit is 0.5, the one probability that every method computes without rounding."""
    return *birds_scoring(rng, [0, 0, -0.5, 0.25, 2, -3, -4]), rng.uniform(0.1, 0.3), 0.5


@inputs("sort_birds_limit", draws=1)
def birds_on_the_lower_limit(rng):
    return *birds_scoring(rng, [0, 0, 0.5, -0.25, -2, 3, 4]), 0.5, rng.uniform(0.7, 0.9)


def a_correction(rng, signs):
    """p, w, std and change, with a weight of each of these signs."""
    std = rng.uniform(1.5, 7, len(signs))
    change = std * rng.uniform(0.2, 0.8, len(signs)) * rng.choice([-1, 1])
    return rng.uniform(0.1, 0.9), rng.uniform(1.2, 3, len(signs)) * signs, std, change


@inputs("revised_chance_one", draws=1)
def one_correction(rng):
    return a_correction(rng, [-1])


@inputs("revised_chance_several", draws=1)
def three_corrections(rng):
    return a_correction(rng, [1, -1, 1])


def five_labels(rng):
    return rng.permutation([1, 1, 0, 0, 0])


def a_fractional_weight(rng):
    return int(rng.integers(2, 7)) + rng.uniform(0.2, 0.8)


@inputs("weighted_log_loss_mild", draws=1)
def mild_scores(rng):
    return five_labels(rng), rng.uniform(0.2, 3, 5) * [1, -1, 1, -1, -1], a_fractional_weight(rng)


@inputs("weighted_log_loss_extreme", draws=1)
def huge_scores(rng):
    """Each species has a score that is hugely right, one hugely wrong and one ordinary."""
    y = np.array([1, 1, 1, 0, 0, 0])
    z = rng.uniform(800, 1000, 6) * [1, -1, 0.001, 1, -1, -0.002]
    order = rng.permutation(6)
    return y[order], z[order], int(rng.integers(2, 8))


def birds_and_a_model(rng):
    """X, y, w and b."""
    w = rng.uniform(0.2, 0.8, 3) * [1, -1, 1]
    return rng.uniform(-1, 4, (5, 3)), five_labels(rng), w, rng.uniform(-1.5, -0.4)


@inputs("weighted_gradient_plain", draws=1, atol=1e-5)
def no_penalty(rng):
    return *birds_and_a_model(rng), a_fractional_weight(rng), 0


@inputs("weighted_gradient_penalised", draws=1, atol=1e-5)
def a_penalty(rng):
    return *birds_and_a_model(rng), int(rng.integers(2, 8)), rng.uniform(0.1, 0.45)


def groups_of(rng, m):
    """X, k, m and w for six groups. They lie around a grid, so the Hessian is far from singular."""
    grid = np.array([[0, 0], [0, 3], [2, 0], [2, 3], [4, 0], [4, 3]])
    X = np.column_stack([np.ones(6), rng.permutation(grid) + rng.uniform(-0.5, 0.5, (6, 2))])
    k = rng.integers(0, m + 1)
    k[0], k[1] = 0, m[1]
    return X, k, m, rng.uniform(0.15, 0.5, 3) * [-2, 1, -1]


@inputs("newton_step_single", draws=1)
def single_birds(rng):
    return groups_of(rng, np.ones(6, dtype=int))


@inputs("newton_step_tallies", draws=1)
def groups_of_different_sizes(rng):
    return groups_of(rng, rng.choice(np.arange(3, 25), 6, replace=False))


def falling_probabilities(rng, n):
    """They are well apart, and lie on no grid that a search might use."""
    hundredths = np.sort(rng.choice(np.arange(1, 100), n, replace=False))[::-1]
    return (hundredths + rng.uniform(0.1, 0.6, n)) / 100


@inputs("cheapest_threshold_clear", draws=2)
def one_cheapest_threshold(rng):
    """Two Chinstraps lie just above the best threshold and two Adélies just below.

    Neither cost is as much as twice the other, so moving it either way always costs more.
    """
    above, below = rng.integers(0, 7, 2)
    y = np.array([1] * above + [1, 0, 1, 1] + [0, 0, 1, 0] + [0] * below)
    p, order = falling_probabilities(rng, len(y)), rng.permutation(len(y))
    miss_cost, alarm_cost = rng.choice([5, 6, 7, 8, 9], 2, replace=False).tolist()
    return y[order], p[order], miss_cost, alarm_cost


@inputs("cheapest_threshold_edges", draws=2)
def three_thresholds_tie(rng):
    """Two alarms cost as much as a miss. The highest of the tie lies between the others in p."""
    above, alarm_cost = int(rng.integers(1, 6)), int(rng.integers(2, 6))
    y = np.array([1] * above + [1, 0, 0, 1, 0, 0, 1, 0, 0])
    p, order = falling_probabilities(rng, len(y)), rng.permutation(len(y))
    order[np.isin(order, [above, above + 3, above + 6])] = above + 6, above, above + 3
    return y[order], p[order], 2 * alarm_cost, alarm_cost


@inputs("cheapest_threshold_edges", draws=1)
def flagging_nobody_ties(rng):
    """Two misses cost as much as an alarm, so flagging the top three birds saves nothing."""
    y, miss_cost = np.array([0, 1, 1, 0, 1, 0]), int(rng.integers(2, 6))
    p, order = falling_probabilities(rng, 6), rng.permutation(6)
    return y[order], p[order], miss_cost, 2 * miss_cost


@inputs("roc_area_apart", draws=1)
def grades_of_one_species_each(rng):
    counts, is_chinstrap = rng.integers(2, 30, 7), np.array([0, 1, 0, 0, 1, 0, 1])
    return counts * is_chinstrap, counts * (1 - is_chinstrap)


@inputs("roc_area_ties", draws=1)
def shared_grades_and_an_empty_one(rng):
    rising, falling = np.sort(rng.integers(2, 30, 4)), np.sort(rng.integers(2, 90, 4))[::-1]
    empty = rng.integers(1, 4)
    return np.insert(rising, empty, 0), np.insert(falling, empty, 0)


def inside_each_bin(rng, edges, birds):
    """A row of probabilities for each bin, clear of its edges."""
    return edges[:-1, None] + np.diff(edges)[:, None] * rng.uniform(
        0.1, 0.9, (len(edges) - 1, birds)
    )


@inputs("calibration_gap_inside", draws=1)
def birds_inside_uneven_bins(rng):
    """The bins hold different numbers of birds. The first is too low and the last too high."""
    edges = np.array([0, rng.uniform(0.15, 0.3), rng.uniform(0.6, 0.8), 1])
    p = np.delete(inside_each_bin(rng, edges, 4), [0, 4, 5])
    y, order = np.array([1, 0, 1, 0, 1, 0, 1, 0, 0]), rng.permutation(9)
    return y[order], p[order], edges


@inputs("calibration_gap_edges", draws=1)
def birds_on_the_edges(rng):
    """The second bin is empty. A bird on an edge errs against the bin below, so its bin matters."""
    edges = np.array([0, *(np.array([1, 4, 7, 10]) + rng.integers(0, 3, 4)) / 16, 1])
    rows = np.column_stack([edges[:-1], inside_each_bin(rng, edges, 2)])[[0, 2, 3, 4]]
    p, y = np.append(rows, 1), np.append(np.repeat([1, 1, 0, 1], 3), 0)
    order = rng.permutation(13)
    return y[order], p[order], edges


def another_camera(rng, given, allowance, share=None):
    """Fresh readings in other units. The target is the model's log loss plus `allowance`.

    With no `share`, the gate has just the mix of the training birds.
    """
    X_train, y_train = given.camera_readings(400, 0.5, seed=rng)
    share = share or float(y_train.mean())
    X_test, y_test = given.camera_readings(500, share, seed=rng)
    gain, offset = rng.uniform(1.5, 3, 4) * [1, 1, 0.5, 0.01], rng.uniform(-50, 50, 4)
    columns = rng.permutation(4)
    X_train, X_test = ((X * gain + offset)[:, columns] for X in (X_train, X_test))

    def target(models):
        loss = given.log_loss_target(y_test, np.inf).of(models)
        return given.log_loss_target(y_test, loss + allowance)

    return case(X_train, y_train, X_test, share, gives=target)


@inputs("chinstrap_chances_even", draws=1)
def the_training_mix(rng, given):
    return another_camera(rng, given, allowance=0.15)


@inputs("chinstrap_chances_scarce", draws=1)
def a_scarcer_mix(rng, given):
    return another_camera(rng, given, allowance=0.08, share=round(rng.uniform(0.05, 0.08), 3))
