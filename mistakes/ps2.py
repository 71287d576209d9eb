"""Wrong solutions to ps2, each with its hint, and right ones written unlike the model's."""

from itertools import count

import numpy as np

from grader.mistakes import also_right, case, inputs, mistake
from helpers.losses import rmse


@mistake("line_through", demo="lecture03.slide_the_line")
def free_slope(x, y, x0, y0):
    """That is the slope of the unpinned line, which turns about the means. Yours must turn
    about the certified point, so measure x and y from there."""
    w = np.polyfit(x, y, 1)[0]
    return w, y0 - w * x0


@mistake("line_through")
def slope_from_the_origin(x, y, x0, y0):
    """Your slope is the best one through (0, 0). Move the certified point to the origin first."""
    w = (x @ y) / (x @ x)
    return w, y0 - w * x0


@mistake("line_through")
def height_for_bias(x, y, x0, y0):
    """The slope is right. But b is the line's height at x = 0, and y0 is its height at x0."""
    return (x - x0) @ (y - y0) / np.sum((x - x0) ** 2), y0


@mistake("line_through", demo="lecture03.four_lines")
def bias_first(x, y, x0, y0):
    """Right numbers, other order: return the slope first."""
    w = (x - x0) @ (y - y0) / np.sum((x - x0) ** 2)
    return y0 - w * x0, w


@mistake("line_through")
def bias_from_the_means(x, y, x0, y0):
    """The slope is right, but this bias sends the line through the means. It must pass through
    the certified point."""
    w = (x - x0) @ (y - y0) / np.sum((x - x0) ** 2)
    return w, y.mean() - w * x.mean()


@mistake("line_through")
def mean_of_the_slopes(x, y, x0, y0):
    """You averaged the slopes from the certified point to each reading. Least squares trusts a far
    reading more: set the derivative of the squared error to zero."""
    far = x != x0
    w = np.mean((y[far] - y0) / (x[far] - x0))
    return w, y0 - w * x0


@also_right("line_through")
def with_a_solver(x, y, x0, y0):
    (w,) = np.linalg.lstsq((x - x0).reshape(-1, 1), y - y0)[0]
    return [w, y0 - x0 * w]


@mistake("line_from_card")
def mixed_divisors(n, mean_x, mean_y, mean_xy, sd_x):
    """Your covariance divides by n, but the card's standard deviation divides by n − 1. Turn
    both back into sums before you divide one by the other."""
    w = (mean_xy - mean_x * mean_y) / sd_x**2
    return w, mean_y - w * mean_x


@mistake("line_from_card")
def deviation_not_squared(n, mean_x, mean_y, mean_xy, sd_x):
    """The bottom of the slope is a sum of squares, and a standard deviation is a square root."""
    w = n * (mean_xy - mean_x * mean_y) / ((n - 1) * sd_x)
    return w, mean_y - w * mean_x


@mistake("line_from_card")
def products_not_centred(n, mean_x, mean_y, mean_xy, sd_x):
    """`mean_xy` averages raw products, but the slope needs products of distances from the means.
    Multiply out the brackets to see what to subtract."""
    w = n * mean_xy / ((n - 1) * sd_x**2)
    return w, mean_y - w * mean_x


@mistake("line_from_card")
def means_counted_once(n, mean_x, mean_y, mean_xy, sd_x):
    """The product of the means comes up once for each reading, so it needs the factor n too."""
    w = (n * mean_xy - mean_x * mean_y) / ((n - 1) * sd_x**2)
    return w, mean_y - w * mean_x


@mistake("line_from_card")
def denominator_without_brackets(n, mean_x, mean_y, mean_xy, sd_x):
    """You multiplied by the variance: `a / b * c` divides by b alone. Bracket the denominator."""
    w = n * (mean_xy - mean_x * mean_y) / (n - 1) * sd_x**2
    return w, mean_y - w * mean_x


