"""Lecture 13: curved boundaries from flat ones."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from helpers import kernels, svm
from helpers.arrays import Array, ArrayLike
from helpers.datasets import simulate_shape
from helpers.demos import kit
from helpers.demos.classes import (
    COLOURS,
    MARKERS,
    Boundary,
    half_plane,
    move_classes,
    scatter_classes,
)
from helpers.demos.given import given_data
from helpers.demos.kit import GREEN, GREY, INK, Demo, Readout
from helpers.demos.margins import CurvedBoundary, Grid, add_rings, one_line
from helpers.demos.projection import Box, Camera, view_controls
from helpers.labels import as_two_classes
from helpers.scaling import fit_scaler
from helpers.selection import split
from helpers.solvers.dual import svc_settings

__all__ = ["bumps", "lift", "playground", "primal_and_dual", "squares"]

NAMES = ["class −1", "class +1"]
PLANE = ["$x_1$ (simulated points)", "$x_2$"]
# Each third feature comes with its axis label and the range of heights to draw.
HEIGHTS: dict[str, tuple[Callable[[Array], Array], str, tuple[float, float]]] = {
    "x₁² + x₂²": (lambda X: X[..., 0] ** 2 + X[..., 1] ** 2, "$x_1^2 + x_2^2$", (0, 2.2)),
    "x₁x₂": (lambda X: X[..., 0] * X[..., 1], "$x_1 x_2$", (-1.15, 1.15)),
}
KERNELS: dict[str, kernels.Kernel] = {
    "linear": kernels.linear,
    "quadratic": kernels.polynomial,
    "cubic": partial(kernels.polynomial, degree=3),
}
# A dragged point cannot wait for the solver, each of whose steps visits every point.
VISITS_IN_A_DRAG, MOST_STEPS = 4_000_000, 10_000_000


def _points(shape: str, n: int, noise: float, seed: int = 0) -> tuple[Array, Array]:
    table = simulate_shape(shape.lower(), n, noise, seed)
    return table[["x1", "x2"]].to_numpy(), 2.0 * table["label"].to_numpy() - 1


def _square_axes(axes: Axes, reach: float) -> None:
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])


def _moving_classes(axes: Axes, **style: Any) -> list[Line2D]:
    return [
        axes.plot([], [], marker, color=colour, mec="white", mew=0.5, animated=True, **style)[0]
        for colour, marker in zip(COLOURS[:2], MARKERS[:2], strict=True)
    ]


def _samples() -> list[Line2D]:
    """A marker of each class, for a legend."""
    return [Line2D([], [], ls="", marker=MARKERS[k], color=COLOURS[k]) for k in (0, 1)]


def squares() -> kit.Picture:
    """Squaring both coordinates turns a circle into a straight line."""
    X, y = _points("circles", 120, 0.08)
    radius, turn = 0.8, np.linspace(0, 2 * np.pi, 200)
    figure, (before, after) = kit.panels(2, height=3.9)
    figure.description = (
        "On the left, one class lies inside a circle and the other in a ring around it. On the "
        "right, both coordinates have been squared, and a straight line separates the same points."
    )
    scatter_classes(before, X, y, PLANE, NAMES)
    _square_axes(before, 1.5)
    circle = radius * np.cos(turn), radius * np.sin(turn)
    before.fill(*circle, color=COLOURS[1], alpha=0.13, linewidth=0)
    before.plot(*circle, color=INK)
    scatter_classes(after, X**2, y, ["$z_1 = x_1^2$", "$z_2 = x_2^2$"])
    after.legend().remove()
    after.set(
        xlim=(-0.08, 1.9), ylim=(-0.08, 1.9), aspect="equal", title="The same points, squared"
    )
    Boundary(after, animated=False).show([-1, -1], radius**2)
    return figure


def _ease(step: int, first: int, last: int) -> float:
    """0 until frame `first` and 1 from frame `last`, with a gentle start and stop between."""
    return float(1 - np.cos(np.pi * np.clip((step - first) / (last - first), 0, 1))) / 2


def _lift_data(X: ArrayLike | None, y: ArrayLike | None) -> dict[str, tuple[Array, Array]]:
    """The simulated shapes, or else the points given, centred and scaled to fit in the bowl."""
    if not (given := given_data(X, y)):
        ring, labels = _points("circles", 120, 0.08)
        return {
            "circles": (ring, labels),
            "off-centre": (0.72 * ring + np.array([0.4, 0.22]), labels),
            "XOR": _points("xor", 120, 0.12),
        }
    inputs, _, index = as_two_classes(*given)
    Z = fit_scaler(inputs).transform(inputs)
    return {"yours": (1.35 * Z / (np.linalg.norm(Z, axis=1).max() or 1), 2.0 * index - 1)}


def lift(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """The points rise into a third dimension, and a plane comes down to part them."""
    risen, lowered, reach = 24, 60, 1.45
    data, grid = _lift_data(X, y), Grid(reach, 49)
    turn, radii = np.linspace(0, 2 * np.pi, 37), np.linspace(0, reach, 9)
    polar = radii[:, None, None] * np.column_stack([np.cos(turn), np.sin(turn)])
    mesh = one_line([*polar[2::2], *polar[:, :-1:3].swapaxes(0, 1)])

    figure, (space, side, floor) = kit.panels(3, height=3.7, widths=[1.9, 0.8, 1.2])
    figure.description = (
        "Two classes of points in three views: in a 3-D box, from the side, and from above. As "
        "the frames pass, each point rises to the height of a third feature, and then a plane "
        "comes down among them."
    )
    flat = scatter_classes(floor, *next(iter(data.values())), names=NAMES, animated=True)
    floor.legend().remove()
    floor.set(title="From above", xlabel=PLANE[0] if X is None else "$x_1$ (rescaled)")
    _square_axes(floor, reach)
    figure.legend(_samples(), NAMES, loc="upper right", ncols=2, columnspacing=0.5, handletextpad=0)
    shadow = CurvedBoundary(floor)
    side.set(title="From the side", xlabel="along the plane's slope")
    side.set(xlim=(-reach, reach), xticks=[-1, 0, 1], box_aspect=1.5)
    profile = _moving_classes(side, markersize=6)
    (edge,) = side.plot([], [], color=GREEN, linewidth=3, animated=True)
    box = Box(space)
    (sheet,) = space.plot([], [], color=GREY, linewidth=0.6, animated=True, zorder=1)
    # Every point is drawn under the plane, and those in front of it again on top.
    far = _moving_classes(space, zorder=2, markersize=6.5)
    (plane,) = space.fill([], [], fc=(GREEN, 0.22), ec=GREEN, lw=1.5, animated=True, zorder=3)
    (cut,) = space.plot([], [], color=INK, animated=True, zorder=4)
    near = _moving_classes(space, zorder=5, markersize=6.5)

    def scene(height: str) -> None:
        _, label, (low, high) = HEIGHTS[height]
        side.set(yticks=[-1, 0, 1, 2], ylabel=label)
        side.set_ylim(low - 0.1, high)

    def raised(X: Array, height: str, share: float = 1) -> Array:
        return np.column_stack([X, share * HEIGHTS[height][0](X)])

    def compute(shape: str, height: str) -> svm.SVM:
        X, y = data[shape]
        return svm.fit(raised(X, height), y, C=100)

    def draw(
        result: svm.SVM, shape: str, height: str, step: int, azimuth: float, elevation: float
    ) -> Readout:
        (X, y), (_, label, span) = data[shape], HEIGHTS[height]
        camera = Camera([(-reach, reach), (-reach, reach), span], azimuth, elevation, height=0.85)
        box.show(camera, ["$x_1$", "$x_2$", label])
        rise, fall = _ease(step, 0, risen), _ease(step, risen, lowered)
        points = raised(X, height, rise)
        sheet.set_data(*camera.project(raised(mesh, height, rise)).T)
        move_classes(flat, X, y)

        # The plane starts level with the lid of the box, and ends as the SVM's.
        facing = np.copysign(1, result.w[2])
        start = facing * np.array([0, 0, 1, -0.999 * camera.limits[2][1]])
        end = np.append(result.w, result.b) / (np.linalg.norm(result.w) or 1)
        w, (b,) = np.split((1 - fall) * start + fall * end, [3])
        seen = camera.project(points)
        behind = camera.behind(points, w, -b)
        move_classes(far, seen, y)
        move_classes(near, np.where(behind[:, None] | (step <= risen), np.nan, seen), y)
        # It tilts about one axis throughout, and seen along that axis it is a line.
        bearing = np.arctan2(-facing * end[1], -facing * end[0])
        uphill = np.array([np.cos(bearing), np.sin(bearing)])
        move_classes(profile, np.column_stack([X @ uphill, points[:, 2]]), y)
        for artist in (plane, edge, cut, *shadow.artists):
            artist.set_visible(step > risen)
        if step <= risen:
            note = f"Each point rises to the height {height}." if step else "Press play."
            return Readout({"lifted": f"{rise:.0%}"}, note)

        scores = raised(grid.points, height) @ w + b
        line = grid.trace(scores, 0)
        shadow.show(line, grid.region(scores))
        on_sheet = np.where(np.hypot(*line.T)[:, None] <= reach, line, np.nan)
        cut.set_data(*camera.project(raised(on_sheet, height)).T)
        plane.set_xy(camera.slice(w, -b))
        edge.set_data(*half_plane(side, [w[:2] @ uphill, w[2]], b)[1].T)
        wrong = int(np.sum(y * (points @ w + b) <= 0))
        numbers = {"lifted": "100%", "on the wrong side": f"{wrong} of {len(y)}"}
        if step < lowered:
            return Readout(numbers, "The green plane cuts the surface along the black curve.")
        if wrong:
            return Readout(numbers, "With this third feature, the SVM cannot separate them.", True)
        return Readout(numbers, "One boundary: flat from the side, and curved from above.")

    controls = {
        "shape": kit.choice("data", list(data)),
        "height": kit.choice("third feature", list(HEIGHTS)),
        "step": kit.player(lowered, "frame", interval=120),
        **view_controls(-62, 20),
    }
    return Demo(figure, controls, draw, compute, scene, touch=[kit.Turn(space)])


def primal_and_dual() -> kit.Picture:
    """Both problems for x = 1 (y = −1) and x = 3 (y = +1), with C = 1."""
    figure, (primal, dual) = kit.panels(2, height=3.2)
    figure.description = (
        "Left: the primal cost against w, whose lowest value is 0.5, at w = 1. Right: the dual "
        "against the multiplier u, a hill whose highest value is also 0.5, at u = 0.5."
    )
    w, u = np.linspace(0, 2, 101), np.linspace(0, 1, 101)
    # With the best bias, b = −2w, each of the two points has a slack of max(0, 1 − w).
    primal.plot(w, w**2 / 2 + 2 * np.maximum(0, 1 - w), color=kit.BLUE)
    dual.plot(u, 2 * u - 2 * u**2, color=GREEN)
    for axes, best in [(primal, 1), (dual, 0.5)]:
        axes.axhline(0.5, color=GREY, linestyle=":", linewidth=1.4)
        axes.plot(best, 0.5, "*", color=INK, markersize=16)
        axes.set_ylim(0, 2)
    primal.set(title="Primal: minimise", xlabel="weight $w$, with its best $b$", ylabel="cost")
    dual.set(title="Dual: maximise", xlabel="multiplier $u$", ylabel="$D$")
    return figure


def bumps(rbf: Callable[..., Any] | None = None) -> Demo:
    """An RBF score as a sum of bumps, beside its Gram matrix. `rbf(A, B, gamma)` is the kernel."""
    x = np.array([-3.6, -3.1, -2.5, -2.0, -0.9, -0.5, 0.1, 0.7, 1.8, 2.2, 3.0, 3.5])[:, None]
    y, line = np.repeat([-1.0, 1.0, -1.0], 4), np.linspace(-5, 5, 301)[:, None]
    kernel = kit.Yours(rbf, kernels.rbf, (x, line[::50], 0.3), "kernel")
    figure, (curve, matrix) = kit.panels(2, height=3.7, widths=[1.7, 1])
    figure.description = (
        "On the left, twelve points on a line, with the middle four in class +1. A thin bump "
        "stands at each support vector, and a thick curve is the SVM's score. On the right, the "
        "Gram matrix, which is darker where two points are more alike."
    )
    scatter_classes(
        curve, np.column_stack([x, y]), y, ["input $x$ (simulated points)", "score $f(x)$"], NAMES
    )
    curve.set(xlim=(-5, 5), ylim=(-3.2, 3.2))
    curve.axhline(0, color=GREY, linewidth=1)
    parts = [curve.plot([], [], color=c, linewidth=1.1, animated=True)[0] for c in COLOURS[:2]]
    (total,) = curve.plot([], [], color=INK, linewidth=2.6, animated=True)
    rings, fences = add_rings(curve), np.arange(len(x) + 1) + 0.5
    gram = matrix.pcolormesh(fences, fences, np.eye(len(x)), cmap="Greens", animated=True)
    matrix.set(xlabel="point $j$, from the left", ylabel="point $i$", title="Gram matrix")
    matrix.set(aspect="equal", ylim=fences[[-1, 0]], xticks=[1, 4, 8, 12], yticks=[1, 4, 8, 12])
    figure.colorbar(gram, shrink=0.7, ticks=[0, 0.5, 1], label="similarity $k(x_i, x_j)$")

    def compute(gamma: float) -> tuple[svm.SVM, Array, Array]:
        try:
            model = svm.fit(x, y, 3, lambda A, B: kernel(A, B, gamma))
        except ValueError as error:
            raise kit.CannotShow(str(error)) from None
        return model, kernel(x, x, gamma), kernel(line, model.vectors, gamma) * model.u * model.y

    def draw(result: tuple[svm.SVM, Array, Array], gamma: float) -> Readout:
        model, K, heights = result
        for sign, part in zip((-1, 1), parts, strict=True):
            own = heights.T[model.y == sign]
            part.set_data(*one_line([np.column_stack([line, bump]) for bump in own]).T)
        total.set_data(line, heights.sum(axis=1) + model.b)
        rings.set_data(model.vectors, model.y)
        gram.set_array(K)
        numbers: dict[str, float | str] = {
            "length scale 1/√γ": f"{gamma**-0.5:.2f}",
            "support vectors": f"{len(model.u)} of {len(x)}",
            "misclassified": int(np.sum(model.predict(x) != y)),
        }
        return Readout(numbers, "One thin bump per support vector. Black is their sum, plus b.")

    controls = {"gamma": kit.log_slider("γ", 0.001, 100, 1, per_decade=10)}
    return Demo(figure, controls, draw, compute, yours=kernel)


@dataclass(frozen=True)
class _Fit:
    model: svm.SVM
    boundary: Array
    region: Path
    accuracies: list[float]
    is_finished: bool


def _svm_within(
    steps: int, points: kit.PointSet, C: float, kernel: kernels.Kernel
) -> tuple[svm.SVM, bool]:
    """The SVM after so many steps of the solver at most, and whether that was enough.

    `svm.fit` insists on the exact answer, which can take seconds on mixed classes at a large C.
    """
    from sklearn.svm import SVC

    with warnings.catch_warnings(action="ignore"):
        settings = svc_settings(kernel, len(points.y))
        svc = SVC(C=C, tol=1e-4, max_iter=steps, **settings).fit(points.X, points.y)
    keep, u, b = svc.support_, np.abs(svc.dual_coef_[0]), float(svc.intercept_[0])
    model = svm.SVM(svc.classes_, kernel, keep, points.X[keep], points.y[keep], u, b)
    return model, svc.fit_status_ == 0


def _rbf_on_grid(model: svm.SVM, grid: Grid, gamma: float) -> Array:
    """The RBF kernel is a product over coordinates, so each grid line needs working out once."""
    across, up = (kernels.rbf(grid.ticks, column, gamma) for column in model.vectors.T)
    return ((up * model.u * model.y) @ across.T + model.b).ravel()


def playground(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Kernel, C and γ on simulated shapes, or on your own points, with half held out."""
    if not (given := given_data(X, y)):
        noises = {"moons": 0.27, "circles": 0.22, "XOR": 0.42}
        data = {s: (_points(s, 90, e, seed=1), _points(s, 300, e, 2)) for s, e in noises.items()}
        reach, names, source = 2.1, NAMES, "simulated "
    else:
        inputs, classes, index = as_two_classes(*given)
        train, held = split(len(inputs), test_share=0.5, seed=0)
        Z, signs = fit_scaler(inputs[train]).transform(inputs), 2.0 * index - 1
        data = {"yours": ((Z[train], signs[train]), (Z[held], signs[held]))}
        reach, names, source = 1.1 * np.abs(Z).max(), [str(c) for c in classes], ""
    first = next(iter(data.values()))
    fine, coarse = Grid(reach, 121), Grid(reach, 45)
    figure, both = kit.panels(2, height=4.3)
    figure.description = (
        "On the left, training points of two classes, the SVM's boundary between them, and a ring "
        "on each support vector. On the right, the same boundary over new points."
    )
    dots, boundaries = [], []
    for axes, (points, labels), title in zip(both, first, ["training", "new"], strict=True):
        dots.append(scatter_classes(axes, points, labels, names=names, animated=True))
        axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
        axes.set_title(f"{source}{title} points".capitalize())
        axes.legend().remove()
        boundaries.append(CurvedBoundary(axes))
    rings = add_rings(both[0], size=11)
    for artist in dots[1]:
        artist.set_markersize(5)
    samples = [*_samples(), Line2D([], [], ls="", marker="o", ms=11, mfc="none", mec=INK)]
    figure.legend(samples, [*names, "support\nvector"], loc="outside right center")

    def compute(
        shape: str, kernel: str, C: float, gamma: float, training: kit.PointSet
    ) -> _Fit | None:
        if len(np.unique(training.y)) < 2:
            return None
        similarity = KERNELS.get(kernel, partial(kernels.rbf, gamma=gamma))
        is_edited = not np.array_equal(training.X, data[shape][0][0])
        steps = VISITS_IN_A_DRAG // len(training.y) if is_edited else MOST_STEPS
        model, is_finished = _svm_within(steps, training, C, similarity)
        grid = fine if kernel == "RBF" else coarse
        scores = _rbf_on_grid(model, grid, gamma) if kernel == "RBF" else model.scores(grid.points)
        sets = [(training.X, training.y), data[shape][1]]
        accuracies = [float(np.mean(model.predict(X) == y)) for X, y in sets]
        return _Fit(model, grid.trace(scores, 0), grid.region(scores), accuracies, is_finished)

    def draw(result: _Fit | None, shape: str, kernel: str, training: kit.PointSet) -> Readout:
        move_classes(dots[0], training.X, training.y)
        move_classes(dots[1], *data[shape][1])
        for artist in (rings, *boundaries[0].artists, *boundaries[1].artists):
            artist.set_visible(result is not None)
        if result is None:
            missing = [name for name, sign in signs_of.items() if sign not in training.y]
            return Readout(
                {}, f"There is no boundary: add a point of {' and '.join(missing)}.", True
            )
        for boundary in boundaries:
            boundary.show(result.boundary, result.region)
        rings.set_data(*result.model.vectors.T)
        seen, new = result.accuracies
        numbers: dict[str, float | str] = {
            "right in training": f"{seen:.0%}",
            "right on new points": f"{new:.0%}",
            "support vectors": f"{len(result.model.support)} of {len(training.y)}",
        }
        if not result.is_finished:
            return Readout(
                numbers, "The solver stopped early, so this is not final. Lower C.", True
            )
        if seen - new > 0.1 and seen > 0.9:
            return Readout(numbers, "Overfitting: far better on the points it has seen.", True)
        return Readout(numbers, "" if kernel == "RBF" else "γ belongs to the RBF kernel alone.")

    signs_of = dict(zip(names, [-1.0, 1.0], strict=True))
    training = kit.Points(both[0], *first[0], signs_of, most=len(first[0][1]) + 60)
    shape = kit.choice("data", list(data))
    shape.observe(
        lambda _: setattr(training, "value", kit.PointSet(*data[shape.value][0])), "value"
    )
    controls = {
        "C": kit.log_slider("C", 0.01, 1000, 1, per_decade=10),
        "gamma": kit.log_slider("γ", 0.01, 100, 1, per_decade=10),
        "shape": shape,
        "kernel": kit.choice("kernel", ["RBF", *KERNELS]),
        "training": training,
    }
    return Demo(figure, controls, draw, compute)
