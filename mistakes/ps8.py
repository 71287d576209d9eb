"""Wrong solutions to ps8, each with its hint, and right ones written unlike the model's."""

from itertools import combinations, combinations_with_replacement

import numpy as np

from grader.mistakes import also_right, case, inputs, mistake
from helpers import svm


@mistake("street_width", demo="lecture12.turn_the_line")
def half_the_street(w, b, X, passed):
    """That is the margin, from the line to one edge. The street extends as far on each side."""
    return max(0, np.min((2 * passed - 1) * (X @ w + b)) / np.linalg.norm(w))


@mistake("street_width")
def labels_left_as_0_and_1(w, b, X, passed):
    """A label of 0 wipes out its tile's score. The formula needs labels of −1 and +1."""
    return max(0, 2 * np.min(passed * (X @ w + b)) / np.linalg.norm(w))


@mistake("street_width", demo="lecture12.street_geometry")
def assumes_the_svm_scale(w, b, X, passed):
    """2/‖w‖ is the width only if the nearest tile has a score of ±1. Measure to that tile."""
    return 2 / np.linalg.norm(w)


@mistake("street_width", demo="lecture12.turn_the_line")
def ignores_the_labels(w, b, X, passed):
    """An absolute distance cannot tell whether a tile is on its own side. Use the labels."""
    return 2 * np.min(np.abs(X @ w + b)) / np.linalg.norm(w)


@mistake("street_width")
def gaps_added(w, b, X, passed):
    """You added the gaps on the two sides. The street is centred on the boundary, so the nearer
    tile sets both of its edges."""
    distances = (2 * passed - 1) * (X @ w + b) / np.linalg.norm(w)
    return (distances.min() > 0) * sum(distances[passed == side].min() for side in (0, 1))


@mistake("street_width")
def skips_tiles_on_the_boundary(w, b, X, passed):
    """A tile on the boundary was left out. Whatever its label, it leaves no room for a street."""
    distances = (2 * passed - 1) * (X @ w + b) / np.linalg.norm(w)
    return max(0, 2 * distances[distances != 0].min())


@mistake("street_width")
def each_side_measured_apart(w, b, X, passed):
    """You added the room on the two sides. The street is centred on the boundary, so the nearest
    tile of all sets both of its edges."""
    distances = (2 * passed - 1) * (X @ w + b) / np.linalg.norm(w)
    sides = [distances[passed == label].min() for label in np.unique(passed)]
    return 2 * np.mean(sides) if distances.min() > 0 else 0


@also_right("street_width")
def by_projection(w, b, X, passed):
    gaps = []
    for x, good in zip(X, passed, strict=True):
        score = np.dot(w, x) + b
        if (score > 0) != bool(good):
            return 0
        gaps.append(np.linalg.norm(score * w / np.dot(w, w)))
    return 2 * min(gaps)


@mistake("sort_by_slack", demo="lecture12.price_of_slack")
def scores_without_labels(scores, y, tol):
    """A failed tile with a very negative score is clear of the street. Bring in the labels."""
    cases = [np.abs(scores - 1) <= tol, scores > 1, scores > 0]
    return np.select(cases, ["edge", "clear", "street"], "wrong")


@mistake("sort_by_slack")
def exactly_one(scores, y, tol):
    """A solver's scores are never exactly ±1. Allow `tol` on both sides of the edge."""
    m = y * scores
    return np.select([m == 1, m > 1, m > 0], ["edge", "clear", "street"], "wrong")


@mistake("sort_by_slack")
def edge_tested_too_late(scores, y, tol):
    """A tile a hair beyond the edge was called clear. Test for the edge first."""
    m = y * scores
    return np.select([m > 1, m >= 1 - tol, m > 0], ["clear", "edge", "street"], "wrong")


@mistake("sort_by_slack")
def centre_line_counts_as_right(scores, y, tol):
    """A tile exactly on the centre line has a slack of 1, and here that counts as wrong."""
    m = y * scores
    return np.select([np.abs(m - 1) <= tol, m > 1, m >= 0], ["edge", "clear", "street"], "wrong")


@mistake("sort_by_slack")
def either_edge(scores, y, tol):
    """A tile on the other class's edge was called "edge". Multiply by the label first."""
    m = y * scores
    return np.select([abs(abs(m) - 1) <= tol, m > 1, m > 0], ["edge", "clear", "street"], "wrong")


