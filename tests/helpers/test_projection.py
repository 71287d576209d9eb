import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.path import Path
from mpl_toolkits.mplot3d.proj3d import proj_transform

from helpers.demos.projection import Camera

LIMITS = [(0, 90), (3, 9), (-5, 50)]
LOW, HIGH = np.transpose(LIMITS)
cameras = st.builds(Camera, st.just(LIMITS), st.integers(-179, 179), st.integers(5, 80))
seeds = st.integers(0, 10_000)


def random_plane(rng):
    normal = rng.normal(size=3) / (HIGH - LOW)
    return normal, normal @ rng.uniform(LOW, HIGH)


@pytest.mark.parametrize(("azimuth", "elevation"), [(-55, 20), (45, 14), (160, 50)])
def test_sees_what_mplot3d_sees(azimuth, elevation):
    camera = Camera(LIMITS, azimuth, elevation)
    axes = Figure().add_subplot(projection="3d", proj_type="ortho", azim=azimuth, elev=elevation)
    axes.set(xlim=LIMITS[0], ylim=LIMITS[1], zlim=LIMITS[2], box_aspect=(1, 1, camera.height))
    points = np.random.default_rng(0).uniform(LOW, HIGH, (20, 3))
    theirs = proj_transform(*points.T, axes.get_proj())
    for mine, other in zip([*camera.project(points).T, camera.depth(points)], theirs, strict=True):
        assert np.corrcoef(mine, other)[0, 1] == pytest.approx(1)


@given(cameras, seeds)
def test_a_point_is_behind_a_plane_when_deeper_along_the_same_line_of_sight(camera, seed):
    rng = np.random.default_rng(seed)
    normal, offset = random_plane(rng)
    point = rng.uniform(LOW, HIGH)
    sight = np.cross(*(camera.project(point + np.eye(3)) - camera.project(point)).T)
    on_plane = point + sight * (offset - normal @ point) / (normal @ sight)
    assert camera.behind(point, normal, offset) == (camera.depth(point) > camera.depth(on_plane))


@given(cameras, seeds)
def test_a_slice_covers_just_the_part_of_the_plane_inside_the_box(camera, seed):
    rng = np.random.default_rng(seed)
    normal, offset = random_plane(rng)
    points = rng.uniform(2 * LOW - HIGH, 2 * HIGH - LOW, (200, 3))
    points[:, 2] = (offset - points[:, :2] @ normal[:2]) / normal[2]
    covered = Path(camera.slice(normal, offset)).contains_points(camera.project(points))
    np.testing.assert_array_equal(covered, ((points > LOW) & (points < HIGH)).all(axis=1))


def test_a_plane_above_the_box_has_no_corners():
    assert Camera(LIMITS).slice([0, 0, 1], 51).shape == (0, 2)


def test_the_box_is_labelled_and_ticked_within_its_limits():
    axes = Figure().add_subplot()
    Camera(LIMITS).draw_box(axes, ["x", "y", "z"])
    words = " ".join(text.get_text() for text in axes.texts)
    assert words == "0 20 40 60 80 x 4 6 8 y 0 20 40 z"


@pytest.mark.parametrize("limits", [[(0, 1), (0, 1)], [(0, 1), (2, 2), (0, 1)]])
def test_a_box_needs_three_sides_of_some_length(limits):
    with pytest.raises(ValueError, match="three pairs"):
        Camera(limits)
