"""Wrong solutions to ps4, each with its hint, and right ones written unlike the model's."""

from collections import Counter

import numpy as np
import pandas as pd

from grader.mistakes import also_right, case, inputs, mistake
from helpers import regularised
from helpers.features import fit_polynomial
from helpers.losses import mse, rmse


@mistake("oven_features", demo="lecture06.four_degrees")
def one_degree_short(u, v, degree, v_limit):
    """The terms of the highest degree are missing. `range` stops before its argument."""
    terms = [(t - j, j) for t in range(degree) for j in range(min(t, v_limit) + 1)]
    return np.column_stack([(1.0 * u) ** i * (1.0 * v) ** j for i, j in terms])


@mistake("oven_features")
def order_reversed(u, v, degree, v_limit):
    """Right columns, wrong order. Within each total degree, the power of v starts at 0."""
    terms = [(t - j, j) for t in range(degree + 1) for j in range(min(t, v_limit), -1, -1)]
    return np.column_stack([(1.0 * u) ** i * (1.0 * v) ** j for i, j in terms])


@mistake("oven_features")
def integer_overflow(u, v, degree, v_limit):
    """NumPy's integers wrap round, with no warning, beyond about 9e18. Floats do not, but you
    must convert before you take the powers."""
    terms = [(t - j, j) for t in range(degree + 1) for j in range(min(t, v_limit) + 1)]
    return np.column_stack([u**i * v**j for i, j in terms])


@mistake("oven_features")
def limit_ignored(u, v, degree, v_limit):
    """There are too many columns. Leave out those in which the power of v is above `v_limit`."""
    terms = [(t - j, j) for t in range(degree + 1) for j in range(t + 1)]
    return np.column_stack([(1.0 * u) ** i * (1.0 * v) ** j for i, j in terms])


@also_right("oven_features")
def with_python_integers(u, v, degree, v_limit):
    terms = sorted((i + j, j, i) for i in range(degree + 1) for j in range(v_limit + 1))
    return [
        [float(a**i * b**j) for total, j, i in terms if total <= degree]
        for a, b in zip(u.tolist(), v.tolist(), strict=True)
    ]


@mistake("batch_folds", demo="lecture06.folds")
def dealt_in_turn(batches, k):
    """You dealt the batches round in turn. Each should go to the fold with the fewest loaves, so
    keep count of loaves and not of batches."""
    numbers, sizes = np.unique(batches, return_counts=True)
    order = list(numbers[np.argsort(-sizes, kind="stable")])
    return np.array([order.index(batch) % k for batch in batches])


@mistake("batch_folds")
def smallest_first(batches, k):
    """You began with the smallest batch. Place the large ones first, and the small ones can
    then even things out."""
    sizes, fold, loaves = Counter(batches), {}, np.zeros(k)
    for batch in sorted(sizes, key=lambda batch: (sizes[batch], batch)):
        fold[batch] = loaves.argmin()
        loaves[fold[batch]] += sizes[batch]
    return np.array([fold[batch] for batch in batches])


@mistake("batch_folds")
def ties_reversed(batches, k):
    """Among batches of equal size, the higher number went first. Reversing a sorted list
    reverses its ties too."""
    sizes, fold, loaves = Counter(batches), {}, np.zeros(k)
    for batch in sorted(sizes, key=lambda batch: (sizes[batch], batch), reverse=True):
        fold[batch] = loaves.argmin()
        loaves[fold[batch]] += sizes[batch]
    return np.array([fold[batch] for batch in batches])


@mistake("batch_folds")
def ties_by_first_appearance(batches, k):
    """Among batches of equal size, the one that appears first in the array went first. The lower
    number should."""
    fold, loaves = {}, np.zeros(k)
    for batch, size in Counter(batches).most_common():
        fold[batch] = loaves.argmin()
        loaves[fold[batch]] += size
    return np.array([fold[batch] for batch in batches])