@mistake("sort_by_slack")
def tolerance_at_the_centre(scores, y, tol):
    """A tile just on its own side was called "wrong". `tol` applies only at the edge."""
    m = y * scores
    return np.select([abs(m - 1) <= tol, m > 1, m > tol], ["edge", "clear", "street"], "wrong")


@mistake("sort_by_slack")
def limit_left_out(scores, y, tol):
    """A score that is exactly `tol` from its own edge still counts as "edge"."""
    m = y * scores
    return np.select([abs(m - 1) < tol, m > 1, m > 0], ["edge", "clear", "street"], "wrong")


@mistake("sort_by_slack")
def isclose_adds_its_own_tolerance(scores, y, tol):
    """Your edge is a little wider than `tol`. `np.isclose` adds a tolerance of its own, unless you
    pass `rtol=0`."""
    m = y * scores
    kinds = [np.isclose(m, 1, atol=tol), m > 1, m > 0]
    return np.select(kinds, ["edge", "clear", "street"], "wrong")


@also_right("sort_by_slack")
def tile_by_tile(scores, y, tol):
    def place(shortfall):
        if shortfall < -tol:
            return "clear"
        return "edge" if shortfall <= tol else "street" if shortfall < 1 else "wrong"

    return [place(1 - label * score) for score, label in zip(scores, y, strict=True)]


@mistake("squared_hinge", demo="lecture12.hinge_and_log")
def squares_negative_slack(w, b, X, y, C):
    """Tiles clear of the street are being fined. Cut the slack off at 0 before you square it."""
    slack = 1 - y * (X @ w + b)
    return w @ w / 2 + C * slack @ slack, w - 2 * C * (slack * y) @ X, -2 * C * slack @ y


@mistake("squared_hinge")
def lost_the_two(w, b, X, y, C):
    """The cost is right, but not its slope: the derivative of ξ² is 2ξ times that of ξ."""
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return w @ w / 2 + C * slack @ slack, w - C * (slack * y) @ X, -C * slack @ y


@mistake("squared_hinge")
def no_gradient_of_the_penalty(w, b, X, y, C):
    """The term ½‖w‖² has a gradient too."""
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return w @ w / 2 + C * slack @ slack, -2 * C * (slack * y) @ X, -2 * C * slack @ y


@mistake("squared_hinge")
def penalised_bias(w, b, X, y, C):
    """The bias is never penalised: it moves the street without narrowing it."""
    slack = np.maximum(0, 1 - y * (X @ w + b))
    cost = (w @ w + b**2) / 2 + C * slack @ slack
    return cost, w - 2 * C * (slack * y) @ X, b - 2 * C * slack @ y


@mistake("squared_hinge")
def bias_without_labels(w, b, X, y, C):
    """Only the derivative for b is wrong. The chain rule brings each tile's label into it too."""
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return w @ w / 2 + C * slack @ slack, w - 2 * C * (slack * y) @ X, -2 * C * slack.sum()


@mistake("squared_hinge")
def clear_tiles_pull_on_the_gradient(w, b, X, y, C):
    """The cost is right. A tile that is clear of the street has no slack, so it must add nothing
    to the derivatives either."""
    gap = 1 - y * (X @ w + b)
    cost = w @ w / 2 + C * np.sum(np.maximum(gap, 0) ** 2)
    return cost, w - 2 * C * (gap * y) @ X, -2 * C * gap @ y


@also_right("squared_hinge")
def by_finite_differences(w, b, X, y, C):
    def cost(v):
        fines = [max(0, 1 - t * (x @ v[1:] + v[0])) ** 2 for x, t in zip(X, y, strict=True)]
        return sum(v[1:] ** 2) / 2 + C * sum(fines)

    v = np.r_[b, w]
    slopes = [(cost(v + h) - cost(v - h)) / 2e-4 for h in 1e-4 * np.eye(len(v))]
    return cost(v), slopes[1:], slopes[0]


@mistake("pegasos_step", demo="lecture12.hinge_and_log")
def only_errors_push(w, X, y, lam, t):
    """A tile in the street has slack even when it is on its own side. The hinge bends at 1."""
    w = w - (lam * w - ((y * (X @ w) < 0) * y) @ X / len(y)) / (lam * t)
    return w / max(1, np.sqrt(lam * w @ w))


