"""Wrong solutions to ps3, each with its hint, and right ones written unlike the model's."""

import numpy as np
import pandas as pd

from grader.mistakes import also_right, case, inputs, mistake
from helpers.datasets import load_boston
from helpers.linear import least_squares, with_bias
from helpers.losses import rmse


def flags(homes, districts):
    return [homes["district"] == district for district in districts]


@mistake("design_matrix")
def no_ones_column(homes, numeric, districts):
    """One column is missing. Which feature does the bias multiply?"""
    return np.column_stack([homes[numeric], *flags(homes, districts[1:])])


@mistake("design_matrix")
def ones_last(homes, numeric, districts):
    """The right columns are in the wrong order. The ones come first."""
    return np.column_stack([homes[numeric], *flags(homes, districts[1:]), np.ones(len(homes))])


@mistake("design_matrix", demo="lecture05.collinearity")
def baseline_kept(homes, numeric, districts):
    """There is one column too many. The first district is the baseline, and gets none."""
    return with_bias(np.column_stack([homes[numeric], *flags(homes, districts)]))


@mistake("design_matrix")
def districts_from_the_table(homes, numeric, districts):
    """Your indicators come from the districts that happen to be in this table. Follow the list
    `districts`, so that every table gets the same columns in the same order."""
    dummies = pd.get_dummies(homes["district"], drop_first=True)
    return with_bias(np.column_stack([homes[numeric], dummies]))


@mistake("design_matrix")
def last_district_dropped(homes, numeric, districts):
    """You left out the last district. The baseline is the first."""
    return with_bias(np.column_stack([homes[numeric], *flags(homes, districts[:-1])]))


@mistake("design_matrix")
def districts_in_alphabetical_order(homes, numeric, districts):
    """Your districts are in alphabetical order. Follow the list as it is given."""
    return with_bias(np.column_stack([homes[numeric], *flags(homes, sorted(districts)[1:])]))


@mistake("design_matrix")
def columns_in_the_tables_order(homes, numeric, districts):
    """Your numeric columns come as the table has them. Follow the list `numeric`."""
    return with_bias(np.column_stack([homes.select_dtypes("number"), *flags(homes, districts[1:])]))


@mistake("design_matrix")
def empty_districts_dropped(homes, numeric, districts):
    """A district with no homes in this table lost its column. It keeps one, full of zeros."""
    present = [flag for flag in flags(homes, districts[1:]) if flag.any()]
    return with_bias(np.column_stack([homes[numeric], *present]))


@mistake("design_matrix")
def part_of_a_name_matches(homes, numeric, districts):
    """A home was counted in a district whose name is only a part of its own district's name.
    Compare whole names, with `==`."""
    matches = [homes["district"].str.contains(district) for district in districts[1:]]
    return with_bias(np.column_stack([homes[numeric], *matches]))


@also_right("design_matrix")
def row_by_row(homes, numeric, districts):
    return [
        [1] + [home[name] for name in numeric] + [int(home["district"] == d) for d in districts[1:]]
        for home in homes.to_dict("records")
    ]


def trace(X, y, w, order, move):
    path = [w]
    for i in order:
        path.append(path[-1] + move(y[i] - X[i] @ path[-1]) * X[i])
    return np.array(path)


@mistake("lms_trace")
def missing_two(X, y, w, alpha, order, cap):
    """Each update is half the size that it should be. The derivative of r² brings a 2."""
    return trace(X, y, w, order, lambda r: alpha * np.clip(r, -cap, cap))


@mistake("lms_trace")
def start_left_out(X, y, w, alpha, order, cap):
    """The trace is one row short. Row 0 holds the weights before any update."""
    return trace(X, y, w, order, lambda r: 2 * alpha * np.clip(r, -cap, cap))[1:]


@mistake("lms_trace")
def capped_above_only(X, y, w, alpha, order, cap):
    """A large negative residual got through. The cap applies in both directions."""
    return trace(X, y, w, order, lambda r: 2 * alpha * min(r, cap))


