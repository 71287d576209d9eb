"""The demo kit."""

import io

import numpy as np
import pytest
from PIL import Image

from helpers.demos import kit, lecture04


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


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), dtype=int)


def test_a_frame_is_what_a_full_redraw_would_give():
    demo = counting_demo([]).set(top=20, step=5, slope=2).set(top=5, step=3, slope=1)
    full = io.BytesIO()
    demo.figure.savefig(full, format="png", dpi=demo.figure.dpi)
    differing = np.abs(pixels(demo.image.value) - pixels(full.getvalue())).max(axis=2) > 80
    # A full redraw puts the spines over the end of the line.
    assert differing.sum() < 50


def test_only_a_control_that_the_fit_needs_refits():
    demo = counting_demo(fits := [])
    demo.controls["step"].value = 4
    demo.controls["slope"].value = 2
    assert fits == [1, 2]
    assert "&lt;last&gt; <b>8</b>" in demo.readout.html()


def test_a_tick_that_was_already_on_its_way_does_not_undo_reset():
    demo = counting_demo([])
    player = demo.controls["step"]
    player.play.playing, player.value = True, 2
    demo.reset_button.click()
    player.value = 3
    assert (player.value, player.play.playing) == (0, False)


def test_a_saved_notebook_keeps_a_picture():
    data, _ = counting_demo([])._repr_mimebundle_()
    assert {"image/jpeg", "application/vnd.jupyter.widget-view+json"} <= set(data)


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
