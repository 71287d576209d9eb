"""What lecture 10's text says that its demos show."""

import numpy as np
import pytest
from scipy.stats import entropy

from helpers.demos import kit, lecture10
from tests.kits.test_demo_kit import touch

pytestmark = pytest.mark.filterwarnings("error")


def drag(demo, gesture, start, end):
    for kind, place in [("press", start), ("move", end), ("release", end)]:
        touch(demo, gesture, kind, place)


def test_the_rings_place_the_boundary_and_then_steepen_the_curve_about_it():
    demo = lecture10.shape_the_sigmoid().set(w=0.5)
    drag(demo, 0, (0, 0.5), (0.8, 0.5))
    drag(demo, 1, (4.8, 0.88), (2.8, 0.88))
    assert (demo.controls["w"].value, demo.controls["b"].value) == (1, -0.8)
    assert demo.readout.numbers["log loss"] == "0.290"


@pytest.mark.parametrize(("b", "side"), [(5, "left"), (-5, "right")])
def test_a_boundary_outside_the_picture_is_named(b, side):
    assert f"off to the {side}" in lecture10.shape_the_sigmoid().set(b=b).readout.note


def test_the_loss_shows_before_any_step_and_the_rate_shows_its_whole_path():
    demo = lecture10.learn_the_boundary()
    first = demo.view.frame
    assert demo.set(loss="squared loss").view.frame != first
    demo.controls["alpha"].value = 1
    assert demo.controls["step"].value == 60


def test_a_blown_up_descent_has_no_numbers_and_the_squared_loss_is_not_blamed_on_the_student():
    demo = lecture10.learn_the_boundary(lambda X, y, w: -100 * w).set(step=60)
    assert "diverged" in demo.readout.note
    assert "not right yet" in demo.readout.note
    assert set(demo.readout.numbers.values()) == {"none"}
    assert not demo.set(loss="squared loss").readout.alarm


@pytest.mark.parametrize(("cut", "misses", "alarms"), [(0.2, 2, 26), (0.03, 0, 76), (0.9, 25, 0)])
def test_the_threshold_is_dragged_to_the_counts_in_the_text(cut, misses, alarms):
    demo = lecture10.move_the_threshold()
    drag(demo, 0, (0.5, 0.5), (cut, 0.5))
    assert (demo.readout.numbers["FN"], demo.readout.numbers["FP"]) == (misses, alarms)


def test_the_weights_open_covered_and_ink_on_the_left_turns_a_three_into_an_eight():
    demo = lecture10.read_a_digit()
    assert demo.covered
    drag(demo, 0, (2.5, 2.5), (2.5, 6.5))
    drag(demo, 0, (3.5, 3.5), (3.5, 5.5))
    assert demo.readout.note.startswith("The model reads 8. Pixels that you changed")
    assert demo.set(rank=2).readout.note == "The model reads 3, and the label is 3."


def test_one_stray_bird_stops_the_weights_running_away():
    demo = lecture10.runaway_weights().set(lam=1e-8)
    assert round(demo.readout.numbers["‖w‖"]) == 26
    drag(demo, 1, (1.8, -1.6), (1, -1))
    lengths = [demo.set(lam=lam).readout.numbers["‖w‖"] for lam in (1e-6, 1e-8)]
    assert lengths[0] == pytest.approx(lengths[1], rel=0.01)
    assert lengths[1] < 7


def test_a_band_that_fills_the_picture_and_an_empty_class_are_named():
    demo = lecture10.runaway_weights()
    assert demo.readout.numbers["in doubt"] == 34
    assert demo.set(lam=1).readout.note.startswith("Every point is in the grey band")
    for count in (0, 1):
        lonely = kit.PointSet(np.zeros((count, 2)), np.ones(count))
        assert "a point of each class" in demo.set(points=lonely).readout.note


def test_only_the_log_loss_is_best_at_the_true_share():
    plain, logged = (axes.lines[-1].get_xydata()[0] for axes in lecture10.why_the_logarithm().axes)
    assert plain == pytest.approx([1, 0.7], abs=0.01)
    assert logged == pytest.approx([0.7, entropy([7, 3])])
