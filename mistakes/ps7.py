"""Wrong solutions to ps7, each with its hint, and right ones written unlike the model's."""

import numpy as np
import pandas as pd
from scipy import special

from grader.mistakes import also_right, case, inputs, mistake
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


@mistake("vote_shares")
def unread_images_get_zeros(votes, K):
    """An image that nobody could read got a row of zeros. Each class should get 1/K."""
    counts = (votes[:, :, None] == np.arange(K)).sum(axis=1)
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


@mistake("vote_shares")
def repeated_votes_count_once(votes, K):
    """Several votes for one class counted as one. `a[indices] += 1` adds only once to an index
    that is repeated."""
    counts = (votes[:, :, None] == np.arange(K)).any(axis=1)
    counts[~counts.any(axis=1)] = True
    return counts / counts.sum(axis=1, keepdims=True)


@mistake("vote_shares")
def class_zero_is_unreadable(votes, K):
    """Votes for class 0 were thrown away. Only −1 means unreadable."""
    counts = ((votes[:, :, None] == np.arange(K)) & (votes[:, :, None] > 0)).sum(axis=1)
    counts[counts.sum(axis=1) == 0] = 1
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


@mistake("log_probabilities")
def forbidden_scores_set_to_zero(Z, T, allowed):
    """You set the forbidden scores to 0, but e⁰ = 1 still adds to the sum. Use `-np.inf`."""
    return np.where(allowed, log_softmax(Z * allowed / T), -np.inf)


@mistake("log_probabilities")
def temperature_after_the_logarithm(Z, T, allowed):
    """You divided the log-probabilities by T. Divide the scores, before the sum is taken."""
    S = np.where(allowed, Z, -np.inf)
    return (S - special.logsumexp(S, axis=1, keepdims=True)) / T


@mistake("log_probabilities")
def forbidden_scores_only_very_low(Z, T, allowed):
    """Your forbidden classes still count when the allowed scores are very low. Rule them out
    with `-np.inf`, not with a large negative number."""
    return np.where(allowed, log_softmax(np.where(allowed, Z / T, -1e4)), -np.inf)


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


@mistake("smoothed_loss")
def rivals_get_eps_over_k(Z, y, eps):
    """Your targets do not add up to 1. The share ε is split among the K − 1 other classes."""
    K = Z.shape[1]
    return -np.sum(np.where(np.eye(K)[y], 1 - eps, eps / K) * log_softmax(Z)) / len(y)


@mistake("smoothed_loss")
def label_gets_a_share_too(Z, y, eps):
    """The label got ε/(K − 1) on top of its 1 − ε, so your targets add up to more than 1."""
    K = Z.shape[1]
    return -np.sum((np.eye(K)[y] * (1 - eps) + eps / (K - 1)) * log_softmax(Z)) / len(y)


@mistake("smoothed_loss")
def classes_counted_from_the_labels(Z, y, eps):
    """You found K from `y`, which need not hold every class. Count the columns of `Z`."""
    Q = np.where(np.eye(Z.shape[1])[y], 1 - eps, eps / max(1, len(set(y)) - 1))
    return -np.sum(Q * log_softmax(Z)) / len(y)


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


@mistake("smoothed_gradient")
def gradient_shares_among_all_classes(X, y, W, b, eps, lam):
    """Your targets share ε among all K classes. Only the K − 1 others get a part."""
    error = softmax(X @ W + b) - np.eye(len(b))[y] * (1 - eps) - eps / len(b)
    return X.T @ error / len(y) + 2 * lam * W, error.mean(axis=0)


@mistake("smoothed_gradient")
def penalty_divided_by_n(X, y, W, b, eps, lam):
    """You divided the penalty's gradient by n too. It stands outside the mean."""
    error = softmax(X @ W + b) - np.where(np.eye(len(b))[y], 1 - eps, eps / (len(b) - 1))
    return (X.T @ error + 2 * lam * W) / len(y), error.mean(axis=0)


@mistake("smoothed_gradient", demo="lecture11.temperature")
def gradient_overflows(X, y, W, b, eps, lam):
    """With huge scores, exp overflows or rounds to 0. Shift each row by its own maximum first."""
    E = np.exp(X @ W + b)
    error = E / E.sum(axis=1, keepdims=True) - _targets(y, len(b), eps)
    return X.T @ error / len(y) + 2 * lam * W, error.mean(axis=0)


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


@mistake("bayes_weights")
def every_class_imagined(inked, seen, a):
    """Your denominator adds a for each class. A pixel has two outcomes, so it adds 2a."""
    theta = (inked + a) / (seen + len(seen) * a)
    return special.logit(theta), np.log(seen / seen.sum()) + np.log(1 - theta).sum(axis=0)


@mistake("bayes_weights")
def prior_smoothed_too(inked, seen, a):
    """W is right, but the imaginary images got into the prior. It uses `seen` alone."""
    theta, prior = (inked + a) / (seen + 2 * a), (seen + 2 * a) / np.sum(seen + 2 * a)
    return special.logit(theta), np.log(prior) + np.log(1 - theta).sum(axis=0)


