"""Wrong solutions to ps5, each with its hint, and right ones written unlike the model's."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import special, stats

from grader.mistakes import also_right, case, inputs, mistake


@mistake("slope_and_se")
def divides_by_n(n, sxx, sxy, syy):
    """Your standard error is a little small. Fitting the line used up two degrees of freedom, so
    the RSS is not divided by n."""
    return sxy / sxx, np.sqrt((syy - sxy**2 / sxx) / n / sxx)


@mistake("slope_and_se")
def divides_by_n_minus_one(n, sxx, sxy, syy):
    """n − 1 is for a mean, which fits one number. How many does a line fit?"""
    return sxy / sxx, np.sqrt((syy - sxy**2 / sxx) / (n - 1) / sxx)


@mistake("slope_and_se")
def total_for_residual(n, sxx, sxy, syy):
    """Syy is all the variation in sales. Take away what the line explains to get the RSS."""
    return sxy / sxx, np.sqrt(syy / (n - 2) / sxx)


@mistake("slope_and_se", demo="lecture08.resampled_slopes")
def rse_for_se(n, sxx, sxy, syy):
    """That is the RSE, how far a town strays from the line. How far the slope strays also depends
    on the spread of the budgets."""
    return sxy / sxx, np.sqrt((syy - sxy**2 / sxx) / (n - 2))


@mistake("slope_and_se")
def slope_not_squared(n, sxx, sxy, syy):
    """The slope is right, but not the explained sum. Squaring w(x − x̄) squares w too."""
    return sxy / sxx, np.sqrt((syy - sxy) / (n - 2) / sxx)


@mistake("slope_and_se")
def sxx_outside_the_root(n, sxx, sxy, syy):
    """You divided the RSE by Sxx. It is the variance that is divided by Sxx, so take its root."""
    return sxy / sxx, np.sqrt((syy - sxy**2 / sxx) / (n - 2)) / sxx


@also_right("slope_and_se")
def through_the_correlation(n, sxx, sxy, syy):
    r, scale = sxy / (sxx * syy) ** 0.5, (syy / sxx) ** 0.5
    return [r * scale, scale * ((1 - r**2) / (n - 2)) ** 0.5]


@mistake("break_even_test")
def tests_against_zero(w, se, n, d, target):
    """You tested against zero, as the agency did. Count the standard errors from the target."""
    return w / se, 2 * stats.t.sf(abs(w / se), n - d - 1)


@mistake("break_even_test", demo="lecture08.tails")
def one_tail(w, se, n, d, target):
    """Your p-value is half the size. A slope as far from the target on the other side counts
    too."""
    t = (w - target) / se
    return t, stats.t.sf(abs(t), n - d - 1)


@mistake("break_even_test", demo="lecture08.tails")
def signed_tail(w, se, n, d, target):
    """A negative t gave a probability above 1. The tails start at its distance from zero."""
    t = (w - target) / se
    return t, 2 * stats.t.sf(t, n - d - 1)


@mistake("break_even_test")
def one_minus_cdf(w, se, n, d, target):
    """Far out, the cdf rounds to exactly 1, and subtracting it leaves 0. Ask the distribution for
    the tail itself."""
    t = (w - target) / se
    return t, 2 * (1 - stats.t.cdf(abs(t), n - d - 1))


@mistake("break_even_test")
def degrees_of_a_line(w, se, n, d, target):
    """n − 2 is for one feature. Every weight, and the bias, uses up a degree of freedom."""
    t = (w - target) / se
    return t, 2 * stats.t.sf(abs(t), n - 2)


@also_right("break_even_test")
def with_the_beta_function(w, se, n, d, target):
    t, df = (w - target) / se, n - d - 1
    return np.array([t, special.betainc(df / 2, 0.5, df / (df + t**2))])


def profits(w, half_width, margin, change):
    return [change * (margin * slope - 1) for slope in (w - half_width, w + half_width)]


@mistake("profit_interval", demo="lecture08.coverage")
def normal_multiplier(w, se, df, level, margin, change):
    """1.96 is the normal's multiplier for 95%. Yours must depend on `df` and on `level`."""
    return sorted(profits(w, 1.96 * se, margin, change))


