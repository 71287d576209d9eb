"""What lecture 06's text says that its demos show."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.polynomial import Polynomial

from helpers.datasets import load_boston
from helpers.demos import kit, lecture06, sine
from tests.kits.test_demo_kit import touch

pytestmark = pytest.mark.filterwarnings("error")


def test_degree_nine_overfits_ten_points_but_not_a_hundred():
    demo = lecture06.overfit().set(degree=9)
    assert demo.readout.numbers["training RMSE"] == "0.000"
    assert demo.readout.numbers["held-out RMSE"] == "0.777"
    assert demo.set(degree=10).readout.note.startswith("Singular")
    assert not demo.set(degree=9, n=100).readout.alarm


def test_the_students_powers_make_the_curve():
    right = lecture06.overfit(lambda x, degree: np.vander(x, degree + 1, increasing=True))
    no_ones = lecture06.overfit(lambda x, degree: x[:, None] ** np.arange(1, degree + 2))
    assert right.set(degree=3).readout.numbers["held-out RMSE"] == "0.306"
    assert "check the powers" in no_ones.set(degree=3).readout.note


def test_other_data_is_scored_on_rows_that_the_fit_never_saw():
    x, y = load_boston()[["lstat", "medv"]].to_numpy().T
    points = sine.holdout(x, y)
    pairs = [*zip(points.x, points.y, strict=True), *zip(points.new_x, points.new_y, strict=True)]
    assert sorted(pairs) == sorted(zip(x, y, strict=True))
    r = points.new_y - Polynomial.fit(points.x, points.y, 4)(points.new_x)
    demo = lecture06.overfit(x=x, y=y).set(degree=4)
    assert demo.readout.numbers["held-out RMSE"] == f"{np.sqrt(np.mean(r**2)):.3f}"


@pytest.mark.parametrize(
    ("x", "words"),
    [(np.arange(30) % 5, "endlessly many"), (10.0 ** np.linspace(0, 12, 30), "rounding")],
)
def test_repeated_or_bunched_inputs_are_called_singular(x, words):
    demo = lecture06.overfit(x=x, y=np.cos(np.arange(30)))
    assert words in demo.set(degree=15).readout.note


def test_more_points_cut_the_variance_but_not_the_bias():
    demo = lecture06.resamples()
    assert [demo.set(degree=9, n=n).readout.numbers["+ variance"] for n in (10, 60)] == [
        "0.408",
        "0.010",
    ]
    assert demo.set(degree=1).readout.numbers["bias²"] == "0.201"


def test_a_parabola_has_no_bias_when_the_truth_is_one():
    demo = lecture06.resamples(lambda x: (2 * x - 1) ** 2).set(degree=2)
    assert demo.readout.numbers["bias²"] == "0.000"
    assert demo.readout.note.endswith("degree 2.")


def tap(demo, place):
    for kind in ["press", "release"]:
        touch(demo, 1, kind, place)


def test_the_polynomial_follows_points_that_are_added_moved_and_removed():
    demo = lecture06.overfit().set(degree=4)
    x, y = sine.sample(10)
    tap(demo, (x[2], y[2]))
    tap(demo, (0.5, 1.8))
    touch(demo, 1, "press", (x[0], y[0]))
    touch(demo, 1, "move", (0.05, -1))
    fit = Polynomial.fit([0.05, x[1], *x[3:], 0.5], [-1, y[1], *y[3:], 1.8], 4)
    grid, curve = next(c for c in demo.figure.axes[0].lines if c.get_label() == "fit").get_data()
    np.testing.assert_allclose(curve, fit(grid), atol=1e-6)


def test_a_slider_draws_a_fresh_sample_and_reset_undoes_an_edit():
    demo = lecture06.overfit()
    first = demo.readout
    tap(demo, (0.5, 1.8))
    assert demo.readout.numbers["points"] == "11"
    demo.controls["n"].value = 30
    assert demo.readout.numbers["points"] == "30"
    tap(demo, (0.5, 2.1))
    demo.reset()
    assert demo.readout == first


@pytest.fixture(scope="module")
def overfit():
    return lecture06.overfit()


@given(
    st.lists(st.tuples(st.integers(0, 900), st.integers(-200, 200)), min_size=1, max_size=17),
    st.integers(0, 15),
)
def test_any_points_get_a_fit_or_are_called_singular(overfit, pixels, degree):
    points = kit.PointSet(np.divide(pixels, [900, 100]), np.zeros(len(pixels)))
    readout = overfit.set(training=points, degree=degree).readout
    assert readout.note.startswith(("Singular", "About", "Under", "Over"))
    assert readout.note.startswith("Singular") or degree < len(set(points.X[:, 0]))
    assert max(len(str(number)) for number in readout.numbers.values()) < 14


def test_the_bias_of_degree_nine_is_hidden_until_the_degree_moves():
    demo = lecture06.resamples()
    assert demo.covered
    touch(demo, 0, "press", (9, 0.3))
    assert not demo.covered
    assert demo.readout.numbers["+ variance"] == "0.408"


def test_a_click_holds_out_that_fold():
    demo = lecture06.folds()
    touch(demo, 0, "press", (3.8, 1))
    assert demo.controls["fold"].value == 4