@mistake("bayes_weights")
def weights_are_log_theta(inked, seen, a):
    """b is right. But (1 − x) log(1 − θ) has a term in x too, which belongs in W."""
    theta = (inked + a) / (seen + 2 * a)
    return np.log(theta), np.log(seen / seen.sum()) + np.log(1 - theta).sum(axis=0)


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


@mistake("top_k_accuracy")
def true_class_is_its_own_rival(Z, y, k):
    """One place too few counts. Is the true class being counted among its own rivals?"""
    return np.mean(np.sum(Z[np.arange(len(y)), y][:, None] <= Z, axis=1) < k)


@mistake("top_k_accuracy")
def one_rival_too_many(Z, y, k):
    """An example with exactly `k` rivals counted. It needs fewer than `k`."""
    return np.mean(np.sum(Z[np.arange(len(y)), y][:, None] <= Z, axis=1) - 1 <= k)


@also_right("top_k_accuracy")
def with_pandas_ranks(Z, y, k):
    ranks = pd.DataFrame(Z).rank(axis=1, method="max", ascending=False)
    return sum(ranks.iloc[i, label] <= k for i, label in enumerate(y)) / len(y)


@mistake("choose_vans")
def van_of_the_likeliest_digit(Z, van_of):
    """You followed the likeliest digit. Two less likely ones that share a van can outweigh it."""
    return van_of[Z.argmax(axis=1)]


@mistake("choose_vans")
def mean_chance_in_each_van(Z, van_of):
    """You averaged the probabilities in each van. Any of its classes will do, so add them."""
    P = np.exp(Z - Z.max(axis=1, keepdims=True))
    return (_van_totals(P, van_of) / np.maximum(np.bincount(van_of), 1)).argmax(axis=1)


@mistake("choose_vans", demo="lecture11.temperature")
def adds_scores(Z, van_of):
    """You added scores. It is probabilities that add, when either of two classes will do."""
    return _van_totals(Z, van_of).argmax(axis=1)


@mistake("choose_vans")
def vans_overflow(Z, van_of):
    """exp overflowed, and argmax hid the damage by picking van 0. Shift each row first."""
    E = np.exp(Z)
    return _van_totals(E / E.sum(axis=1, keepdims=True), van_of).argmax(axis=1)


@mistake("choose_vans")
def one_shift_for_all_rows(Z, van_of):
    """You shifted by the largest score of the whole table, so a low row rounds to all zeros.
    Shift each row by its own."""
    return (np.exp(Z - Z.max()) @ np.eye(van_of.max() + 1)[van_of]).argmax(axis=1)


@mistake("choose_vans")
def one_class_for_each_van(Z, van_of):
    """Only one class of each van was counted. `a[:, indices] += ...` adds only once to an index
    that is repeated."""
    totals = np.zeros((len(Z), van_of.max() + 1))
    totals[:, van_of] += np.exp(Z - Z.max(axis=1, keepdims=True))
    return totals.argmax(axis=1)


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


@inputs("vote_shares_readable", draws=1)
def votes_that_skip_the_last_class(rng):
    K = int(rng.integers(5, 8))
    return rng.integers(0, K - 1, (4, 3)), K


@inputs("vote_shares_unreadable", draws=1)
def votes_with_smudges(rng):
    """Of four clerks, none, one, two, three and all cannot read an image."""
    K = int(rng.integers(6, 9))
    votes = np.where(np.tri(5, 4, -1), -1, rng.integers(0, K, (5, 4)))
    return rng.permutation(rng.permuted(votes, axis=1)), K


def _mild_scores(rng, n, K):
    return rng.uniform(-3, 5, (n, K))


def _far_apart(rng, Z):
    """The same gaps, with the rows moved by thousands, up and down in turn."""
    return Z + rng.uniform(1000, 3000, (len(Z), 1)) * np.resize([1, -1], (len(Z), 1))


@inputs("log_probabilities_plain", draws=1, atol=1e-6)
def every_class_allowed(rng):
    return _mild_scores(rng, 3, 4), rng.uniform(1.5, 3), np.full(4, True)


@inputs("log_probabilities_allowed", draws=1, atol=1e-6)
def two_classes_ruled_out(rng):
    return _mild_scores(rng, 3, 5), rng.uniform(1.5, 3), rng.permutation(5) >= 2


@inputs("log_probabilities_extreme", draws=1, atol=1e-6)
def a_huge_score_ruled_out(rng):
    """The top score is ruled out, and one allowed class lies far below the others."""
    Z = _far_apart(rng, _mild_scores(rng, 3, 5)) + np.array([4000, -2000, 0, 0, 0])
    order = rng.permutation(5)
    return Z[:, order], rng.uniform(0.25, 0.8), order != 0


@inputs("smoothed_loss_plain", draws=1, atol=1e-6)
def labels_that_skip_the_last_class(rng):
    return _mild_scores(rng, 3, 5), rng.permutation(4)[:3], rng.uniform(0.05, 0.3)