@mistake("batch_folds")
def relabels_a_copy(batches, k):
    """Some loaves were moved twice, as their fold's number is also a batch's number. Look for each
    batch in `batches`, not in the array that you are filling."""
    sizes, fold, loaves = Counter(batches), batches.copy(), np.zeros(k)
    for batch in sorted(sizes, key=lambda batch: (-sizes[batch], batch)):
        emptiest = loaves.argmin()
        fold[fold == batch] = emptiest
        loaves[emptiest] += sizes[batch]
    return fold


@also_right("batch_folds")
def with_pandas(batches, k):
    rows = pd.Series(batches)
    piles, fold = [0] * k, {}
    for batch, size in sorted(rows.value_counts().items(), key=lambda pair: (-pair[1], pair[0])):
        fold[batch] = piles.index(min(piles))
        piles[fold[batch]] += size
    return rows.map(fold)


@mistake("loo_residuals", demo="lecture06.folds")
def training_residuals(X, y, lam):
    """These are the training residuals, in which each loaf helped to predict itself. Use the
    leverages to take that help away."""
    A = np.column_stack([np.ones(len(y)), X])
    D = np.diag([0] + [1] * X.shape[1])
    return y - A @ np.linalg.solve(A.T @ A + len(y) * lam * D, A.T @ y)


@mistake("loo_residuals", demo="lecture07.tame")
def identity_for_d(X, y, lam):
    """You penalised the bias, which drags every prediction towards 0. D is not quite the
    identity."""
    A = np.column_stack([np.ones(len(y)), X])
    H = A @ np.linalg.solve(A.T @ A + len(y) * lam * np.eye(A.shape[1]), A.T)
    return (y - H @ y) / (1 - H.diagonal())


@mistake("loo_residuals")
def penalty_without_n(X, y, lam):
    """Your penalty is n times too weak. Look again at what multiplies D."""
    A = np.column_stack([np.ones(len(y)), X])
    H = A @ np.linalg.solve(A.T @ A + lam * np.diag([0] + [1] * X.shape[1]), A.T)
    return (y - H @ y) / (1 - H.diagonal())


@mistake("loo_residuals")
def refits_with_a_smaller_penalty(X, y, lam):
    """Your refits have the penalty (n − 1)λ. The formula keeps nλ when a loaf is left out."""
    others = [np.arange(len(y)) != i for i in range(len(y))]
    return y - [regularised.ridge(X[kept], y[kept], lam).predict(X[~kept])[0] for kept in others]


@mistake("loo_residuals")
def leverages_without_the_penalty(X, y, lam):
    """Your residuals have the penalty, and your leverages do not. Take both from one matrix H."""
    A = np.column_stack([np.ones(len(y)), X])
    H = A @ np.linalg.solve(A.T @ A + len(y) * lam * np.diag([0] + [1] * X.shape[1]), A.T)
    return (y - H @ y) / (1 - np.diag(A @ np.linalg.pinv(A)))


@also_right("loo_residuals")
def by_refitting(X, y, lam):
    from helpers.regularised import ridge

    n = len(y)
    fits = [ridge(np.delete(X, i, 0), np.delete(y, i), lam * n / (n - 1)) for i in range(n)]
    return [y[i] - fit.predict(X[[i]])[0] for i, fit in enumerate(fits)]


@mistake("learning_curve", demo="lecture06.overfit")
def scored_on_every_row(x, y, x_val, y_val, degree, sizes):
    """Your training error includes points that the fit never saw. Score it on the first m."""
    fits = [np.poly1d(np.polyfit(x[:m], y[:m], min(degree, len(set(x[:m])) - 1))) for m in sizes]
    return [np.mean((y - p(x)) ** 2) for p in fits], [
        np.mean((y_val - p(x_val)) ** 2) for p in fits
    ]


@mistake("learning_curve", demo="lecture06.overfit")
def counts_points_not_settings(x, y, x_val, y_val, degree, sizes):
    """Two loaves at the same x pin the curve down in only one place. Limit the degree by the
    number of different values of x, not by m."""
    training, validation = [], []
    for m in sizes:
        p = np.poly1d(np.polyfit(x[:m], y[:m], min(degree, m - 1)))
        training.append(np.mean((y[:m] - p(x[:m])) ** 2))
        validation.append(np.mean((y_val - p(x_val)) ** 2))
    return training, validation