@mistake("line_from_card")
def correction_upside_down(n, mean_x, mean_y, mean_xy, sd_x):
    """Your n and n − 1 have changed places. Write the top and the bottom as sums, one at a time."""
    w = (mean_xy - mean_x * mean_y) / sd_x**2 * (n - 1) / n
    return w, mean_y - w * mean_x


@also_right("line_from_card")
def two_equations(n, mean_x, mean_y, mean_xy, sd_x):
    mean_xx = sd_x**2 * (1 - 1 / n) + mean_x**2
    return np.linalg.solve([[mean_xx, mean_x], [mean_x, 1]], [mean_xy, mean_y])


@mistake("weighted_line")
def plain_means(x, y, counts):
    """The counts belong in the two means as well. Set the derivative for b to zero, and see
    which point the line must pass through."""
    x, y, c = x[counts > 0], y[counts > 0], counts[counts > 0]
    w = np.sum(c * (x - x.mean()) * (y - y.mean())) / np.sum(c * (x - x.mean()) ** 2)
    return w, y.mean() - w * x.mean()


@mistake("weighted_line")
def counts_squared(x, y, counts):
    """Your counts are being squared. `np.polyfit` multiplies each residual by its weight before
    squaring, and so does scaling the rows yourself."""
    seen = counts > 0
    return tuple(np.polyfit(x[seen], y[seen], 1, w=counts[seen]))


@mistake("weighted_line")
def zero_times_nan(x, y, counts):
    """Zero times NaN is still NaN. Remove the rows with a count of 0 before you add anything."""
    mean_x, mean_y = np.average(x, weights=counts), np.average(y, weights=counts)
    w = np.sum(counts * (x - mean_x) * (y - mean_y)) / np.sum(counts * (x - mean_x) ** 2)
    return w, mean_y - w * mean_x


@mistake("weighted_line")
def positive_masses_only(x, y, counts):
    """You left out the rows whose mass is 0 or less, but they were seen. Choose the rows by
    their counts."""
    kept = y > 0
    return tuple(np.polyfit(x[kept], y[kept], 1, w=np.sqrt(counts[kept])))


@also_right("weighted_line")
def one_row_per_reading(x, y, counts):
    return np.polyfit(np.repeat(x, counts), np.repeat(y, counts), 1)


@mistake("worst_errors", demo="lecture03.grid_search")
def a_row_per_slope(x, y, slopes, biases):
    """Your table is on its side. As on the map, the bias picks the row and the slope the column."""
    return np.array([[np.abs(y - w * x - b).max() for b in biases] for w in slopes])


@mistake("worst_errors")
def signed_maximum(x, y, slopes, biases):
    """A line that reads far too heavy has a large negative residual, which the maximum misses.
    Take absolute values before the maximum."""
    return np.array([[abs((y - w * x - b).max()) for w in slopes] for b in biases])


@also_right("worst_errors")
def by_broadcasting(x, y, slopes, biases):
    w, b = np.meshgrid(slopes, biases)
    return np.linalg.norm(w[..., None] * x + b[..., None] - y, ord=np.inf, axis=-1)


@mistake("numerical_gradient")
def one_sided(loss, w, h):
    """You nudged in one direction only, which is less accurate. Compare h above with h below."""
    return np.array([(loss(w + nudge) - loss(w)) / h for nudge in h * np.eye(len(w))])


@mistake("numerical_gradient")
def divides_by_h(loss, w, h):
    """Every entry is twice too large. How far apart are the two points that you compare?"""
    return np.array([(loss(w + nudge) - loss(w - nudge)) / h for nudge in h * np.eye(len(w))])


@mistake("numerical_gradient")
def integer_weights(loss, w, h):
    """A copy of an integer array holds only integers, so your nudge was cut to a whole number.
    Convert the weights to floats first."""
    slopes = []
    for j in range(len(w)):
        up, down = w.copy(), w.copy()
        up[j] += h
        down[j] -= h
        slopes.append((loss(up) - loss(down)) / (2 * h))
    return np.array(slopes)


