"""Wrong solutions to ps1, each with its hint, and right ones written unlike the model's."""

from datetime import datetime
from functools import partial

import numpy as np
import pandas as pd

from grader.mistakes import also_right, case, inputs, mistake
from helpers.checks import Score


@mistake("minutes_between")
def clock_as_decimal(start, end):
    """You read the clock as an ordinary number, but an hour has 60 minutes, not 100. Turn each
    time into minutes since midnight first."""
    return (int(end.replace(":", "")) - int(start.replace(":", ""))) % 2400


@mistake("minutes_between")
def negative_overnight(start, end):
    """A trip through midnight came out negative. Its end is a whole day later than it looks."""
    return 60 * (int(end[:2]) - int(start[:2])) + int(end[3:]) - int(start[3:])


@mistake("minutes_between")
def backwards_round_the_clock(start, end):
    """The absolute value measures backwards round the clock. Go forwards, through midnight."""
    return abs(60 * (int(end[:2]) - int(start[:2])) + int(end[3:]) - int(start[3:]))


@mistake("minutes_between")
def hours_alone_wrap(start, end):
    """You added a day only when the hour goes back. Compare the whole times, in minutes."""
    (h0, m0), (h1, m1) = (map(int, clock.split(":")) for clock in (start, end))
    return 60 * ((h1 - h0) % 24) + m1 - m0


@mistake("minutes_between")
def no_time_is_a_day(start, end):
    """Equal times mean a trip of 0 minutes. Add a day only when `end` is strictly earlier."""
    (h0, m0), (h1, m1) = (map(int, clock.split(":")) for clock in (start, end))
    return (60 * (h1 - h0) + m1 - m0) % 1440 or 1440


@mistake("minutes_between")
def minutes_never_borrow(start, end):
    """When the minutes go backwards, they borrow from the hours. Turn each time into minutes
    since midnight before you subtract."""
    (h0, m0), (h1, m1) = (map(int, clock.split(":")) for clock in (start, end))
    return 60 * ((h1 - h0) % 24) + (m1 - m0) % 60


@also_right("minutes_between")
def with_datetime(start, end):
    return (datetime.strptime(end, "%H:%M") - datetime.strptime(start, "%H:%M")).seconds / 60


@mistake("errors_by_route", demo="lecture01.tune_eta")
def promised_minus_actual(trips):
    """The bias has the wrong sign. A residual is the actual time minus the promised one."""
    r = trips["promised"] - trips["actual"]
    return {route: (g.mean(), g.abs().mean()) for route, g in r.groupby(trips["route"])}


@mistake("errors_by_route", demo="lecture01.tune_eta")
def no_absolute_value(trips):
    """Your MAE equals your bias, so early and late trips are cancelling. Take absolute values."""
    r = trips["actual"] - trips["promised"]
    return {route: (g.mean(), g.mean()) for route, g in r.groupby(trips["route"])}


@mistake("errors_by_route", demo="lecture01.tune_eta")
def absolute_after_averaging(trips):
    """You took the absolute value of the mean. By then the errors have already cancelled: take
    it of each residual, and average afterwards."""
    r = trips["actual"] - trips["promised"]
    return {route: (g.mean(), abs(g.mean())) for route, g in r.groupby(trips["route"])}


@mistake("errors_by_route")
def every_trip_for_each_route(trips):
    """Each route got the figures of the whole table. Inside the loop, use only its own rows."""
    r = trips["actual"] - trips["promised"]
    return dict.fromkeys(trips["route"], (r.mean(), r.abs().mean()))


@mistake("errors_by_route")
def first_route_only(trips):
    """Only the first route is there. Is your `return` inside the loop?"""
    route, group = next(iter(trips.groupby("route")))
    r = group["actual"] - group["promised"]
    return {route: (r.mean(), r.abs().mean())}


@mistake("errors_by_route")
def divides_by_all_trips(trips):
    """You divided by the number of trips in the whole table. Divide by the route's own."""
    groups = (trips["actual"] - trips["promised"]).groupby(trips["route"])
    return {route: (r.sum() / len(trips), r.abs().sum() / len(trips)) for route, r in groups}