@mistake("pegasos_step")
def mean_over_trespassers(w, X, y, lam, t):
    """Divide by the size of the whole batch. Tiles clear of the street count, as zeros."""
    inside = y * (X @ w) < 1
    w = w - (lam * w - (inside * y) @ X / max(1, inside.sum())) / (lam * t)
    return w / max(1, np.sqrt(lam * w @ w))


@mistake("pegasos_step")
def never_shortened(w, X, y, lam, t):
    """The step is right, but the new w is longer than 1/√λ and has to be shortened."""
    return w - (lam * w - ((y * (X @ w) < 1) * y) @ X / len(y)) / (lam * t)


@mistake("pegasos_step")
def always_rescaled(w, X, y, lam, t):
    """1/√λ is a limit on the length of w. Leave a shorter w as it is."""
    w = w - (lam * w - ((y * (X @ w) < 1) * y) @ X / len(y)) / (lam * t)
    return w / np.sqrt(lam * w @ w)


@mistake("pegasos_step")
def returns_early_with_no_slack(w, X, y, lam, t):
    """On a tray with no slack, your w was left longer than 1/√λ. Check ‖w‖ after every step."""
    inside = y * (X @ w) < 1
    w = w - (lam * w - (inside * y) @ X / len(y)) / (lam * t)
    return w / max(1, np.sqrt(lam * w @ w)) if inside.any() else w


@mistake("pegasos_step")
def squared_length_against_the_limit(w, X, y, lam, t):
    """A w that was short enough was stretched to the limit. Compare ‖w‖ with 1/√λ, or ‖w‖² with
    1/λ."""
    w = w - (lam * w - ((y * (X @ w) < 1) * y) @ X / len(y)) / (lam * t)
    return w / np.sqrt(lam * w @ w) if w @ w > lam**-0.5 else w


@mistake("pegasos_step")
def slack_measured_after_shrinking(w, X, y, lam, t):
    """You looked for slack after shrinking w. The whole gradient is taken at the w you were
    given."""
    w = (1 - 1 / t) * w
    w = w + ((y * (X @ w) < 1) * y) @ X / (lam * t * len(y))
    return w / max(1, np.sqrt(lam * w @ w))


@mistake("pegasos_step")
def each_weight_clipped(w, X, y, lam, t):
    """You limited each weight by itself, which turns w. Shorten the whole vector by one factor."""
    w = w - (lam * w - ((y * (X @ w) < 1) * y) @ X / len(y)) / (lam * t)
    return np.clip(w, -(lam**-0.5), lam**-0.5)


@also_right("pegasos_step")
def decay_then_add(w, X, y, lam, t):
    new = (1 - 1 / t) * w
    for x, label in zip(X, y, strict=True):
        if label * np.dot(w, x) < 1:
            new = new + label * x / (lam * t * len(X))
    length = np.linalg.norm(new)
    return new if length <= lam**-0.5 else new * lam**-0.5 / length


@mistake("quadratic_map")
def missing_root_two(X, c):
    """A product of two different inputs turns up twice in the square, and so does each input
    times c. Your features count each of them once."""
    i, j = np.triu_indices(X.shape[1])
    return np.column_stack([np.full(len(X), c), np.sqrt(c) * X, X[:, i] * X[:, j]])


@mistake("quadratic_map")
def two_for_root_two(X, c):
    """A feature's factor is squared in the inner product, as it comes once from each point."""
    i, j = np.triu_indices(X.shape[1])
    products = X[:, i] * X[:, j] * np.where(i == j, 1, 2)
    return np.column_stack([np.full(len(X), c), 2 * c * X, products])


@mistake("quadratic_map")
def offset_taken_as_one(X, c):
    """Those are the features for c = 1. Multiply out the square again, and keep c in it."""
    i, j = np.triu_indices(X.shape[1])
    products = X[:, i] * X[:, j] * np.where(i == j, 1, np.sqrt(2))
    return np.column_stack([np.ones(len(X)), np.sqrt(2) * X, products])


@mistake("quadratic_map")
def root_of_c_for_the_constant(X, c):
    """The constant column is multiplied by itself, and must give c²."""
    i, j = np.triu_indices(X.shape[1])
    products = X[:, i] * X[:, j] * np.where(i == j, 1, np.sqrt(2))
    return np.column_stack([np.full(len(X), np.sqrt(c)), np.sqrt(2 * c) * X, products])


