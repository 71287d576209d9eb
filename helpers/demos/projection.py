"""A fixed 3-D camera that draws on plain 2-D axes, which is far quicker than mplot3d."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator

from helpers.arrays import Array, ArrayLike
from helpers.demos.kit import GREY

__all__ = ["Camera"]

CORNERS = np.array(list(product([0.0, 1.0], repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if np.abs(a - b).sum() == 1])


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
        towards_camera = self._basis[2] * self._span / [1, 1, self.height]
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
        return corners[np.argsort(np.arctan2(up, across))]

    def draw_box(self, axes: Axes, labels: Sequence[str]) -> None:
        """Fix the axes on the box, and draw its floor, far walls, ticks and three labels."""
        far = (self._basis[2] < 0).astype(float)
        for wall in range(3):
            square = np.insert([[0.0, 0], [0, 1], [1, 1], [1, 0]], wall, far[wall], axis=1)
            axes.add_patch(Polygon(self._at(square), fc="#F5F5F5", ec=GREY, lw=0.8, zorder=0))
        for axis, label in enumerate(labels):
            self._draw_scale(axes, axis, label, far)
        outline = self._at(CORNERS)
        (left, bottom), (right, top) = outline.min(axis=0), outline.max(axis=0)
        axes.set(xlim=(left - 0.3, right + 0.12), ylim=(bottom - 0.16, top + 0.02), aspect="equal")
        axes.set_axis_off()

    def _draw_scale(self, axes: Axes, axis: int, label: str, far: Array) -> None:
        """One axis: grid lines on two walls, and numbers along an outer edge."""
        if axis == 2:
            edge = CORNERS[self._at(CORNERS)[:, 0].argmin()].copy()
            outwards, angle = np.array([-1.0, 0.0]), 90.0
        else:
            edge = np.array([1 - far[0], 1 - far[1], far[2]])
            across, up = self._basis[:2, axis] * (1 if self._basis[0, axis] >= 0 else -1)
            angle = float(np.degrees(np.arctan2(up, across)))
            outwards = np.array([up, -across]) / np.hypot(across, up)
        low, high = self.limits[axis]
        for tick in np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)):
            if not low <= tick <= high:
                continue
            others = [[far[k] for k in range(3) if k != axis]] * 3
            bend = np.abs(np.array(others) - [[1, 0], [0, 0], [0, 1]])
            edge[axis] = (tick - low) / (high - low)
            grid = self._at(np.insert(bend, axis, edge[axis], axis=1))
            axes.plot(*grid.T, color=GREY, linewidth=0.5, alpha=0.5, zorder=0.5)
            u, v = self._at(edge) + 0.075 * outwards
            axes.text(u, v, f"{tick:g}".replace("-", "−"), size=11, ha="center", va="center")
        edge[axis] = 0.5
        u, v = self._at(edge) + (0.23 if axis == 2 else 0.19) * outwards
        axes.text(u, v, label, rotation=angle, ha="center", va="center")

    @property
    def _span(self) -> Array:
        return np.diff(np.asarray(self.limits, dtype=float))[:, 0]

    @property
    def _basis(self) -> Array:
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
        return (centred / self._span * [1, 1, self.height]) @ self._basis.T

    def _from_unit(self, shares: Array) -> Array:
        return np.asarray(self.limits)[:, 0] + shares * self._span

    def _at(self, shares: Array) -> Array:
        """Project points given as shares, 0 to 1, of the way along each side."""
        return self.project(self._from_unit(shares))