@mistake("profit_interval", demo="lecture08.coverage")
def whole_share_in_one_tail(w, se, df, level, margin, change):
    """Your interval is too narrow. The share that it leaves out is split between two tails."""
    return sorted(profits(w, stats.t.ppf(level, df) * se, margin, change))


@mistake("profit_interval")
def ends_swapped_by_a_cut(w, se, df, level, margin, change):
    """Your ends are in the wrong order. For a cut, the highest slope is the worst case."""
    return profits(w, stats.t.ppf((1 + level) / 2, df) * se, margin, change)


@mistake("profit_interval")
def width_still_in_tickets(w, se, df, level, margin, change):
    """The centre is in dollars, but the width is still a slope's. Convert both ends."""
    centre, half_width = change * (margin * w - 1), stats.t.ppf((1 + level) / 2, df) * se
    return centre - half_width, centre + half_width


@also_right("profit_interval")
def converts_each_end(w, se, df, level, margin, change):
    return np.sort(change * (margin * np.array(stats.t.interval(level, df, w, se)) - 1))


def statistics(r_squared, tss, d, df):
    noise_variance = (1 - r_squared) * tss / df
    return r_squared, np.sqrt(noise_variance), r_squared * tss / d / noise_variance


@mistake("fit_statistics")
def r_for_r_squared(r, sd, n, d):
    """You used the correlation as the share explained. That share is its square."""
    return statistics(r, (n - 1) * sd**2, d, n - d - 1)


@mistake("fit_statistics")
def tss_from_n(r, sd, n, d):
    """Only your RSE is off. The standard deviation divided the TSS by n − 1, so undo just that."""
    return statistics(r**2, n * sd**2, d, n - d - 1)


@mistake("fit_statistics", demo="lecture09.between_and_within")
def as_if_one_feature(r, sd, n, d):
    """That works for one feature only. Both of F's degrees of freedom depend on d."""
    return statistics(r**2, (n - 1) * sd**2, 1, n - 2)


@mistake("fit_statistics")
def rse_divides_like_sd(r, sd, n, d):
    """Only your RSE is off: it divides the RSS by n − 1, as `sd` does the TSS. The residuals have
    fewer degrees of freedom, because each weight uses one up too."""
    return r**2, sd * np.sqrt(1 - r**2), r**2 / d / (1 - r**2) * (n - d - 1)


@mistake("fit_statistics")
def bias_takes_no_degree(r, sd, n, d):
    """You gave the residuals n − d degrees of freedom. The bias uses one up too."""
    return statistics(r**2, (n - 1) * sd**2, d, n - d)


@also_right("fit_statistics")
def through_adjusted_r_squared(r, sd, n, d):
    unexplained = (1 - r * r) * (n - 1) / (n - d - 1)
    return [r * r, sd * unexplained**0.5, r * r * (n - 1) / d / unexplained]


@mistake("partial_f")
def divides_by_every_feature(r2_small, r2_big, n, d_small, d_big):
    """Only the added features are on trial, so the gain is shared among those alone."""
    f = (r2_big - r2_small) / d_big / (1 - r2_big) * (n - d_big - 1)
    return f, stats.f.sf(f, d_big, n - d_big - 1)


@mistake("partial_f")
def noise_from_the_small_model(r2_small, r2_big, n, d_small, d_big):
    """Measure the noise with the big model. The small one's residuals may still hold signal."""
    f = (r2_big - r2_small) / (d_big - d_small) / (1 - r2_small) * (n - d_big - 1)
    return f, stats.f.sf(f, d_big - d_small, n - d_big - 1)


@mistake("partial_f", demo="lecture09.between_and_within")
def degrees_swapped(r2_small, r2_big, n, d_small, d_big):
    """F is right and p is not. The degrees of freedom for the top of the ratio come first."""
    f = (r2_big - r2_small) / (d_big - d_small) / (1 - r2_big) * (n - d_big - 1)
    return f, stats.f.sf(f, n - d_big - 1, d_big - d_small)