@mistake("numerical_gradient")
def nudges_pile_up(loss, w, h):
    """Each weight stays nudged down while you measure the next. Put it back first."""
    nudges = h * np.eye(len(w))
    starts = w - np.cumsum(nudges, axis=0) + nudges
    return [(loss(v + e) - loss(v - e)) / (2 * h) for v, e in zip(starts, nudges, strict=True)]


@also_right("numerical_gradient")
def three_points_an_axis(loss, w, h):
    axes = [np.arange(len(w)) == j for j in range(len(w))]
    return [np.gradient([loss(w + t * axis) for t in (-h, 0, h)], h)[1] for axis in axes]


def gram(x, counts):
    rows = np.column_stack([x, np.ones(len(x))])
    return rows.T * counts @ rows


@mistake("largest_rate", demo="lecture04.three_rates")
def missing_two(x, counts):
    """Twice too large. Differentiating a square brings out a 2, which belongs in the Hessian."""
    return 2 / np.linalg.eigvalsh(gram(x, counts) / counts.sum()).max()


@mistake("largest_rate")
def sum_for_mean(x, counts):
    """Your Hessian is that of a sum. The loss divides by the total count, so its derivatives do."""
    return 2 / np.linalg.eigvalsh(2 * gram(x, counts)).max()


@mistake("largest_rate", demo="lecture04.three_rates")
def gentlest_curvature(x, counts):
    """You used the gentlest curvature. Descent flies out across the valley, where it is sharpest.
    `eigvalsh` lists the smallest eigenvalue first."""
    return 2 / np.linalg.eigvalsh(2 * gram(x, counts) / counts.sum())[0]


@mistake("largest_rate", demo="lecture04.learn_the_line")
def slope_alone(x, counts):
    """That is the limit when only w moves. With b moving too, you need the 2-by-2 Hessian."""
    return 1 / np.average(x**2, weights=counts)


@mistake("largest_rate")
def counts_ignored(x, counts):
    """That is the limit for the plain MSE. Here each mean in the Hessian is a weighted one."""
    return 2 / np.linalg.eigvalsh(2 * gram(x, 1) / len(x)).max()


@also_right("largest_rate")
def from_a_singular_value(x, counts):
    readings = np.repeat(x, counts)
    return len(readings) / np.linalg.norm(np.vander(readings, 2), 2) ** 2


def safe_rate(loss, w, g, a, share=0.5):
    while loss(w - a * g) > loss(w) - share * a * (g @ g):
        a /= 2
    return a


@mistake("backtrack")
def one_array_many_times(loss, gradient, start, alpha, steps):
    """Every row of your path is the last one. `w -= ...` changes one array, and the list holds
    that same array many times. Make a new array at each step."""
    w = start.astype(float)
    path = [w]
    for _ in range(steps):
        w -= safe_rate(loss, w, gradient(w), alpha) * gradient(w)
        path.append(w)
    return np.array(path)


@mistake("backtrack")
def rate_never_recovers(loss, gradient, start, alpha, steps):
    """Once halved, your rate stays small. Each step should begin again from `alpha`."""
    path = [start]
    for _ in range(steps):
        g = gradient(path[-1])
        alpha = safe_rate(loss, path[-1], g, alpha)
        path.append(path[-1] - alpha * g)
    return np.array(path)


@mistake("backtrack", demo="lecture04.ball")
def any_fall_will_do(loss, gradient, start, alpha, steps):
    """You accept any step that lowers the loss, even a jump over the valley. Insist on half of
    the fall that the tangent promises."""
    path = [start]
    for _ in range(steps):
        g = gradient(path[-1])
        path.append(path[-1] - safe_rate(loss, path[-1], g, alpha, share=0) * g)
    return np.array(path)


@mistake("backtrack")
def integer_path(loss, gradient, start, alpha, steps):
    """Your path took its integer type from `start`, so each step was cut to whole numbers.
    Store it as floats."""
    path = np.tile(start, (steps + 1, 1))
    for t in range(steps):
        g = gradient(path[t])
        path[t + 1] = path[t] - safe_rate(loss, path[t], g, alpha) * g
    return path