@mistake("errors_by_route")
def routes_in_another_order(trips):
    """The numbers are right, but belong to other routes. `groupby` sorts the routes, and
    `unique` does not. Take each route's name from its own group."""
    groups = (trips["actual"] - trips["promised"]).groupby(trips["route"])
    pairs = [(r.mean(), r.abs().mean()) for _, r in groups]
    return dict(zip(trips["route"].unique(), pairs, strict=True))


@also_right("errors_by_route")
def with_lists(trips):
    seen = {}
    for trip in trips.itertuples():
        seen.setdefault(trip.route, []).append(trip.actual - trip.promised)
    return {route: [sum(r) / len(r), sum(map(abs, r)) / len(r)] for route, r in seen.items()}


@mistake("weighted_mse")
def divides_by_trips(y, y_hat, passengers):
    """You divided by the number of trips. A weighted mean divides by the sum of the weights."""
    return np.nanmean(passengers * (y - y_hat.ravel()) ** 2)


@mistake("weighted_mse")
def squares_after_averaging(y, y_hat, passengers):
    """You squared the average residual, so early and late trips cancelled. Square each first."""
    return (np.nansum(passengers * (y - y_hat.ravel())) / passengers[~np.isnan(y)].sum()) ** 2


@mistake("weighted_mse")
def column_broadcasts(y, y_hat, passengers):
    """Shape (n,) minus shape (n, 1) is an n-by-n table that compares every trip with every
    prediction. Flatten `y_hat` first."""
    return np.nansum(passengers * (y - y_hat) ** 2) / passengers[~np.isnan(y)].sum()


@mistake("weighted_mse")
def column_broadcasts_after_the_mask(y, y_hat, passengers):
    """Picking out the trips that ran leaves `y_hat` a column. A flat array minus a column is a
    table that compares every trip with every prediction. Flatten `y_hat` first."""
    ran = ~np.isnan(y)
    return np.sum(passengers[ran] * (y[ran] - y_hat[ran]) ** 2) / passengers[ran].sum()


@mistake("weighted_mse")
def keeps_cancelled_trips(y, y_hat, passengers):
    """One NaN turns a whole sum into NaN. Pick out the trips that ran before you add up."""
    return np.average((y - y_hat.ravel()) ** 2, weights=passengers)


@mistake("weighted_mse")
def counts_cancelled_passengers(y, y_hat, passengers):
    """The cancelled trips have left the top of your fraction, but their passengers are still in
    the bottom."""
    return np.nansum(passengers * (y - y_hat.ravel()) ** 2) / np.sum(passengers)


@mistake("weighted_mse")
def passengers_inside_the_square(y, y_hat, passengers):
    """You squared the passengers along with the residual. Square first, and then weight."""
    return np.nansum((passengers * (y - y_hat.ravel())) ** 2) / passengers[~np.isnan(y)].sum()


@mistake("weighted_mse")
def cancelled_trips_take_no_time(y, y_hat, passengers):
    """You turned each NaN into a trip of 0 minutes. Leave those trips out of both sums."""
    return np.average((np.nan_to_num(y) - y_hat.ravel()) ** 2, weights=passengers)


@also_right("weighted_mse")
def one_row_per_passenger(y, y_hat, passengers):
    return np.nanmean(np.repeat((y - y_hat.reshape(-1)) ** 2, passengers))


@mistake("lateness_loss")
def max_for_maximum(y, y_hat, price, grace):
    """`np.max(a, 0)` is the largest entry along axis 0. To compare each entry with 0, use
    `np.maximum(a, 0)`."""
    r = y - y_hat
    return np.mean(np.max(-r, 0) + price * np.max(r - grace, 0))


@mistake("lateness_loss", demo="lecture01.safety_margin")
def early_and_late_swapped(y, y_hat, price, grace):
    """You charged the high price for being early. A trip is late when y is above ŷ."""
    r = y_hat - y
    return np.mean(np.maximum(-r, 0) + price * np.maximum(r - grace, 0))


