"""What is written on the board has the value that was meant."""

import re
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from helpers.pencil import tex

numbers = st.fractions(-50, 50, max_denominator=30)


def value_of(written):
    plain = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", written)
    plain = re.sub(r"\\left|\\right", "", plain).replace(r"\times", "*")
    return sympy.sympify(re.sub(r"(?<=[\d)])x", "*x", plain), rational=True)


@given(st.lists(numbers, min_size=1, max_size=4))
def test_a_sum_written_out_has_its_value(values):
    assert value_of(tex.added(values)) == sum(values)
    assert value_of(tex.squares(values)) == sum(value**2 for value in values)
    assert value_of(tex.products(values, values[::-1])) == sum(
        map(Fraction.__mul__, values, values[::-1])
    )


@given(numbers, numbers)
def test_a_line_written_out_has_its_value(w, b):
    assert value_of(tex.terms((w, "x"), (b, ""))).subs("x", 7) == 7 * w + b


@pytest.mark.parametrize(
    ("value", "places", "written"),
    [
        (0.125, 2, "0.13"),
        (2.675, 2, "2.68"),
        (-0.001, 2, "0.00"),
        (2.5, 0, "3"),
        (100, None, "100"),
    ],
)
def test_rounding_is_as_at_school(value, places, written):
    assert tex.num(value, places) == written


def test_a_number_with_no_exact_form_is_not_passed_off_as_exact():
    with pytest.raises(ValueError, match="places"):
        tex.num(2**0.5)
