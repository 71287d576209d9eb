"""Lecture 05: many features at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from helpers.arrays import Array, ArrayLike, as_data
from helpers.datasets import load_boston
from helpers.demos import kit
from helpers.demos.arrows import arrow, right_angle, squared_paper
from helpers.demos.given import given_data
from helpers.demos.kit import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY, Demo, Readout
from helpers.demos.projection import Box, Camera, view_controls
from helpers.demos.weight_space import LineProblem, Trail, draw_landscape, mark_minimum
from helpers.linear import least_squares, mse_gradient, mse_hessian, with_bias
from helpers.losses import mse
from helpers.optimize import Descent, descend
from helpers.scaling import fit_scaler

__all__ = ["collinearity", "plane", "three_systems", "with_and_without_scaling"]

WITH_UNITS = {"crime": "crime rate per head", "rooms": "rooms per home"}
VALUE = "value (thousand dollars)"


def _two_features(X: ArrayLike | None, y: ArrayLike | None) -> tuple[Array, Array, list[str]]:
    """The data given, or else Boston's crime and rooms, and names for x₁, x₂ and y."""
    if not (given := given_data(X, y)):
        boston = load_boston()
        return *as_data(boston[["crim", "rm"]], boston["medv"]), ["crime", "rooms", VALUE]
    inputs, targets = as_data(*given)
    if inputs.shape[1] != 2:
        raise ValueError(f"This demo draws two features, but X has {inputs.shape[1]}.")
    if np.linalg.matrix_rank(fit_scaler(inputs).transform(inputs)) < 2 or np.ptp(targets) == 0:
        raise ValueError("y and both features must vary, and one feature must not copy the other.")
    names = [*getattr(X, "columns", ["x₁", "x₂"]), getattr(y, "name", None) or "y"]
    return inputs, targets, [str(name) for name in names]


def _padded(values: Array, share: float = 0.05) -> tuple[float, float]:
    return values.min() - share * np.ptp(values), values.max() + share * np.ptp(values)


def _dots(axes: Axes, colour: str, marker: str = "o", size: float = 4, **style: Any) -> Line2D:
    """Moving points. Markers on a line are far quicker to draw than a scatter."""
    return axes.plot([], [], marker, color=colour, ms=size, mew=0, animated=True, **style)[0]


def _round_slider(label: str, centre: float, reach: float) -> Any:
    """A slider about `reach` either side of `centre`, where it starts, in steps of 1, 0.1, ..."""
    step = 10.0 ** np.floor(np.log10(reach / 20))
    low, high, value = np.round(np.array([centre - reach, centre + reach, centre]) / step) * step
    slider = kit.slider(label, low, high, value, step)
    # Two to a row: with three, a pixel is several steps.
    slider.layout.flex = "1 1 400px"
    return slider


