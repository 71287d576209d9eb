"""Wrong solutions to ps7, each with its hint, and right ones written unlike the model's."""

import numpy as np
import pandas as pd
from scipy import special

from grader.mistakes import also_right, mistake
from helpers import datasets
from helpers.scaling import fit_scaler
from helpers.softmax import fit_softmax, log_softmax, softmax


def _targets(y, K, eps):
    return np.where(np.eye(K)[y] == 1, 1 - eps, eps / (K - 1))


def _errors(X, y, W, b, eps):
    return softmax(X @ W + b) - _targets(y, len(b), eps)


def _van_totals(values, van_of):
    return values @ np.eye(van_of.max() + 1)[van_of]


@mistake("vote_shares")
def counts_not_shares(votes, K):
    """Those are counts. A target is a distribution, so each row must add up to 1."""
    return (votes[:, :, None] == np.arange(K)).sum(axis=1)


@mistake("vote_shares")
def minus_one_is_the_last_class(votes, K):
    """As an index, −1 means the last class. Leave the unreadable verdicts out before counting."""
    return np.eye(K)[votes].mean(axis=1)


@mistake("vote_shares")
def divides_by_every_clerk(votes, K):
    """Some rows add up to less than 1. Divide by the number of clerks who could read the image."""
    return (votes[:, :, None] == np.arange(K)).mean(axis=1)


@mistake("vote_shares")
def nobody_could_read_it(votes, K):
    """An image that nobody could read gave 0/0. It needs a rule of its own."""
    counts = (votes[:, :, None] == np.arange(K)).sum(axis=1)
    return counts / counts.sum(axis=1, keepdims=True)


@also_right("vote_shares")
def with_lists(votes, K):
    readable = [[v for v in row if v >= 0] or list(range(K)) for row in votes.tolist()]
    return [[row.count(k) / len(row) for k in range(K)] for row in readable]


@mistake("log_probabilities", demo="lecture11.temperature")
def no_shift(Z, T, allowed):
    """exp overflowed, or rounded to 0. Only gaps matter, so shift the scores first."""
    S = np.where(allowed, Z / T, -np.inf)
    return S - np.log(np.exp(S).sum(axis=1, keepdims=True))


@mistake("log_probabilities", demo="lecture11.temperature")
def global_maximum(Z, T, allowed):
    """You shifted every row by the same number, so a low row rounded to all zeros. Each row
    needs its own maximum."""
    S = np.where(allowed, Z / T, -np.inf)
    S = S - S.max()
    return S - np.log(np.exp(S).sum(axis=1, keepdims=True))


@mistake("log_probabilities")
def wrong_axis(Z, T, allowed):
    """You shared the probability down each column. The classes of one example lie along a row."""
    return np.where(allowed, log_softmax(Z.T / T).T, -np.inf)


@mistake("log_probabilities")
def no_keepdims(Z, T, allowed):
    """A maximum or sum for each row has shape (n,), which NumPy lines up with the columns. Keep
    it as a column, with shape (n, 1)."""
    S = np.where(allowed, Z / T, -np.inf)
    S = S - S.max(axis=1)
    return S - np.log(np.exp(S).sum(axis=1))


@mistake("log_probabilities")
def log_of_the_softmax(Z, T, allowed):
    """A tiny probability rounded to 0 before you took its log. Go straight from the shifted
    scores to the log-probabilities."""
    return np.log(special.softmax(np.where(allowed, Z / T, -np.inf), axis=1))


@mistake("log_probabilities", demo="lecture11.temperature")
def multiplies_by_temperature(Z, T, allowed):
    """Your high temperatures sharpen the probabilities. They should shrink the gaps."""
    return special.log_softmax(np.where(allowed, Z * T, -np.inf), axis=1)


@mistake("log_probabilities")
def rules_out_too_late(Z, T, allowed):
    """The forbidden classes still took their share. Rule them out before you find the total."""
    return np.where(allowed, log_softmax(Z / T), -np.inf)


@mistake("log_probabilities")
def shifts_by_a_forbidden_score(Z, T, allowed):
    """You shifted by a score that is ruled out, so every allowed class rounded to 0. Take the
    maximum over the allowed ones."""
    S = (Z - Z.max(axis=1, keepdims=True)) / T
    return np.where(allowed, S - np.log(np.exp(S[:, allowed]).sum(axis=1, keepdims=True)), -np.inf)


@also_right("log_probabilities")
def with_logaddexp(Z, T, allowed):
    result = np.full(Z.shape, -np.inf)
    for i, row in enumerate(Z[:, allowed] / T):
        result[i, allowed] = row - np.logaddexp.reduce(row)
    return result


@mistake("smoothed_loss")
def shared_among_all_classes(Z, y, eps):
    """You shared ε among all K classes. Here the label keeps exactly 1 − ε."""
    K = Z.shape[1]
    return -np.sum(((1 - eps) * np.eye(K)[y] + eps / K) * log_softmax(Z)) / len(y)