@mistake("backtrack")
def halves_only_once(loss, gradient, start, alpha, steps):
    """You halve the rate at most once. Keep halving until the loss falls far enough."""
    path = [start]
    for _ in range(steps):
        w, g = path[-1], gradient(path[-1])
        is_too_far = loss(w - alpha * g) > loss(w) - alpha * (g @ g) / 2
        path.append(w - (alpha / 2 if is_too_far else alpha) * g)
    return np.array(path)


@mistake("backtrack")
def length_not_squared(loss, gradient, start, alpha, steps):
    """Your test uses the gradient's length. The promised fall has its square."""
    path = [start]
    for _ in range(steps):
        w, g, a = path[-1], gradient(path[-1]), alpha
        while loss(w - a * g) > loss(w) - a * np.linalg.norm(g) / 2 and a > 1e-30:
            a /= 2
        path.append(w - a * g)
    return np.array(path)


@also_right("backtrack")
def first_rate_that_passes(loss, gradient, start, alpha, steps):
    path = [list(start)]
    for _ in range(steps):
        w = np.array(path[-1], dtype=float)
        g = gradient(w)
        moves = (alpha * 0.5**k * g for k in count())
        path.append(list(next(w - m for m in moves if loss(w) - loss(w - m) >= np.dot(m, g) / 2)))
    return path


def lms(x, y, order, rates):
    w = b = 0.0
    for i, rate in zip(order, rates, strict=True):
        pull = 2 * rate * (y[i] - w * x[i] - b)
        w, b = w + pull * x[i], b + pull
    return w, b


@mistake("decaying_sgd", demo="lecture04.which_way")
def uphill(x, y, order, alpha, decay):
    """The line is running away from the data. The gradient has a minus sign, and the update
    subtracts it, so the two cancel."""
    return lms(x, y, order, -alpha / (1 + decay * np.arange(len(order))))


@mistake("decaying_sgd")
def half_steps(x, y, order, alpha, decay):
    """Your steps are half as long as they should be. The derivative of r² has a 2 in it."""
    return lms(x, y, order, alpha / 2 / (1 + decay * np.arange(len(order))))


@mistake("decaying_sgd", demo="lecture04.learn_the_line")
def not_simultaneous(x, y, order, alpha, decay):
    """Your update of b uses the new w. Work out the residual once, and use it for both."""
    w = b = 0.0
    for t, i in enumerate(order):
        w += 2 * alpha / (1 + decay * t) * (y[i] - w * x[i] - b) * x[i]
        b += 2 * alpha / (1 + decay * t) * (y[i] - w * x[i] - b)
    return w, b


@mistake("decaying_sgd")
def counts_from_one(x, y, order, alpha, decay):
    """Your rate decays one update early. The first has t = 0, and uses the whole of α."""
    return lms(x, y, order, alpha / (1 + decay * np.arange(1, len(order) + 1)))


@mistake("decaying_sgd", demo="lecture04.batch_sizes")
def row_number_for_time(x, y, order, alpha, decay):
    """Your rate depends on the row number. It should depend on how many updates came before."""
    return lms(x, y, order, alpha / (1 + decay * order))


@mistake("decaying_sgd")
def decay_compounds(x, y, order, alpha, decay):
    """You overwrite `alpha`, so each rate is cut from the last one. Start from the first."""
    w = b = 0.0
    for t, i in enumerate(order):
        alpha, r = alpha / (1 + decay * t), y[i] - (w * x[i] + b)
        w, b = w + 2 * alpha * r * x[i], b + 2 * alpha * r
    return w, b


@also_right("decaying_sgd")
def as_one_vector(x, y, order, alpha, decay):
    weights = np.zeros(2)
    for t, (row, target) in enumerate(zip(np.vander(x, 2)[order], y[order], strict=True)):
        weights -= alpha * 2 * (row @ weights - target) * row / (1 + t * decay)
    return weights


def with_look_ahead(gradient, w, alpha, beta, steps, reach):
    v = 0
    for _ in range(steps):
        v = beta * v + gradient(w - reach * v)
        w = w - alpha * v
    return w


