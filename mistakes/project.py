"""Wrong solutions to the project, each with its hint, and right ones unlike the model's."""

from functools import partial

import numpy as np
import pandas as pd

from grader.mistakes import also_right, case, inputs, mistake
from helpers.datasets import load_departures
from helpers.logistic import fit_logistic, sigmoid
from helpers.scaling import fit_scaler

WEATHER = ["temp", "humid", "wind_speed", "precip", "pressure", "visib"]


def logistic_on(features, X_train, y_train, X_test):
    """`features` makes a table of numbers, in which blanks get the training medians."""
    train, test = features(X_train), features(X_test)
    train, test = (table.fillna(train.median()).astype(float) for table in (train, test))
    scaler = fit_scaler(train)
    model = fit_logistic(scaler.transform(train), y_train, lam=0.002)
    return model.probabilities(scaler.transform(test))


def numbers_of(X):
    return X.select_dtypes("number")


def with_categories(X, X_train, names=("airline", "month", "weekday")):
    flags = {f"{name} {v}": X[name] == v for name in names for v in X_train[name].unique()}
    return pd.concat([X[["sched_dep_time", *WEATHER]], pd.DataFrame(flags, X.index)], axis=1)


def looked_up(X, column):
    """What the bundled table says of these same flights."""
    keys = ["month", "day", "sched_dep_time", "airline", "dest"]
    return X.join(load_departures().groupby(keys)[column].mean(), on=keys)[column]


@mistake("late_chances")
def one_chance_for_all(X_train, y_train, X_test):
    """That is the baseline itself, whose skill is 0. Let the chance depend on the flight."""
    return np.full(len(X_test), y_train.mean())


@mistake("late_chances")
def numeric_columns_as_they_come(X_train, y_train, X_test):
    """This fit leaves out the columns of words, and treats the month as an amount. Try an
    indicator for each category."""
    return logistic_on(numbers_of, X_train, y_train, X_test)


@mistake("late_chances")
def clock_alone(X_train, y_train, X_test):
    """This fit uses only the time of day. Which other columns go with lateness?"""
    return logistic_on(lambda X: X[["sched_dep_time"]], X_train, y_train, X_test)


@mistake("late_chances")
def uses_the_departure_delay(X_train, y_train, X_test):
    """Nobody knows `dep_delay` until the flight has left, so your function is not given it."""
    return logistic_on(lambda X: X[["dep_delay"]], X_train, y_train, X_test)


@mistake("late_chances")
def each_table_fills_itself(X_train, y_train, X_test):
    """The app asks about one flight at a time. Look for a `mean`, `median`, `fit` or
    `get_dummies` that sees `X_test`."""

    def features(X):
        table = with_categories(X, X_train)
        return table.fillna(table.mean())

    return logistic_on(features, X_train, y_train, X_test)


@mistake("late_chances")
def looks_up_the_outcome(X_train, y_train, X_test):
    """The hidden flights have new outcomes, which are in no table. Learn from `y_train`."""
    return 0.05 + 0.9 * looked_up(X_test, "late").to_numpy()


@mistake("late_chances")
def looks_up_the_departure_delay(X_train, y_train, X_test):
    """A delay looked up in the bundled table is a leak: it is not known at boarding, and says
    little about another year."""
    flights = load_departures()
    model = fit_logistic(flights[["dep_delay"]], flights["late"], lam=0.002)
    return model.probabilities(looked_up(X_test, "dep_delay").to_frame())


@also_right("late_chances")
def with_a_pipeline(X_train, y_train, X_test):
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    words = ["airline", "origin", "month", "weekday"]
    numbers = [name for name in numbers_of(X_train) if name not in words]
    columns = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), words),
        (make_pipeline(SimpleImputer(add_indicator=True), StandardScaler()), numbers),
    )
    model = make_pipeline(columns, LogisticRegression(C=0.1, max_iter=500))
    return model.fit(X_train, y_train).predict_proba(X_test)[:, 1]


@also_right("late_chances")
def ridge_on_the_labels(X_train, y_train, X_test):
    from helpers.regularised import ridge

    train, test = (with_categories(X, X_train).astype(float) for X in (X_train, X_test))
    train, test = (((X - train.mean()) / train.std()).fillna(0) for X in (train, test))
    return np.clip(ridge(train, y_train, 0.01).predict(test), 0.05, 0.9)