@mistake("smoothed_loss")
def mean_over_classes_too(Z, y, eps):
    """Your loss is K times too small. Add over the classes, and average only over examples."""
    return -np.mean(_targets(y, Z.shape[1], eps) * log_softmax(Z))


@mistake("smoothed_loss", demo="lecture11.honest_forecast")
def label_term_only(Z, y, eps):
    """You kept only the label's term. The other targets are no longer 0, so they count too."""
    return -(1 - eps) * log_softmax(Z)[np.arange(len(y)), y].mean()


@mistake("smoothed_loss")
def loss_by_way_of_probabilities(Z, y, eps):
    """A probability rounded to 0, and its log is infinite. Get log p directly from the scores."""
    return -np.sum(_targets(y, Z.shape[1], eps) * np.log(softmax(Z))) / len(y)


@also_right("smoothed_loss")
def log_total_minus_mean_score(Z, y, eps):
    own = Z[np.arange(len(y)), y]
    rivals = (Z.sum(axis=1) - own) / (Z.shape[1] - 1)
    return np.mean(special.logsumexp(Z, axis=1) - (1 - eps) * own - eps * rivals)


@mistake("smoothed_gradient", demo="lecture11.learn_the_species")
def target_minus_prediction(X, y, W, b, eps, lam):
    """The sign is flipped. The gradient points uphill, so it starts from predicted minus true."""
    error = -_errors(X, y, W, b, eps)
    return X.T @ error / len(y) + 2 * lam * W, error.mean(axis=0)


@mistake("smoothed_gradient")
def one_hot_targets(X, y, W, b, eps, lam):
    """That is the gradient for one-hot targets. Where does ε come in?"""
    error = _errors(X, y, W, b, 0)
    return X.T @ error / len(y) + 2 * lam * W, error.mean(axis=0)


@mistake("smoothed_gradient")
def sum_for_mean(X, y, W, b, eps, lam):
    """You summed over the examples. The loss is a mean, so its gradient is too."""
    error = _errors(X, y, W, b, eps)
    return X.T @ error + 2 * lam * W, error.sum(axis=0)


@mistake("smoothed_gradient")
def half_the_penalty(X, y, W, b, eps, lam):
    """The penalty's part is half what it should be. Differentiate λW² again."""
    error = _errors(X, y, W, b, eps)
    return X.T @ error / len(y) + lam * W, error.mean(axis=0)


@mistake("smoothed_gradient", demo="lecture11.learn_the_species")
def penalised_biases(X, y, W, b, eps, lam):
    """Your gradient for b depends on λ, but the penalty holds only W."""
    error = _errors(X, y, W, b, eps)
    return X.T @ error / len(y) + 2 * lam * W, error.mean(axis=0) + 2 * lam * b


@also_right("smoothed_gradient")
def one_example_at_a_time(X, y, W, b, eps, lam):
    dW, db = 2 * lam * W, np.zeros(len(b))
    for x, label in zip(X, y, strict=True):
        q = [1 - eps if k == label else eps / (len(b) - 1) for k in range(len(b))]
        share = (special.softmax(x @ W + b) - q) / len(y)
        dW, db = dW + np.outer(x, share), db + share
    return [dW, db]


@mistake("bayes_weights")
def blank_pixels_ignored(inked, seen, a):
    """A blank pixel is evidence too. The factor (1 − θ) to the power 1 − x adds to both W and b."""
    return np.log((inked + a) / (seen + 2 * a)), np.log(seen / seen.sum())


@mistake("bayes_weights")
def bias_is_only_the_prior(inked, seen, a):
    """W is right. But b is the whole score of a blank image, which is more than the prior."""
    return special.logit((inked + a) / (seen + 2 * a)), np.log(seen / seen.sum())


@mistake("bayes_weights")
def no_prior(inked, seen, a):
    """W is right, but b does not know that some classes are more common than others."""
    theta = (inked + a) / (seen + 2 * a)
    return special.logit(theta), np.log(1 - theta).sum(axis=0)


@mistake("bayes_weights")
def only_inked_images_imagined(inked, seen, a):
    """Check the denominator of θ. The imaginary images are both inked and blank."""
    theta = (inked + a) / (seen + a)
    return special.logit(theta), np.log(seen / seen.sum()) + np.log(1 - theta).sum(axis=0)


@also_right("bayes_weights")
def by_probing_the_score(inked, seen, a):
    theta = (inked + a) / (seen + 2 * a)

    def score(x):
        return np.log(seen / seen.sum() * np.where(x[:, None], theta, 1 - theta).prod(axis=0))

    b = score(np.zeros(len(inked)))
    return np.array([score(x) - b for x in np.eye(len(inked))]), b


@mistake("top_k_accuracy")
def lowest_scores(Z, y, k):
    """A sort puts the smallest first, so your shortlist holds the worst guesses."""
    return np.mean((np.argsort(Z, axis=1, kind="stable")[:, :k] == y[:, None]).any(axis=1))