@mistake("lms_trace")
def one_array_many_times(X, y, w, alpha, order, cap):
    """Every row shows the final weights. `+=` changes an array in place, so your list holds the
    same array many times. Make a new one at each update."""
    w = w.astype(float)
    path = [w]
    for i in order:
        w += 2 * alpha * np.clip(y[i] - X[i] @ w, -cap, cap) * X[i]
        path.append(w)
    return np.array(path)


@mistake("lms_trace")
def residuals_from_the_start(X, y, w, alpha, order, cap):
    """Your residuals all come from the starting weights. Each sale meets the latest ones."""
    steps = 2 * alpha * np.clip(y - X @ w, -cap, cap)[order, None] * X[order]
    return np.vstack([w, w + np.cumsum(steps, axis=0)])


@mistake("lms_trace")
def rows_in_their_own_order(X, y, w, alpha, order, cap):
    """You visited rows 0, 1, 2 and so on. Visit the rows that `order` lists."""
    return trace(X, y, w, range(len(order)), lambda r: 2 * alpha * np.clip(r, -cap, cap))


@mistake("lms_trace")
def cap_loses_the_sign(X, y, w, alpha, order, cap):
    """A large negative residual became `+cap`. It should keep its sign."""
    return trace(X, y, w, order, lambda r: 2 * alpha * (cap if abs(r) > cap else r))


@mistake("lms_trace")
def steps_away(X, y, w, alpha, order, cap):
    """Each update goes the wrong way. The residual is y minus the prediction, and is added."""
    return trace(X, y, w, order, lambda r: -2 * alpha * np.clip(r, -cap, cap))


@mistake("lms_trace")
def freak_sales_skipped(X, y, w, alpha, order, cap):
    """A residual beyond the cap moved nothing. It should count as `cap` or `-cap`."""
    return trace(X, y, w, order, lambda r: 2 * alpha * r * (abs(r) <= cap))


@also_right("lms_trace")
def with_lists(X, y, w, alpha, order, cap):
    rows = [list(w)]
    for i in order:
        error = sum(a * b for a, b in zip(rows[-1], X[i], strict=True)) - y[i]
        error = max(-cap, min(cap, error))
        rows.append([a - 2 * alpha * error * b for a, b in zip(rows[-1], X[i], strict=True)])
    return rows


def iqr(X, axis=0):
    return np.percentile(X, 75, axis=axis) - np.percentile(X, 25, axis=axis)


def safe_spread(X):
    return np.select([iqr(X) > 0, np.ptp(X, axis=0) > 0], [iqr(X), np.ptp(X, axis=0)], 1)


@mistake("robust_scale")
def new_rows_scale_themselves(X_train, X_new):
    """You measured the new rows. The centre and the spread come from the training rows alone."""
    return (X_new - np.median(X_new, axis=0)) / safe_spread(X_new)


@mistake("robust_scale")
def new_rows_leak_in(X_train, X_new):
    """You pooled the two tables, so the new rows leak into the statistics. Measure only the
    training rows."""
    both = np.vstack([X_train, X_new])
    return (X_new - np.median(both, axis=0)) / safe_spread(both)


@mistake("robust_scale", demo="lecture05.with_and_without_scaling")
def no_axis(X_train, X_new):
    """You found one median and one spread for the whole table. Each column needs its own."""
    return (X_new - np.median(X_train)) / iqr(X_train, axis=None)


@mistake("robust_scale")
def divides_by_zero(X_train, X_new):
    """A column has an IQR of 0, and you divided by it. Use the two fallbacks."""
    return (X_new - np.median(X_train, axis=0)) / iqr(X_train)


@mistake("robust_scale")
def range_skipped(X_train, X_new):
    """Where the IQR is 0 you went straight to 1. Try the column's range first."""
    return (X_new - np.median(X_train, axis=0)) / np.where(iqr(X_train) > 0, iqr(X_train), 1)


@mistake("robust_scale")
def largest_for_the_range(X_train, X_new):
    """Your first fallback is the column's largest value. It should be largest minus smallest."""
    is_rare = (iqr(X_train) == 0) & (np.ptp(X_train, axis=0) > 0)
    spread = np.where(is_rare, X_train.max(axis=0), safe_spread(X_train))
    return (X_new - np.median(X_train, axis=0)) / spread


