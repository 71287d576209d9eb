"""What a wrong answer is told: a known mistake, a general pattern, or nothing."""

import math
import re
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.checks import Choice, Practice, Raises, Score, check, check_hidden, plotted
from helpers.checks.compare import difference
from helpers.checks.diagnosis import diagnose
from helpers.checks.graded import CheckFailed
from helpers.checks.plain import decode, encode
from helpers.checks.sent import CarriesData
from helpers.checks.verdict import Case, Symptom, Trial
from helpers.practice import lecture04
from tests.kits.test_checks import plain_data

X = np.array([0.7310586, 2.1972246, 1.3862944, 4.6051702, 3.3166248])
GRID = np.outer(X[:3], X[1:] - 2)


def told(function, *args, using=check, **options):
    with pytest.raises(CheckFailed) as failure:
        using(function, *args, case="a case", **options)
    return str(failure.value)


def trial(got, expected, name="a", hidden=False):
    case = Case((), expected, name=name, hidden=hidden)
    return Trial(function := lambda: got, case, case.verdict_on(function))


@pytest.mark.parametrize("using", [check, check_hidden])
@pytest.mark.parametrize(
    ("got", "right", "says"),
    [
        (2 * X, X, "Every entry is 2 times too large"),
        (1.2345 * X, X, "one and the same factor"),
        (X + 0.321, X, "one and the same amount"),
        (-X, X, "wrong sign"),
        (X**2, X, "the square of"),
        (np.sqrt(X), X, "the square root of"),
        (1 / X, X, "1 divided by"),
        (1 - X[0], X[0], "1 minus"),
        (X[::-1], X, "reverse order"),
        (GRID.T, GRID, "transpose"),
        (np.array([4, 8, 6]), np.array([3, 7, 5]), "too high by exactly 1"),
        (X[0] * 7, X[0], "multiplied by the number of entries of `rows`"),
        (X[0] * 7 / 6, X[0], "n against n − 1"),
        (X[0] * 0.37, X[0], "multiplied by `rate`"),
        ((X, 9.1), (X, 3.0), "Only the second part is wrong"),
        ((X[1], X[0]), (X[0], X[1]), "parts are right, but in another order"),
        ({"a": X[0], "b": 1.7}, {"a": X[0], "b": X[1]}, "Only the second key's value"),
        (np.append(X[:-1], 9.9), X, "Only the last entry is wrong"),
        (np.where([0, 1, 0, 0], 5.0, GRID), GRID, "Only the second column is wrong"),
        (X[1:], X, "first entry is missing"),
        (X[:, None], X, "extra axis"),
        (X, X.sum(), "Its sum is right"),
        (X.astype(int), X, "cut to a whole number"),
        (X.round(2), X, "rounded to 2 decimal places"),
        (np.array(["Chins", "check"]), ["Chinstrap", "check"], "cut short"),
    ],
)
def test_a_general_pattern_is_named(got, right, says, using):
    message = told(lambda rows, rate: got, np.zeros(7), 0.37, gives=right, using=using)
    assert says in message
    assert using is check or not re.search(r"\d\.\d", message)


@given(st.integers(0, 2**32))
def test_an_unrelated_number_gets_no_hint(seed):
    got, right = np.random.default_rng(seed).uniform([1, 11], [10, 20])
    assert "Hint" not in told(lambda x: got, X, gives=right)


@pytest.mark.parametrize(
    ("guess", "right"),
    [(1, 0.5), (3, -3), (4, 3), ((0, 0), (0, 7.3)), ([1, 1, 1], [1, 1, 0]), (X[0], 2 * X[0])],
)
def test_a_guess_learns_nothing_of_a_hidden_value(guess, right):
    assert "Hint" not in told(lambda x: guess, X, gives=right, using=check_hidden)


def test_a_simple_factor_is_dropped_when_another_case_denies_it():
    assert "2 times" in diagnose(trial(12, 6), [], [trial(14, 7, "b")], {}).hint
    assert diagnose(trial(12, 6), [], [trial(11, 7, "b")], {}).hint == ""


