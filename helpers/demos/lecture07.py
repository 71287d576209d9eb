"""Lecture 07: ridge, the lasso and early stopping."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.arrays import Array, ArrayLike, as_data
from helpers.datasets import load_boston
from helpers.demos import kit, sine
from helpers.demos.given import given_data
from helpers.demos.kit import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, SKY, Demo, Readout
from helpers.demos.sine import POINTS, Holdout
from helpers.features import polynomial_features
from helpers.linear import mse_hessian
from helpers.regularised import early_stopping, lasso, ridge
from helpers.scaling import fit_scaler

__all__ = ["close_pair", "paths", "shapes", "stop_early", "tame"]

DEGREE = 9
DRAG_PENALTY = "Drag the ring sideways to change the penalty."


def _standard_powers(points: Holdout, grid: Array) -> list[Array]:
    """The degree-9 features of the training points, of the held-out points and of the grid."""
    powers = [
        polynomial_features(2 * (inputs - grid[0]) / np.ptp(grid) - 1, DEGREE)[:, 1:]
        for inputs in (points.x, points.new_x, grid)
    ]
    return list(map(fit_scaler(powers[0]).transform, powers))


def _penalty_axis(axes: Axes, stops: Array) -> None:
    axes.set(xscale="log", xlim=(stops[0] / 3, stops[-1] * 3), xlabel="penalty λ")
    axes.minorticks_off()


def close_pair() -> kit.Picture:
    """Two points with nearly the same input, and the lines that a small change produces."""
    figure, panels = kit.panels(2, height=3)
    figure.description = (
        "Point A is at input 0.5 and target 1, and B at target 2. As B's input goes from 0.51 to "
        "0.49, the least-squares slope flips from 100 to −100. Both ridge lines stay almost flat, "
        "at 1.5."
    )
    ends, y = np.array([0.0, 1.0]), np.array([1.0, 2.0])
    for axes, lam, name in zip(
        panels, [0, 0.01], ["Least squares", "Ridge, λ = 0.01"], strict=True
    ):
        for second, colour, dash, marker in [(0.51, RED, "-", "o"), (0.49, BLUE, "--", "s")]:
            fit = ridge([0.5, second], y, lam)
            label = f"B at {second}: w = {fit.w[0]:.3g}".replace("-", "−")
            axes.plot(ends, fit.predict(ends), dash, color=colour, label=label)
            axes.plot(second, 2, marker, color=colour, markersize=7)
        axes.plot(0.5, 1, "o", color=INK, markersize=7)
        for letter, height in zip("AB", y, strict=True):
            axes.text(0.55, height, letter, va="center")
        axes.set(xlim=(0, 1), ylim=(0, 3.6), xlabel="input $x$", ylabel="target $y$", title=name)
        axes.legend(loc="upper left", handlelength=1.3, borderaxespad=0, handletextpad=0.4)
    return figure


def tame(
    ridge_weights: Callable[..., Any] | None = None,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Demo:
    """Ridge on the degree-9 fit. Of data given, a third is held out.

    `ridge_weights(X, y, lam)` returns w for centred X and y.
    """
    points = sine.holdout(x, y)
    figure, (data, sizes, errors) = kit.panels(3, widths=[1.35, 0.85, 1.1])
    figure.description = (
        "Three panels: a degree-9 ridge fit through the training points; a bar for each of its "
        "nine weights; and the training and held-out RMSE against the penalty, with the current "
        "penalty marked."
    )
    grid = points.fix_axes(data)
    Z, new_Z, grid_Z = _standard_powers(points, grid)
    x, y, new_y, b = points.x, points.y, points.new_y, points.y.mean()
    solve = kit.Yours(ridge_weights, lambda X, y, lam: ridge(X, y, lam).w, (Z, y - b, 0.1), "ridge")
    control = kit.log_slider("penalty λ", 1e-9, 100, 1e-9, per_decade=4)
    stops = np.array([value for _, value in control.options])

    def errors_of(w: Array) -> list[float]:
        return [np.linalg.norm(t - b - X @ w) / len(t) ** 0.5 for X, t in [(Z, y), (new_Z, new_y)]]

    (curve,) = data.plot([], [], color=RED, linewidth=2.6, label="fit", animated=True)
    data.plot(x, y, animated=points.is_sine, **points.point_style)
    powers = np.arange(1.0, DEGREE + 1)
    (bars,) = sizes.plot([], [], color=RED, linewidth=8, solid_capstyle="butt", animated=True)
    sizes.axhline(0, color=GREY, linewidth=1)
    knee = 10.0 ** np.round(np.log10(points.unit))
    reach = max(300 * knee, 1.5 * np.abs(ridge(Z, y, stops[0]).w).max())
    sizes.set_yscale("symlog", linthresh=knee)
    sizes.set(xlim=(0.3, DEGREE + 0.7), ylim=(-reach, reach), xticks=powers[::2])
    sizes.set(xlabel="power", ylabel=f"weight (log scale beyond ±{knee:g})")
    sizes.yaxis.set_major_formatter(lambda value, _: f"{value:g}".replace("-", "−"))
    scores = np.array([errors_of(ridge(Z, y, lam).w) for lam in stops])
    errors.plot(stops, scores[:, 0], "--", color=BLUE, label="training")
    errors.plot(stops, scores[:, 1], color=ORANGE, label="held out")
    _penalty_axis(errors, stops)
    errors.set(ylim=(-0.03 * points.unit, points.unit), ylabel="RMSE", xticks=[1e-9, 1e-6, 1e-3, 1])
    upright = errors.axvline(1, color=GREY, linewidth=1.2, animated=True)
    (cursor,) = errors.plot([], [], "o", color=INK, markersize=7, animated=True)
    for axes in (data, errors):
        sine.legend_above(axes)

    def compute(lam: float) -> Array:
        return np.clip(solve(Z, y - b, lam), -1e12, 1e12)

    def draw(result: Array, lam: float) -> Readout:
        curve.set_data(grid, grid_Z @ result + b)
        bars.set_data(*sine.as_one_line(powers[:, None], np.outer(result, [0, 1])))
        training, held_out = errors_of(result)
        upright.set_xdata([lam, lam])
        cursor.set_data([lam, lam], [training, held_out])
        numbers = {
            "training RMSE": f"{training:.3f}",
            "held-out RMSE": f"{held_out:.3f}",
            "‖w‖": f"{np.linalg.norm(result):.3g}",
        }
        if held_out <= 1.1 * scores[:, 1].min():
            return Readout(numbers, "Close to the best that any penalty can do.")
        if lam < stops[scores[:, 1].argmin()]:
            return Readout(numbers, "Overfitting: the penalty is still too weak.")
        return Readout(numbers, "Underfitting: the penalty flattens the true curve too.")

    touch = [kit.Click(errors, "the penalty", "lam", 0.93 * points.unit, hint=DRAG_PENALTY)]
    return Demo(figure, {"lam": control}, draw, compute, touch=touch, yours=solve)


def _nearest_in_budget(H: Array, best: Array, edge: Array, inside: bool) -> Array:
    """The point of least loss in a shape: the bowl's bottom, or else the best on the edge."""
    if inside:
        return best
    return edge[np.sum((edge - best) @ H * (edge - best), axis=1).argmin()]