@mistake("quadratic_map")
def c_outside_the_root(X, c):
    """The factor on each input is multiplied by itself, and must give 2c."""
    i, j = np.triu_indices(X.shape[1])
    products = X[:, i] * X[:, j] * np.where(i == j, 1, np.sqrt(2))
    return np.column_stack([np.full(len(X), c), np.sqrt(2) * c * X, products])


@also_right("quadratic_map")
def offset_as_an_input(X, c):
    rows = [[np.sqrt(c), *x] for x in X]
    pairs = list(combinations_with_replacement(range(len(rows[0])), 2))
    return [[z[i] * z[j] * (1 if i == j else 2**0.5) for i, j in pairs] for z in rows]


@mistake("laplacian_kernel", demo="lecture13.bumps")
def distance_squared(A, B, sigma):
    """That is an RBF kernel. This one has the distance itself in its exponent, not its square."""
    return np.exp(-np.sum(((A[:, None] - B) / sigma) ** 2, axis=2))


@mistake("laplacian_kernel", demo="lecture13.bumps")
def sigma_used_as_gamma(A, B, sigma):
    """σ is a length, so a larger σ should make tiles more alike. You used it like γ."""
    return np.exp(-np.linalg.norm((A[:, None] - B) * sigma, axis=2))


@mistake("laplacian_kernel")
def city_block_distance(A, B, sigma):
    """You added up absolute differences, as scikit-learn's version does. This exercise asks for
    the straight-line distance."""
    return np.exp(-np.sum(np.abs(A[:, None] - B) / sigma, axis=2))


@also_right("laplacian_kernel")
def with_scipy(A, B, sigma):
    from scipy.spatial.distance import cdist

    return np.exp(-cdist(A, B, "seuclidean", V=np.square(sigma, dtype=float)))


@mistake("dual_scores", demo="lecture13.bumps")
def no_bias(K, y, u, C, K_new):
    """Every score is off by the same amount: the bias has to be recovered and added."""
    return K_new @ (u * y)


@mistake("dual_scores", demo="lecture13.bumps")
def votes_without_labels(K, y, u, C, K_new):
    """Pushes are never negative, so all your tiles vote for a pass. Each needs its label."""
    return K_new @ u + np.mean((y - K @ u)[(u > 0) & (u < C)])


@mistake("dual_scores", demo="lecture12.price_of_slack")
def bias_from_every_support_vector(K, y, u, C, K_new):
    """A tile whose multiplier is C may be anywhere past its edge, so it cannot tell you b."""
    return K_new @ (u * y) + np.mean((y - K @ (u * y))[u > 0])


@mistake("dual_scores")
def bias_from_idle_tiles(K, y, u, C, K_new):
    """A tile with a multiplier of 0 may be anywhere beyond its edge, so it cannot tell you b."""
    return K_new @ (u * y) + np.mean((y - K @ (u * y))[u < C])


@mistake("dual_scores")
def bias_from_the_edge_tiles_votes_alone(K, y, u, C, K_new):
    """Only tiles on an edge tell you b, but every support vector votes in their scores, even one
    whose multiplier is C."""
    edge = (u > 0) & (u < C)
    return K_new @ (u * y) + np.mean(y[edge] - K[np.ix_(edge, edge)] @ (u * y)[edge])


@mistake("dual_scores")
def labels_and_not_scores(K, y, u, C, K_new):
    """Those are the labels. Return the scores themselves, before any sign is taken."""
    edge = (u > 0) & (u < C)
    return np.sign(K_new @ (u * y) + np.mean((y - K @ (u * y))[edge]))


@also_right("dual_scores")
def from_one_edge_tile(K, y, u, C, K_new):
    def votes(row):
        return sum(push * label * k for push, label, k in zip(u, y, row, strict=True))

    edge = next(i for i, push in enumerate(u) if 0 < push < C)
    return [votes(row) + y[edge] - votes(K[edge]) for row in K_new]


@mistake("kernel_ridge")
def lambda_without_n(K, y, lam):
    """Our ridge has a mean loss, so the diagonal gains nλ, not λ."""
    ones = np.ones((len(y), 1))
    solution = np.linalg.solve(np.block([[K + lam * np.eye(len(y)), ones], [ones.T, 0]]), [*y, 0])
    return solution[:-1], solution[-1]


@mistake("kernel_ridge")
def bias_is_the_mean(K, y, lam):
    """b is the mean of y only in special cases. Your v does not add up to 0: solve for both."""
    return np.linalg.solve(K + len(y) * lam * np.eye(len(y)), y - y.mean()), y.mean()