@mistake("nesterov", demo="lecture04.race")
def ordinary_momentum(gradient, start, alpha, beta, steps):
    """That is ordinary momentum. Measure the gradient at the point ahead, not at w."""
    return with_look_ahead(gradient, start, alpha, beta, steps, reach=0)


@mistake("nesterov")
def looks_behind(gradient, start, alpha, beta, steps):
    """You are looking behind you. Our v adds up gradients, so it points uphill, and w moves
    against it."""
    return with_look_ahead(gradient, start, alpha, beta, steps, reach=-alpha * beta)


@mistake("nesterov")
def looks_too_far(gradient, start, alpha, beta, steps):
    """You look too far ahead. The velocity moves w only after it is multiplied by α."""
    return with_look_ahead(gradient, start, alpha, beta, steps, reach=beta)


@also_right("nesterov")
def from_the_last_two_points(gradient, start, alpha, beta, steps):
    before = now = start
    for _ in range(steps):
        ahead = now + beta * (now - before)
        before, now = now, ahead - alpha * gradient(ahead)
    return now


@mistake("calibrate", demo="lecture03.lack_of_fit")
def a_straight_line(x_train, y_train, x_test):
    """One straight line is too simple for this spring: plot its residuals. Try a power of x as
    the feature."""
    return np.polyval(np.polyfit(x_train, y_train, 1), x_test)


@mistake("calibrate", demo="lecture03.grid_search")
def power_from_the_notebook(x_train, y_train, x_test):
    """The power 1.6 suits only the spring in the notebook. Try many, and keep the one that fits
    the training data best."""
    return np.polyval(np.polyfit(x_train**1.6, y_train, 1), x_test**1.6)


@mistake("calibrate")
def copies_the_notebooks_spring(x_train, y_train, x_test):
    """The numbers in the notebook say nothing about another spring. Learn from the arguments."""
    return 2 + 0.9 * x_test**1.6


@mistake("calibrate", demo="lecture03.lack_of_fit")
def trusts_every_label(x_train, y_train, x_test):
    """Your curve has the right shape, but the masses in pounds drag it upwards. Find them by
    their residuals, and fit again without them."""
    return np.polyval(np.polyfit(x_train, y_train, 2), x_test)


@mistake("calibrate", demo="lecture03.lack_of_fit")
def one_timid_trim(x_train, y_train, x_test):
    """The slips inflate the standard deviation that you judge them by, so the smaller ones
    survive your cut. Plot the residuals of your second fit, and trim again."""
    r = y_train - np.polyval(np.polyfit(x_train, y_train, 2), x_train)
    keep = r < 3 * r.std()
    return np.polyval(np.polyfit(x_train[keep], y_train[keep], 2), x_test)


@also_right("calibrate")
def searched_power_trimmed_once(x_train, y_train, x_test):
    def fit(x, y, at):
        p = min(np.linspace(1, 3, 21), key=lambda p: np.polyfit(x**p, y, 1, full=True)[1][0])
        return np.polyval(np.polyfit(x**p, y, 1), at**p)

    r = y_train - fit(x_train, y_train, x_train)
    keep = r < 2 * r.std()
    return fit(x_train[keep], y_train[keep], x_test)


@also_right("calibrate")
def trimmed_parabola(x_train, y_train, x_test):
    keep = np.ones(len(x_train), dtype=bool)
    for _ in range(5):
        curve = np.polyfit(x_train[keep], y_train[keep], 2)
        r = y_train - np.polyval(curve, x_train)
        keep = r < 2.5 * r[keep].std()
    return np.polyval(curve, x_test)


@also_right("calibrate")
def least_absolute_error(x_train, y_train, x_test):
    trust = np.ones(len(x_train))
    for _ in range(20):
        curve = np.polyfit(x_train, y_train, 3, w=np.sqrt(trust))
        trust = 1 / np.maximum(np.abs(y_train - np.polyval(curve, x_train)), 0.1)
    return np.polyval(curve, x_test)