@mistake("lateness_loss", demo="lecture02.loss_shapes")
def charges_the_grace_too(y, y_hat, price, grace):
    """Once a trip is past the grace period, you charge for all of its lateness. Only the minutes
    beyond the grace period cost anything."""
    r = y - y_hat
    return np.mean(np.maximum(-r, 0) + np.where(r > grace, price * r, 0))


@mistake("lateness_loss")
def grace_earns_a_refund(y, y_hat, price, grace):
    """A trip that is late by less than `grace` got a negative cost. It should cost 0."""
    r = y - y_hat
    return np.mean(np.where(r < 0, -r, price * (r - grace)))


@mistake("lateness_loss")
def grace_on_both_sides(y, y_hat, price, grace):
    """You forgave the first minutes of earliness too. Only lateness has a grace period."""
    r = y - y_hat
    return np.mean(np.maximum(-r - grace, 0) + price * np.maximum(r - grace, 0))


@mistake("lateness_loss")
def grace_costs_one(y, y_hat, price, grace):
    """A trip that is late by no more than `grace` cost 1 a minute. It should be free."""
    r = y - y_hat
    return np.mean(np.where(r > grace, price * (r - grace), np.abs(r)))


@mistake("lateness_loss")
def early_is_free(y, y_hat, price, grace):
    """Only the late trips are counted. Each minute early costs 1 as well."""
    return np.mean(price * np.maximum(y - y_hat - grace, 0))


@mistake("lateness_loss")
def free_trips_left_out(y, y_hat, price, grace):
    """You averaged over only the trips that cost something. A free trip counts too, as a 0."""
    r = y - y_hat
    costs = np.maximum(-r, 0) + price * np.maximum(r - grace, 0)
    return np.mean(costs[costs > 0])


@also_right("lateness_loss")
def trip_by_trip(y, y_hat, price, grace):
    total = 0
    for actual, promised in zip(y, y_hat, strict=True):
        if actual < promised:
            total += promised - actual
        elif actual > promised + grace:
            total += price * (actual - promised - grace)
    return total / len(y)


@mistake("best_margin", demo="lecture01.safety_margin")
def ignores_the_price(r, price):
    """The median is best only when late and early cost the same. Use the price."""
    return np.median(r)


@mistake("best_margin")
def interpolates(r, price):
    """The right idea, but `np.quantile` blends two neighbouring residuals by default, and the
    best margin is one of the residuals themselves."""
    return np.quantile(r, price / (price + 1))


@mistake("best_margin")
def first_of_a_tie(r, price):
    """Your margin ties for the lowest cost, but a smaller one does too. Try them in order."""
    return min(r, key=lambda m: np.sum(np.maximum(m - r, 0) + price * np.maximum(r - m, 0)))


@mistake("best_margin")
def price_on_the_early_side(r, price):
    """You charged `price` for being early. A trip is late when r − m is positive."""
    return min(np.sort(r), key=lambda m: np.sum(np.where(r > m, r - m, price * (m - r))))


@mistake("best_margin")
def returns_the_cost(r, price):
    """That is the lowest mean cost. Return the margin that gives it."""
    return min(np.mean(np.where(r > m, price * (r - m), m - r)) for m in r)


@mistake("best_margin")
def never_negative(r, price):
    """You tried no margin below 0. When most trips are early, the best one is negative."""
    margins = np.sort(np.maximum(r, 0))
    return min(margins, key=lambda m: np.sum(np.where(r > m, price * (r - m), m - r)))


@also_right("best_margin")
def by_counting_late_trips(r, price):
    return next(m for m in sorted(r) if price * np.sum(r > m) <= np.sum(r <= m))


@also_right("best_margin")
def with_two_separate_means(r, price):
    return min(sorted(r), key=lambda m: (m - r).clip(0).mean() + price * (r - m).clip(0).mean())


@mistake("warning_cost")
def sum_for_mean(y, y_hat, miss_cost, alarm_cost):
    """That is the total cost. Divide by the number of customers."""
    return miss_cost * np.sum(y > y_hat) + alarm_cost * np.sum(y < y_hat)


@mistake("warning_cost")
def costs_swapped(y, y_hat, miss_cost, alarm_cost):
    """The two costs are swapped. `miss_cost` is for y = 1 with ŷ = 0."""
    return np.mean(miss_cost * (y < y_hat) + alarm_cost * (y > y_hat))