@mistake("learning_curve")
def coefficients_reversed(x, y, x_val, y_val, degree, sizes):
    """The weights are being applied to the wrong powers. `np.polyfit` lists the highest power
    first, and our feature map the lowest."""
    training, validation = [], []
    for m in sizes:
        p = np.polynomial.Polynomial(np.polyfit(x[:m], y[:m], min(degree, len(set(x[:m])) - 1)))
        training.append(np.mean((y[:m] - p(x[:m])) ** 2))
        validation.append(np.mean((y_val - p(x_val)) ** 2))
    return training, validation


@mistake("learning_curve")
def sizes_sorted(x, y, x_val, y_val, degree, sizes):
    """Your errors run from the smallest size to the largest. Keep the order that `sizes` has."""
    training, validation = [], []
    for m in sorted(sizes):
        p = np.poly1d(np.polyfit(x[:m], y[:m], min(degree, len(set(x[:m])) - 1)))
        training.append(np.mean((y[:m] - p(x[:m])) ** 2))
        validation.append(np.mean((y_val - p(x_val)) ** 2))
    return training, validation


@mistake("learning_curve")
def lowered_degree_stays_low(x, y, x_val, y_val, degree, sizes):
    """Once your degree is lowered for one size, it stays low for the later ones. Give the lowered
    degree a name of its own."""
    errors = []
    for m in sizes:
        degree = min(degree, len(np.unique(x[:m])) - 1)
        fit = fit_polynomial(x[:m], y[:m], degree)
        errors.append([mse(y[:m], fit.predict(x[:m])), mse(y_val, fit.predict(x_val))])
    return tuple(np.transpose(errors))


@also_right("learning_curve")
def with_polyfit(x, y, x_val, y_val, degree, sizes):
    rows = []
    for m in sizes:
        p = np.poly1d(np.polyfit(x[:m], y[:m], min(degree, len(set(x[:m])) - 1)))
        rows.append([np.mean((y[:m] - p(x[:m])) ** 2), np.mean((y_val - p(x_val)) ** 2)])
    return np.array(rows).T