@given(plain_data, plain_data | st.lists(plain_data, max_size=2) | st.none(), st.booleans())
def test_any_result_can_be_diagnosed(expected, got, hidden):
    failed = trial(got, expected, hidden=hidden)
    if failed.is_wrong:
        found = diagnose(failed, [], [], {"a": [Symptom("m", "Known.", failed.verdict.value)]})
        assert found.mistake == "m"
        assert diagnose(failed, [], [failed], {}).mistake == ""


def test_a_near_miss_is_not_put_down_to_a_function_that_changes_nothing():
    message = told(lambda: X * (1 + 4e-6), gives=X)
    assert "absolute" not in message and "order" not in message


def test_a_tiny_p_value_is_not_a_known_mistakes_zero():
    for wrap in (float, lambda p: (180.0, p)):
        symptoms = {"a": [Symptom("m", "1 − cdf.", wrap(0.0))]}
        assert diagnose(trial(wrap(1e-36), wrap(7.5e-37)), [], [], symptoms).mistake == ""
        assert diagnose(trial(wrap(0.0), wrap(7.5e-37)), [], [], symptoms).mistake == "m"


def test_a_known_mistake_written_slightly_differently_gets_its_hint():
    symptoms = {"a": [Symptom("m", "Known.", X + 3)]}
    for got in ((X + 3) * (1 + 2e-5), (X + 3)[:, None]):
        assert diagnose(trial(got, X), [], [], symptoms).mistake == "m"
    assert diagnose(trial((X + 3) * 1.01, X), [], [], symptoms).mistake == ""


def test_a_match_by_chance_is_dropped_when_another_case_denies_it():
    symptoms = {"a": [Symptom("m", "Known.", 5)], "b": [Symptom("m", "Known.", 9)]}
    assert diagnose(trial(5, 3), [], [trial(9, 4, "b")], symptoms).mistake == "m"
    for other in (trial(4, 4, "b"), trial(7, 4, "b")):
        assert diagnose(trial(5, 3), [], [other], symptoms).mistake == ""


def test_an_open_tasks_fixed_hint_gives_way_to_the_real_cause():
    target = Score("error", lambda y: np.abs(y - GRID).mean(), like=GRID, at_most=0.1)
    for got, says in [(GRID * np.nan, "NaN"), (GRID.T, "changed places"), (-GRID, "wrong sign")]:
        message = told(lambda got=got: got, gives=target, hint="Use both columns.")
        assert says in message and "both columns" not in message
    assert "both columns" in told(lambda: GRID * 1.4, gives=target, hint="Use both columns.")


@pytest.mark.parametrize("index", [["a", "b"], pd.Index([4, 9], name="id")])
def test_labels_that_carry_meaning_must_match(index):
    table = pd.DataFrame({"x": [1.0, 2.0]}, index=index)
    for right in (table, table["x"], decode(encode(table))):
        assert difference(decode(encode(right)), right) is None
        assert "another order" in difference(right.set_axis(index[::-1]), right).general
        assert "lost its labels" in difference(right.reset_index(drop=True), right).general
    assert "Series" in difference([1.0, 2.0], table["x"]).general


def test_an_index_that_only_counts_rows_need_not_match():
    kept = pd.DataFrame({"x": [1.0, 2.0]}, index=[7, 3])
    assert difference(kept.reset_index(drop=True), kept) is None
    assert difference(kept, kept.reset_index(drop=True)) is None
    assert difference(kept.set_axis([3, 7]), kept)