@mistake("partial_f")
def tail_by_subtraction(r2_small, r2_big, n, d_small, d_big):
    """1 − cdf loses a tiny p-value to rounding. Ask the distribution for its right tail."""
    f = (r2_big - r2_small) / (d_big - d_small) / (1 - r2_big) * (n - d_big - 1)
    return f, 1 - stats.f.cdf(f, d_big - d_small, n - d_big - 1)


@mistake("partial_f")
def tail_for_every_feature(r2_small, r2_big, n, d_small, d_big):
    """F is right. Its first number of degrees of freedom counts only the added features."""
    f = (r2_big - r2_small) / (d_big - d_small) / ((1 - r2_big) / (n - d_big - 1))
    return f, stats.f.sf(f, d_big, n - d_big - 1)


@mistake("partial_f")
def bias_not_counted(r2_small, r2_big, n, d_small, d_big):
    """The residuals have one degree of freedom fewer: the bias uses one up too."""
    f = (r2_big - r2_small) / (d_big - d_small) / ((1 - r2_big) / (n - d_big))
    return f, stats.f.sf(f, d_big - d_small, n - d_big)


@also_right("partial_f")
def from_the_ratio_of_sums(r2_small, r2_big, n, d_small, d_big):
    kept, q, df = (1 - r2_big) / (1 - r2_small), d_big - d_small, n - d_big - 1
    return (1 / kept - 1) * df / q, special.betainc(df / 2, q / 2, kept)


def around_total(report, budget, m, lines, errors, multiplier=None):
    """The variance is `lines` times the line's, plus `errors` times one town's."""
    n, distance = report["n"], budget - report["x_mean"]
    spread = report["rse"] * np.sqrt(lines * (1 / n + distance**2 / report["sxx"]) + errors)
    half_width = (multiplier or stats.t.ppf(0.975, n - 2)) * spread
    total = m * (report["y_mean"] + report["w"] * distance)
    return total - half_width, total + half_width


@mistake("total_interval", demo="lecture09.two_intervals")
def interval_for_the_mean(report, budget, m):
    """That is the confidence interval for the line. A new town brings its own error too."""
    return around_total(report, budget, m, lines=m**2, errors=0)


@mistake("total_interval", demo="lecture08.coverage")
def normal_for_t(report, budget, m):
    """The RSE is an estimate, so 1.96 is too small. Take the multiplier from t."""
    return around_total(report, budget, m, lines=m**2, errors=m, multiplier=1.96)


@mistake("total_interval")
def degrees_of_a_mean(report, budget, m):
    """Your t has n − 1 degrees of freedom, as for a mean. How many numbers does a line fit?"""
    multiplier = stats.t.ppf(0.975, report["n"] - 1)
    return around_total(report, budget, m, lines=m**2, errors=m, multiplier=multiplier)


@mistake("total_interval")
def one_interval_times_m(report, budget, m):
    """Multiplying one town's interval by m supposes that all the towns are lucky together. Their
    own errors are independent, so it is the variances that add."""
    return around_total(report, budget, m, lines=m**2, errors=m**2)


@mistake("total_interval")
def a_fresh_line_for_each_town(report, budget, m):
    """The line's error is the same in every town, so it does not average out. What does
    multiplying a quantity by m do to its variance?"""
    return around_total(report, budget, m, lines=m, errors=m)


@mistake("total_interval")
def mean_taken_for_the_bias(report, budget, m):
    """Only the centre is wrong. `y_mean` is the line's height at `x_mean`, not at 0."""
    n, distance = report["n"], budget - report["x_mean"]
    spread = report["rse"] * np.sqrt(m**2 * (1 / n + distance**2 / report["sxx"]) + m)
    return stats.t.interval(0.95, n - 2, m * (report["y_mean"] + report["w"] * budget), spread)


@also_right("total_interval")
def mean_of_the_towns_times_m(report, budget, m):
    n, x_mean, sxx = report["n"], report["x_mean"], report["sxx"]
    gram = np.array([[n, n * x_mean], [n * x_mean, sxx + n * x_mean**2]])
    row = np.array([1, budget])
    spread = report["rse"] * np.sqrt(row @ np.linalg.solve(gram, row) + 1 / m)
    centre = row @ [report["y_mean"] - report["w"] * x_mean, report["w"]]
    return m * np.array(stats.t.interval(0.95, n - 2, centre, spread))