@mistake("robust_scale")
def centred_on_the_mean(X_train, X_new):
    """You subtracted the mean, which a mansion drags upwards. The centre is the median."""
    return (X_new - X_train.mean(axis=0)) / safe_spread(X_train)


@mistake("robust_scale")
def quartiles_as_shares(X_train, X_new):
    """`np.percentile` counts from 0 to 100, so ask for 25 and 75, not 0.25 and 0.75."""
    low, high = np.percentile(X_train, [0.25, 0.75], axis=0)
    spread = np.where(high > low, high - low, safe_spread(X_train))
    return (X_new - np.median(X_train, axis=0)) / spread


@mistake("robust_scale")
def scales_the_training_rows(X_train, X_new):
    """You returned the training rows, scaled. Learn from them, and return `X_new` scaled."""
    return (X_train - np.median(X_train, axis=0)) / safe_spread(X_train)


@also_right("robust_scale")
def with_describe(X_train, X_new):
    columns = {
        j: (X_new[:, j] - s["50%"]) / (s["75%"] - s["25%"] or s["max"] - s["min"] or 1)
        for j, s in pd.DataFrame(X_train).describe().items()
    }
    return pd.DataFrame(columns)


@mistake("raw_weights")
def bias_unchanged(v, centre, spread, y_centre, y_spread):
    """The slopes are right, but the bias is not. Multiplying out (x − centre) leaves a constant
    behind for every feature."""
    return np.r_[y_centre + y_spread * v[0], y_spread * v[1:] / spread]


@mistake("raw_weights")
def times_the_spread(v, centre, spread, y_centre, y_spread):
    """You multiplied by the features' spreads. If a whole spread is worth v, what is one raw
    unit worth?"""
    slopes = y_spread * v[1:] * spread
    return np.r_[y_centre + y_spread * v[0] - slopes @ centre, slopes]


@mistake("raw_weights")
def target_still_scaled(v, centre, spread, y_centre, y_spread):
    """These weights still predict the scaled price. Undo the scaling of y as well."""
    return np.r_[v[0] - (v[1:] / spread) @ centre, v[1:] / spread]


@mistake("raw_weights")
def centres_times_scaled_weights(v, centre, spread, y_centre, y_spread):
    """The slopes are right. In the bias, each centre must be divided by its spread too."""
    return np.r_[y_centre + y_spread * (v[0] - v[1:] @ centre), y_spread * v[1:] / spread]


@mistake("raw_weights")
def centres_term_not_in_dollars(v, centre, spread, y_centre, y_spread):
    """The slopes are right. In the bias, the centres' term needs the factor `y_spread` too."""
    slopes = v[1:] / spread
    return np.r_[y_centre + y_spread * v[0] - slopes @ centre, y_spread * slopes]


@mistake("raw_weights")
def slopes_not_in_dollars(v, centre, spread, y_centre, y_spread):
    """The bias is right, but the slopes still give the scaled price. They need `y_spread` too."""
    slopes = v[1:] / spread
    return np.r_[y_centre + y_spread * (v[0] - slopes @ centre), slopes]


@also_right("raw_weights")
def by_probing_the_model(v, centre, spread, y_centre, y_spread):
    def price(x):
        return y_centre + y_spread * (v[0] + v[1:] @ ((x - centre) / spread))

    at_zero = price(np.zeros(len(centre)))
    return [at_zero] + [price(unit) - at_zero for unit in np.eye(len(centre))]


@mistake("weighted_equations")
def counts_ignored(X, y, counts):
    """Those are the ordinary normal equations. Each row's term needs its count."""
    return X.T @ X, X.T @ y


@mistake("weighted_equations")
def counts_squared(X, y, counts):
    """You put the counts on both factors of each product, which squares them. Use them once."""
    weighted = X.T * counts
    return weighted @ weighted.T, weighted @ (y.T * counts).T


