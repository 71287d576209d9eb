"""What lecture 08's text says that its demos show."""

import json

import numpy as np
import pytest
from scipy import stats

from helpers.demos import lecture08
from tests.kits.test_demo_kit import touch


def scatter_of_slopes(demo):
    return float(demo.readout.numbers["their standard deviation"])


def test_the_slopes_scatter_as_the_standard_error_says():
    demo = lecture08.resampled_slopes()
    assert scatter_of_slopes(demo.set(step=299)) == 0.0053
    assert scatter_of_slopes(demo.set(n=200)) == 0.0029


def test_the_browsers_rounding_of_a_slider_does_not_run_the_repeats():
    demo = lecture08.resampled_slopes()
    demo.controls["noise"].value = 3.2999999999999994
    assert demo.controls["step"].value == 0


def test_dragging_the_budgets_halfway_in_doubles_the_scatter_at_once():
    demo = lecture08.resampled_slopes()
    halfway = lecture08.World(None, 1).budgets(50, 0.5)[-1]
    for kind in ["press", "move"]:
        touch(demo, 0, kind, (halfway, 15))
    assert scatter_of_slopes(demo) == pytest.approx(2 * 0.0053, abs=0.0002)


@pytest.mark.parametrize(("n", "level"), [(3, 99), (3, 50), (4, 95), (20, 95)])
def test_an_interval_too_long_for_the_picture_ends_in_an_arrow(n, level):
    demo = lecture08.coverage().set(n=n, level=level)
    (axes,) = demo.figure.axes
    low, high = axes.get_ylim()
    heights = np.concatenate([line.get_ydata() for line in axes.lines])
    assert low < np.nanmin(heights) < np.nanmax(heights) < high
    arrows = {x for line in axes.lines if line.get_marker() in "v^" for x in line.get_xdata()}
    assert bool(arrows) == (n < 20) == demo.readout.note.endswith(f"picture: {len(arrows)}.")


def test_the_verdict_is_covered_until_t_is_dragged():
    demo = lecture08.tails()
    assert json.loads(demo.view.frame)["readout"] == ""
    for t, verdict in [(3.1, "Not below"), (-3.2, "Below")]:
        touch(demo, 0, "press", (t, 0.1))
        assert verdict in json.loads(demo.view.frame)["readout"]
        assert demo.readout.numbers["p-value"] == f"{2 * stats.t.sf(abs(t), 3):.3g}"


def test_a_wrong_p_value_gives_no_verdict():
    demo = lecture08.tails(lambda t, df: stats.t.sf(abs(t), df)).set(t=2.5)
    assert demo.readout.note == "Running your p_value, which is not right yet."
