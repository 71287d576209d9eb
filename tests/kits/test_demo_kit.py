"""The demo kit."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from grader.cells.execute import execute
from helpers.demos import kit, lecture03, lecture04
from helpers.demos.kit.film import timeline
from tests.kits.gestures import playground


def counting_demo(fits):
    figure, (axes,) = kit.panels()
    (line,) = axes.plot([], [], animated=True)

    def compute(slope):
        fits.append(slope)
        return slope * np.arange(6)

    def draw(result, step):
        line.set_data(np.arange(step + 1), result[: step + 1])
        return kit.Readout({"<last>": result[step]})

    controls = {
        "top": kit.choice("top", [5, 20]),
        "slope": kit.slider("slope", 0, 2, 1, 0.5),
        "step": kit.player(5),
    }
    return kit.Demo(figure, controls, draw, compute, lambda top: axes.axis((0, 5, 0, top)))


def frame(demo):
    return json.loads(demo.view.frame)


def touch(demo, gesture, kind, *places, **details):
    """Touch at places given in the data's own coordinates."""
    pixels = demo.gestures[gesture].axes.transData.transform(np.reshape(places, (-1, 2)))
    trail = (pixels / demo.figure.bbox.size).tolist()
    demo.hear(
        {"type": "touch", "number": 1, "gesture": gesture, "kind": kind, "trail": trail} | details
    )


def listening(demo):
    sent = []
    demo._playback._send = sent.append
    return sent


def test_only_a_control_that_the_fit_needs_refits():
    demo = counting_demo(fits := [])
    demo.controls["step"].value = 4
    demo.controls["slope"].value = 2
    assert fits == [1, 2]
    assert "&lt;last&gt; <b>8</b>" in demo.readout.html()


def test_a_rate_moved_at_the_start_shows_its_whole_path():
    demo = counting_demo([])
    demo.controls["top"].value = 20
    assert demo.controls["step"].value == 0
    demo.controls["slope"].value = 2
    assert demo.readout.numbers["<last>"] == 10
    demo.set(step=2).controls["slope"].value = 1
    assert demo.readout.numbers["<last>"] == 2


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 5000), st.integers(10, 1000))
def test_play_goes_from_first_to_last_in_a_rooms_time(last, interval):
    steps = timeline(last, interval)
    assert (steps[0], steps[-1]) == (0, last)
    assert (np.diff(steps) >= 0).all()
    assert len(steps) <= 12 * 60 + 1


def test_a_short_play_is_even_and_a_long_one_starts_slowly():
    assert np.allclose(np.diff(timeline(20, 250)), 1 / 15)
    assert 4 < timeline(500, 250)[60] < 8


def test_play_glides_through_the_frames_that_the_slider_shows():
    demo = counting_demo([]).set(top=20)
    sent = listening(demo)
    demo.controls["step"].play.click()
    frames = []
    while len(frames) < sent[0]["count"]:
        demo.hear({"type": "more", "film": 1, "first": len(frames)})
        frames += map(json.loads, sent[-1]["frames"])
    heads = [played["marks"][0]["points"][-2] for played in frames[1:]]
    assert (np.diff(heads) > 0).all()
    demo.hear({"type": "paused", "film": 1, "step": 3})
    assert frame(demo)["marks"] == frames[45]["marks"]


def test_a_pause_that_was_already_on_its_way_does_not_undo_reset():
    demo = counting_demo([])
    demo.controls["step"].play.click()
    demo.reset_button.click()
    demo.hear({"type": "paused", "film": 1, "step": 3})
    assert (demo.controls["step"].value, demo.controls["step"].play.description) == (0, "Play")


@pytest.mark.parametrize(
    ("text", "rate"), [("0.25", 0.25), ("0,5", 0.5), ("7", 1), ("fast", 0.05), ("nan", 0.05)]
)
def test_typing_beside_a_log_slider_goes_to_the_nearest_stop(text, rate):
    demo = lecture04.ball()
    demo.hear({"type": "typed", "control": "alpha", "text": text})
    assert demo.controls["alpha"].value == rate