def slopes(x, y, orders):
    dx = x - x.mean()
    return y @ dx / (dx @ dx), y[orders] @ dx / (dx @ dx)


@mistake("shuffle_p_value", demo="lecture08.tails")
def upper_tail_only(x, y, orders):
    """You counted only the larger slopes. A steep slope of the other sign is as far from zero."""
    real, shuffled = slopes(x, y, orders)
    return (np.sum(shuffled >= real - 1e-9) + 1) / (len(orders) + 1)


@mistake("shuffle_p_value")
def real_pairing_left_out(x, y, orders):
    """The real pairing counts as one more shuffle, both above and below the line."""
    real, shuffled = slopes(x, y, orders)
    return np.mean(np.abs(shuffled) >= abs(real) - 1e-9)


@mistake("shuffle_p_value")
def ties_left_out(x, y, orders):
    """A shuffle whose slope is just as far from zero as the real one counts too. So does one that
    falls short of it by less than 1e-9."""
    real, shuffled = slopes(x, y, orders)
    return (np.sum(np.abs(shuffled) > abs(real) + 1e-9) + 1) / (len(orders) + 1)


@mistake("shuffle_p_value")
def no_room_for_rounding(x, y, orders):
    """Rounding can leave a tied slope a tiny bit nearer to zero than the real one, and you lose
    that tie. Treat distances within 1e-9 as equal."""
    real, *shuffled = (abs(np.polyfit(x, sales, 1)[0]) for sales in [y, *y[orders]])
    return (sum(size >= real for size in shuffled) + 1) / (len(orders) + 1)


@mistake("shuffle_p_value")
def only_steeper_slopes(x, y, orders):
    """You lose shuffles that tie with the real slope. Count each one that is at least as far from
    zero, and allow 1e-9 for rounding."""
    real, *shuffled = (abs(np.polyfit(x, sales, 1)[0]) for sales in [y, *y[orders]])
    return (sum(size > real for size in shuffled) + 1) / (len(orders) + 1)


@mistake("shuffle_p_value")
def shuffles_both_columns(x, y, orders):
    """Shuffling x and y together keeps every pair, so the slope never changes. Leave x alone."""
    real = abs(np.polyfit(x, y, 1)[0])
    count = sum(abs(np.polyfit(x[row], y[row], 1)[0]) >= real - 1e-9 for row in orders)
    return (count + 1) / (len(orders) + 1)


@mistake("shuffle_p_value")
def real_slope_keeps_its_sign(x, y, orders):
    """When the real slope is negative, every shuffle counts. Take its absolute value too."""
    dx = (x - x.mean()) / np.sum((x - x.mean()) ** 2)
    return (np.sum(np.abs(y[orders] @ dx) >= y @ dx - 1e-9) + 1) / (len(orders) + 1)


@also_right("shuffle_p_value")
def refits_in_a_loop(x, y, orders):
    sizes = [abs(np.polyfit(x, sales, 1)[0]) for sales in [y, *(y[row] for row in orders)]]
    return sum(size > sizes[0] - 1e-9 for size in sizes) / len(sizes)


@also_right("shuffle_p_value")
def compares_the_numerators(x, y, orders):
    dx = x - x.mean()
    return (np.sum(np.abs(y[orders] @ dx) >= abs(y @ dx) - 1e-9) + 1) / (len(orders) + 1)


@mistake("poster_slope")
def no_product(towns, radio):
    """Your model only adds, so its slope is the same at every radio budget. Include the product."""
    model = smf.ols("tickets ~ posters + radio", data=towns).fit()
    return model.params["posters"], model.bse["posters"]


@mistake("poster_slope")
def straight_from_the_table(towns, radio):
    """The table's row for posters is the slope when radio is 0. The product adds to it."""
    model = smf.ols("tickets ~ posters * radio", data=towns).fit()
    return model.params["posters"], model.bse["posters"]


@mistake("poster_slope")
def weights_taken_as_independent(towns, radio):
    """The slope is right. But variances simply add only for uncorrelated errors, and those of
    these two weights are strongly correlated."""
    model = smf.ols("tickets ~ posters * radio", data=towns).fit()
    mix = np.array([0, 1, 0, radio])
    return mix @ model.params, np.linalg.norm(mix * model.bse)