def shapes(best: tuple[float, float] = (2.0, 0.7)) -> Demo:
    """The least loss within a round budget and a diamond one. `best` is the least-squares w."""
    # Whole quarter turns are among these angles, so the diamond's corners are exact.
    turn = np.linspace(0, 2 * np.pi, 7201)
    circle = np.column_stack([np.cos(turn), np.sin(turn)]).round(12)
    units = [circle / np.linalg.norm(circle, order, axis=1)[:, None] for order in (2, 1)]
    figure, panels = kit.panels(2, height=3.9)
    figure.description = (
        "Two maps of two weights. Ridge's budget is a disc around the origin, and the lasso's is "
        "a diamond. Each map has a star at the least-squares weights, contours of the MSE around "
        "it, and a dot at the best weights within the budget."
    )
    titles = ["Ridge: length of $w$ ≤ budget", "Lasso: $|w_1| + |w_2|$ ≤ budget"]
    artists = []
    for axes, title, colour in zip(panels, titles, [BLUE, GREEN], strict=True):
        axes.set(xlim=(-2.5, 4.3), ylim=(-2.3, 2.6), aspect="equal", title=title)
        axes.set(xlabel="weight $w_1$", ylabel="weight $w_2$")
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.axvline(0, color=GREY, linewidth=0.8)
        (region,) = axes.fill([0], [0], facecolor=f"{colour}40", edgecolor=colour, animated=True)
        (rings,) = axes.plot([], [], color=ORANGE, linewidth=1.5, animated=True)
        (star,) = axes.plot([], [], "*", color=INK, markersize=19, animated=True)
        (dot,) = axes.plot([], [], color=RED, markersize=11, animated=True, **POINTS)
        artists.append((region, rings, star, dot))

    def draw(budget: float, first: float, second: float, correlation: float) -> Readout:
        H, bottom = np.array([[1, correlation], [correlation, 1]]), np.array([first, second])
        root = np.linalg.cholesky(H)
        ring = circle[::120] @ np.linalg.inv(root)
        numbers = {"star": f"({first:g}, {second:g})".replace("-", "−")}
        for name, order, unit, (region, rings, star, dot) in zip(
            ["ridge", "lasso"], [2, 1], units, artists, strict=True
        ):
            inside = bool(np.linalg.norm(bottom, order) <= budget)
            w = _nearest_in_budget(H, bottom, budget * unit, inside)
            radii = np.linalg.norm((w - bottom) @ root) * np.array([[0.5], [1]])
            rings.set_data(*sine.as_one_line(*(bottom[j] + radii * ring[:, j] for j in (0, 1))))
            region.set_xy(budget * unit[::120])
            star.set_data(*bottom[:, None])
            dot.set_data(*w[:, None])
            parts = [f"{value:.2f}" if value else "0" for value in w]
            numbers[f"{name} w"] = f"({', '.join(parts)})".replace("-", "−")
        if inside:
            return Readout(numbers, "Least squares is within both budgets, so nothing shrinks.")
        if not w.all():
            return Readout(numbers, "The lasso is on a corner: one weight is exactly 0.")
        return Readout(numbers, "The lasso is on an edge: it keeps both weights.")

    controls = {
        "budget": kit.slider("budget", 0.2, 2.2, 1.6, 0.1),
        "correlation": kit.slider("correlation", -0.9, 0.9, 0.3, 0.1),
        "first": kit.Number(-2.2, 4, best[0], 0.1),
        "second": kit.Number(-2, 2.3, best[1], 0.1),
    }
    touch = []
    for axes, hint in zip(
        panels, ["Drag a star, or the ring on a budget's edge.", ""], strict=True
    ):
        name = axes.get_title().partition(":")[0]
        touch += [
            kit.Handle(axes, f"{name}: the star", "first", "second", hint=hint),
            kit.Handle(
                axes,
                f"{name}: the budget",
                at=lambda budget: (-budget, 0),
                to=lambda w1, w2: {"budget": -w1},
                hint="",
            ),
        ]
    return Demo(figure, controls, draw, touch=touch)