def plane(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Tilt a plane through the points by hand. X has two columns."""
    X, y, names = _two_features(X, y)
    labels = [WITH_UNITS.get(name, name) for name in names]
    points, design = np.column_stack([X, y]), with_bias(X)
    best = least_squares(design, y)
    least = mse(y, design @ best)
    limits = [_padded(column) for column in points.T]
    figure = kit.Picture(height=4.4)
    figure.description = (
        "A 3-D cloud of points with a plane through it, and each point marked as above or below "
        "the plane. Beside it, the residuals are plotted against each of the two features, with a "
        "trend line."
    )
    axes = figure.subplot_mosaic("S1;S2", width_ratios=[1.45, 1])
    space, sides = axes["S"], [axes["1"], axes["2"]]
    box = Box(space)
    sheet = Polygon(np.zeros((3, 2)), fc=SKY, ec=BLUE, lw=1.5, alpha=0.45, animated=True, zorder=3)
    space.add_patch(sheet)
    # Points on the far side of the plane are drawn before it, and the others after.
    layers = {
        (is_above, is_behind): _dots(space, colour, marker, 4.5, zorder=2 if is_behind else 4)
        for is_above, colour, marker in [(True, INK, "^"), (False, RED, "o")]
        for is_behind in (True, False)
    }
    layers[True, False].set_label("above the plane")
    layers[False, False].set_label("below the plane")
    figure.legend(loc="outside upper left", ncols=2, markerscale=2, handletextpad=0)
    errors = [_dots(side, GREY, size=3) for side in sides]
    trends = [side.plot([], [], color=BLUE, animated=True)[0] for side in sides]
    for side, column, label in zip(sides, X.T, labels, strict=False):
        side.axhline(0, color=INK, linewidth=0.8)
        side.set(xlim=_padded(column), ylim=(-np.ptp(y), np.ptp(y)))
        side.set(xlabel=label, ylabel="residual")
    sides[0].set_title("Residuals, and their trend")
    centred = X - X.mean(axis=0)

    def trend_at(j: int, x: Any, w1: float, w2: float, height: float) -> Any:
        """The least-squares line of the residuals against feature j, at x."""
        r, offset = y - height - centred @ [w1, w2], centred[:, j]
        return r.mean() + (offset @ r) / (offset @ offset) * (x - X[:, j].mean())

    def trend_handle(j: int, hint: str) -> kit.Handle:
        end, arm = X[:, j].max(), centred[:, j].max()

        def tilted(
            _: float, wanted: float, w1: float, w2: float, height: float
        ) -> dict[str, float]:
            return {f"w{j + 1}": [w1, w2][j] + (trend_at(j, end, w1, w2, height) - wanted) / arm}

        return kit.Handle(
            sides[j],
            f"the trend against {names[j]}",
            at=lambda w1, w2, height: (end, trend_at(j, end, w1, w2, height)),
            to=tilted,
            hint=hint,
        )

    def draw(w1: float, w2: float, height: float, azimuth: float, elevation: float) -> Readout:
        camera, b = Camera(limits, azimuth, elevation), height - X.mean(axis=0) @ [w1, w2]
        box.show(camera, labels)
        r = y - design @ [b, w1, w2]
        normal = np.array([-w1, -w2, 1])
        sheet.set_xy(camera.slice(normal, b))
        spots, behind = camera.project(points), camera.behind(points, normal, b)
        for (is_above, is_behind), dots in layers.items():
            dots.set_data(*spots[((r > 0) == is_above) & (behind == is_behind)].T)
        for j, (dots, trend) in enumerate(zip(errors, trends, strict=True)):
            dots.set_data(X[:, j], r)
            trend.set_data(limits[j], trend_at(j, np.array(limits[j]), w1, w2, height))
        loss = float(np.mean(r**2))
        model = f"{b:.4g} {w1:+.4g} × {names[0]} {w2:+.4g} × {names[1]}"
        model = model.replace(" +", " + ").replace(" -", " − ").replace("-", "−")
        numbers: dict[str, float | str] = {"ŷ =": model, "MSE": loss, "best possible": least}
        if loss < 1.005 * least:
            return Readout(numbers, "Found: within 0.5% of the best possible loss.")
        return Readout(numbers, "Try to bring both blue trend lines onto zero.")

    reach = 1.5 * np.maximum(y.std() / X.std(axis=0), np.abs(best[1:]))
    controls = {
        "w1": _round_slider(f"w₁ ({names[0]})", 0, reach[0]),
        "w2": _round_slider(f"w₂ ({names[1]})", 0, reach[1]),
        "height": _round_slider("height at the centre", y.mean(), 1.5 * y.std()),
        **view_controls(-35, 16),
    }
    handles = [trend_handle(0, "Drag a trend line's ring to tilt the plane."), trend_handle(1, "")]
    return Demo(figure, controls, draw, touch=[kit.Turn(space), *handles])


class _Bowl:
    """The MSE over the two weights of centred features, whose best bias is always the mean of y."""

    def __init__(self, X: Array, y: Array, start: Array) -> None:
        self.X, self.y, self.start = X - X.mean(axis=0), y - y.mean(), start
        self.best, self.hessian = least_squares(self.X, self.y), mse_hessian(self.X)
        self.least = mse(self.y, self.X @ self.best)
        gentle, steep = np.linalg.eigvalsh(self.hessian)
        self.limit, self.condition = float(2 / steep), float(steep / gentle)

    def loss(self, w: Array) -> Any:
        offset = w - self.best
        return self.least + np.sum(offset @ self.hessian * offset, axis=-1) / 2

    def draw(self, axes: Axes, title: str, names: list[str]) -> None:
        """Contours at the same scale along both axes, so that the bowl keeps its true shape."""
        reach = 1.25 * np.abs(self.start - self.best).max()
        middle = (2 * self.best + self.start) / 3
        u, v = np.linspace(middle - reach, middle + reach, 200).T
        draw_landscape(axes, u, v, self.loss(np.stack(np.meshgrid(u, v), axis=-1)))
        mark_minimum(axes, *self.best)
        axes.set(xlim=u[[0, -1]], ylim=v[[0, -1]], aspect="equal")
        axes.set(xlabel=f"weight on {names[0]}", ylabel=f"weight on {names[1]}")
        axes.set_title(f"{title}: κ = {self.condition:,.{0 if self.condition > 10 else 1}f}")


def _loss_in_words(descent: Descent, step: int, least: float) -> str:
    if step > descent.steps:
        return f"diverged at step {descent.steps + 1}"
    losses = descent.losses[: step + 1]
    far = np.flatnonzero(losses >= 1.01 * least)
    since = far[-1] + 1 if far.size else 0
    return f"{losses[-1]:.4g}" + (f" (within 1% at step {since})" if since <= step else "")


def with_and_without_scaling(
    gradient: Callable[..., Any] | None = None,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Demo:
    """One starting model, descending in raw and in standard units. Takes `gradient(X, y, w)`."""
    last = 60
    X, y, names = _two_features(X, y)
    scaler = fit_scaler(X)
    start = 1.6 * y.std() * np.eye(2)[scaler.std.argmax()]
    bowls = {
        "raw": _Bowl(X, y, start / scaler.std),
        "standardised": _Bowl(scaler.transform(X), y, start),
    }
    raw, standard = bowls.values()
    slopes = kit.Yours(gradient, mse_gradient, (raw.X, raw.y, raw.start), "gradient")
    figure, (*maps, progress) = kit.panels(3, height=3.5)
    figure.description = (
        "Two contour maps of the same loss over two weights, in raw units and in standard units, "
        "each with a star at its minimum and the path of a descent. A third panel plots how much "
        "loss each descent has left at each step."
    )
    trails, curves = [], []
    styles = [(RED, "-"), (GREEN, "--")]
    for axes, (name, bowl), (colour, dash) in zip(maps, bowls.items(), styles, strict=True):
        bowl.draw(axes, name.capitalize(), names)
        trails.append(Trail(axes, colour, marker="o", markersize=3, linewidth=1.2))
        curves.append(Trail(progress, colour, linestyle=dash, label=name))
    first_gap = raw.loss(raw.start) - raw.least
    floor = first_gap / 1e5
    progress.set(xlim=(-2, last + 2), ylim=(floor / 2, first_gap * 30), yscale="log")
    progress.set(xlabel="step", ylabel="MSE − best possible", title="Still to go")
    progress.minorticks_off()
    progress.legend(loc="upper right", borderaxespad=0, labelspacing=0.2)

    def run(bowl: _Bowl, start: Array, alpha: float) -> Descent:
        return descend(bowl.loss, lambda w: slopes(bowl.X, bowl.y, w), start, alpha, last)

    def compute(raw_rate: float, standard_rate: float, u: float, v: float) -> list[Descent]:
        start = np.array([u, v])
        return [run(raw, start / scaler.std, raw_rate), run(standard, start, standard_rate)]

    def draw(result: list[Descent], raw_rate: float, standard_rate: float, step: int) -> Readout:
        numbers: dict[str, float | str] = {}
        trouble = []
        for (name, bowl), descent, alpha, trail, curve in zip(
            bowls.items(), result, (raw_rate, standard_rate), trails, curves, strict=True
        ):
            losses = descent.losses[: step + 1]
            trail.show(*descent.path[: step + 1].T)
            curve.show(np.arange(len(losses)), np.maximum(losses - bowl.least, floor))
            numbers[f"MSE, {name}"] = _loss_in_words(descent, step, bowl.least)
            if losses[-1] > losses[0] * (1 + 1e-9) or step > descent.steps:
                too_fast = alpha > bowl.limit and not slopes.wrong
                cause = f"its limit is α = {bowl.limit:.3g}" if too_fast else "check the gradient"
                trouble.append(f"{name} ({cause})")
        numbers["best possible"] = raw.least
        if trouble:
            note = f"The loss has risen: {' and '.join(trouble)}."
            return Readout(numbers, note, alarm=True, always_true=True)
        return Readout(numbers, "Both runs start from the same model, and the stars are one model.")

    # The start is kept in standard units, and can be anywhere on either map.
    corners = np.vstack([maps[0].viewLim.get_points() * scaler.std, maps[1].viewLim.get_points()])
    u, v = (
        kit.Number(side.min(), side.max(), value, np.ptp(side) / 2000)
        for side, value in zip(corners.T, start, strict=True)
    )
    controls = {
        "raw_rate": kit.log_slider("α, raw", raw.limit / 30, raw.limit * 1.3, raw.limit * 0.9, 60),
        "standard_rate": kit.log_slider(
            "α, standardised", standard.limit / 30, standard.limit * 1.3, standard.limit / 4, 60
        ),
        "step": kit.player(last, interval=160),
        "u": u,
        "v": v,
    }
    touch = [
        kit.Click(
            maps[0],
            "the start, in raw units",
            at=lambda u, v: [u, v] / scaler.std,
            to=lambda w1, w2: {"u": w1 * scaler.std[0], "v": w2 * scaler.std[1]},
            hint="Click either map to start both descents from that model.",
        ),
        kit.Click(maps[1], "the start, in standard units", "u", "v", hint=""),
    ]
    return Demo(figure, controls, draw, compute, touch=touch, yours=slopes)


def fit_as_projection() -> kit.Picture:
    """A fit to two examples, as a line and as a projection, and a sketch with two columns."""
    x, y = np.array([4, 2]), np.array([1, 3])
    y_hat = x * (x @ y) / (x @ x)
    figure, (data, vectors, sketch) = kit.panels(3, height=3.4)

    squared_paper(data, (0, 5), (0, 4), "Two examples, one weight")
    data.axline((0, 0), (x[0], y_hat[0]), color=BLUE)
    data.vlines(x, y, y_hat, color=RED)
    data.plot(x, y, "o", color=INK)
    data.set(xlabel="input $x$", ylabel="target $y$")

    squared_paper(vectors, (0, 5), (0, 4), "The same fit, as vectors")
    vectors.axline((0, 0), tuple(x), color=GREY, linewidth=1, linestyle="--")
    arrow(vectors, x, "$x$", GREY, label_at=(4, 1.6))
    vectors.set(xlabel="example 1", ylabel="example 2")

    sketch.add_patch(Polygon([(-1, -0.6), (3.6, -0.6), (5, 1.8), (0.4, 1.8)], color=SKY, alpha=0.3))
    arrow(sketch, (2.2, -0.3), "$x_1$", GREY)
    arrow(sketch, (0.7, 1.3), "$x_2$", GREY, label_at=(0.45, 1.5))
    sketch.set(xlim=(-1, 5), ylim=(-1, 3.8), aspect="equal", title="Two columns span a plane")
    sketch.set_axis_off()

    for axes, tip, foot in [(vectors, y, y_hat), (sketch, np.array([3, 3.2]), np.array([3, 0.8]))]:
        arrow(axes, tip, "$y$")
        arrow(axes, foot, r"$\hat y$", BLUE, label_at=(foot[0] + 0.2, foot[1] - 0.35))
        arrow(axes, tip - foot, "$r$", RED, foot, label_at=tuple((tip + foot) / 2 + (0.3, 0.1)))
        right_angle(axes, foot, -foot, tip - foot)
    figure.description = (
        "A line through the origin fits the points (4, 1) and (2, 3). As vectors, the predictions "
        "(2, 1) are the point on the line of x = (4, 2) that is closest to y = (1, 3), and the "
        "residual is at right angles to x. With two columns, it is at right angles to their plane."
    )
    return figure


def three_systems() -> kit.Picture:
    """One, two and three equations in two unknown weights. Each equation is a line."""
    X, y = np.array([[1.0, 2], [2, -1], [1, -3]]), np.array([5.0, 5, -6])
    titles = ["1 equation: many solutions", "2 equations: one solution", "3 equations: none"]
    answers = ["shortest", "exact", "least squares"]
    figure, panels = kit.panels(3, height=3.3)
    figure.description = (
        "Three maps of two weights, on which each equation is a line. With one line, a star marks "
        "its point nearest the origin. With two, the star is at their crossing. Three lines form "
        "a triangle, and the least-squares star lies inside it, on none of them."
    )
    w1 = np.array([-1.0, 6.0])
    for n, (axes, title, answer) in enumerate(zip(panels, titles, answers, strict=True), start=1):
        for (a, b), target, colour in zip(X[:n], y, [BLUE, ORANGE, GREEN], strict=False):
            axes.plot(w1, (target - a * w1) / b, color=colour)
        w = least_squares(X[:n], y[:n])
        mark_minimum(axes, *w)
        arrow = {"arrowstyle": "-", "color": GREY, "shrinkB": 8}
        axes.annotate(answer, (w[0], w[1]), (1.3, 4.3), ha="center", arrowprops=arrow)
        axes.set(xlim=w1, ylim=(-1, 5), aspect="equal", title=title)
        axes.set(xlabel="weight $w_1$", ylabel="weight $w_2$")
    panels[0].plot(*np.outer(least_squares(X[:1], y[:1]), [0, 1]), ":o", color=GREY, markevery=[0])
    panels[0].text(0.2, -0.4, "origin")
    return figure


def collinearity(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """A feature and a simulated near copy of it, fitted to 30 random samples of the rows."""
    fits = 30
    if not given_data(x, y):
        boston = load_boston()
        x, y = boston["rm"].rename("rooms"), boston["medv"].rename(VALUE)
    problem = LineProblem(x, y)
    x, y, name, slope = problem.x, problem.y, problem.labels[0], problem.best[0]
    rng = np.random.default_rng(5)
    wobble = x.std() * rng.standard_normal(len(x))
    samples = rng.integers(len(x), size=(fits, 300))

    figure, (features, weights, data) = kit.panels(3, height=3.6)
    figure.description = (
        "Three panels: a feature against its simulated recount; the two weights of each of 30 "
        "fits, with a dotted line on which their sum is constant; and the 30 fitted lines over "
        "the data."
    )
    features.set(xlim=_padded(x), ylim=_padded(x), title="The two features")
    features.set(xlabel=name, ylabel="recount (simulated)")
    span = 4 * (y.std() or 1.0) / x.std() * np.array([-1, 1])
    weights.plot(slope / 2 + span, slope / 2 - span, ":", color=GREY, linewidth=1.4)
    weights.axhline(0, color=GREY, linewidth=0.6)
    weights.axvline(0, color=GREY, linewidth=0.6)
    weights.set(xlim=slope / 2 + span, ylim=slope / 2 + span, title=f"Weights of {fits} fits")
    weights.set(xlabel=f"$w_1$, on {name}", ylabel="$w_2$, on the recount")
    data.plot(x, y, "o", color=GREY, markersize=3, markeredgewidth=0, alpha=0.6)
    data.set(xlim=_padded(x), ylim=_padded(y, 0.15), xlabel=name, ylabel=problem.labels[1])
    data.set_title("Their predictions,\nwhere the two counts agree")
    pairs, cloud = _dots(features, INK, size=3), _dots(weights, RED, size=7, alpha=0.7)
    (lines,) = data.plot([], [], color=RED, linewidth=0.7, alpha=0.6, animated=True)
    ends = np.array([*_padded(x), np.nan])

    def compute(noise: float, size: int, drop: bool) -> tuple[Array, Array]:
        recount = x + noise / 100 * wobble
        # A column of zeros gets a weight of zero, which is the same as leaving it out.
        X = with_bias(np.column_stack([x, 0 * recount if drop else recount]))
        return recount, np.array([least_squares(X[i], y[i]) for i in samples[:, :size]])

    def draw(result: tuple[Array, Array], noise: float, drop: bool) -> Readout:
        recount, (b, w1, w2) = result[0], result[1].T
        pairs.set_data(x, recount)
        cloud.set_data(w1, w2)
        lines.set_data(np.tile(ends, fits), (b[:, None] + np.outer(w1 + w2, ends)).ravel())
        numbers = {"correlation": f"{np.corrcoef(x, recount)[0, 1]:.4f}"} | {
            label: f"{w.mean():.1f} ± {w.std():.1f}".replace("-", "−")
            for label, w in [("w₁", w1), ("w₂", w2), ("w₁ + w₂", w1 + w2)]
        }
        if drop:
            return Readout(numbers, "One feature, one weight: there is no sum to split.")
        if noise == 0:
            note = "XᵀX is singular: every split of the sum ties. These are the shortest solutions."
            return Readout(numbers, note, alarm=True)
        lost = np.sum(np.maximum(np.abs(w1 - slope / 2), np.abs(w2 - slope / 2)) > span[1])
        outside = f" Off the chart: {lost} of {fits}." if lost else ""
        return Readout(numbers, f"Mean ± standard deviation over the fits.{outside}")

    noise = kit.log_slider("recount's error (% of spread)", 1, 100, 100, per_decade=10)
    noise.options = [("0", 0.0), *noise.options]
    noise.value = 100
    controls = {
        "noise": noise,
        "size": kit.int_slider("rows in each sample", 20, 300, 100, 10),
        "drop": kit.toggle("drop the recount"),
    }
    return Demo(figure, controls, draw, compute)