@mistake("kernel_ridge")
def lambda_on_every_entry(K, y, lam):
    """You added nλ to every entry of K. It belongs on the diagonal alone."""
    ones = np.ones((len(y), 1))
    solution = np.linalg.solve(np.block([[K + len(y) * lam, ones], [ones.T, 0]]), [*y, 0])
    return solution[:-1], solution[-1]


@mistake("kernel_ridge")
def one_in_the_corner(K, y, lam):
    """Your last equation has b in it. It says only that the entries of v add up to 0."""
    system = np.pad(K + len(y) * lam * np.eye(len(y)), (0, 1), constant_values=1)
    solution = np.linalg.solve(system, np.append(y, 0))
    return solution[:-1], solution[-1]


@also_right("kernel_ridge")
def by_centring_the_kernel(K, y, lam):
    centre = np.eye(len(y)) - 1 / len(y)
    v = np.linalg.solve(centre @ K @ centre + len(y) * lam * np.eye(len(y)), centre @ y)
    return v, np.mean(y - K @ v)


@also_right("kernel_ridge")
def by_eliminating_the_bias(K, y, lam):
    ridged = K + len(y) * lam * np.eye(len(y))
    for_y, for_ones = np.linalg.solve(ridged, y), np.linalg.solve(ridged, np.ones(len(y)))
    b = for_y.sum() / for_ones.sum()
    return for_y - b * for_ones, b


@mistake("predict_passes", demo="lecture13.lift")
def straight_boundary(X_train, y_train, X_test):
    """Every tile gets the same label. A flat boundary does that, as tiles fail on every side of
    the good region. So does an RBF kernel on columns that are not standardised."""
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    return svm.fit((X_train - mean) / std, y_train).predict((X_test - mean) / std)


@mistake("predict_passes", demo="lecture13.playground")
def raw_units(X_train, y_train, X_test):
    """In raw units, the column with the largest numbers decides every distance. Standardise."""

    def rbf(A, B):
        return np.exp(-np.sum((A[:, None] - B) ** 2, axis=2))

    return svm.fit(X_train, y_train, 10, rbf).predict(X_test)


@mistake("predict_passes", demo="lecture13.playground")
def every_column_kept(X_train, y_train, X_test):
    """Useless sensors add noise to every distance. Find the two columns that matter."""

    def rbf(A, B):
        return np.exp(-np.mean(((A[:, None] - B) / X_train.std(axis=0)) ** 2, axis=2))

    return svm.fit(X_train, y_train, 10, rbf).predict(X_test)


@mistake("predict_passes")
def first_two_columns(X_train, y_train, X_test):
    """The useful columns are not always the first two. Let the training data say which they are."""

    def rbf(A, B):
        return np.exp(-np.sum(((A[:, None] - B) / X_train.std(axis=0))[..., :2] ** 2, axis=2))

    return svm.fit(X_train, y_train, 10, rbf).predict(X_test)


@also_right("predict_passes")
def best_pair_with_a_quadratic_kernel(X_train, y_train, X_test):
    Z, Z_test = ((X - X_train.mean(axis=0)) / X_train.std(axis=0) for X in (X_train, X_test))
    models = {
        pair: svm.fit(Z[:, pair], y_train, 1, lambda A, B: (A @ B.T + 1) ** 2)
        for pair in combinations(range(Z.shape[1]), 2)
    }
    pair = min(models, key=lambda pair: len(models[pair].support))
    return models[pair].predict(Z_test[:, pair])


@also_right("predict_passes")
def five_neighbours_on_the_tightest_columns(X_train, y_train, X_test):
    spread = X_train.std(axis=0)
    keep = np.argsort(X_train[y_train == 1].std(axis=0) / spread)[:2]
    distance = np.linalg.norm(((X_test[:, None] - X_train) / spread)[..., keep], axis=2)
    return np.sign(y_train[np.argsort(distance, axis=1)[:, :5]].sum(axis=1))


def tiles_with_margins(rng, w, b, margins):
    """X and y, in any order, for which y·f(x) takes these values. Both labels occur.

    If w[0] is ±0.5 and the other numbers are in eighths, no score is rounded.
    """
    y = rng.permutation(np.resize([1, -1], len(margins)))
    X = rng.integers(-1, 6, (len(margins), len(w))).astype(float)
    X[:, 0] += (y * rng.permutation(margins) - X @ w - b) / w[0]
    return X, y


