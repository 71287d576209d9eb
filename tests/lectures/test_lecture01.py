"""What lecture 01's text says that its demos show."""

import pytest

from helpers.demos import lecture01
from tests.kits.test_demo_kit import touch


def drag_ring(demo, gesture, to):
    for kind in ["press", "move", "release"]:
        touch(demo, gesture, kind, to)


def test_the_left_ring_removes_the_bias_and_none_of_the_spread():
    demo = lecture01.tune_eta()
    assert demo.readout.numbers == {"bias": "+9.5 min", "spread": "6.9 min", "MAE": "9.63 min"}
    drag_ring(demo, 0, (0, 9.5))
    assert demo.readout.numbers == {"bias": "+0.0 min", "spread": "6.9 min", "MAE": "5.26 min"}


def test_the_three_rings_reach_the_tuning_quoted():
    demo = lecture01.tune_eta()
    for gesture, to in enumerate([(0, 6), (15, 1.4 * 15 + 6), (23, 2 * 23 + 6)]):
        drag_ring(demo, gesture, to)
    assert [control.value for control in demo.controls.values()] == [1.4, 0.6, 6]
    assert demo.readout.numbers["MAE"] == "3.11 min"
    assert "Well tuned" in demo.readout.note


def test_a_wrong_model_is_not_called_well_tuned():
    demo = lecture01.tune_eta(lambda km, rush, pace, extra, b: (pace + extra * rush) * km + 6)
    assert (
        demo.set(pace=1.4, extra=0.6).readout.note == "Running your model, which is not right yet."
    )


@pytest.mark.parametrize("panel", [0, 1])
def test_each_price_has_the_best_margin_quoted(panel):
    demo = lecture01.safety_margin()
    for price, margin, late in [(1, -5, "50%"), (2, 5, "32%"), (5, 28, "17%"), (10, 56, "9%")]:
        touch(demo.set(price=price), panel, "press", (margin, 50))
        assert demo.readout.numbers["late"] == late
        assert "No margin is cheaper" in demo.readout.note