def _spread_out(heights: Array, gap: float) -> Array:
    """Heights for labels: in the same order, at least `gap` apart, and with the same mean."""
    order, steps = np.argsort(heights), gap * np.arange(len(heights))
    placed = np.maximum.accumulate(heights[order] - steps) + steps
    return (placed - placed.mean() + heights.mean())[np.argsort(order)]


def paths(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Every weight against λ, for ridge and the lasso. The columns are standardised first."""
    unit = "per standard deviation"
    if not (given := given_data(X, y)):
        boston = load_boston()
        given, unit = (boston.drop(columns="medv"), boston["medv"]), "thousand dollars per s.d."
    X, y = given
    inputs, targets = as_data(X, y)
    names = np.array([str(name) for name in getattr(X, "columns", range(inputs.shape[1]))])
    Z = fit_scaler(inputs).transform(inputs)
    control = kit.log_slider("penalty λ", 0.001, 100, 0.001, per_decade=10)
    stops = np.array([value for _, value in control.options])
    weights = [np.array([fit(Z, targets, lam).w for lam in stops]) for fit in (ridge, lasso)]
    reach = 1.12 * (np.abs(weights).max() or 1.0)

    figure, panels = kit.panels(2, height=4.3)
    figure.description = (
        "Each feature's weight against the penalty, on a log scale, for ridge on the left and the "
        "lasso on the right. An upright line marks the current penalty, with a dot on each weight "
        "that is in use."
    )
    colours = [BLUE, ORANGE, GREEN, RED, PINK, INK, SKY]
    cursors = []
    for axes, title, path in zip(panels, ["Ridge", "Lasso"], weights, strict=True):
        _penalty_axis(axes, stops)
        axes.set(xlim=(stops[0] / 22, stops[-1] * 1.2), ylim=(-reach, reach), title=title)
        axes.set(xticks=stops[::10], xticklabels=[f"{stop:g}" for stop in stops[::10]])
        for j, height in enumerate(_spread_out(path[0], reach / 9.5)):
            colour, dash = colours[j % len(colours)], "-" if j < len(colours) else "--"
            axes.plot(stops, path[:, j], dash, color=colour, linewidth=1.7)
            axes.plot([stops[0] / 2, stops[0]], [height, path[0, j]], color=colour, linewidth=0.7)
            axes.text(stops[0] / 2.2, height, names[j], ha="right", va="center", fontsize=11)
        line = axes.axvline(1, color=GREY, linewidth=1.2, animated=True)
        cursors.append((line, axes.plot([], [], color=INK, animated=True, **POINTS)[0]))
    panels[0].set_ylabel(f"weight ({unit})")
    panels[1].sharey(panels[0])

    def draw(lam: float) -> Readout:
        numbers, at = {}, int(np.searchsorted(stops, lam))
        for name, path, (line, dots) in zip(["ridge", "lasso"], weights, cursors, strict=True):
            w = path[at]
            line.set_xdata([lam, lam])
            dots.set_data(np.full(np.count_nonzero(w), lam), w[w != 0])
            error = np.std(targets - Z @ w)
            numbers[f"{name}:"] = f"{np.count_nonzero(w)} in use, training RMSE {error:.2f}"
        return Readout(numbers, f"The lasso keeps: {', '.join(names[w != 0]) or 'only the bias'}.")

    touch = [
        kit.Click(axes, f"{axes.get_title()}: the penalty", "lam", 0.88 * reach, hint=hint)
        for axes, hint in zip(panels, [DRAG_PENALTY, ""], strict=True)
    ]
    return Demo(figure, {"lam": control}, draw, touch=touch, covered=panels)


def stop_early(x: ArrayLike | None = None, y: ArrayLike | None = None) -> kit.Picture:
    """Plain descent on the degree-9 fit, at the best step and long after it.

    Of data given, a third is held out for validation.
    """
    points = sine.holdout(x, y)
    figure, (errors, data) = kit.panels(2, height=3.3)
    grid = points.fix_axes(data)
    Z, new_Z, grid_Z = _standard_powers(points, grid)
    steps, alpha = 4000, 1.5 / np.linalg.eigvalsh(mse_hessian(Z))[-1]
    run = early_stopping(Z, points.y, new_Z, points.new_y, alpha, steps)
    figure.description = (
        "On the left, training and validation RMSE against the step of descent. Training error "
        f"keeps falling, and validation error is lowest at step {run.step}. On the right, the "
        f"curve at that step beside the one at which descent would end."
    )
    step = np.arange(1, steps + 1)
    errors.plot(step, np.sqrt(run.training[1:]), "--", color=BLUE, label="training")
    errors.plot(step, np.sqrt(run.validation[1:]), color=ORANGE, label="validation")
    errors.plot(run.step, np.sqrt(run.validation[run.step]), "o", color=RED, label="stop here")
    errors.set(xscale="log", xlabel="step", ylabel="RMSE", ylim=(0, None))
    converged = ridge(Z, points.y, 0)
    data.plot(grid, converged.predict(grid_Z), color=GREY, linewidth=1.3, label="converged")
    data.plot(grid, run.fit.predict(grid_Z), color=RED, label=f"step {run.step}")
    data.plot(points.x, points.y, **points.point_style)
    for axes in (errors, data):
        sine.legend_above(axes)
    return figure
