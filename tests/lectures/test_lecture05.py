"""What lecture 05's text says that its demos show."""

import numpy as np
import pytest

from helpers.datasets import load_penguins
from helpers.demos import lecture05
from helpers.linear import mse_gradient
from tests.kits.test_demo_kit import touch


def test_the_sliders_reach_the_best_plane_and_the_separate_slopes_do_not():
    demo = lecture05.plane()
    assert not demo.set(w1=-0.42, w2=9.1).readout.note.startswith("Found")
    assert demo.set(w1=-0.26, w2=8.4).readout.note.startswith("Found")


def test_only_the_standardised_descent_arrives():
    demo = lecture05.with_and_without_scaling().set(step=60, raw_rate=0.013, standard_rate=0.47)
    assert "within 1% at step 2" in demo.readout.numbers["MSE, standardised"]
    assert "within" not in demo.readout.numbers["MSE, raw"]
    assert not demo.readout.alarm
    assert demo.set(raw_rate=0.014).readout.alarm


def test_an_uphill_gradient_is_blamed_rather_than_the_rate():
    demo = lecture05.with_and_without_scaling(lambda X, y, w: -mse_gradient(X, y, w))
    assert "check the gradient" in demo.set(step=5).readout.note


def test_a_near_copy_scatters_the_weights_but_not_their_sum():
    demo = lecture05.collinearity()

    def spreads(**settings):
        numbers = demo.set(**settings).readout.numbers
        return np.array([float(numbers[name].split("±")[1]) for name in ("w₁", "w₁ + w₂")])

    weight, total = spreads(noise=2) / spreads(noise=100)
    assert weight > 20
    assert total == pytest.approx(1, abs=0.1)
    assert "singular" in demo.set(noise=0).readout.note


@pytest.mark.parametrize("demo", [lecture05.plane, lecture05.with_and_without_scaling])
def test_other_data_is_fitted_or_refused_in_words(demo):
    birds = load_penguins()
    X, y = birds[["bill_depth_mm", "flipper_length_mm"]], birds["body_mass_g"]
    least = np.linalg.lstsq(X.assign(ones=1), y)[1][0] / len(y)
    assert demo(X=X, y=y).readout.numbers["best possible"] == pytest.approx(least)
    with pytest.raises(ValueError, match="must not copy"):
        demo(X=X.assign(bill_depth_mm=X["flipper_length_mm"] / 10), y=y)


def test_dragging_both_trend_lines_flat_finds_the_best_plane():
    demo = lecture05.plane()
    for gesture in [1, 2, 1, 2]:
        touch(demo, gesture, "press", (0, 0))
        touch(demo, gesture, "move", (0, 0))
    assert demo.readout.note.startswith("Found")


def test_a_drag_turns_the_box_and_leaves_the_model_alone():
    demo = lecture05.plane()
    frame, readout = demo.view.frame, demo.readout
    touch(demo, 0, "press", (0, 0))
    touch(demo, 0, "move", (-0.5, 0))
    assert demo.controls["azimuth"].value > 0
    assert demo.view.frame != frame
    assert demo.readout == readout


def test_a_click_starts_both_descents_from_one_model():
    demo = lecture05.with_and_without_scaling()
    touch(demo, 0, "press", (2, 8.4))
    assert "within 1%" in demo.readout.numbers["MSE, raw"]
    numbers = demo.set(step=0).readout.numbers
    assert numbers["MSE, raw"] == numbers["MSE, standardised"]
    touch(demo, 0, "press", (2, 3))
    assert "within" not in demo.readout.numbers["MSE, raw"]


def test_a_descent_that_blew_up_shows_no_frozen_loss():
    demo = lecture05.with_and_without_scaling(lambda X, y, w: 50 * mse_gradient(X, y, w))
    readout = demo.set(step=60, raw_rate=0.014).readout
    assert readout.numbers["MSE, raw"].startswith("diverged at step")
    assert "limit" not in readout.note


def test_the_projection_ends_at_the_least_squares_predictions():
    arrows = lecture05.fit_as_projection().axes[1].texts
    x, y, y_hat, _ = (np.array(each.xy) for each in arrows if not each.get_text())
    assert y_hat == pytest.approx(x * np.linalg.lstsq(x[:, None], y)[0])