@mistake("poster_slope")
def shifted_the_wrong_way(towns, radio):
    """That is the slope at minus the given budget. Subtract the budget, so that it becomes 0."""
    shifted = towns.assign(radio=towns["radio"] + radio)
    model = smf.ols("tickets ~ posters * radio", data=shifted).fit()
    return model.params["posters"], model.bse["posters"]


@also_right("poster_slope")
def with_a_contrast(towns, radio):
    X = towns[["posters", "radio"]].assign(both=towns["posters"] * towns["radio"])
    test = sm.OLS(towns["tickets"], sm.add_constant(X)).fit().t_test([0, 1, 0, radio])
    return test.effect.item(), test.sd.item()


@mistake("best_radio_budget", demo="lecture09.split_a_budget")
def all_on_the_larger_weight(w, total, cap):
    """Backing the larger weight is right only without the product, which rewards a balance."""
    return min(total, cap) if w[2] > w[1] else 0


@mistake("best_radio_budget", demo="lecture09.split_a_budget")
def ignores_the_cap(w, total, cap):
    """That radio budget is beyond the cap, where no town has been."""
    radio = np.linspace(0, total, 20001)
    return radio[np.argmax((w[1] + w[3] * radio) * (total - radio) + w[2] * radio)]


@mistake("best_radio_budget")
def trusts_a_zero_derivative(w, total, cap):
    """With a negative product the curve is a valley, and its flat point is the worst split. Try
    the ends of the range too."""
    if w[3] == 0:
        return min(total, cap) if w[2] > w[1] else 0
    return np.clip(total / 2 + (w[2] - w[1]) / (2 * w[3]), 0, min(total, cap))


@mistake("best_radio_budget")
def spends_more_than_the_total(w, total, cap):
    """That radio budget is more than `total`, so the poster budget would be negative."""
    candidates = [0, cap]
    if w[3] > 0:
        candidates.append(np.clip(total / 2 + (w[2] - w[1]) / (2 * w[3]), 0, cap))
    return max(candidates, key=lambda radio: (w[1] + w[3] * radio) * (total - radio) + w[2] * radio)


@mistake("best_radio_budget")
def on_a_coarse_grid(w, total, cap):
    """Close, but not within 0.01. Over a range of 50, how far apart are the budgets you try?"""
    radio = np.linspace(0, min(total, cap), 1000)
    return radio[np.argmax((w[1] + w[3] * radio) * (total - radio) + w[2] * radio)]


@also_right("best_radio_budget")
def on_a_fine_grid(w, total, cap):
    radio = np.linspace(0, min(total, cap), 5001)
    return radio[np.argmax((w[1] + w[3] * radio) * (total - radio) + w[2] * radio)]


def band(train, y, test, own_error, level=0.9):
    """A prediction interval if `own_error` is 1, and a confidence interval if it is 0."""
    train, test = (np.column_stack([np.ones(len(X)), X]) for X in (train, test))
    w, rss = np.linalg.lstsq(train, y)[:2]
    df = len(y) - len(w)
    leverage = np.sum(test * np.linalg.solve(train.T @ train, test.T).T, axis=1)
    spread = np.sqrt(rss / df * (leverage + own_error))
    return np.column_stack(stats.t.interval(level, df, test @ w, spread))


@mistake("forecast_tickets")
def one_interval_for_every_town(X_train, y_train, X_test):
    """Every town gets the same wide interval. Use its budgets to say where its sales will be."""
    return np.tile(np.quantile(y_train, [0.05, 0.95]), (len(X_test), 1))


@mistake("forecast_tickets", demo="lecture09.two_intervals")
def band_for_the_mean(X_train, y_train, X_test):
    """Most towns miss your intervals, which are for the mean. One town needs the wider kind."""
    return band(X_train, y_train, X_test, own_error=0)


@mistake("forecast_tickets", demo="lecture09.two_intervals")
def good_model_but_band_for_the_mean(X_train, y_train, X_test):
    """Your model has the right shape, but its intervals leave out each town's own error."""
    train, test = (
        np.column_stack([np.sqrt(X[:, 0]), X[:, 1], np.sqrt(X[:, 0]) * X[:, 1]])
        for X in (X_train, X_test)
    )
    return band(train, y_train, test, own_error=0)