@mistake("weighted_equations")
def star_for_at(X, y, counts):
    """`*` multiplies entry by entry. The sum over rows needs the matrix product, `@`."""
    return X.T * counts * X, X.T * counts * y


@mistake("weighted_equations")
def counts_along_the_outputs(X, y, counts):
    """With several outputs, `counts * y` lines the counts up with the columns of y. They belong
    to its rows."""
    return (X.T * counts) @ X, X.T @ (counts * y)


@mistake("weighted_equations")
def counts_on_one_side(X, y, counts):
    """A is right, but c has no counts in it. Both sides come from the same weighted sum."""
    return (X.T * counts) @ X, X.T @ y


@also_right("weighted_equations")
def with_a_diagonal_matrix(X, y, counts):
    M = np.diag(counts)
    return X.T @ M @ X, X.T @ M @ y


@also_right("weighted_equations")
def by_repeating_rows(X, y, counts):
    X, y = np.repeat(X, counts, axis=0), np.repeat(y, counts, axis=0)
    return X.T @ X, X.T @ y


@mistake("pooled_fit")
def offices_count_equally(reports):
    """You added the offices' means as they stand, so a small office counts as much as a large
    one. Turn each mean back into a total first."""
    return np.linalg.solve(sum(G for _, G, _ in reports), sum(h for _, _, h in reports))


@mistake("pooled_fit")
def average_of_the_fits(reports):
    """You averaged each office's own weights, and that is not the fit to all the sales. Combine
    the equations, and solve once."""
    fits = [np.linalg.lstsq(G, h)[0] for _, G, h in reports]
    return np.average(fits, axis=0, weights=[n for n, _, _ in reports])


@mistake("pooled_fit")
def inverse_times_entrywise(reports):
    """You got a matrix, as `*` multiplies entry by entry. Better still, use no inverse: solve."""
    A, c = sum(n * G for n, G, _ in reports), sum(n * h for n, _, h in reports)
    return np.linalg.inv(A) * c


@mistake("pooled_fit")
def sizes_on_one_side(reports):
    """You turned each G back into a total, but not each h. Both are means over n sales."""
    return np.linalg.solve(sum(n * G for n, G, _ in reports), sum(h for _, _, h in reports))


@mistake("pooled_fit")
def divides_by_the_size(reports):
    """You divided each report by its n. It is a mean already, so multiply to get the total."""
    return np.linalg.solve(sum(G / n for n, G, _ in reports), sum(h / n for n, _, h in reports))


@mistake("pooled_fit")
def small_offices_left_out(reports):
    """You left out an office with fewer sales than weights. It cannot be fitted alone, but its
    sales still count in the pooled fit."""
    large = [(n, G, h) for n, G, h in reports if n >= len(h)] or reports
    return np.linalg.lstsq(sum(n * G for n, G, _ in large), sum(n * h for n, _, h in large))[0]


@also_right("pooled_fit")
def with_averages(reports):
    sizes, grams, moments = zip(*reports, strict=True)
    G, h = (np.average(part, axis=0, weights=sizes) for part in (grams, moments))
    return np.linalg.pinv(G) @ h


@mistake("smallest_change", demo="lecture05.three_systems")
def shortest_weights(X, y, w_old):
    """Those weights are the closest to zero, not to `w_old`. It is the change that must be
    short. Which equations must the change satisfy?"""
    return least_squares(X, y)


@mistake("smallest_change")
def change_alone(X, y, w_old):
    """That is the change. Return the weights that it leads to."""
    return least_squares(X, y - X @ w_old)


@mistake("smallest_change", demo="lecture05.collinearity")
def inverts_a_singular_matrix(X, y, w_old):
    """With too few sales, or sales that repeat each other, the matrix is singular and has no
    inverse. Use a least-squares solver that returns the minimum-norm solution."""
    return w_old + X.T @ np.linalg.inv(X @ X.T) @ (y - X @ w_old)


@mistake("smallest_change")
def change_fits_the_prices(X, y, w_old):
    """Your change explains the whole of y. It should explain only what `w_old` leaves over."""
    return w_old + least_squares(X, y)


