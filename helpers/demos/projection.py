"""A 3-D camera and its box, on plain 2-D axes, which is far quicker than mplot3d."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from helpers.arrays import Array, ArrayLike
from helpers.demos.kit import GREY, INK, Number

__all__ = ["Box", "Camera", "view_controls"]

CORNERS = np.array(list(product([0.0, 1.0], repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if np.abs(a - b).sum() == 1])
# In points: how far from its edge a scale's numbers and label lie.
TO_NUMBERS, TO_LABEL = 15, 37
# The points kept for words: to the left of the box and below it, then to its right and above.
MARGINS = np.array([[47, 28], [25, 0]])
# A scale that looks shorter than this share of its length has no room for words.
SHORTEST_SCALE = 0.3


@dataclass(frozen=True)
class Camera:
    """Looks from far away at the box `limits`: a (low, high) pair for each of x, y and z.

    z is up. The angles are in degrees and mean what they do in mplot3d. The box is drawn with a
    square floor, and `height` times as tall as it is wide. Points have shape (..., 3).
    A plane is the set of points p with normal·p = offset.
    """

    limits: Sequence[tuple[float, float]]
    azimuth: float = -55
    elevation: float = 20
    height: float = 0.8

    def __post_init__(self) -> None:
        if np.shape(self.limits) != (3, 2) or not (self._span > 0).all():
            raise ValueError(f"limits must be three pairs with low < high, not {self.limits}.")

    def project(self, points: ArrayLike) -> Array:
        """Where the points land on the axes, with shape (..., 2). NaN stays NaN."""
        return self._view(points)[..., :2]

    def depth(self, points: ArrayLike) -> Array:
        """How far beyond the centre of the box each point is. Draw the deepest first."""
        return -self._view(points)[..., 2]

    def behind(self, points: ArrayLike, normal: ArrayLike, offset: float) -> np.ndarray:
        """Which points the camera sees through the plane."""
        normal = np.asarray(normal, dtype=float)
        towards_camera = self.basis[2] * self._span / [1, 1, self.height]
        return (np.asarray(points, dtype=float) @ normal - offset) * (towards_camera @ normal) < 0

    def slice(self, normal: ArrayLike, offset: float) -> Array:
        """The projected corners, in order, of the plane's part inside the box: shape (k, 2).

        Pass it to `Polygon.set_xy`. A plane that misses the box has no corners.
        """
        edges = self._from_unit(EDGES)
        side = edges @ np.asarray(normal, dtype=float) - offset
        cut = (side[:, 0] * side[:, 1] <= 0) & (side[:, 0] != side[:, 1])
        if not cut.any():
            return np.empty((0, 2))
        share = side[cut, :1] / (side[cut, :1] - side[cut, 1:])
        corners = self.project((1 - share) * edges[cut, 0] + share * edges[cut, 1])
        across, up = (corners - corners.mean(axis=0)).T
        order = np.argsort(np.arctan2(up, across))
        # Start from the same edge of the box each time, so that a moving plane glides untwisted.
        return corners[np.roll(order, -order.argmin())]

    @cached_property
    def _span(self) -> Array:
        return np.diff(np.asarray(self.limits, dtype=float))[:, 0]

    @cached_property
    def basis(self) -> Array:
        """Rows: the directions right, up, and towards the camera."""
        a, e = np.radians([self.azimuth, self.elevation])
        return np.array(
            [
                [-np.sin(a), np.cos(a), 0],
                [-np.sin(e) * np.cos(a), -np.sin(e) * np.sin(a), np.cos(e)],
                [np.cos(e) * np.cos(a), np.cos(e) * np.sin(a), np.sin(e)],
            ]
        )

    def _view(self, points: ArrayLike) -> Array:
        centred = np.asarray(points, dtype=float) - np.mean(self.limits, axis=1)
        return (centred / self._span * [1, 1, self.height]) @ self.basis.T

    def _from_unit(self, shares: Array) -> Array:
        return np.asarray(self.limits)[:, 0] + shares * self._span

    def at(self, shares: ArrayLike) -> Array:
        """Project points given as shares, 0 to 1, of the way along each side."""
        return (np.subtract(shares, 0.5) * [1, 1, self.height]) @ self.basis[:2].T


def view_controls(azimuth: float, elevation: float) -> dict[str, Number]:
    """The controls that `kit.Turn` moves: all the way round, and from level to straight above."""
    return {
        "azimuth": Number(azimuth - 200, azimuth + 200, azimuth, 0.25),
        "elevation": Number(0, 90, elevation, 0.25),
    }


@cache
def _lettering(text: str, size: float) -> Path:
    """The outline of some text, in points from its centre."""
    path = TextPath((0, 0), text, size)
    inked = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY]
    return Path(path.vertices - (inked.min(axis=0) + inked.max(axis=0)) / 2, path.codes)


@cache
def _ticks(low: float, high: float) -> dict[str, float]:
    """Each tick's text, and its share of the way from low to high."""
    values = np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high))
    inside = values[(low <= values) & (values <= high)]
    return {f"{tick:g}".replace("-", "−"): (tick - low) / (high - low) for tick in inside}