@also_right("late_chances")
def a_share_for_each_group(X_train, y_train, X_test):
    """Each category becomes its training share of late flights, drawn towards the whole's."""

    def groups(X):
        bins = {
            "hour": X["sched_dep_time"] // 200,
            "damp": X["humid"] // 10,
            "wet": X["precip"] > 0,
        }
        return X[["airline", "month", "weekday"]].assign(**bins, wind=X["wind_speed"] // 8)

    excess = pd.Series(y_train - y_train.mean(), X_train.index)
    totals = {name: excess.groupby(g).agg(["sum", "size"]) for name, g in groups(X_train).items()}
    shares = {name: total["sum"] / (total["size"] + 30) for name, total in totals.items()}

    def features(X):
        encoded = {name: g.map(shares[name]).astype(float) for name, g in groups(X).items()}
        return X[["visib"]].assign(**encoded)

    return logistic_on(features, X_train, y_train, X_test)


@also_right("late_chances")
def seasons_but_no_airlines(X_train, y_train, X_test):
    def features(X):
        table = with_categories(X, X_train, ["month", "weekday"])
        return table.assign(wet=X["precip"] > 0, evening=X["sched_dep_time"] ** 2)

    return logistic_on(features, X_train, y_train, X_test)


@also_right("late_chances")
def airlines_but_no_seasons(X_train, y_train, X_test):
    def features(X):
        table = with_categories(X, X_train, ["airline", "weekday"])
        signs = {"wet": X["precip"] > 0, "unread": X["pressure"].isna()}
        return table.assign(**signs, evening=X["sched_dep_time"] ** 2)

    return logistic_on(features, X_train, y_train, X_test)


def group_effects(rng, groups, spread):
    """A random effect for each group, with this standard deviation over the flights."""
    codes, names = pd.factorize(groups)
    effects = rng.permutation(np.linspace(-1, 1, len(names)))[codes]
    return spread * (effects - effects.mean()) / effects.std()


def simulated_outcomes(rng, flights):
    """The clock and the weather act as they really did, but more strongly. The airlines, the
    months and the share of late flights are new."""
    hour, rain = flights["sched_dep_time"] // 100, flights["precip"] > 0
    table = flights[WEATHER].assign(hour=hour, squared=hour**2, rain=rain)
    chances = logistic_on(lambda X: X, table, flights["late"], table)
    scores = np.log(chances / (1 - chances))
    scores = rng.uniform(1.3, 1.5) * (scores - scores.mean()) + rng.uniform(-0.3, 0.3)
    scores += group_effects(rng, flights["airline"], rng.uniform(0.6, 0.7))
    scores += group_effects(rng, flights["month"], rng.uniform(0.7, 0.8))
    return (rng.random(len(flights)) < sigmoid(scores)).astype(int)


def simulated_year(rng, given):
    """X_train, y_train, X_test and y_test, with a third of the days held out."""
    flights = given.load_departures()
    flights["late"] = simulated_outcomes(rng, flights)
    dates = flights.groupby(["month", "day"]).ngroup().to_numpy()
    return given.deal(flights, rng.permutation(365)[dates] % 3 == 0)


def telling_year(rng, given, weak, sound):
    """A year in which each sound choice of features clearly beats the weak one.

    The target lies between them. A choice is a function of a table and the training table.
    """
    for _ in range(100):
        X_train, y_train, X_test, y_test = simulated_year(rng, given)
        choices = [partial(choice, X_train=X_train) for choice in (weak, *sound)]
        chances = (logistic_on(choice, X_train, y_train, X_test) for choice in choices)
        low, *high = (given.skill(y_test, p, y_train) for p in chances)
        if min(high) > low + 3:
            target = given.skill_at_least(0.7 * low + 0.3 * min(high), y_test, y_train)
            return case(X_train, y_train, X_test, gives=target)
    raise ValueError("in no simulated year do the sound features clearly help")


@inputs("late_chances_useful", draws=1)
def year_for_a_useful_model(rng, given):
    X_train, y_train, X_test, y_test = simulated_year(rng, given)
    return case(X_train, y_train, X_test, gives=given.skill_at_least(1, y_test, y_train))


@inputs("late_chances_good", draws=1)
def year_for_a_good_model(rng, given):
    """The clock alone misses, and the clock with the weather passes."""
    sound = [partial(with_categories, names=[])]
    return telling_year(rng, given, lambda X, X_train: X[["sched_dep_time"]], sound)


@inputs("late_chances_strong", draws=1)
def year_for_a_strong_model(rng, given):
    """The numeric columns miss, and indicators for either the airline or the month pass."""
    sound = [partial(with_categories, names=[name]) for name in ("airline", "month")]
    return telling_year(rng, given, lambda X, X_train: numbers_of(X), sound)