@mistake("smallest_change")
def change_goes_backwards(X, y, w_old):
    """Your change has the wrong sign. It must make up y minus the old predictions."""
    return w_old - least_squares(X, y - X @ w_old)


@mistake("smallest_change")
def second_twin_dropped(X, y, w_old):
    """Of two identical homes, you fitted only the first. Both prices count in the squared error."""
    _, first = np.unique(X, axis=0, return_index=True)
    return w_old + least_squares(X[first], (y - X @ w_old)[first])


@also_right("smallest_change")
def with_the_pseudoinverse(X, y, w_old):
    pseudo = np.linalg.pinv(X)
    return pseudo @ y + (np.eye(len(w_old)) - pseudo @ X) @ w_old


def fit_on(features, X_train, y_train, X_test):
    train, test = (with_bias(features(X.fillna(X_train.mean()))) for X in (X_train, X_test))
    return test @ least_squares(train, y_train)


@mistake("value_tracts", demo="lecture05.plane")
def crime_and_rooms_only(X_train, y_train, X_test):
    """Crime and rooms are not enough. Let the model see the other columns."""
    return fit_on(lambda X: X[["crim", "rm"]], X_train, y_train, X_test)


@mistake("value_tracts")
def blanks_left_in(X_train, y_train, X_test):
    """A blank in a row makes its prediction NaN. Fill the blanks in both tables, with values
    learnt from the training rows."""
    w = least_squares(with_bias(X_train.fillna(X_train.mean())), y_train)
    return w[0] + X_test.to_numpy() @ w[1:]


@mistake("value_tracts")
def straight_features_only(X_train, y_train, X_test):
    """That is the best flat fit to the raw columns, but the picture shows curves. Add a column
    that bends the same way."""
    return fit_on(lambda X: X, X_train, y_train, X_test)


@mistake("value_tracts")
def looks_up_the_bundled_table(X_train, y_train, X_test):
    """The hidden tracts have new values, which are in no table. Learn them from the features."""
    known = load_boston().groupby("crim")["medv"].mean()
    return fit_on(lambda X: X["crim"].map(known), X_train, y_train, X_test)


@mistake("value_tracts")
def bundled_value_as_a_feature(X_train, y_train, X_test):
    """A value looked up in the bundled table is no measurement of the tract. Compute your extra
    columns from the twelve features."""
    known = load_boston().groupby("crim")["medv"].mean()
    return fit_on(lambda X: np.c_[X, X["crim"].map(known)], X_train, y_train, X_test)


@mistake("value_tracts")
def blanks_filled_from_each_table(X_train, y_train, X_test):
    """Look for a `mean`, `median` or `fit` that sees `X_test`."""
    train, test = (X.fillna(X.mean()) for X in (X_train, X_test))
    return fit_on(lambda X: np.c_[X, X[["rm", "lstat"]] ** 2], train, y_train, test)


@also_right("value_tracts")
def with_squares(X_train, y_train, X_test):
    return fit_on(lambda X: np.c_[X, X[["rm", "lstat"]] ** 2], X_train, y_train, X_test)


@also_right("value_tracts")
def one_logarithm_and_complete_columns(X_train, y_train, X_test):
    def features(X):
        return np.c_[X.drop(columns=["age", "tax"]), np.log(X["lstat"])]

    return fit_on(features, X_train, y_train, X_test)


@also_right("value_tracts")
def on_a_log_scale(X_train, y_train, X_test):
    def features(X):
        return np.c_[X, np.log(X[["crim", "dis", "lstat"]])]

    return np.exp(fit_on(features, X_train, np.log(y_train), X_test))


@also_right("value_tracts")
def logarithm_of_the_value_alone(X_train, y_train, X_test):
    A, B = (np.c_[np.ones(len(X)), X.fillna(X_train.median())] for X in (X_train, X_test))
    return np.exp(B @ np.linalg.lstsq(A, np.log(y_train))[0])


def district_names(rng, n):
    names = ["canal", "docks", "heath", "hill", "market", "mill", "park", "quay"]
    return rng.choice(names, n, replace=False).tolist()