@also_right("calibrate")
def medians_of_neighbours(x_train, y_train, x_test):
    groups = np.array_split(np.argsort(x_train), 12)
    x, y = ([np.median(values[rows]) for rows in groups] for values in (x_train, y_train))
    sound = y_train < 1.5 * np.interp(x_train, x, y)
    return np.polyval(np.polyfit(x_train[sound], y_train[sound], 2), x_test)


def readings(rng, n):
    """Signals that are well apart, in any order, and their noisy masses."""
    x = rng.permutation(np.linspace(-1, 9, n) + rng.uniform(-0.5, 0.5, n))
    return x, rng.uniform(2, 4) * x + rng.uniform(-6, -2) + rng.normal(0, 1.5, n)


@inputs("line_through_origin", draws=1)
def readings_pinned_at_zero(rng):
    return *readings(rng, 5), 0, 0


@inputs("line_through_point", draws=1)
def readings_pinned_off_their_line(rng):
    return *readings(rng, 5), rng.uniform(1.5, 3), rng.uniform(12, 16)


def card(rng, mean_x):
    n, mean_y, sd_x = int(rng.integers(4, 30)), rng.uniform(5, 25), rng.uniform(1.5, 4)
    covariance = rng.choice([-1, 1]) * rng.uniform(4, 20)
    return n, mean_x, mean_y, mean_x * mean_y + covariance, sd_x


@inputs("line_from_card_centred", draws=1)
def card_with_centred_signals(rng):
    return card(rng, mean_x=0)


@inputs("line_from_card_any", draws=1)
def ordinary_card(rng):
    return card(rng, mean_x=rng.uniform(3, 9))


def unequal_counts(rng, n):
    """No two are alike, and one of them is 1."""
    return rng.permutation([1, *rng.choice(range(2, 12), n - 1, replace=False)])


@inputs("weighted_line_full", draws=1)
def counted_readings(rng):
    return *readings(rng, 5), unequal_counts(rng, 5)


@inputs("weighted_line_gaps", draws=1)
def counted_readings_with_gaps(rng):
    (x, y), counts = readings(rng, 7), unequal_counts(rng, 7)
    unseen = rng.choice(np.flatnonzero(counts > 1), 2, replace=False)
    y[unseen], counts[unseen] = np.nan, 0
    return x, y, counts


@inputs("worst_errors_light", draws=1)
def lines_below_every_load(rng):
    x = rng.uniform(1, 9, 5)
    y = 3 * x + rng.uniform(3, 8, 5)
    # Whole-number slopes and biases, beside errors that are not.
    return x, y, np.arange(-1, 3), np.sort(rng.choice(np.arange(-3, 4), 3, replace=False))


@inputs("worst_errors_either", draws=1)
def lines_above_and_below_the_loads(rng):
    slopes = rng.uniform([0.5, 2.5, 5.5], [1.5, 3.5, 6.5])
    return *readings(rng, 5), slopes, np.sort(rng.uniform(-7, 2, 4))[[2, 0, 3, 1]]


def cubic_loss(rng, size):
    """Every weight's slope depends on the others, and its estimate depends on h."""
    a, b = rng.uniform(0.5, 1.5, size), rng.uniform(-3, 3, size)
    return lambda w: (a @ w) ** 3 + (b @ w) ** 2


@inputs("numerical_gradient_floats", draws=1)
def loss_at_decimal_weights(rng):
    return cubic_loss(rng, 3), rng.uniform(0.5, 2, 3) * [1, -1, 1], rng.uniform(0.05, 0.3)


@inputs("numerical_gradient_integers", draws=1)
def loss_at_whole_weights(rng):
    return cubic_loss(rng, 4), rng.integers(1, 5, 4) * [1, -1, 1, -1], rng.uniform(0.05, 0.3)


@inputs("largest_rate_equal", draws=1, rtol=1e-4)
def signals_with_equal_counts(rng):
    return rng.uniform([-1, 0.5, 1.5, 2.5], [0, 1.5, 2.5, 4]), np.full(4, rng.integers(2, 9))


