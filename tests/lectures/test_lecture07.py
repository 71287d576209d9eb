"""What lecture 07's text says that its demos show."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from helpers.datasets import load_boston
from helpers.demos import lecture07, sine
from tests.kits.test_demo_kit import touch

pytestmark = pytest.mark.filterwarnings("error")


def test_a_small_penalty_tames_degree_nine():
    demo = lecture07.tame()
    errors = [demo.set(lam=lam).readout.numbers["held-out RMSE"] for lam in (1e-9, 1e-6, 0.0056)]
    assert errors == ["0.775", "0.431", "0.316"]


def test_the_lasso_reaches_its_corner_at_the_budget_quoted():
    demo = lecture07.shapes()
    assert "edge" in demo.set(budget=1.4).readout.note
    assert "corner" in demo.set(budget=1.3).readout.note


def test_the_lasso_keeps_the_three_features_quoted():
    assert lecture07.paths().set(lam=2.5).readout.note == "The lasso keeps: rm, ptratio, lstat."


def test_with_almost_no_penalty_other_data_gets_its_least_squares_curve():
    x, y = load_boston()[["lstat", "medv"]].to_numpy().T
    points = sine.holdout(x, y)
    exact = Polynomial.fit(points.x, points.y, 9)
    error = np.sqrt(np.mean((points.new_y - exact(points.new_x)) ** 2))
    shown = lecture07.tame(x=x, y=y).readout.numbers["held-out RMSE"]
    assert float(shown) == pytest.approx(error, abs=0.01)
    lines = {line.get_label(): line for line in lecture07.stop_early(x, y).axes[1].lines}
    grid, curve = lines["converged"].get_data()
    np.testing.assert_allclose(curve, exact(grid), atol=1e-6)


def test_a_wrong_ridge_is_not_called_underfitting():
    demo = lecture07.tame(lambda X, y, lam: np.zeros(X.shape[1]))
    assert demo.set(lam=1).readout.note == "Running your ridge, which is not right yet."


@pytest.mark.parametrize(("make", "gesture"), [(lecture07.tame, 0), (lecture07.paths, 1)])
def test_the_penalty_follows_a_drag(make, gesture):
    demo = make()
    touch(demo, gesture, "press", (0.1, 0.5))
    assert demo.controls["lam"].value == 0.1


def test_the_lassos_paths_open_covered():
    assert lecture07.paths().covered


def test_dragging_the_star_up_brings_the_second_weight_back():
    demo = lecture07.shapes()
    for gesture, place, where in [(3, (-1, 0), "corner"), (2, (2, 1.1), "edge")]:
        touch(demo, gesture, "press", place)
        touch(demo, gesture, "move", place)
        assert where in demo.readout.note
    assert (demo.controls["budget"].value, demo.readout.numbers["star"]) == (1, "(2, 1.1)")
