from functools import partial

import numpy as np
import pytest

from helpers import datasets, kernels, svm
from helpers.demos import kit, lecture12, lecture13
from helpers.demos.margins import Grid, Street

pytestmark = pytest.mark.filterwarnings("error")


def test_the_edges_of_a_street_have_scores_of_plus_and_minus_one():
    _, (axes,) = kit.panels()
    axes.set(xlim=(-3, 3), ylim=(-3, 3))
    w = np.array([0.8, -1.5])
    Street(axes).show(w, 0.4)
    scores = axes.lines[-1].get_xydata() @ w + 0.4
    assert scores[np.isfinite(scores)] == pytest.approx([-1, -1, 1, 1])


def test_a_grid_traces_an_off_centre_circle():
    grid, centre = Grid(reach=2, size=81), np.array([0.6, -0.3])
    scores = 1 - np.linalg.norm(grid.points - centre, axis=1)
    radii = np.linalg.norm(grid.trace(scores, 0) - centre, axis=1)
    assert (np.nanmin(radii), np.nanmax(radii)) == pytest.approx((1, 1), abs=1e-3)
    assert grid.region(scores).contains_points([(1.4, -0.3), (-0.3, 0.6)]).tolist() == [True, False]


def test_the_quick_rbf_map_is_the_models_own_score():
    table, grid = datasets.simulate_shape("moons", n=30), Grid(reach=2, size=9)
    model = svm.fit(table[["x1", "x2"]], table["label"], 3, partial(kernels.rbf, gamma=2.5))
    assert lecture13._rbf_on_grid(model, grid, 2.5) == pytest.approx(model.scores(grid.points))


@pytest.mark.parametrize(
    ("shape", "height", "parted"),
    [("off-centre", "x₁² + x₂²", True), ("XOR", "x₁² + x₂²", False), ("XOR", "x₁x₂", True)],
)
def test_the_plane_parts_the_classes_only_with_the_right_third_feature(shape, height, parted):
    readout = lecture13.lift().set(shape=shape, height=height, step=60).readout
    assert (readout.numbers["on the wrong side"] == "0 of 120") == parted


@pytest.mark.parametrize("shape", ["off-centre", "XOR"])
@pytest.mark.parametrize("step", [42, 60])
def test_the_side_view_shows_as_many_errors_as_the_readout(shape, step):
    demo = lecture13.lift().set(shape=shape, step=step)
    negatives, positives, (start, end) = (line.get_xydata() for line in demo.figure.axes[1].lines)
    run, climb = end - start
    up = np.array([-climb / run, 1])
    wrong = np.sum((negatives - start) @ up < 0) + np.sum((positives - start) @ up > 0)
    assert demo.readout.numbers["on the wrong side"] == f"{wrong} of 120"


def test_demos_take_real_data_and_name_an_overlap():
    birds = datasets.load_penguins().query("species != 'Gentoo'")
    X, y = birds[["bill_length_mm", "bill_depth_mm"]], birds["species"]
    assert "No line separates" in lecture12.turn_the_line(X=X, y=y).readout.note
    assert int(lecture13.playground(X, y).readout.numbers["right on new points"][:-1]) > 90
    assert (
        lecture13.lift(X, y)
        .set(step=60)
        .readout.numbers["on the wrong side"]
        .endswith(f"of {len(y)}")
    )