def test_dates_are_equal_whichever_library_made_them():
    day = [date(2026, 3, 1), datetime(2026, 3, 1), pd.Timestamp("2026-03-01")]
    span = [timedelta(hours=2), np.timedelta64(120, "m"), pd.Timedelta("2h")]
    for forms in ([*day, np.datetime64("2026-03-01", "ns")], span):
        for got in forms:
            for wrap in (lambda v: v, lambda v: [v], lambda v: pd.Series([v]), lambda v: {v: 1}):
                assert difference(decode(encode(wrap(got))), wrap(forms[0])) is None
    assert difference(date(2026, 3, 2), day[0])
    assert "dates" in difference("2026-03-01T00:00:00", day[0]).general
    zoned = pd.DataFrame({"t": pd.to_datetime(["2026-03-01 09:00+01:00", None])})
    zoned.index = pd.period_range("2026-01", periods=2, freq="M")
    assert difference(decode(encode(zoned)), zoned) is None


def test_one_array_in_place_of_two_parts_is_told_so():
    outcome = lecture04.momentum_step(lambda *args: np.array([1.0, 2.0]))
    assert "Return 2 parts" in outcome.message


def test_prints_and_the_line_that_raised_are_shown_for_a_visible_case_only(capsys):
    def halve(x):
        print("x is", x)
        return [x / 0 for _ in range(2)]

    assert "Line 3 of `halve` raised it: return [x / 0" in told(halve, 771, gives=1)
    assert capsys.readouterr().out == "x is 771\n"
    hidden = told(halve, 771, gives=1, using=check_hidden)
    assert hidden.endswith("Line 3 of your function raised it.")
    assert capsys.readouterr().out == ""
    shown = repr(Practice(lambda x: x / 2, [(771,)], "Good.")(halve))
    assert "Printed:  x is 771" in shown and "Line 3" in shown


@pytest.mark.parametrize(
    ("change", "arg", "says"),
    [
        (lambda r: r.sort(), X, "`np.sort(a)`"),
        (lambda r: r.sort(), [3, 1], "`sorted(a)`"),
        (lambda r: r.append(1), [3, 1], "size"),
        (lambda r: r.fill(0), X, "`a -= b`"),
        (lambda r: r.insert(0, "b", 1), pd.DataFrame({"a": [np.nan]}), "inplace=True"),
    ],
)
def test_the_advice_on_a_changed_argument_fits_the_change(change, arg, says):
    message = told(change, arg, gives=1)
    assert says in message and ("-=" in message) == ("-=" in says)


def test_an_array_of_integers_is_named_as_the_cause():
    def nudged(w):
        w = w.copy()
        w[0] += 0.5
        return w.sum()

    assert "when `w` holds floats" in told(nudged, np.array([4, 9]), gives=13.5)


def test_a_practice_check_finds_a_misread_argument_and_survives_an_endless_loop():
    def halvings(x, shrink):
        total = 0
        while x > 1:
            total, x = total + x, x * shrink
        return total

    practice = Practice(halvings, [(X[3], 0.9), (X[1], 0.7)], "Good.")
    assert "`shrink` were squared" in practice(lambda x, s: halvings(x, s * s)).hint


def test_an_expected_exception_and_a_choice():
    check(lambda: np.linalg.inv(np.zeros((2, 2))), gives=Raises(ValueError), case="a subclass")
    assert "raised nothing" in told(lambda: None, gives=Raises(ValueError))
    assert "It raised KeyError" in told(lambda: {}[1], gives=Raises(ValueError))
    check(lambda: " (B)", gives=Choice("abc", right="b"), case="loosely typed")
    assert "one of 'a', 'b'" in told(lambda: "ab", gives=Choice("abc"))


def test_a_through_function_cannot_carry_data():
    def by_default(f, right=X):
        return f

    secret = 3
    for through in (lambda f: X, lambda f: lambda: secret, by_default, lambda f: by_default(f)):
        with pytest.raises(CarriesData):
            check(abs, 1, through=through, gives=1, case="carried")
    check(abs, -1, through=lambda f: lambda x: np.sqrt(f(x)), gives=1, case="only code")