@mistake("warning_cost")
def every_miss_is_charged(y, y_hat, miss_cost, alarm_cost):
    """You charged `miss_cost` for every missed flight. One that had a warning costs nothing."""
    return np.mean(miss_cost * y + alarm_cost * (y_hat > y))


@mistake("warning_cost")
def every_warning_is_charged(y, y_hat, miss_cost, alarm_cost):
    """You charged `alarm_cost` for every warning. One that was right costs nothing."""
    return np.mean(miss_cost * (y > y_hat) + alarm_cost * y_hat)


@mistake("warning_cost")
def mean_over_the_errors(y, y_hat, miss_cost, alarm_cost):
    """You divided by the number of errors. Divide by the number of customers."""
    return np.sum(miss_cost * (y > y_hat) + alarm_cost * (y_hat > y)) / max(1, np.sum(y != y_hat))


@also_right("warning_cost")
def with_a_table_of_costs(y, y_hat, miss_cost, alarm_cost):
    return np.array([[0, alarm_cost], [miss_cost, 0]])[y, y_hat].mean()


@mistake("surprises", demo="lecture02.confident_error")
def most_likely_outcome(P, outcomes, floor):
    """You used each row's largest probability. Use the one for the outcome that happened."""
    return -np.log(np.maximum(P.max(axis=1), floor))


@mistake("surprises", demo="lecture02.confident_error")
def lost_minus_sign(P, outcomes, floor):
    """The log of a probability is negative, and a surprise is not. Where is the minus sign?"""
    return np.log(np.maximum(P[np.arange(len(P)), outcomes], floor))


@mistake("surprises", demo="lecture02.confident_error")
def no_floor(P, outcomes, floor):
    """log 0 is minus infinity. Raise each p to the floor before you take the log."""
    return -np.log(P[np.arange(len(P)), outcomes])


@mistake("surprises")
def floor_added(P, outcomes, floor):
    """You added `floor` to every probability. Change only those that are below it."""
    return -np.log(P[np.arange(len(P)), outcomes] + floor)


@mistake("surprises")
def only_zero_is_raised(P, outcomes, floor):
    """You replaced only a probability of exactly 0. Any that is below `floor` counts as `floor`."""
    p = P[np.arange(len(P)), outcomes]
    return -np.log(np.where(p == 0, floor, p))


@mistake("surprises")
def capped_below_one(P, outcomes, floor):
    """You also held the probabilities below 1 − floor. Only the low side has a limit."""
    return -np.log(np.clip(P[np.arange(len(P)), outcomes], floor, 1 - floor))


@mistake("surprises")
def whole_columns(P, outcomes, floor):
    """`P[:, outcomes]` takes whole columns. Pair each row number with its own outcome."""
    return -np.log(np.maximum(P[:, outcomes], floor))


@also_right("surprises")
def as_a_list(P, outcomes, floor):
    return [np.log(1 / max(row[k], floor)) for row, k in zip(P, outcomes, strict=True)]


@mistake("promise_times", demo="lecture01.tune_eta")
def one_time_for_every_trip(X_train, y_train, X_test):
    """You promise every trip the mean time. A longer trip needs a longer promise."""
    return np.full(len(X_test), y_train.mean())


@mistake("promise_times", demo="lecture01.tune_eta")
def one_pace_all_day(X_train, y_train, X_test):
    """One mean pace for the whole day is always too hopeful in the rush hour. Learn two."""
    return X_test[:, 0] * np.mean(y_train / X_train[:, 0])


@mistake("promise_times", demo="lecture01.safety_margin")
def no_safety_margin(X_train, y_train, X_test):
    """The mean pace of each group leaves nearly half of the trips late, at 5 times the price.
    Promise a slower pace than the mean."""
    pace = y_train / X_train[:, 0]
    quiet, rush = (pace[X_train[:, 1] == flag].mean() for flag in (0, 1))
    return X_test[:, 0] * np.where(X_test[:, 1] == 1, rush, quiet)


