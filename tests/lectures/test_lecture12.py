"""What lecture 12's text says that its demos show."""

import numpy as np
import pytest

from helpers.demos import kit, lecture12
from tests.kits.test_demo_kit import touch
from tests.lectures.test_lecture10 import drag

pytestmark = pytest.mark.filterwarnings("error")


def test_showing_the_best_rings_its_three_birds():
    demo = lecture12.turn_the_line()
    (rings,) = [line for line in demo.figure.axes[0].lines if line.get_markersize() == 18]
    assert not rings.get_visible()
    assert demo.set(reveal=True).readout.numbers["widest possible (green)"] == "2.77 mm"
    assert rings.get_visible()
    assert len(rings.get_xdata()) == 3


def test_the_line_is_turned_and_shifted_to_the_margin_in_the_text():
    demo, pivot = lecture12.turn_the_line(), lecture12.bills("Gentoo")[0].mean(axis=0)
    cos, sin = np.cos(np.radians(27)), np.sin(np.radians(27))
    drag(demo, 1, pivot + 4, pivot + 6 * np.array([cos, sin]))
    drag(demo, 0, pivot, pivot - 0.15 * np.array([sin, -cos]))
    assert demo.readout.numbers["full width"] == "2.70 mm"


def test_a_wrong_distance_earns_no_praise():
    demo = lecture12.turn_the_line(lambda w, b, X: 5 * (X @ w + b))
    assert demo.readout.note == "Running your distance, which is not right yet."


def test_the_star_steers_from_the_edge_until_no_line_is_left():
    demo = lecture12.move_one_bird()
    assert "changes nothing" in demo.set(length=39).readout.note
    assert "is a support vector" in demo.set(length=39.25).readout.note
    drag(demo, 0, (39.25, 16.5), (49, 16.5))
    numbers = demo.readout.numbers
    assert numbers["full width"] == "0.10 mm"
    assert "no solution" in demo.set(length=50).readout.note
    assert demo.readout.numbers.keys() == numbers.keys(), "the readout must not jump"


def test_only_a_ringed_bird_is_missed():
    demo = lecture12.move_one_bird()
    for bird, is_missed in [((45.6, 20.3), False), ((41.7, 14.7), True)]:
        count = len(demo.controls["birds"].value.y)
        touch(demo, 1, "press", bird)
        touch(demo, 1, "release", bird)
        assert len(demo.controls["birds"].value.y) == count - 1
        assert (demo.readout.numbers["full width"] != "2.77 mm") == is_missed


@pytest.mark.parametrize("margin", ["hard", "soft, C = 0.1"])
def test_an_empty_class_and_a_surrounded_one_are_named(margin):
    demo = lecture12.move_one_bird().set(margin=margin)
    assert "no Gentoos" in demo.set(birds=kit.PointSet(np.empty((0, 2)), np.empty(0))).readout.note
    ringed = kit.PointSet(np.array([[50.0, 13], [50, 21], [45, 17]]), np.array([-1, -1, 1]))
    assert demo.set(birds=ringed).readout.note.startswith("No line")


@pytest.mark.parametrize(("C", "width", "count"), [(0.001, "14.26 mm", 36), (100, "0.16 mm", 3)])
def test_the_price_is_dragged_to_both_ends(C, width, count):
    demo = lecture12.price_of_slack()
    drag(demo, 0, (0.01, 5), (C, 5))
    numbers = demo.readout.numbers
    assert (numbers["full width"], numbers["support vectors"]) == (width, count)