@mistake("top_k_accuracy")
def sort_breaks_ties(Z, y, k):
    """Your sort settles ties by position, which is luck. Count the rivals instead."""
    return np.mean((np.argsort(-Z, axis=1, kind="stable")[:, :k] == y[:, None]).any(axis=1))


@mistake("top_k_accuracy")
def ties_count_in_favour(Z, y, k):
    """You gave the true class every tie. A rival with an equal score counts against it."""
    return np.mean(np.sum(Z[np.arange(len(y)), y][:, None] < Z, axis=1) < k)


@also_right("top_k_accuracy")
def with_pandas_ranks(Z, y, k):
    ranks = pd.DataFrame(Z).rank(axis=1, method="max", ascending=False)
    return sum(ranks.iloc[i, label] <= k for i, label in enumerate(y)) / len(y)


@mistake("choose_vans")
def van_of_the_likeliest_digit(Z, van_of):
    """You followed the likeliest digit. Two less likely ones that share a van can outweigh it."""
    return van_of[Z.argmax(axis=1)]


@mistake("choose_vans", demo="lecture11.temperature")
def adds_scores(Z, van_of):
    """You added scores. It is probabilities that add, when either of two classes will do."""
    return _van_totals(Z, van_of).argmax(axis=1)


@mistake("choose_vans")
def vans_overflow(Z, van_of):
    """exp overflowed, and argmax hid the damage by picking van 0. Shift each row first."""
    E = np.exp(Z)
    return _van_totals(E / E.sum(axis=1, keepdims=True), van_of).argmax(axis=1)


@also_right("choose_vans")
def with_groupby(Z, van_of):
    return pd.DataFrame(softmax(Z).T).groupby(van_of).sum().idxmax()


@mistake("read_digits", demo="lecture11.templates")
def raw_pixels(X_train, y_train, X_test):
    """The templates expect dark ink on white paper. Undo each image's background and fading."""
    return fit_softmax(X_train, y_train, 0.001).predict(X_test)


@mistake("read_digits")
def scales_columns_not_rows(X_train, y_train, X_test):
    """You standardised each pixel across the images. The damage differs from image to image, so
    it must be measured and undone within each row."""
    scale = fit_scaler(X_train).transform
    return fit_softmax(scale(X_train), y_train, 0.01).predict(scale(X_test))


@mistake("read_digits")
def looks_up_the_bundled_digits(X_train, y_train, X_test):
    """You matched the images against the course's own copy of the digits. The hidden tests use
    other views and other labels, so learn from the training data."""
    digits = datasets.load_digits()
    known = digits.drop(columns="digit").to_numpy()
    known = (known - known.mean(axis=1, keepdims=True)) / known.std(axis=1, keepdims=True)
    return digits["digit"].to_numpy()[(X_test @ known.T).argmax(axis=1)]


@mistake("read_digits")
def looks_up_every_turn_and_mirror(X_train, y_train, X_test):
    """No turn or mirror of the course's own digits matches the hidden images. Learn from the
    training data."""
    digits = datasets.load_digits()
    known = digits.drop(columns="digit").to_numpy().reshape(-1, 8, 8)
    known = (known - known.mean((1, 2), keepdims=True)) / known.std((1, 2), keepdims=True)
    views = [np.rot90(side, k, (1, 2)) for side in (known, known[:, ::-1]) for k in range(4)]
    view = max(views, key=lambda v: (X_train[:40] @ v.reshape(-1, 64).T).max(axis=1).sum())
    old, new = (
        digits["digit"].to_numpy()[(X @ view.reshape(-1, 64).T).argmax(axis=1)]
        for X in (X_train, X_test)
    )
    names = [np.bincount(y_train[old == k], minlength=10).argmax() for k in range(10)]
    return np.array(names)[new]


@mistake("read_digits", demo="lecture11.templates")
def background_removed_but_still_faded(X_train, y_train, X_test):
    """The background is gone, but the ink is still faint, so the biases outvote the pixels.
    Restore each image's contrast too."""
    train, test = (X - X.mean(axis=1, keepdims=True) for X in (X_train, X_test))
    return fit_softmax(train, y_train, 1e-4).predict(test)


@also_right("read_digits")
def stretch_each_image(X_train, y_train, X_test):
    def stretch(X):
        return (X - X.min(axis=1, keepdims=True)) / np.ptp(X, axis=1, keepdims=True)

    return fit_softmax(stretch(X_train), y_train, 0.001).predict(stretch(X_test))


@also_right("read_digits")
def train_on_worn_copies(X_train, y_train, X_test):
    rng = np.random.default_rng(0)
    contrast, background = rng.uniform([0.15, 0], [0.6, 1.5], (len(X_train), 2)).T[:, :, None]
    copies = contrast * X_train + background + rng.normal(0, 0.02, X_train.shape)
    return fit_softmax(np.vstack([X_train, copies]), np.tile(y_train, 2), 1e-4).predict(X_test)


@also_right("read_digits")
def most_correlated_training_image(X_train, y_train, X_test):
    return y_train[np.corrcoef(X_test, X_train)[: len(X_test), len(X_test) :].argmax(axis=1)]