def homes_in(rng, districts):
    """Six homes, with at least one in each of these districts."""
    area, age = rng.uniform(40, 160, 6), rng.integers(2, 90, 6)
    district = rng.permutation(np.resize(districts, 6))
    return pd.DataFrame({"area": area, "district": district, "age": age})


@inputs("design_matrix_basic", draws=1)
def homes_in_every_district(rng):
    districts = sorted(district_names(rng, 4))
    return homes_in(rng, districts), ["area", "age"], districts


@inputs("design_matrix_any_table", draws=1)
def untidy_homes(rng):
    """A district is empty, a column is spare, and neither list is in the table's order."""
    a, b, c, d = sorted(district_names(rng, 4))
    homes = homes_in(rng, [a, b, c]).assign(price=rng.integers(150, 600, 6))
    return homes.set_axis(rng.choice(40, 6, replace=False)), ["age", "area"], [c, a, d, b]


def design(rng, n, d):
    """A column of ones, then d features of both signs that are not centred."""
    return with_bias(rng.uniform(-2, 5, (n, d)))


def sales_with(rng, r):
    """X, y, whole starting weights that leave the residuals `r`, and a gentle rate."""
    X, w = design(rng, len(r), 2), rng.integers(2, 7, 3) * [0, 1, -1]
    return X, X @ w + r, w, rng.uniform(0.002, 0.006)


@inputs("lms_trace_plain", draws=1)
def ordinary_sales(rng):
    order = rng.permutation(np.arange(6) % 4).tolist()
    return *sales_with(rng, rng.uniform(2, 8, 4) * [1, -1, 1, -1]), order, 100


@inputs("lms_trace_capped", draws=1)
def freak_and_ordinary_sales(rng):
    """An ordinary sale comes first, before the freaks of both signs can move the weights."""
    r = rng.uniform([1, 40, -60, -3], [3, 60, -40, -1])
    return *sales_with(rng, r), [3, *rng.permutation(4).tolist()], rng.uniform(5, 9)


@inputs("robust_scale_basic", draws=1)
def columns_with_a_mansion(rng):
    """The quartiles fall between rows, and the last column's IQR is below 1."""
    X = rng.uniform([-3, 40, 0.1], [9, 160, 0.9], (12, 3))
    X[rng.integers(8), 1] *= 20
    return X[:8], X[8:]


@inputs("robust_scale_rare", draws=1)
def rare_and_constant_columns(rng):
    """The columns are ordinary, rare on both sides, rare with a range below 1, and constant."""
    X_train = np.tile(rng.uniform(2, 9, 4), (9, 1))
    X_train[:, 0] = rng.uniform(-3, 9, 9)
    X_train[:2, 1] += rng.uniform([-12, 5], [-3, 40])
    X_train[2, 2] += rng.uniform(0.2, 0.8)
    return rng.permutation(X_train), rng.uniform(-3, 12, (3, 4))


def scaled_model(rng):
    """v, and the centres and spreads of three features."""
    v, centre = rng.uniform(2, 9, 4) * [1, -1, 1, 1], rng.uniform(3, 40, 3) * [1, 1, -1]
    return v, centre, rng.uniform([2, 0.2, 10], [8, 0.8, 40])


@inputs("raw_weights_features", draws=1)
def model_of_the_raw_price(rng):
    return *scaled_model(rng), 0, 1


@inputs("raw_weights_target", draws=1)
def model_of_the_scaled_price(rng):
    return *scaled_model(rng), rng.uniform(200, 500), rng.uniform(40, 150)


def counted_rows(rng, y_shape, features=2):
    """Five rows, one of which stands for no flats."""
    counts = rng.permutation([0, *rng.choice(range(2, 10), 4, replace=False)])
    return design(rng, 5, features), rng.uniform(-5, 30, y_shape), counts


@inputs("weighted_equations_one_output", draws=1)
def rows_with_one_output(rng):
    return counted_rows(rng, y_shape=5)


@inputs("weighted_equations_several_outputs", draws=1)
def wide_rows_with_one_column_of_outputs(rng):
    return counted_rows(rng, y_shape=(5, 1), features=5)


