"""What lecture 03's text says that its demos show."""

import pytest

from helpers.demos import lecture03


def test_the_bias_alone_levels_the_residuals_but_misses_the_star():
    demo = lecture03.slide_the_line().set(b=0.51)
    assert demo.readout.numbers["mean residual"] == "−0.004"
    assert "at the bottom" not in demo.readout.note
    assert "at the bottom" in demo.set(w=0.6, b=0.24).readout.note


def test_a_finer_grid_can_lose_and_the_picture_does_not_give_that_away():
    demo = lecture03.grid_search()
    assert max(max(line.get_xdata()) for line in demo.figure.axes[2].lines) == 4
    assert demo.set(k=9).readout.numbers["MSE"] > demo.set(k=8).readout.numbers["MSE"]


@pytest.mark.parametrize(("feature", "share"), [("crim", 0.15), ("rm", 0.48), ("nox", 0.18)])
def test_each_feature_explains_the_share_quoted(feature, share):
    assert round(lecture03.pick_a_feature(feature).readout.numbers["R²"], 2) == share


def test_training_error_flatters_only_when_rows_are_few():
    demo = lecture03.split_the_data()
    assert "25 of 50" in demo.readout.note
    assert "training 4.48, test 7.17" in demo.set(size=10).readout.note
