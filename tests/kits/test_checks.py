"""The exercise kit."""

import json
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from helpers.checks import Practice, Score, check, check_hidden
from helpers.checks.compare import difference
from helpers.checks.graded import CheckFailed, symptoms_as_json
from helpers.checks.plain import NotPlain, decode, encode
from helpers.checks.verdict import Symptom

numbers = st.floats(-1e100, 1e100) | st.integers(-(10**9), 10**9)
arrays = hnp.arrays(float, hnp.array_shapes(max_side=3), elements=st.floats(-1e100, 1e100))
plain_data = st.recursive(
    numbers | arrays | st.booleans() | st.text("abé", max_size=3),
    lambda inner: st.tuples(inner, inner) | st.dictionaries(st.integers() | st.text("ab"), inner),
    max_leaves=5,
)


@given(plain_data)
def test_plain_data_survives_json_and_equals_itself(value):
    back = decode(json.loads(json.dumps(encode(value))))
    assert repr(back) == repr(value)
    assert difference(back, value) is None


@given(plain_data, plain_data | st.lists(plain_data, max_size=2) | st.none())
def test_comparing_anything_with_anything_never_raises(expected, got):
    problem = difference(got, expected)
    assert problem is None or problem.general


@given(arrays, st.data())
def test_one_nan_or_one_wrong_entry_never_passes(expected, data):
    got, place = expected.copy(), data.draw(st.integers(0, expected.size - 1))
    got.flat[place] = np.nan
    assert "NaN" in difference(got, expected, atol=np.inf).general
    got.flat[place] = 2 * np.abs(expected).max() + 1
    assert difference(got, expected)


def test_tables_survive_too():
    table = pd.DataFrame({"a": [1.5, 2], "b": ["x", "y"]}, index=[7, 3])
    pd.testing.assert_frame_equal(decode(encode(table)), table)
    pd.testing.assert_series_equal(decode(encode(table["a"])), table["a"])
    assert difference(table[["b", "a"]], table)
    assert difference(table.assign(b=["x", "z"]), table)


@pytest.mark.parametrize("data", [["array", "O", [1], "AAAAAAAAAAA="], ["eval", "1"], {"a": 1}])
def test_decoding_builds_nothing_else(data):
    with pytest.raises(NotPlain):
        decode(data)


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        ([1, 2], np.array([1.0, 2.0])),
        (pd.Series([1, 2], index=[5, 6]), np.array([1.0, 2.0])),
        (np.array([1, 2]), (1, 2)),
        (np.float32(0.1), 0.1),
        (3e-17, 0),
        (1.0000001e-40, 1e-40),
        (pd.Series({"a": 1}), {"a": 1}),
    ],
)
def test_any_form_of_the_right_answer_passes(got, expected):
    assert difference(got, expected) is None


@pytest.mark.parametrize(
    ("got", "expected", "says"),
    [
        (np.ones((2, 1)), np.ones(2), "wrong shape"),
        (1.0, np.ones(3), "should be an array"),
        (np.ones(1), 1.0, "should be a single number"),
        ("1", 1, "should hold numbers"),
        (0.0, 1e-30, "not right"),
        (5.0, np.inf, "not right"),
        (np.inf, 5.0, "infinity"),
        (None, 0, "`return`"),
        ([[1], [1, 2]], np.ones(2), "different lengths"),
        ((1, 2, 3), (1, 2), "number of parts"),
        (np.full(2, np.nan), Score("size", lambda y: 0, like=np.ones(2), at_most=1), "NaN"),
        (np.ones(2), Score("size", np.sum, like=np.zeros(2), at_most=1), "misses the target"),
    ],
)
def test_a_wrong_answer_is_told_how(got, expected, says):
    assert says in difference(got, expected).general


def test_noise_never_decides_a_mark(capsys):
    def noisy(x):
        print("out"), print("err", file=sys.stderr), warnings.warn("old", stacklevel=1), np.log(0)
        return x

    with warnings.catch_warnings(action="error"):
        assert check(noisy, 3, gives=3, case="three") is None
    assert capsys.readouterr() == ("out\nerr\n✓ three\n", "")


def test_a_changed_input_fails_and_the_original_is_safe():
    def in_place(x):
        x *= 2
        return x

    x = np.ones(2)
    with pytest.raises(CheckFailed, match="changed argument 1"):
        check(in_place, x, gives=2 * x, case="doubled")
    assert x.tolist() == [1, 1]


@pytest.mark.parametrize(
    "edit",
    ["t['b'] = 0", "t.loc[0, 'a'] = 5", "t.index.name = 'i'", "t.sort_values('a', inplace=True)"],
)
def test_any_edit_of_a_table_is_noticed_and_blanks_are_no_edit(edit):
    table = pd.DataFrame({"a": [np.nan, 2, 1]})
    check(len, table, gives=3, case="read")
    with pytest.raises(CheckFailed, match="changed argument 1"):
        check(lambda t: exec(edit, {"t": t}), table, gives=None, case="edited")


def test_a_column_that_is_renamed_in_place_is_noticed():
    column = pd.Series([1.0, np.nan], name="minutes")
    check(lambda c: c.rename("hours").name, column, gives="hours", case="a copy")
    with pytest.raises(CheckFailed, match="changed argument 1"):
        check(lambda c: setattr(c, "name", "hours"), column, gives=None, case="in place")


def test_a_hidden_failure_shows_nothing_of_the_test():
    for wrong in (lambda x: x + 1, lambda x: int(f"a{x}"), lambda x: [x, x]):
        with pytest.raises(CheckFailed) as failure:
            check_hidden(wrong, 771, gives=994, case="secret", hint="Think.")
        shown = "\n".join(failure.value._render_traceback_())
        assert not any(part in shown for part in ["77", "994", "secret"])


def test_a_visible_failure_shows_the_call_and_a_known_mistakes_hint(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    symptoms = {"three": [Symptom("a", "You squared.", 9), Symptom("b", "0/0.", np.nan)]}
    (tmp_path / "hints.json").write_text(symptoms_as_json(symptoms))
    with pytest.raises(CheckFailed, match=r"\(3\)\nReturned: 9\nExpected: 6\nHint: You squared"):
        check(lambda x: x * x, 3, gives=6, case="three", hint="Double it.")
    with pytest.raises(CheckFailed, match="Hint: 0/0"):
        check(lambda x: np.nan, 3, gives=6, case="three")
    with pytest.raises(CheckFailed, match=r"Hint: General advice.*Double it"):
        check(lambda x: x + 0.1, 3, gives=6, case="three", hint="Double it.")


def test_practice_has_three_outcomes_and_never_raises():
    def stub(x):
        raise NotImplementedError

    practice = Practice(lambda x: 2 * x, [(3,)], "Good.", {"Squared.": lambda x: x * x})
    answers = [stub, lambda x: x + x, lambda x: x**2, lambda x: 1 / 0, sys.exit, lambda: 6, 6]
    assert [practice(f).outcome for f in answers] == ["not attempted", "right", *["wrong"] * 5]
    assert practice(lambda x: x**2).hint == "Squared."
    assert "<i>" not in practice(lambda x: "<i>")._repr_html_()