@mistake("promise_times", demo="lecture01.tune_eta")
def one_careful_pace_all_day(X_train, y_train, X_test):
    """Your pace allows for the price of lateness, but it is the same all day, so trips in quiet
    hours arrive far too early. Learn one pace for the rush hour and one for the rest."""
    return X_test[:, 0] * np.quantile(y_train / X_train[:, 0], 5 / 6)


@mistake("promise_times", demo="lecture01.safety_margin")
def margin_on_the_wrong_side(X_train, y_train, X_test):
    """Your paces leave about 5 trips in 6 late. That is the share that should arrive in time."""
    pace = y_train / X_train[:, 0]
    quiet, rush = (np.quantile(pace[X_train[:, 1] == flag], 1 / 6) for flag in (0, 1))
    return X_test[:, 0] * np.where(X_test[:, 1] == 1, rush, quiet)


@also_right("promise_times")
def mean_pace_plus_one_margin(X_train, y_train, X_test):
    pace = pd.Series(y_train / X_train[:, 0]).groupby(X_train[:, 1]).mean()
    r = y_train - X_train[:, 0] * pace[X_train[:, 1]].to_numpy()
    return X_test[:, 0] * pace[X_test[:, 1]].to_numpy() + np.quantile(r, 0.83)


def clock(hour, minute):
    return f"{hour:02}:{minute:02}"


@inputs("minutes_between_same_day", draws=1)
def morning_to_afternoon(rng):
    """The end has fewer minutes on the clock than the start, so an hour is borrowed."""
    return clock(*rng.integers([1, 31], [10, 60])), clock(*rng.integers([13, 1], [24, 30]))


@inputs("minutes_between_overnight", draws=1)
def evening_to_morning(rng):
    return clock(*rng.integers([15, 1], [24, 30])), clock(*rng.integers([0, 31], [10, 60]))


@inputs("minutes_between_overnight", draws=1)
def nearly_a_whole_day(rng):
    """The hours are equal, so only the minutes show that the end is on the next day."""
    hour = rng.integers(1, 24)
    return clock(hour, rng.integers(31, 60)), clock(hour, rng.integers(1, 30))


def trips_with(rng, r):
    """Trips in any order, on a route for each row of the residuals `r`."""
    routes = rng.choice(["bridge", "coast", "docks", "hill", "ring", "tunnel"], len(r), False)
    promised = rng.integers(30, 70, r.size)
    columns = {"route": routes.repeat(r.shape[1]), "promised": promised}
    return pd.DataFrame({**columns, "actual": promised + r.ravel()}).sample(
        frac=1, random_state=rng
    )


@inputs("errors_by_route_late", draws=1)
def late_trips(rng):
    return (trips_with(rng, rng.integers(1, 25, (2, 4))).iloc[1:].reset_index(drop=True),)


@inputs("errors_by_route_mixed", draws=1)
def early_and_late_trips(rng):
    """One route is early on the whole and one is late. The labels and columns are out of order."""
    r = rng.integers([1, 7, 13], [6, 12, 25], (2, 3)) * [[1, -1, -1], [-1, 1, 1]]
    return (trips_with(rng, r)[["promised", "actual", "route"]],)


def times_with(rng, r):
    """Real and promised times whose residuals are `r`, in any order."""
    y_hat = rng.uniform(30, 70, len(r))
    return y_hat + rng.permutation(r), y_hat


@inputs("weighted_mse_flat", draws=1)
def vans_with_one_empty(rng):
    y, y_hat = times_with(rng, rng.uniform(2, 12, 5) * [1, -1, 1, -1, 1])
    return y, y_hat, rng.permutation([0, *rng.choice(range(2, 9), 4, replace=False)])


@inputs("weighted_mse_column", draws=1)
def column_with_cancelled_trips(rng):
    y, y_hat = times_with(rng, rng.uniform(2, 12, 6) * [1, -1, 1, -1, np.nan, np.nan])
    return y, y_hat[:, None], rng.choice(range(2, 9), 6, replace=False)


