"""Separable data, on which only a penalty keeps the weights finite."""

import numpy as np
from matplotlib.axes import Axes

from helpers import datasets
from helpers.arrays import Array, ArrayLike
from helpers.demos import kit
from helpers.demos.classes import Boundary, clip_polygon, half_plane, move_classes
from helpers.demos.given import given_data
from helpers.demos.kit import GREY, INK, RED, Demo, Readout
from helpers.demos.lecture10.points import draw_standardised
from helpers.demos.quick_fits import logistic_weights
from helpers.demos.weight_space import Trail

# The score at which p = 0.9.
SURE = np.log(9)


class _Band:
    """The shaded strip in which p is from 0.1 to 0.9, and its dashed edges."""

    def __init__(self, axes: Axes) -> None:
        self._axes = axes
        (self._shade,) = axes.fill([], [], color=GREY, alpha=0.25, linewidth=0, animated=True)
        self._edges = [axes.plot([], [], "--", color=INK, lw=1.2, animated=True)[0] for _ in "lr"]

    def show(self, w: Array, b: float) -> None:
        corners, _ = clip_polygon(half_plane(self._axes, w, b + SURE)[0], -w, SURE - b)
        self._shade.set_xy(corners)
        for edge, score in zip(self._edges, [-SURE, SURE], strict=True):
            edge.set_data(*half_plane(self._axes, w, b - score)[1].T)


def _doubt_note(z: Array, off_the_chart: bool) -> str:
    if (np.abs(z) < SURE).all():
        return "Every point is in the grey band of doubt, where p is from 0.1 to 0.9."
    note = "In doubt: in the grey band, where p is from 0.1 to 0.9."
    return note + " ‖w‖ is off the top of its chart." * off_the_chart


def runaway_weights(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """On separable data, only the penalty keeps the weights finite."""
    if not (given := given_data(X, y)):
        birds = datasets.load_penguins().query("species != 'Chinstrap'")
        names = {"flipper_length_mm": "flipper length", "bill_depth_mm": "bill depth"}
        given = birds[list(names)].rename(columns=names), birds["species"]
    figure, (plane, growth) = kit.panels(2, height=4, widths=[3, 2])
    figure.description = (
        "Left: two classes of points that you can edit, the fitted boundary, and a grey band "
        "where the probability is from 0.1 to 0.9. Right: the length of the weights against the "
        "penalty, with a dotted curve for the points as they began."
    )
    inputs, index, dots = draw_standardised(plane, given[0], given[1], animated=True)
    boundary, band = Boundary(plane), _Band(plane)
    signs, lams = 2.0 * index - 1, np.geomspace(1e-8, 1, 17)
    lengths = np.hypot(*logistic_weights(inputs, signs, lams)[:, 1:].T)
    top = 1.5 * float(lengths.max()) or 1
    growth.plot(lams, lengths, ":", color=GREY)
    growth.set(xscale="log", xlabel="penalty λ", ylabel="length of the weights, ‖w‖")
    growth.set(xlim=(3e-9, 3), ylim=(-0.05 * top, 1.05 * top))
    growth.minorticks_off()
    (curve,) = growth.plot([], [], color=INK, animated=True)
    cursor = growth.axvline(1, color=GREY, linewidth=1, animated=True)
    dot = Trail(growth, RED)

    def compute(points: kit.PointSet) -> Array | None:
        """The length of the weights at each of `lams`, if there are two classes to tell apart."""
        if len(set(points.y)) < 2:
            return None
        return np.hypot(*logistic_weights(points.X, points.y, lams)[:, 1:].T)

    def draw(result: Array | None, points: kit.PointSet, lam: float) -> Readout:
        move_classes(dots, points.X, points.y)
        cursor.set_xdata([lam, lam])
        names = ["‖w‖", "log loss", "accuracy", "in doubt"]
        if result is None:
            boundary.show([0, 0], 0)
            band.show(np.zeros(2), 2 * SURE)
            curve.set_data([], [])
            dot.show(np.empty(0), np.empty(0))
            note = "A boundary needs a point of each class. Add one, or press Reset."
            return Readout(dict.fromkeys(names, "none"), note, alarm=True)
        weights = logistic_weights(points.X, points.y, np.array([lam]))[0]
        b, w = weights[0], weights[1:]
        length, z = float(np.linalg.norm(w)), points.X @ w + b
        boundary.show(w, b)
        band.show(w, b)
        curve.set_data(lams, result)
        dot.show(np.array([lam]), np.array([min(length, top)]))
        accuracy = f"{np.mean((z >= 0) == (points.y > 0)):.1%}"
        loss = float(np.logaddexp(0, -points.y * z).mean())
        values: list[float | str] = [length, loss, accuracy, int(np.sum(np.abs(z) < SURE))]
        return Readout(dict(zip(names, values, strict=True)), _doubt_note(z, length > top))

    classes = {str(artist.get_label()): sign for artist, sign in zip(dots, (-1, 1), strict=True)}
    controls = {
        "lam": kit.log_slider("penalty λ", 1e-8, 1, 0.01, per_decade=5),
        "points": kit.Points(plane, inputs, signs, classes, most=len(signs) + 100),
    }
    drag = kit.Click(growth, "the penalty", "lam", 0.9 * top, hint="Drag along the chart to set λ.")
    return Demo(figure, controls, draw, compute, touch=[drag])
