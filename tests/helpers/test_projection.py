from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.path import Path
from mpl_toolkits.mplot3d.proj3d import proj_transform
from scipy.spatial import Delaunay

from helpers.demos import kit
from helpers.demos.projection import CORNERS, Box, Camera, scale_words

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
    scales = [scale_words(Camera(LIMITS), axis, label, 0.01) for axis, label in enumerate("xyz")]
    words = " ".join(text for scale in scales for text, _ in scale)
    assert words == "0 20 40 60 80 x 4 6 8 y 0 20 40 z"


def test_a_scale_seen_end_on_has_no_words():
    assert list(scale_words(Camera(LIMITS, elevation=90), 2, "z", 0.01)) == []


@given(cameras)
def test_words_stand_outside_the_box(camera):
    outline = Delaunay(camera.at(CORNERS))
    for axis in range(3):
        for _, path in scale_words(camera, axis, "label", 0.005):
            assert outline.find_simplex(path.vertices.mean(axis=0)) == -1


def test_the_box_stays_on_its_axes_and_square_however_it_is_turned():
    _, (axes, _) = kit.panels(2)
    box = Box(axes)
    for azimuth, elevation in product(range(-180, 180, 45), range(0, 91, 30)):
        box.show(camera := Camera(LIMITS, azimuth, elevation), "xyz")
        pixels = axes.transData.transform(camera.at(CORNERS))
        assert axes.bbox.padded(1).count_contains(pixels) == 8
        across, up = axes.bbox.size / axes.viewLim.size
        assert across == pytest.approx(up)


@pytest.mark.parametrize("limits", [[(0, 1), (0, 1)], [(0, 1), (2, 2), (0, 1)]])
def test_a_box_needs_three_sides_of_some_length(limits):
    with pytest.raises(ValueError, match="three pairs"):
        Camera(limits)
