"""What lecture 13's text says that its demos show."""

from functools import partial

import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.svm import SVC

from helpers import kernels, svm
from helpers.demos import kit, lecture13
from tests.kits.test_demo_kit import touch

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def _playground():
    return lecture13.playground()


@pytest.fixture
def playground(_playground):
    _playground.reset()
    return _playground


def test_a_drag_turns_the_lift_and_leaves_the_plane_where_it_is():
    demo = lecture13.lift().set(step=60)
    frame, readout = demo.view.frame, demo.readout
    touch(demo, 0, "press", (0, 0.5))
    touch(demo, 0, "move", (0, -1))
    assert demo.controls["elevation"].value == 90
    assert demo.view.frame != frame
    assert demo.readout == readout


def test_four_support_vectors_are_enough_at_the_gamma_quoted():
    numbers = lecture13.bumps().set(gamma=0.25).readout.numbers
    assert (numbers["support vectors"], numbers["misclassified"]) == ("4 of 12", 0)


def test_a_function_that_is_no_kernel_leaves_no_earlier_picture():
    demo = lecture13.bumps(lambda A, B, gamma: kernels.rbf(A, B, gamma) * (1 if gamma < 2 else -1))
    frame = demo.view.frame
    assert "no kernel" in demo.set(gamma=10).readout.note
    assert len(demo.view.frame) < len(frame) / 3


def test_a_wrong_kernel_is_named_in_place_of_the_note():
    demo = lecture13.bumps(lambda A, B, gamma: kernels.rbf(A, B, 1 / gamma))
    assert demo.readout.note == "Running your kernel, which is not right yet."


@pytest.mark.parametrize(
    ("C", "gamma", "right"), [(1, 100, "80%"), (1, 0.01, "80%"), (1, 1, "91%"), (1000, 0.1, "90%")]
)
def test_the_playground_scores_as_quoted_and_as_the_exact_svm_does(playground, C, gamma, right):
    numbers = playground.set(C=C, gamma=gamma).readout.numbers
    assert numbers["right on new points"] == right
    points = playground.controls["training"].value
    exact = svm.fit(points.X, points.y, C, partial(kernels.rbf, gamma=gamma))
    assert numbers["support vectors"] == f"{len(exact.support)} of 90"


def test_a_stray_point_is_outvoted_until_gamma_and_c_are_large(playground):
    for kind in ["press", "release"]:
        touch(playground, 0, kind, (0.6, -1.25))
    points = playground.controls["training"].value
    assert (len(points.y), points.y[-1]) == (91, -1)
    (tint,) = playground.figure.axes[0].patches

    def is_outvoted():
        loops = map(Path, tint.get_path().to_polygons())
        return sum(loop.contains_point(points.X[-1]) for loop in loops) % 2 == 1

    assert is_outvoted()
    playground.set(gamma=10, C=100)
    assert not is_outvoted()


@pytest.mark.parametrize(
    ("signs", "missing"), [([], "class −1 and class +1"), ([1.0, 1.0], "of class −1.")]
)
def test_an_empty_class_is_named(playground, signs, missing):
    points = kit.PointSet(np.eye(2)[: len(signs)], np.array(signs))
    assert missing in playground.set(training=points).readout.note


def test_a_fit_that_was_cut_short_says_so(playground):
    mixed = kit.PointSet(np.random.default_rng(0).uniform(-2, 2, (100, 2)), np.tile([-1.0, 1], 50))
    assert "stopped early" in playground.set(training=mixed, kernel="cubic", C=1000).readout.note
    assert "stopped early" not in playground.set(C=0.1).readout.note


def test_another_shape_brings_its_own_points_and_is_solved_to_the_end(playground):
    moons = playground.controls["training"].value
    playground.controls["shape"].value = "XOR"
    assert not np.array_equal(playground.controls["training"].value.X, moons.X)
    assert "stopped early" not in playground.set(kernel="linear", C=1000).readout.note


def test_the_two_point_primal_and_dual_meet_where_a_solver_says():
    solver = SVC(kernel="linear", C=1).fit([[1], [3]], [-1, 1])
    w, u = solver.coef_.item(), solver.dual_coef_.max()
    primal, dual = (axes.lines[0].get_xydata() for axes in lecture13.primal_and_dual().axes)
    assert primal[primal[:, 1].argmin()] == pytest.approx([w, w**2 / 2])
    assert dual[dual[:, 1].argmax()] == pytest.approx([u, w**2 / 2])