@mistake("ridge_each")
def added_to_every_entry(X, y, lams):
    """Broadcasting added the penalties to every row of the matrix. They belong on its diagonal."""
    Xc = X - X.mean(axis=0)
    w = np.linalg.solve(Xc.T @ Xc + len(y) * lams, Xc.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w


@mistake("ridge_each")
def off_by_n(X, y, lams):
    """That minimises the sum of squared errors plus the penalty. Our loss is their mean, so a
    factor of n appears when you clear the fraction."""
    Xc = X - X.mean(axis=0)
    w = np.linalg.solve(Xc.T @ Xc + np.diag(lams), Xc.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w


@mistake("ridge_each", demo="lecture07.tame")
def penalised_bias(X, y, lams):
    """The bias was given a penalty too. It should be free, so that the residuals average 0."""
    A = np.column_stack([np.ones(len(y)), X])
    solution = np.linalg.solve(A.T @ A + len(y) * np.diag([1, *lams]), A.T @ y)
    return solution[1:], solution[0]


@mistake("ridge_each")
def bias_left_centred(X, y, lams):
    """The weights are right, but the mean of y is the bias only for centred inputs. Convert it
    back for X as it was given."""
    Xc = X - X.mean(axis=0)
    return np.linalg.solve(Xc.T @ Xc + len(y) * np.diag(lams), Xc.T @ y), y.mean()


@mistake("ridge_each")
def penalties_shifted_on_to_the_bias(X, y, lams):
    """Each penalty is on the wrong weight. The 0 belongs where your column of ones is."""
    A = np.column_stack([np.ones(len(y)), X])
    solution = np.linalg.solve(A.T @ A + len(y) * np.diag([*lams, 0]), A.T @ y)
    return solution[1:], solution[0]


@also_right("ridge_each")
def with_extra_rows(X, y, lams):
    n, d = X.shape
    rows = np.block([[X, np.ones((n, 1))], [np.diag(np.sqrt(n * lams)), np.zeros((d, 1))]])
    *w, b = np.linalg.lstsq(rows, np.append(y, np.zeros(d)))[0]
    return w, b


@mistake("elastic_step", demo="lecture07.shapes")
def hops_over_zero(w, b, X, y, alpha, lam1, lam2):
    """A small weight was pushed through zero and out the other side. It should stop there."""
    r = y - X @ w - b
    z = w + 2 * alpha * (X.T @ r / len(y) - lam2 * w)
    return z - alpha * lam1 * np.sign(z), b + 2 * alpha * r.mean()


@mistake("elastic_step")
def threshold_without_rate(w, b, X, y, alpha, lam1, lam2):
    """The second stage moves too far. It is part of the step, so the rate scales it too."""
    r = y - X @ w - b
    z = w + 2 * alpha * (X.T @ r / len(y) - lam2 * w)
    return z - np.clip(z, -lam1, lam1), b + 2 * alpha * r.mean()


@mistake("elastic_step", demo="lecture07.tame")
def bias_decays(w, b, X, y, alpha, lam1, lam2):
    """The weights are right, but the bias decayed with them. It feels only the MSE."""
    r = y - X @ w - b
    z = w + 2 * alpha * (X.T @ r / len(y) - lam2 * w)
    return z - np.clip(z, -alpha * lam1, alpha * lam1), b + 2 * alpha * (r.mean() - lam2 * b)


@mistake("elastic_step")
def half_the_decay(w, b, X, y, alpha, lam1, lam2):
    """The squared penalty shrinks only half as much as it should. Differentiate it again."""
    r = y - X @ w - b
    z = w + alpha * (2 * X.T @ r / len(y) - lam2 * w)
    return z - np.clip(z, -alpha * lam1, alpha * lam1), b + 2 * alpha * r.mean()


@mistake("elastic_step")
def sign_of_the_old_weight(w, b, X, y, alpha, lam1, lam2):
    """A weight that the first stage carries across zero got its old sign back. The second stage
    sees only the moved weight."""
    r = y - X @ w - b
    z = w + 2 * alpha * (X.T @ r / len(y) - lam2 * w)
    return np.sign(w) * np.maximum(np.abs(z) - alpha * lam1, 0), b + 2 * alpha * r.mean()


@mistake("elastic_step")
def zero_weights_frozen(w, b, X, y, alpha, lam1, lam2):
    """A weight that was 0 stayed at 0. It takes the gradient step like any other, and leaves 0 if
    that step is longer than αλ₁."""
    r = y - X @ w - b
    z = (w != 0) * (w + 2 * alpha * (X.T @ r / len(y) - lam2 * w))
    return z - np.clip(z, -alpha * lam1, alpha * lam1), b + 2 * alpha * r.mean()


@also_right("elastic_step")
def weight_by_weight(w, b, X, y, alpha, lam1, lam2):
    errors, moved = X @ w + b - y, []
    for weight, column in zip(w, X.T, strict=True):
        z = (1 - 2 * alpha * lam2) * weight - 2 * alpha * np.mean(errors * column)
        moved.append(max(z - alpha * lam1, 0) + min(z + alpha * lam1, 0))
    return moved, b - 2 * alpha * errors.mean()


@mistake("one_se_choice", demo="lecture06.folds")
def lowest_mean(lams, errors):
    """That penalty has the lowest mean, but a larger one is within a standard error of it.
    Check the limit too: the standard deviation needs `ddof=1`."""
    return lams[errors.mean(axis=1).argmin()]


@mistake("one_se_choice", demo="lecture06.folds")
def standard_deviation_as_margin(lams, errors):
    """Your margin is too wide. A mean of k folds is steadier than a single fold, by √k."""
    means = errors.mean(axis=1)
    return lams[means <= means.min() + errors[means.argmin()].std(ddof=1)].max()


@mistake("one_se_choice", demo="lecture07.tame")
def last_in_the_list(lams, errors):
    """You took the last penalty that qualifies, but they are not sorted. Take the largest."""
    means = errors.mean(axis=1)
    margin = errors[means.argmin()].std(ddof=1) / np.sqrt(errors.shape[1])
    return lams[means <= means.min() + margin][-1]


@mistake("one_se_choice")
def each_penaltys_own_margin(lams, errors):
    """You gave each penalty its own standard error. There is one limit, from the best penalty's."""
    means, margins = errors.mean(axis=1), errors.std(axis=1, ddof=1) / np.sqrt(errors.shape[1])
    return lams[means <= means.min() + margins].max()


@also_right("one_se_choice")
def from_a_table(lams, errors):
    table = pd.DataFrame(errors.T, columns=lams)
    best = table.mean().idxmin()
    return max(lam for lam in lams if table[lam].mean() <= table[best].mean() + table[best].sem())


@mistake("predict_height", demo="lecture06.overfit")
def flat_model(X_train, y_train, X_test):
    """A model that is linear in the settings underfits. Give it their squares and products."""
    from helpers.regularised import ridge

    return ridge(X_train, y_train, 0).predict(X_test)


@mistake("predict_height", demo="lecture07.tame")
def chosen_by_training_error(X_train, y_train, X_test):
    """This is the fit with no penalty, which is what the training error always chooses. With 40
    loaves it overfits. Choose a penalty on rows that were held out."""
    from helpers.regularised import ridge

    z = (np.vstack([X_train, X_test]) - X_train.mean(axis=0)) / X_train.std(axis=0)
    i, j = np.triu_indices(z.shape[1])
    A, new = np.split(np.column_stack([z, z[:, i] * z[:, j]]), [len(y_train)])
    fits = [ridge(A, y_train, lam) for lam in (0, 0.01, 0.1, 1)]
    return min(fits, key=lambda fit: np.sum((y_train - fit.predict(A)) ** 2)).predict(new)


@mistake("predict_height", demo="lecture06.overfit")
def looks_up_the_nearest_loaf(X_train, y_train, X_test):
    """Copying the most similar loaf is memorising, and with seven settings no loaf is very
    similar. Fit a model."""
    gaps = (X_test[:, None] - X_train) / X_train.std(axis=0)
    return y_train[np.sum(gaps**2, axis=2).argmin(axis=1)]


@mistake("predict_height")
def each_table_scales_itself(X_train, y_train, X_test):
    """Look for a `mean`, `std` or `fit` that sees `X_test`."""

    def quadratic(X):
        z = (X - X.mean(axis=0)) / X.std(axis=0)
        i, j = np.triu_indices(z.shape[1])
        return np.column_stack([z, z[:, i] * z[:, j]])

    return regularised.ridge(quadratic(X_train), y_train, 0.1).predict(quadratic(X_test))


@also_right("predict_height")
def lasso_by_five_folds(X_train, y_train, X_test):
    from helpers.regularised import lasso
    from helpers.scaling import fit_scaler
    from helpers.selection import cross_validate, k_folds

    z = fit_scaler(X_train).transform(np.vstack([X_train, X_test]))
    products = [z[:, i] * z[:, j] for i in range(z.shape[1]) for j in range(i + 1)]
    A, new = np.split(np.column_stack([z, *products]), [len(y_train)])
    folds = k_folds(len(y_train), 5, seed=0)

    def score(lam):
        return cross_validate(lambda X, y, at: lasso(X, y, lam).predict(at), A, y_train, folds).mean

    best = min(y_train.std() * np.array([0.01, 0.03, 0.1]), key=score)
    return lasso(A, y_train, best).predict(new)


@also_right("predict_height")
def with_a_pipeline(X_train, y_train, X_test):
    from sklearn.linear_model import RidgeCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import PolynomialFeatures, StandardScaler

    model = make_pipeline(StandardScaler(), PolynomialFeatures(2), StandardScaler(), RidgeCV())
    return model.fit(X_train, y_train).predict(X_test)


@inputs("oven_features_all", draws=1)
def settings_with_no_limit(rng):
    u, v = rng.uniform(1.5, 4, (2, 3)) * [[1, -1, 1], [-1, 0.01, 1]]
    degree = int(rng.integers(3, 6))
    return u, v, degree, degree + int(rng.integers(0, 3))


@inputs("oven_features_limited", draws=1)
def settings_whose_powers_overflow(rng):
    """Whole numbers whose highest powers are too large for 64 bits, in both inputs."""
    u, v = rng.integers(60_000, 90_000, (2, 3)) * [[1, -1, 1], [-1, 1, 1]]
    return u, v, int(rng.integers(10, 12)), int(rng.integers(4, 6))


def batches_of(rng, sizes):
    """The loaves of batches with these sizes, in any order, numbered with gaps.

    No batch has a fold's number, so that `relabels_a_copy` earns the same in every course.
    """
    return rng.permutation(np.repeat(5 + rng.choice(90, len(sizes), replace=False), sizes))


@inputs("batch_folds_sizes", draws=1)
def batches_of_different_sizes(rng):
    return batches_of(rng, rng.choice(range(1, 10), 7, replace=False)), int(rng.integers(3, 5))


@inputs("batch_folds_ties", draws=1)
def many_batches_of_equal_size(rng):
    """A sort that is not stable may keep the order of a few ties, but not of so many."""
    batches, k = batches_of(rng, np.repeat([1, 2, 3], 10)), int(rng.integers(3, 6))
    return case(batches, k, hint='`np.argsort` keeps ties in order only with `kind="stable"`.')


def loaves(rng, n, d):
    """X and y. Each column has one large entry, so that the columns are far from dependent."""
    X = rng.permutation(rng.uniform(-1, 3, (n, d)) + 6 * np.eye(n, d))
    return X, 90 + X @ rng.uniform(-3, 3, d) + rng.normal(0, 5, n)


@inputs("loo_residuals_plain", draws=1)
def loaves_with_no_penalty(rng):
    return *loaves(rng, 8, 2), 0


@inputs("loo_residuals_ridge", draws=1)
def loaves_with_a_penalty(rng):
    return *loaves(rng, 6, 3), rng.uniform(1.5, 4)


def curve_through(rng, settings, degree, sizes):
    """Arguments for loaves at `settings`, which are whole numbers that each stand for one x."""
    x = rng.permutation(np.linspace(-2, 6, 9) + rng.uniform(-0.2, 0.2, 9))[settings]
    x_val = rng.uniform(-2, 6, 4)
    y, y_val = (80 + 6 * at - at**2 + rng.normal(0, 4, len(at)) for at in (x, x_val))
    return x, y, x_val, y_val, degree, np.array(sizes)


@inputs("learning_curve_plain", draws=1)
def loaves_at_different_settings(rng):
    return curve_through(rng, np.arange(9), degree=int(rng.integers(2, 4)), sizes=[6, 8])


@inputs("learning_curve_repeats", draws=1)
def loaves_at_repeated_settings(rng):
    """The sizes hold 2, 3 and 6 different settings: too few, just enough, and plenty."""
    x, y, x_val, *rest = curve_through(rng, [0, 1, 0, 2, 1, 3, 4, 0, 5], degree=2, sizes=[3, 5, 9])
    # Settings that round to the same whole number are still different.
    return x / 20, y, x_val / 20, *rest


@inputs("ridge_each_prices", draws=1)
def a_price_for_every_column(rng):
    return *loaves(rng, 3, 3), rng.permutation(rng.uniform([0.1, 1.5, 4], [0.8, 3, 8]))


@inputs("ridge_each_free", draws=1)
def wide_table_with_a_free_column(rng):
    X, y = loaves(rng, 4, 5)
    return X, y, np.insert(rng.uniform(1.5, 6, 4), rng.integers(4), 0)


def step_from(rng, w):
    """w, b, X, y and a rate. No slope of the MSE is steeper than 6."""
    X, b = rng.uniform(-2, 3, (3, len(w))), rng.uniform(2, 6)
    return w, b, X, X @ w + b + rng.uniform(-1, 1, 3), rng.uniform(0.02, 0.05)


@inputs("elastic_step_smooth", draws=1)
def step_with_no_l1_penalty(rng):
    return *step_from(rng, rng.uniform(0.5, 3, 4) * [1, -1, 1, -1]), 0, rng.uniform(1.5, 3)


@inputs("elastic_step_sparse", draws=1)
def step_that_zeroes_small_weights(rng):
    """Of each sign, a large weight survives and a small one stops at zero."""
    w = rng.permutation(rng.uniform([1.5, -3, 0.01, -0.04], [3, -1.5, 0.04, -0.01]))
    return *step_from(rng, w), rng.uniform(8, 12), rng.uniform(1.5, 3)


def scored_penalties(rng, before, after):
    """Rising penalties and their errors. The right choice is only just within the limit.

    Its neighbours are `before` and `after` standard errors above the lowest mean.
    """
    k, best = int(rng.integers(4, 6)), rng.integers(1, 11)
    above = rng.uniform(3, 6, 16)
    above[best : best + 4] = 0, before, rng.uniform(0.93, 0.98), after
    spread = rng.uniform(0.2, 0.6, 16)
    spread[best] = 1
    noise = rng.normal(size=(16, k))
    noise = (noise - noise.mean(axis=1, keepdims=True)) / noise.std(axis=1, ddof=1, keepdims=True)
    errors = above[:, None] + spread[:, None] * np.sqrt(k) * noise
    return np.geomspace(0.001, 30, 16) * rng.uniform(1, 2), 40 + rng.uniform(1.5, 4) * errors


@inputs("one_se_choice_sorted", draws=2)
def penalties_in_order(rng):
    """The errors are so small that rounding them changes the choice."""
    lams, errors = scored_penalties(rng, before=0.5, after=1.05)
    return lams, errors / 1000


@inputs("one_se_choice_shuffled", draws=2)
def penalties_in_any_order(rng):
    """A penalty that is not good enough lies between the lowest mean and the right choice."""
    (lams, errors), order = scored_penalties(rng, before=1.5, after=3), rng.permutation(16)
    return lams[order], 1000 * errors[order]


def new_recipe(rng, given, n):
    """X_train, y_train, X_test and y_test, with the columns in another order and other units."""
    X, y = given.simulate_loaves(n + 200, rng)
    X = X[:, rng.permutation(7)] * 10 ** rng.uniform(-1, 1, 7) + rng.uniform(10, 40)
    y = rng.uniform(0.4, 0.8) * y + rng.uniform(300, 500)
    return X[:n], y[:n], X[n:], y[n:]


def worst_quadratic_error(X_train, y_train, X_test, y_test):
    """The highest RMSE of a quadratic, with any penalty from none to a strong one."""
    z = (np.vstack([X_train, X_test]) - X_train.mean(axis=0)) / X_train.std(axis=0)
    i, j = np.triu_indices(z.shape[1])
    A, new = np.split(np.column_stack([z, z[:, i] * z[:, j]]), [len(y_train)])
    fits = [regularised.ridge(A, y_train, lam) for lam in (0, 0.01, 0.1, 1)]
    return max(rmse(y_test, fit.predict(new)) for fit in fits)


def telling_recipe(rng, given, n):
    """A recipe on which a flat model misses the target, and a quadratic meets it easily.

    Validation on 40 loaves sometimes picks a poor penalty, so the target forgives that. The
    written-out cases are the ones that insist on a penalty.
    """
    for _ in range(1000):
        X_train, y_train, X_test, y_test = new_recipe(rng, given, n)
        limit = 1.2 * worst_quadratic_error(X_train, y_train, X_test, y_test)
        flat = regularised.ridge(X_train, y_train, 0).predict(X_test)
        if rmse(y_test, flat) > limit:
            return case(X_train, y_train, X_test, gives=given.rmse_within(limit, y_test))
    raise ValueError("on no recipe does a quadratic clearly beat a flat model")


@inputs("predict_height_plenty", draws=1)
def recipe_with_200_loaves(rng, given):
    return telling_recipe(rng, given, 200)


@inputs("predict_height_scarce", draws=1)
def recipe_with_40_loaves(rng, given):
    return telling_recipe(rng, given, 40)