@mistake("forecast_tickets", demo="lecture09.transform")
def the_agencys_model(X_train, y_train, X_test):
    """Your intervals are honest but wide, because a flat plane counts the curve and the synergy
    as noise. Give the model features for both."""
    return band(X_train, y_train, X_test, own_error=1)


@mistake("forecast_tickets", demo="lecture09.transform")
def synergy_but_no_curve(X_train, y_train, X_test):
    """Your product captures the synergy, but sales also bend as the poster budget grows. Your
    model counts that curve as noise, so its intervals are wide. Add a feature that bends."""
    train, test = (np.column_stack([X, X[:, 0] * X[:, 1]]) for X in (X_train, X_test))
    return band(train, y_train, test, own_error=1)


@mistake("forecast_tickets")
def curve_but_no_synergy(X_train, y_train, X_test):
    """Your root captures the curve, but posters also sell more where radio is high. Your model
    counts that synergy as noise, so its intervals are wide. Add a product."""
    train, test = (np.column_stack([np.sqrt(X[:, 0]), X[:, 1]]) for X in (X_train, X_test))
    return band(train, y_train, test, own_error=1)


@mistake("forecast_tickets")
def copies_the_simulator(X_train, y_train, X_test):
    """Those are the simulator's weights for this region only. Learn them from the training data."""
    centre = 8 + np.sqrt(X_test[:, 0]) * (2 + 0.2 * X_test[:, 1])
    return np.column_stack([centre - 1.3, centre + 1.3])


@also_right("forecast_tickets")
def cubic_with_residual_quantiles(X_train, y_train, X_test):
    train, test = (
        np.polynomial.polynomial.polyvander2d(X[:, 0] / 40, X[:, 1] / 20, [3, 1])
        for X in (X_train, X_test)
    )
    w = np.linalg.lstsq(train, y_train)[0]
    return (test @ w)[:, None] + np.quantile(y_train - train @ w, [0.05, 0.95])


@also_right("forecast_tickets")
def root_beside_the_product_at_95(X_train, y_train, X_test):
    train, test = (
        np.column_stack([X, X[:, 0] * X[:, 1], np.sqrt(X[:, 0])]) for X in (X_train, X_test)
    )
    return band(train, y_train, test, own_error=1, level=0.95)


@also_right("forecast_tickets")
def with_a_formula(X_train, y_train, X_test):
    towns = {"posters": X_train[:, 0], "radio": X_train[:, 1], "tickets": y_train}
    model = smf.ols("tickets ~ np.sqrt(posters) * radio", data=towns).fit()
    new = model.get_prediction({"posters": X_test[:, 0], "radio": X_test[:, 1]})
    return new.conf_int(obs=True, alpha=0.1)


def three_sums(rng, n, r):
    """n, Sxx, Sxy and Syy for towns whose correlation is `r`."""
    sxx, syy = rng.uniform(20, 900), rng.uniform(10, 200)
    return int(n), sxx, r * (sxx * syy) ** 0.5, syy


@inputs("slope_and_se_rising", draws=1)
def rising_sales(rng):
    return three_sums(rng, rng.integers(10, 60), rng.uniform(0.3, 0.9))


@inputs("slope_and_se_falling", draws=1)
def falling_sales_in_a_few_towns(rng):
    return three_sums(rng, rng.integers(3, 7), rng.uniform(-0.9, -0.3))


def a_weight_off_its_target(rng, t, n):
    se, target = rng.uniform(0.03, 0.4), rng.uniform(1.2, 3)
    return target + t * se, se, int(n), int(rng.integers(2, 6)), target


@inputs("break_even_test_near", draws=1)
def a_little_below_the_target(rng):
    return a_weight_off_its_target(rng, rng.uniform(-3, -1.2), rng.integers(10, 25))


@inputs("break_even_test_far", draws=1)
def far_from_the_target(rng):
    t = rng.uniform(15, 25) * int(rng.choice([-1, 1]))
    return a_weight_off_its_target(rng, t, rng.integers(90, 160))