def a_foremans_rule(rng, least_margin):
    """w, b, X and `passed`, with a rule on no special scale."""
    w, b = rng.uniform(2, 6, 3) * [1, -1, 1], rng.uniform(-20, -5)
    X, y = tiles_with_margins(rng, w, b, [least_margin, *rng.uniform(7, 20, 4)])
    return w, b, X, (y + 1) // 2


@inputs("street_width_clean", draws=1)
def every_tile_on_its_own_side(rng):
    return a_foremans_rule(rng, rng.uniform(2, 6))


@inputs("street_width_stray", draws=1)
def one_stray_tile(rng):
    return a_foremans_rule(rng, rng.uniform(-6, -0.5))


@inputs("street_width_stray", draws=1)
def one_tile_that_nearly_strays(rng):
    return a_foremans_rule(rng, rng.uniform(0.1, 0.8))


def scores_of_both_labels(rng, margins):
    """Scores and labels, in any order, with a pass and a failure at each margin y·f(x)."""
    y, order = np.repeat([1, -1], len(margins)), rng.permutation(2 * len(margins))
    return (y * np.tile(margins, 2))[order], y[order]


@inputs("sort_by_slack_plain", draws=1)
def tiles_of_every_kind(rng):
    margins = [rng.uniform(1.3, 4), 1, rng.uniform(0.2, 0.8), rng.uniform(-0.8, -0.2), -1]
    return *scores_of_both_labels(rng, margins), rng.uniform(0.001, 0.05)


@inputs("sort_by_slack_close", draws=1)
def close_calls(rng):
    """Tiles just within `tol` of the edge and just outside it, on the centre line and beside it."""
    tol = rng.uniform(0.02, 0.08)
    near_the_edge = 1 + tol * np.array([-1.2, -0.8, 0.8, 1.2])
    return *scores_of_both_labels(rng, [*near_the_edge, 0, tol / 2]), tol


def a_rule_and_its_price(rng, margins):
    w, b = rng.uniform(0.4, 0.9, 3) * [1, -1, 1], rng.uniform(-1.5, -0.3)
    return w, b, *tiles_with_margins(rng, w, b, margins), rng.uniform(1.5, 4)


@inputs("squared_hinge_inside", draws=1, atol=1e-5)
def every_tile_has_slack(rng):
    return a_rule_and_its_price(rng, rng.uniform([-2, -1, 0.1], [-1, 0, 0.8]))


@inputs("squared_hinge_mixed", draws=1, atol=1e-5)
def two_tiles_are_clear(rng):
    return a_rule_and_its_price(rng, rng.uniform([-2, -1, 0.1, 1.2, 2], [-1, 0, 0.8, 2, 4]))


def a_tray(rng, margins):
    """w, X and y. The margins are exact, and w is shorter than 1."""
    w = np.array([4, -rng.integers(1, 6), rng.integers(1, 5)]) / 8
    return w, *tiles_with_margins(rng, w, 0, margins)


@inputs("pegasos_step_late", draws=1)
def a_short_step_with_a_tile_on_the_corner(rng):
    return *a_tray(rng, [-0.75, 0.5, 1, 1.5, 3]), rng.uniform(0.15, 0.3), int(rng.integers(40, 90))


@inputs("pegasos_step_early", draws=1)
def a_step_that_is_too_long(rng):
    """Three tiles are far on the wrong side, so the step ends well beyond the limit."""
    return *a_tray(rng, [-4, -3.5, -3, 0.5, 2]), rng.uniform(0.02, 0.06), int(rng.integers(2, 4))


@inputs("quadratic_map_one_input", draws=1)
def one_input(rng):
    return rng.uniform(0.5, 5, (3, 1)) * [[1], [-1], [1]], rng.uniform(2.5, 8)


@inputs("quadratic_map_many_inputs", draws=1)
def five_inputs(rng):
    return rng.uniform(0.5, 5, (2, 5)) * [[1, -1, 1, 1, 1], [1, 1, -1, 1, 1]], rng.uniform(2.5, 8)


def two_sets_of_firings(rng, centres, scales):
    """A, B and σ, for columns with about these centres and length scales."""
    sigma = rng.uniform(0.8, 1.25, len(scales)) * scales
    A, B = (centres + sigma * rng.uniform(-1.5, 1.5, (n, len(scales))) for n in (2, 4))
    return A, B, sigma


