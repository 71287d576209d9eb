import numpy as np
import pandas as pd
import pytest

from helpers.demos import kit
from helpers.demos.classes import Boundary, scatter_classes


@pytest.fixture
def axes():
    return kit.panels()[1][0]


def test_each_class_has_its_own_points_colour_marker_and_name(axes):
    X = pd.DataFrame({"length": [0, 1, 2, 3], "depth": [4, 4, 4, 4]})
    artists = scatter_classes(axes, X, ["c", "a", "b", "a"])
    assert [list(artist.get_xdata()) for artist in artists] == [[1, 3], [2], [0]]
    assert len({a.get_color() for a in artists}) == len({a.get_marker() for a in artists}) == 3
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["a", "b", "c"]
    assert (axes.get_xlabel(), axes.get_autoscale_on()) == ("length", False)


@pytest.mark.parametrize(
    ("X", "message"), [(np.ones((4, 3)), "2 columns"), (np.ones((4, 2)), "3 classes")]
)
def test_what_cannot_be_drawn_is_named(axes, X, message):
    with pytest.raises(ValueError, match=message):
        scatter_classes(axes, X, [0, 1, 2, 3])


@pytest.mark.parametrize(
    ("w", "b"), [((2, -1), 0.3), ((1, 0), -0.5), ((1, -1), 0), ((0, 1), 9), ((0, 0), -1)]
)
def test_each_tint_covers_the_points_with_its_sign(axes, w, b):
    scatter_classes(axes, [[0, 0], [1, 1]], [0, 1])
    boundary = Boundary(axes)
    boundary.show(w, b)
    points = np.random.default_rng(0).random((200, 2))
    for sign, side in zip((-1, 1), boundary.sides, strict=True):
        covered = side.get_path().contains_points(points) & side.get_visible()
        assert (covered == (sign * (points @ w + b) > 0)).all()
    assert boundary.line.get_xydata() @ w + b == pytest.approx(0)