@inputs("largest_rate_unequal", draws=1, rtol=1e-4)
def signals_with_unequal_counts(rng):
    return readings(rng, 5)[0], unequal_counts(rng, 5)


def valley_and_start(rng, given):
    """A loss, its gradient and a start. The curvatures are below 1, about 3, and 8 to 12."""
    curvatures = rng.permutation(rng.uniform([0.3, 2, 8], [0.8, 4, 12]))
    bottom = rng.uniform(-4, 4, 3)
    return *given.valley(curvatures, bottom), bottom + rng.uniform(2, 5, 3) * [1, -1, 1]


@inputs("backtrack_safe", draws=1)
def rate_that_needs_no_halving(rng, given):
    """Any rate below 1 / (the sharpest curvature) keeps half of the tangent's promise."""
    return *valley_and_start(rng, given), rng.uniform(0.03, 0.08), int(rng.integers(3, 6))


@inputs("backtrack_bold", draws=1)
def rate_that_needs_many_halvings(rng, given):
    return *valley_and_start(rng, given), rng.uniform(1.5, 3), int(rng.integers(5, 8))


@inputs("backtrack_bold", draws=1, atol=1e-5)
def steep_valley_with_one_weight(rng, given):
    """Each step needs over 20 halvings, and the gradient all but vanishes.

    The bottom is at 0, so that rounding never decides whether a rate passes. With `atol`, an
    answer that allows for rounding in that test passes too.
    """
    curvature = 2.0 ** rng.integers(21, 24) * rng.uniform(0.95, 0.99)
    hint = "Halve the rate as often as it needs, and take every step, however short."
    return case(*given.valley([curvature], [0]), rng.uniform(2, 5, 1), 1, 16, hint=hint)


def crates_in_order(rng):
    """Readings, an order that repeats some rows, and a rate at which descent is stable."""
    return *readings(rng, 5), rng.permutation(np.arange(8) % 5), rng.uniform(0.004, 0.01)


@inputs("decaying_sgd_steady", draws=1)
def crates_at_a_steady_rate(rng):
    return *crates_in_order(rng), 0


@inputs("decaying_sgd_decay", draws=1)
def crates_at_a_decaying_rate(rng):
    return *crates_in_order(rng), rng.uniform(0.1, 0.7)


def descent_with_memory(rng, given, beta):
    _, gradient, start = valley_and_start(rng, given)
    return gradient, start, rng.uniform(0.03, 0.08), beta, int(rng.integers(4, 8))


@inputs("nesterov_no_memory", draws=1)
def plain_descent(rng, given):
    return descent_with_memory(rng, given, beta=0)


@inputs("nesterov_memory", draws=1)
def descent_that_looks_ahead(rng, given):
    """The gradient is not linear, so only a call at the point ahead can find it there."""
    gradient, *rest = descent_with_memory(rng, given, beta=rng.uniform(0.5, 0.9))
    return lambda w: gradient(w) + np.tanh(w), *rest


def new_spring(rng, given, power, slips, allowance):
    """A log to learn from, with a target of `allowance` times the model's RMSE.

    The slips are every tenth row in order of signal, as a chance run of them misleads sound fits.
    """
    spring = {"gain": rng.uniform(26, 34) / 10**power, "power": power, "zero": rng.uniform(3, 6)}
    x, y = given.simulate_scale(180, rng, **spring)
    x_new, y_new = given.simulate_scale(200, rng, **spring)
    if slips:
        y[np.argsort(x)[rng.integers(3, 7) :: 10]] *= 2.2

    def target(models):
        return given.rmse_at_most(allowance * rmse(y_new, models), y_new)

    return case(x, y, x_new, gives=target)


@inputs("calibrate_careful", draws=1)
def spring_with_a_careful_log(rng, given):
    return new_spring(rng, given, power=rng.uniform(1.02, 1.1), slips=False, allowance=2.2)


@inputs("calibrate_slips", draws=1)
def spring_with_slips_in_its_log(rng, given):
    return new_spring(rng, given, power=rng.uniform(2, 2.2), slips=True, allowance=3.6)