@inputs("laplacian_kernel_one_column", draws=1)
def hours_alone(rng):
    return two_sets_of_firings(rng, [8], [2.5])


@inputs("laplacian_kernel_scales", draws=1)
def three_scales(rng):
    return two_sets_of_firings(rng, [1200, 8, 0.5], [30, 2.5, 0.2])


@inputs("laplacian_kernel_scales", draws=1, atol=1e-5)
def firings_against_themselves(rng):
    """A Gram matrix. Expanding the square leaves some of its distances a hair below 0."""
    sigma = rng.uniform(2, 30, 12)
    A = sigma * rng.uniform(3, 4, (40, 12))
    return A, A.copy(), sigma


def a_solved_dual(rng, y, u, margins, C):
    """The arguments of `dual_scores`, for tiles placed so that `u` is the solution.

    That needs y·f(x) to equal each margin, and w = Σ u y x. With w along the first axis, those
    give ‖w‖² = Σ u·margin, and the multipliers must cancel along the second axis.
    """
    w, b = np.sqrt(u @ margins), rng.uniform(0.5, 3) * rng.choice([-1, 1])
    across = rng.uniform(-1, 3, len(y))
    across[0] -= (u * y) @ across / (u[0] * y[0])
    order = rng.permutation(len(y))
    X = np.column_stack([(y * margins - b) / w, across])[order]
    return X @ X.T, y[order], u[order], C, rng.uniform(-2, 4, (5, 2)) @ X.T


@inputs("dual_scores_hard", draws=1)
def no_tile_has_slack(rng):
    first, second = rng.uniform(2, 6, 2)
    y, u = np.array([1, -1, -1, 1, -1]), np.array([first + second, first, second, 0, 0])
    return a_solved_dual(rng, y, u, np.r_[1, 1, 1, rng.uniform(1.5, 4, 2)], rng.uniform(15, 30))


@inputs("dual_scores_soft", draws=1)
def three_tiles_push_with_the_full_price(rng):
    """Only failures lie on an edge. In a written-out case, only passes do."""
    C = rng.uniform(0.3, 0.8)
    edge = C * rng.uniform(0.3, 0.7)
    y, u = np.array([-1, -1, 1, -1, 1, 1, -1]), np.array([edge, C - edge, C, C, C, 0, 0])
    margins = np.r_[1, 1, rng.uniform([-0.4, 0.5, 0.1, 1.5, 1.5], [-0.1, 0.8, 0.4, 4, 4])]
    return a_solved_dual(rng, y, u, margins, C)


@inputs("kernel_ridge_two_tiles", draws=1)
def two_tiles(rng):
    k, y = rng.uniform(0.1, 0.8), rng.permutation(rng.uniform([20, 35], [30, 45]))
    return np.array([[1, k], [k, 1]]), y, rng.uniform(0.1, 0.45)


@inputs("kernel_ridge_uneven", draws=1)
def a_singular_gram_matrix_and_a_small_penalty(rng):
    X = rng.uniform(-1, 4, (5, 2))
    return X @ X.T, rng.uniform(20, 45, 5), rng.uniform(2e-4, 8e-4)


def another_kiln(rng, given, useless):
    """Firings in other units. One log is harder than another, so the target is a low one.

    No training tile is a close call. Otherwise a small validation set would now and then prefer
    the wrong pair of columns, and a sound method would fail by bad luck.
    """
    seed, spread = rng.integers(2**32), 10 ** rng.uniform([-2, 1.5], [-1, 2.5])
    X, y = given.simulate_firings(600, seed, spread * rng.uniform(5, 30, 2), spread, useless)
    heat, time = given.simulate_firings(600, seed, best=0, spread=1)[0][:400].T
    is_clear = np.abs((heat + 0.4 * time) ** 2 + 0.8 * time**2 - 1.6) > 0.6
    train = np.flatnonzero(is_clear)[:200]

    def target(models):
        return given.accuracy_target(y[400:], np.mean(models == y[400:]) - 0.2)

    return case(X[train], y[train], X[400:], gives=target)


@inputs("predict_passes_two_columns", draws=1)
def a_kiln_with_two_columns(rng, given):
    return another_kiln(rng, given, useless=0)


@inputs("predict_passes_useless_sensors", draws=1)
def a_kiln_with_useless_sensors(rng, given):
    return another_kiln(rng, given, useless=6)
