"""What lecture 11's text says that its demos show."""

import numpy as np
import pytest

from helpers.demos import lecture11
from tests.lectures.test_lecture10 import drag

pytestmark = pytest.mark.filterwarnings("error")


def test_a_bar_is_dragged_to_where_the_pointer_is_whatever_was_added():
    demo = lecture11.temperature().set(shift=3)
    assert demo.readout.numbers["Adelie"] == "0.705"
    drag(demo, 2, (2, 2), (2, 5))
    assert demo.readout.numbers["Gentoo"] == demo.readout.numbers["Adelie"]


def test_a_wrong_softmax_is_named_and_gets_no_place_in_the_triangle():
    demo = lecture11.temperature(np.exp)
    assert "not probabilities" in demo.readout.note
    assert "not right yet" in demo.readout.note
    assert not any(line.get_visible() for line in demo.figure.axes[2].lines if line.get_animated())


def test_the_species_are_learnt_as_the_text_says():
    demo = lecture11.learn_the_species()
    assert demo.set(step=1).readout.numbers["wrong"] == "32 of 342"
    assert demo.set(step=60).readout.numbers["mean top probability"] == "0.90"
    settled = demo.set(alpha=0.5, lam=1).readout.numbers
    assert settled["loss"] == settled["best possible"]


def test_a_descent_that_blew_up_says_so_and_a_wrong_gradient_is_not_blamed_on_the_rate():
    readout = lecture11.learn_the_species().set(alpha=10, lam=1, step=60).readout
    assert "diverged" in readout.note
    assert readout.numbers["loss"] == "none"
    uphill = lecture11.learn_the_species(lambda X, Y, P: X.T @ (Y - P) / len(X))
    assert "α" not in uphill.set(alpha=0.1, step=1).readout.note


def test_the_products_show_at_once_from_the_blank_start():
    demo = lecture11.templates()
    demo.controls["view"].value = "weights × image"
    assert float(demo.readout.numbers["largest product"]) > 0
    demo.reset()
    assert demo.controls["epoch"].value == 0


def test_a_blank_page_is_a_four_and_a_stroke_is_a_one_only_in_the_middle():
    demo = lecture11.draw_a_digit()

    def reading(x):
        demo.controls["drawing"].clear.click()
        assert demo.readout.numbers["read as"] == "4 (p = 0.92)"
        drag(demo, 0, (x, 0.3), (x, 7.7))
        return demo.readout.numbers["read as"][0]

    assert [reading(x) == "1" for x in (2, 3.8, 4, 4.2, 6)] == [False, True, True, True, False]