@inputs("lateness_loss_strict", draws=1)
def trips_with_no_grace(rng):
    """Some are early or late by less than a minute."""
    r = rng.uniform([-15, -0.9, 0.1, 2, 8], [-2, -0.1, 0.9, 7, 20])
    return *times_with(rng, r), rng.uniform(2, 8), 0


@inputs("lateness_loss_grace", draws=1)
def trips_on_each_side_of_the_grace(rng):
    grace = int(rng.integers(2, 8))
    r = grace * rng.uniform([-3, -0.9, 0.1, 1.02, 2], [-1.1, -0.1, 0.9, 1.1, 4])
    return *times_with(rng, r), rng.uniform(2, 8), grace


def untied_residuals(rng, spread):
    """r and a price. Margins tie only when price + 1 divides the number of trips."""
    price = int(rng.integers(2, 6))
    n = (price + 1) * rng.integers(4, 7) + rng.integers(1, price + 1)
    return rng.uniform(-15, 5) + rng.uniform(0, spread, n), price


@inputs("best_margin_clear", draws=1)
def residuals_far_apart(rng):
    return untied_residuals(rng, spread=30)


@inputs("best_margin_clear", draws=1)
def residuals_within_a_minute(rng):
    return untied_residuals(rng, spread=1)


@inputs("best_margin_tie", draws=2)
def residuals_with_a_tie(rng):
    """With whole minutes and 16 or 32 trips, every mean is exact, so rounding breaks no tie."""
    r = rng.choice(range(-40, 60), rng.choice([16, 32]), replace=False)
    return r, int(rng.choice([3, 7]))


def misses_and_warnings(rng):
    """y and y_hat, with a different number of each of the four outcomes."""
    counts = rng.choice(range(2, 9), 4, replace=False)
    y, y_hat = rng.permutation(np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], counts, axis=0)).T
    return y, y_hat


@inputs("warning_cost_equal", draws=1)
def errors_at_one_cost(rng):
    cost = int(rng.integers(2, 200))
    return *misses_and_warnings(rng), cost, cost


@inputs("warning_cost_unequal", draws=1)
def errors_at_two_costs(rng):
    return *misses_and_warnings(rng), int(rng.integers(60, 300)), rng.uniform(2, 30)


def forecasts_giving(rng, p):
    """P and the outcomes, where what happened was given the probabilities `p`, in any order."""
    p, outcomes = rng.permutation(p), rng.permutation(np.arange(len(p)) % 3)
    share = rng.uniform(0.2, 0.8, len(p))
    rows = np.column_stack([p, (1 - p) * share, (1 - p) * (1 - share)])
    return np.array([np.roll(row, k) for row, k in zip(rows, outcomes, strict=True)]), outcomes


@inputs("surprises_plain", draws=1)
def forecasts_above_the_floor(rng):
    p = rng.uniform([0.1, 0.2, 0.3, 0.5, 0.7], [0.2, 0.3, 0.5, 0.7, 0.8])
    return *forecasts_giving(rng, p), rng.uniform(0.005, 0.03)


@inputs("surprises_floor", draws=1)
def forecasts_on_each_side_of_the_floor(rng):
    floor = rng.uniform(0.02, 0.08)
    p = [0, floor * rng.uniform(0.2, 0.8), floor * rng.uniform(1.2, 2), rng.uniform(0.3, 0.9), 1]
    return *forecasts_giving(rng, p), floor


def faster_city(rng, given, allowance):
    """Trips in a new city, to be promised at no more than `allowance` times the model's cost."""
    pace = rng.uniform(0.55, 0.75)
    X, y = given.simulate_trips(900, rng, pace, rush_pace=pace * rng.uniform(1.7, 1.9))
    price_paid, y_test = given.price_paid, y[300:]

    def target(models):
        limit = allowance * price_paid(y_test, models)
        return Score("mean cost", partial(price_paid, y_test), like=y_test, at_most=limit)

    return case(X[:300], y[:300], X[300:], gives=target)


@inputs("promise_times_sensible", draws=1)
def city_for_a_sensible_model(rng, given):
    return faster_city(rng, given, allowance=2.4)


@inputs("promise_times_careful", draws=1)
def city_for_a_careful_model(rng, given):
    return faster_city(rng, given, allowance=1.35)