def a_change_of_budget(rng, change):
    w, se, df = rng.uniform(0.1, 0.5), rng.uniform(0.015, 0.1), int(rng.integers(5, 30))
    return w, se, df, float(rng.choice([0.8, 0.9, 0.98, 0.99])), rng.uniform(3, 7), int(change)


@inputs("profit_interval_rise", draws=1)
def a_rise(rng):
    return a_change_of_budget(rng, rng.integers(300, 3000))


@inputs("profit_interval_cut", draws=1)
def a_cut(rng):
    return a_change_of_budget(rng, -rng.integers(300, 3000))


def a_headline(rng, d):
    return rng.uniform(0.3, 0.95), rng.uniform(2, 15), int(rng.integers(12, 60)), int(d)


@inputs("fit_statistics_one", draws=1)
def one_feature(rng):
    return a_headline(rng, 1)


@inputs("fit_statistics_many", draws=1)
def several_features(rng):
    return a_headline(rng, rng.integers(3, 9))


def two_models(rng, gain, n):
    """The bigger model adds `gain` to R²."""
    r2, d, added = rng.uniform(0.2, 0.4), int(rng.integers(2, 5)), int(rng.integers(2, 5))
    return r2, r2 + gain, int(n), d, d + added


@inputs("partial_f_modest", draws=1)
def a_modest_gain(rng):
    return two_models(rng, rng.uniform(0.04, 0.15), rng.integers(22, 40))


@inputs("partial_f_decisive", draws=1)
def a_decisive_gain(rng):
    return two_models(rng, rng.uniform(0.48, 0.55), rng.integers(120, 160))


def new_towns(rng, m):
    report = {
        "n": int(rng.integers(7, 30)),
        "x_mean": rng.uniform(10, 16),
        "y_mean": rng.uniform(40, 70),
        "w": rng.uniform(0.3, 0.9) * int(rng.choice([-1, 1])),
        "sxx": rng.uniform(60, 400),
        "rse": rng.uniform(1.5, 4),
    }
    return report, report["x_mean"] + rng.uniform(3, 8) * int(rng.choice([-1, 1])), int(m)


@inputs("total_interval_one", draws=1)
def one_new_town(rng):
    return new_towns(rng, 1)


@inputs("total_interval_many", draws=1)
def several_new_towns(rng):
    return new_towns(rng, rng.integers(3, 16))


def shuffles(rng, towns, count):
    return rng.permuted(np.tile(np.arange(towns), (count, 1)), axis=1)


@inputs("shuffle_p_value_rising", draws=2)
def a_weak_rise(rng):
    """With twelve towns and no repeated value, no shuffle ties with the real slope."""
    x, noise = rng.uniform(1, 10, 12), rng.normal(0, 2, 12)
    y = 14 + noise + (rng.uniform(0.05, 0.3) - np.polyfit(x, noise, 1)[0]) * x
    return x, y, shuffles(rng, 12, 40)


@inputs("shuffle_p_value_ties", draws=2)
def a_fall_with_ties(rng):
    """Towns come in pairs with one budget, so a swap within a pair ties with the real slope.

    Such a swap makes the slope about 1e-13 less steep: more than real rounding, so that every
    method sees it, and far inside the tolerance. No row is the real pairing, which ties exactly.
    """
    x = np.repeat(rng.uniform([1, 4, 7], [3, 6, 9]), 2)
    noise = np.repeat(rng.normal(0, 1, 3), 2) + np.outer(rng.uniform(1, 2.5, 3), [1, -1]).ravel()
    y = 14 + noise - (rng.uniform(0.1, 0.6) + np.polyfit(x, noise, 1)[0]) * x
    swaps = [[1, 0, 2, 3, 4, 5], [0, 1, 3, 2, 5, 4], [1, 0, 3, 2, 5, 4]]
    others = [row for row in shuffles(rng, 6, 37) if any(row != np.arange(6))]
    return x - 1e-12 * y, y, rng.permutation(np.vstack([swaps, others]))