def test_points_are_added_moved_and_removed():
    demo = playground()
    points = demo.controls["points"]
    points.menu.value = "yes"
    for kind, place in [
        ("press", (5, 5)),
        ("release", (5, 5)),
        ("press", (2, 2)),
        ("move", (99, 3)),
    ]:
        touch(demo, 1, kind, place)
    touch(demo, 1, "release", (99, 3))
    assert np.allclose(points.value.X, [[10, 3], [8, 8], [5, 5]])
    assert list(points.value.y) == [-1, 1, 1]
    for place in [(8, 8), (10, 3), (5, 5)]:
        touch(demo, 1, "press", place)
        touch(demo, 1, "release", place)
    assert np.allclose(points.value.X, [[5, 5]]), "the fewest allowed are kept"
    demo.reset()
    assert points.value.X.tolist() == [[2, 2], [8, 8]]


def test_a_quick_stroke_leaves_no_gaps_and_can_be_erased():
    demo = playground()
    paint = demo.controls["pixels"]
    touch(demo, 2, "press", (0.5, 2.5))
    touch(demo, 2, "move", (7.5, 2.5), (7.5, 7.5))
    assert np.allclose([*paint.value[2], *paint.value[2:, 7]], 1)
    assert paint.value[5, 3] == 0
    paint.menu.value = "erase"
    touch(demo, 2, "press", (3.5, 2.5))
    assert paint.value[2, 3] == 0
    paint.clear.click()
    assert demo.readout.numbers["inked"] == 0


def test_tilting_the_line_keeps_its_other_end_still():
    demo = lecture03.slide_the_line()
    before = np.array([grip["knob"] for grip in frame(demo)["grips"]])
    touch(demo, 2, "press", (0.9, 0.8))
    for height in np.linspace(0.8, 1.1, 40):
        touch(demo, 2, "move", (0.9, height))
    after = np.array([grip["knob"] for grip in frame(demo)["grips"]])
    assert np.allclose(after[0], before[0], atol=0.006)
    assert after[2, 1] > before[2, 1] + 0.03


def test_a_covered_demo_gives_nothing_away_until_a_control_moves():
    demo = playground(covered=True)
    demo.reset()
    assert (frame(demo)["covers"], frame(demo)["readout"]) == ([[0, 0, 1, 1]], "")
    assert np.asarray(Image.open(io.BytesIO(demo.still()))).min() == 0
    demo.controls["azimuth"].value = 5
    assert not frame(demo)["covers"]


def test_a_failed_function_leaves_no_stale_picture_and_no_backticks():
    demo = lecture04.ball(lambda w, slope, alpha: w - alpha * slope if alpha < 0.2 else None)
    assert any("points" in mark for mark in frame(demo.set(step=5))["marks"])
    assert not any("points" in mark for mark in frame(demo.set(alpha=0.5))["marks"])
    assert "<code>return</code>" in frame(demo)["readout"]


def test_a_wrong_function_gets_a_warning_in_place_of_praise():
    readout = lecture03.slide_the_line(lambda w, b, x, y: 7.0).set(w=0.6, b=0.24).readout
    assert (readout.note, readout.alarm) == ("Running your MSE, which is not right yet.", True)
    assert "Going down" not in lecture04.ball(lambda w, s, a: w - s / 99).set(step=3).readout.note


def test_two_demos_written_as_the_guide_shows_both_move():
    guide = (Path(__file__).parents[2] / "docs/authoring.md").read_text("utf-8")
    snippet, names = guide.split("```python\n")[1].split("```")[0], {}
    for demo in [execute(snippet, names), execute(snippet, names)]:
        assert frame(demo.set(step=3))["marks"] != frame(demo.set(step=9))["marks"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("gradient", "says"),
    [
        (lambda w, b, x, y: 1 / 0, "ZeroDivisionError"),
        (lambda w, b, x, y: None, "`return`"),
        (lambda w, b, x, y: x, "shape"),
        (lambda w, b, x, y: (np.nan, 0), "NaN"),
        (lambda w, b, x, y: "downhill", "numbers"),
        (lambda w, b, x, y: (1, 1), "gradient"),
    ],
)
def test_a_students_broken_function_is_named_not_raised(gradient, says):
    readout = lecture04.learn_the_line(gradient).set(step=50).readout
    assert readout.alarm
    assert says in readout.note