def _far_corner(camera: Camera) -> Array:
    return np.append(camera.basis[2, :2] < 0, 0.0)


def _grid_lines(camera: Camera) -> Array:
    """A line across two far walls for each tick, with a NaN after each."""
    far, bends = _far_corner(camera), np.array([[1, 0], [0, 0], [0, 1], [np.nan, np.nan]])
    lines = []
    for axis, limits in enumerate(camera.limits):
        line = np.insert(np.abs(np.delete(far, axis) - bends), axis, 0, axis=1)
        lines += [line + share * np.eye(3)[axis] for share in _ticks(*limits).values()]
    return camera.at(np.concatenate(lines))


def _direction(camera: Camera, axis: int) -> Array:
    """A side of the box as the camera sees it, running from left to right."""
    return camera.basis[:2, axis] * (1 if camera.basis[0, axis] >= 0 else -1)


def _outer_edge(camera: Camera, axis: int) -> tuple[Array, Array] | None:
    """A point on the edge that carries a scale, and the way out from it, unless seen end on."""
    across, up = _direction(camera, axis)
    if (length := np.hypot(across, up)) < SHORTEST_SCALE:
        return None
    if axis == 2:
        # On the left, unless a scale of the floor has climbed that side.
        floor = filter(None, (_outer_edge(camera, other) for other in (0, 1)))
        side = 1.0 if any(outwards[0] < -0.8 for _, outwards in floor) else -1.0
        return CORNERS[(side * camera.at(CORNERS)[:, 0]).argmax()].copy(), np.array([side, 0])
    edge, outwards = (1 - _far_corner(camera)) * [1, 1, 0], np.array([up, -across]) / length
    edge[axis] = 0.5
    return edge, outwards * np.copysign(1, outwards @ camera.at(edge) + 1e-9)


def scale_words(camera: Camera, axis: int, label: str, point: float) -> Iterator[tuple[str, Path]]:
    """One scale's numbers and label, each with its outline. `point` is a point's length."""
    if not (found := _outer_edge(camera, axis)):
        return
    (edge, outwards), (across, up) = found, _direction(camera, axis)
    ticks = _ticks(*camera.limits[axis])
    words = [(text, 11, share, TO_NUMBERS, 0.0) for text, share in ticks.items()]
    words.append((label, 12, 0.5, TO_LABEL, np.arctan2(up, across)))
    for text, size, share, gap, angle in words:
        edge[axis] = share
        place = camera.at(edge) + gap * point * outwards
        move = Affine2D().rotate(angle).scale(point).translate(*place)
        yield text, move.transform_path(_lettering(text, size))


class Box:
    """A camera's floor, far walls, ticks and labels, as moving artists, so that it can turn."""

    def __init__(self, axes: Axes) -> None:
        self._axes = axes
        axes.set_axis_off()
        self._walls = [
            axes.fill([], [], fc="#F5F5F5", ec=GREY, lw=0.8, zorder=0, animated=True)[0]
            for _ in range(3)
        ]
        (self._grid,) = axes.plot([], [], color=GREY, lw=0.5, alpha=0.5, zorder=0.5, animated=True)
        # One outline holds every word, as laying text out afresh is too slow for a drag.
        self._words = PathPatch(Path(np.empty((0, 2))), fc=INK, lw=0, clip_on=False, animated=True)
        axes.add_artist(self._words)

    def show(self, camera: Camera, labels: Sequence[str]) -> None:
        point, far = self._zoom(camera), _far_corner(camera)
        for axis, wall in enumerate(self._walls):
            square = np.insert([[0.0, 0], [0, 1], [1, 1], [1, 0]], axis, far[axis], axis=1)
            wall.set_xy(camera.at(square))
        self._grid.set_data(*_grid_lines(camera).T)
        scales = (scale_words(camera, axis, label, point) for axis, label in enumerate(labels))
        self._words.set_path(Path.make_compound_path(*(p for scale in scales for _, p in scale)))

    def _zoom(self, camera: Camera) -> float:
        """Fit the box in at any azimuth, and return the length of a point on the axes."""
        tilt = np.radians(camera.elevation)
        needed = np.array([np.sqrt(2), np.sqrt(2) * np.sin(tilt) + camera.height * np.cos(tilt)])
        room = np.array(self._axes.bbox.size) * 72 / self._axes.figure.dpi
        inner = room - MARGINS.sum(axis=0)
        point = float((needed / inner).max())
        (left, bottom), (right, top) = (inner / 2 + MARGINS) * [[-point], [point]]
        self._axes.set_xlim(left, right)
        self._axes.set_ylim(bottom, top)
        return point