@inputs("smoothed_loss_extreme", draws=1, atol=1e-6)
def huge_scores_and_gaps(rng):
    Z = _far_apart(rng, _mild_scores(rng, 3, 4)) - 900 * np.eye(3, 4)
    return Z, rng.permutation(3), rng.uniform(0.05, 0.3)


def _examples_and_a_model(rng):
    """X, y, W, b and ε, for five examples, three features and four classes, the last absent."""
    X, y = rng.uniform(-1, 3, (5, 3)), rng.permutation([0, 0, 1, 2, 2])
    return X, y, rng.uniform(-1, 1, (3, 4)), rng.uniform(-1, 1.5, 4), rng.uniform(0.05, 0.3)


@inputs("smoothed_gradient_plain", draws=1, atol=1e-6)
def no_penalty(rng):
    return *_examples_and_a_model(rng), 0


@inputs("smoothed_gradient_penalty", draws=1, atol=1e-6)
def a_penalty(rng):
    return *_examples_and_a_model(rng), rng.uniform(0.05, 0.4)


def _tallies(rng):
    """`inked` and `seen`, for four pixels and three classes. No pixel is always or never inked."""
    seen = rng.choice(np.arange(8, 40), 3, replace=False)
    return rng.integers(1, seen, (4, 3)), seen


@inputs("bayes_weights_counts", draws=1, atol=1e-6)
def raw_tallies(rng):
    return *_tallies(rng), 0


@inputs("bayes_weights_unseen", draws=1, atol=1e-6)
def pixels_never_and_always_inked(rng):
    inked, seen = _tallies(rng)
    inked[0, 1], inked[2, 0] = 0, seen[0]
    return inked, seen, rng.uniform(1.2, 2.8)


def _ranked_scores(rng, k):
    """Scores and labels for 40 examples of 6 classes, with no ties.

    In the first row the true class is just on a shortlist of `k`, and in the second just off it.
    """
    Z = rng.permuted(np.tile(np.arange(-2, 4), (40, 1)), axis=1)
    is_listed = rng.random(40) < rng.uniform(0.1, 0.9)
    rivals = np.where(is_listed, rng.integers(0, k, 40), rng.integers(k, 6, 40))
    rivals[:2] = k - 1, k
    return Z, np.argsort(-Z, axis=1)[np.arange(40), rivals]


@inputs("top_k_accuracy_clear", draws=2)
def scores_with_no_ties(rng):
    k = int(rng.integers(2, 5))
    Z, y = _ranked_scores(rng, k)
    return Z + rng.uniform(0, 0.9, Z.shape), y, k


@inputs("top_k_accuracy_ties", draws=2)
def ties_at_the_cut(rng):
    """In half of the rows, the last score on the shortlist equals the first one off it."""
    k = int(rng.integers(2, 5))
    Z, y = _ranked_scores(rng, k)
    Z[::2] += Z[::2] == Z.max() - k
    return Z, y, k


def _letters_and_vans(rng):
    """Z and `van_of`. One van serves a single class, and two serve two classes each.

    The single class is always the likeliest. A pair whose scores are both within log 2 of its
    score outweighs it, which each pair does in three rows of nine.
    """
    gaps = rng.uniform(0.9, 3, (9, 5)) * [0, 1, 1, 1, 1]
    gaps[:3, 1:3], gaps[3:6, 3:] = rng.uniform(0.1, 0.5, (2, 3, 2))
    Z, order = rng.uniform(-2, 4, (9, 1)) - rng.permutation(gaps), rng.permutation(5)
    return Z[:, order], rng.permutation(3)[[0, 1, 1, 2, 2]][order]


@inputs("choose_vans_plain", draws=1)
def vans_that_outweigh_the_likeliest_digit(rng):
    return _letters_and_vans(rng)


@inputs("choose_vans_extreme", draws=1)
def vans_and_huge_scores(rng):
    Z, van_of = _letters_and_vans(rng)
    return _far_apart(rng, Z), van_of


def _another_deal(rng, given, scan):
    """Other images, with pixels rearranged and classes renamed. `scan` makes the test images.

    One deal is harder than another, so the target lies well below what the model reads.
    """
    X_train, y_train, X_test, y_test = given.deal(rng)
    order = np.arange(64).reshape(8, 8)[rng.permutation(8)][:, rng.permutation(8)].ravel()
    X_train, X_test = (
        np.clip(rng.normal(X[:, order], 0.02), 0, 1) for X in (X_train, X_test[:150])
    )
    rename = rng.permutation(10)
    truth = rename[y_test[:150]]

    def target(models):
        return given.accuracy_of(truth, np.mean(models == truth) - 0.18)

    return case(X_train, rename[y_train], scan(X_test), gives=target)


@inputs("read_digits_clean", draws=1)
def clean_scans(rng, given):
    return _another_deal(rng, given, scan=lambda X: X)


@inputs("read_digits_worn", draws=1)
def worn_scans(rng, given):
    return _another_deal(rng, given, scan=lambda X: given.worn(X, rng))