def test_a_plot_is_read_however_it_is_drawn():
    import matplotlib.pyplot as plt

    def on_its_own_axes(x):
        plt.subplots()[1].plot(x[::-1], x, "o")
        plt.show()

    before = plt.get_fignums()
    for draw in (on_its_own_axes, lambda x: plt.scatter(x, x[::-1])):
        facts = {"points": [[1, 2], [2, 1]], "lines": (), "bars": []}
        check(draw, [1, 2], through=plotted(*facts), gives=facts, case="two points")
    check(plt.bar, [0, 1], [4, 6], through=plotted("bars"), gives={"bars": [4, 6]}, case="bars")
    assert plt.get_fignums() == before


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        (lambda x: x[0].item() ^ 2, "`**`"),
        (lambda x: max(x, 0), "`np.maximum`"),
        (lambda x: x > 1 & x < 2, "in brackets"),
        (lambda x: x * GRID, "do not line up"),
        (lambda x: x @ GRID, "matrix product"),
        (lambda x: math.exp(x), "`np.exp`"),
        (lambda x: x[len(x) / 2], "must be an integer"),
        (lambda x: x[len(x)], "past the end"),
        (lambda x: x[np.array([True])], "A mask"),
        (lambda x: x[0](x), "`*` missing"),
    ],
)
def test_a_common_error_is_explained_without_its_text(slip, says):
    message = told(slip, X, gives=1, using=check_hidden)
    assert says in message and "(5,)" not in message


def test_an_easier_input_is_named_only_if_the_other_arguments_still_matter():
    def step(w, rate, decay):
        return w + rate * np.sin(w) / (1 + decay * w)

    practice = Practice(step, [(X, 0.3, 0.7), (X[::-1], 0.6, 0.2)], "Good.")
    decays_wrongly = practice(lambda w, rate, decay: w + rate * np.sin(w) * np.exp(-decay * w))
    assert "right when `decay` is 0" in decays_wrongly.hint
    # This is right when the rate is 0, but so is nearly anything.
    assert practice(lambda w, rate, decay: w + rate * np.cos(w) / (1 + decay * w)).hint == ""


def test_an_easier_input_is_not_named_where_any_other_would_do():
    def fails_at_zero(w, centre):
        return (np.sin(w) if centre else w * np.cos(w)) + centre

    practice = Practice(lambda w, centre: np.sin(w) + centre, [(X, 0.0)], "Good.")
    assert "is right when" not in practice(fails_at_zero).hint


def test_a_diagnosis_prints_nothing_from_lapack(capfd):
    case = (np.column_stack([X, 0 * X]), X**2)
    practice = Practice(lambda A, y: np.linalg.lstsq(A, y)[0], [case], "Good.")
    assert practice(lambda A, y: np.cos(A[0])).outcome == "wrong"
    assert "illegal value" not in "".join(capfd.readouterr())


def test_an_answer_may_run_for_ever_on_an_easier_input():
    def stuck_at_zero(w, decay):
        while decay == 0:
            w = w + 0
        return w * np.exp(-decay * w)

    practice = Practice(lambda w, decay: np.sin(w) / (1 + decay * w), [(X, 0.7)], "Good.")
    assert practice(stuck_at_zero).hint == ""


def test_labels_and_indicators_earn_no_pattern_that_any_wrong_ones_would_fit():
    folds = np.arange(12) % 3
    assert "another order" not in told(lambda: np.sort(folds), gives=folds)
    assert "1 minus" not in told(lambda: np.eye(3)[[0, 0, 1]], gives=np.eye(3))
    assert "right columns in another order" in told(lambda: GRID[:, [1, 0, 2, 3]], gives=GRID)


def test_hard_labels_are_named_only_where_probabilities_would_score_better():
    y, guess = np.array([1, 0, 1, 0]), np.array([1, 0, 0, 0])
    brier = Score("error", lambda p: np.mean((y - p) ** 2), like=y, at_most=0.1)
    accuracy = Score("accuracy", lambda p: np.mean(y == p), like=y, at_least=0.9)
    assert "probabilities are due" in told(lambda: guess, gives=brier)
    assert "probabilities" not in told(lambda: guess, gives=accuracy)