@inputs("weighted_equations_several_outputs", draws=1)
def rows_with_four_outputs(rng):
    return counted_rows(rng, y_shape=(5, 4))


def report(rng, n):
    X = design(rng, n, 2)
    y = X @ rng.uniform([10, 2, -5], [20, 6, -1]) + rng.normal(0, 2, n)
    return n, X.T @ X / n, X.T @ y / n


@inputs("pooled_fit_equal", draws=1)
def offices_of_one_size(rng):
    n = int(rng.integers(6, 12))
    return ([report(rng, n) for _ in range(4)],)


@inputs("pooled_fit_unequal", draws=1)
def offices_large_and_small(rng):
    """Three of them have too few sales for a fit of their own, and two are of one size."""
    sizes = rng.permutation([1, 2, 2, *rng.integers([5, 10], [10, 20])])
    return ([report(rng, n) for n in sizes.tolist()],)


@inputs("smallest_change_exact", draws=1)
def fewer_sales_than_weights(rng):
    """Each home stands out in a feature of its own, so no two rows are nearly alike."""
    X = with_bias(rng.uniform(-1, 2, (3, 4)) + 6 * np.eye(3, 4))
    return X, rng.uniform(10, 60, 3), rng.uniform(-4, 8, 5)


@inputs("smallest_change_twins", draws=1)
def twins_at_new_prices(rng):
    """The homes are the written-out case's: on a random singular X, solvers differ on the rank."""
    X = np.array([[1, 1, 1, 1], [1, 4, 0, 3], [1, 1, 1, 1]])
    return X, rng.uniform([5, 25, 14], [12, 50, 22]), rng.uniform(-4, 8, 4)


def later_values(rng, boston):
    """Simulated values: a smooth fit to the real ones, with new tastes, prices and noise."""
    crim, rm, dis, lstat, medv = boston[["crim", "rm", "dis", "lstat", "medv"]].to_numpy().T
    bends = [np.log(crim), np.log(dis), np.log(lstat), rm**2, lstat**2, rm * lstat]
    X = with_bias(np.column_stack([boston.drop(columns="medv"), *bends]))
    smooth = X @ least_squares(X, medv) + rng.uniform(1.6, 2) * dis
    return rng.uniform(2.5, 4) * np.maximum(smooth + rng.normal(0, 2, len(medv)), 5)


def later_tracts(rng, given):
    """No test tract lies beyond the training range, where a sound curve can go astray by chance."""
    X_train, y_train, X_test, y_test = given.deal_tracts(later_values(rng, given.boston), rng)
    beyond = (X_test.lt(X_train.min()) | X_test.gt(X_train.max())).any(axis=1)
    rows = np.resize(np.flatnonzero(~beyond), len(X_test))
    return X_train, y_train, X_test.iloc[rows].reset_index(drop=True), y_test[rows]


def flat_and_bent_errors(X_train, y_train, X_test, y_test):
    """The RMSE of the flat fit, and the worst of two fits that have one simple bend each."""
    flat = fit_on(lambda X: X, X_train, y_train, X_test)
    squared = fit_on(lambda X: np.c_[X, X["lstat"] ** 2], X_train, y_train, X_test)
    logged = np.exp(fit_on(lambda X: X, X_train, np.log(y_train), X_test))
    return rmse(y_test, flat), max(rmse(y_test, squared), rmse(y_test, logged))


def later_year(rng, given, allowance):
    """A year in which any bend clearly helps. The target is `allowance` times a flat fit's RMSE."""
    for _ in range(1000):
        *data, y_test = later_tracts(rng, given)
        flat, bent = flat_and_bent_errors(*data, y_test)
        if bent < 0.84 * flat:
            return case(*data, gives=given.rmse_at_most(allowance * flat, y_test))
    raise ValueError("in no simulated year does a bend clearly help")


@inputs("value_tracts_sound", draws=1)
def year_for_a_sound_model(rng, given):
    return later_year(rng, given, allowance=1.3)


@inputs("value_tracts_curved", draws=1)
def year_for_a_model_that_bends(rng, given):
    return later_year(rng, given, allowance=0.99)
