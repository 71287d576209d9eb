"""What lecture 06's text says that its demos show."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from helpers.datasets import load_boston
from helpers.demos import lecture06, sine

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