@inputs("poster_slope_at_a_budget", draws=1)
def towns_with_a_spare_column(rng):
    """The budgets lie around a grid, so all four weights are well determined."""
    posters = np.repeat([3, 9, 15], 3) + rng.uniform(-2, 2, 9)
    radio = np.tile([3, 8, 13], 3) + rng.uniform(-2, 2, 9)
    tickets = 20 + posters * (0.8 + 0.1 * radio) + 0.5 * radio + rng.normal(0, 1.5, 9)
    columns = {"radio": radio, "screens": rng.integers(2, 9, 9), "tickets": tickets}
    return pd.DataFrame({**columns, "posters": posters}), rng.uniform(2, 12)


def weights_flat_at(rng, radio, total, product):
    """Weights under which the sales have a slope of 0 at this radio budget."""
    posters = rng.uniform(0.3, 0.8)
    return np.array([rng.uniform(5, 25), posters, posters + product * (2 * radio - total), product])


@inputs("best_radio_budget_synergy", draws=1, atol=0.01)
def a_peak_below_the_cap(rng):
    total, cap = int(rng.choice([31, 35, 39, 43])), int(rng.integers(22, 29))
    return weights_flat_at(rng, rng.uniform(3, 20), total, rng.uniform(0.03, 0.08)), total, cap


@inputs("best_radio_budget_synergy", draws=1, atol=0.01)
def a_peak_just_above_zero(rng):
    """Radio's own weight is negative, and only the synergy makes a little of it pay."""
    total, cap = int(rng.integers(30, 45)), int(rng.integers(10, 25))
    return weights_flat_at(rng, rng.uniform(0.6, 0.9), total, rng.uniform(0.03, 0.08)), total, cap


@inputs("best_radio_budget_synergy", draws=1, atol=0.01)
def a_peak_beyond_the_whole_budget(rng):
    total, cap = int(rng.integers(5, 15)), int(rng.integers(25, 40))
    peak = total + rng.uniform(2, 8)
    return weights_flat_at(rng, peak, total, rng.uniform(0.03, 0.08)), total, cap


@inputs("best_radio_budget_synergy", draws=1, atol=0.01)
def a_peak_in_the_widest_range(rng):
    """It lies between the points of a grid of 1,000 or so."""
    peak = 0.05 * rng.integers(20, 200) + 0.025
    return weights_flat_at(rng, peak, 50, rng.uniform(0.03, 0.08)), 50, 50


def a_valley(rng, cap_beyond_break_even):
    """Sales fall as radio grows, and are back where they began at twice the lowest point."""
    lowest, total = int(rng.integers(5, 11)), int(rng.integers(30, 45))
    w = weights_flat_at(rng, lowest, total, rng.uniform(-0.08, -0.03))
    return w, total, 2 * lowest + int(cap_beyond_break_even)


@inputs("best_radio_budget_overlap", draws=3, atol=0.01)
def a_cap_at_which_radio_loses(rng):
    return a_valley(rng, -rng.integers(1, 4))


@inputs("best_radio_budget_overlap", draws=3, atol=0.01)
def a_cap_at_which_radio_wins(rng):
    return a_valley(rng, rng.integers(1, 4))


@inputs("best_radio_budget_overlap", draws=1, atol=0.01)
def posters_lead_with_no_synergy(rng):
    w = rng.uniform([5, 1.1, 0.2, 0], [25, 2, 0.9, 0])
    return w, int(rng.integers(15, 45)), int(rng.integers(5, 14))


def another_region(rng, given, times_the_models_cost):
    """Weights and noise grow together, so each method costs about what it did, in proportion."""
    reach, boost, noise = rng.uniform(6, 10) * rng.uniform(0.95, 1.05, 3) * [2, 0.2, 0.8]
    X, y = given.simulate_towns(550, rng, rng.uniform(60, 150), reach, boost, noise)

    def target(models):
        cost = given.interval_cost(y[250:], models)
        return given.cost_target(y[250:], times_the_models_cost * cost)

    return case(X[:250], y[:250], X[250:], gives=target)


@inputs("forecast_tickets_sensible", draws=1)
def a_region_for_sensible_intervals(rng, given):
    return another_region(rng, given, times_the_models_cost=5)


@inputs("forecast_tickets_narrow", draws=1)
def a_region_for_narrow_intervals(rng, given):
    return another_region(rng, given, times_the_models_cost=2)
