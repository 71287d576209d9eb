"""Lecture 04: gradient descent, step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers import update_rules
from helpers.arrays import Array, ArrayLike
from helpers.demos import kit
from helpers.demos.arrows import arrow, squared_paper
from helpers.demos.kit import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Demo, Readout
from helpers.demos.weight_space import LineProblem, Trail, draw_landscape, mark_minimum
from helpers.optimize import Descent, batches, descend

__all__ = ["ball", "batch_sizes", "learn_the_line", "race", "three_rates", "which_way"]

# A descent, and the rows that each of its updates read.
Run = tuple[Descent, list[np.ndarray]]


@dataclass(frozen=True)
class Terrain:
    """A loss, its gradient, and the part of it worth drawing."""

    loss: Callable[[Any], Any]
    gradient: Callable[[Any], Any]
    window: tuple[float, float, float, float]


CURVES = {
    "one valley": Terrain(lambda w: 2 * (w - 1) ** 2, lambda w: 4 * (w - 1), (-4, 6, -3, 52)),
    "two valleys": Terrain(
        lambda w: w**4 / 8 - 1.5 * w**2 - w + 9,
        lambda w: w**3 / 2 - 3 * w - 1,
        (-4.2, 4.5, 0, 24),
    ),
}
# Each surface comes with its start and its minimum.
SURFACES = {
    "narrow valley": (
        Terrain(
            lambda w: (0.2 * w[0] ** 2 + 10 * w[1] ** 2) / 2,
            lambda w: np.array([0.2 * w[0], 10 * w[1]]),
            (-4.6, 2.4, -1.7, 1.7),
        ),
        (-4, 1.2),
        (0, 0),
    ),
    # The narrow valley and its start, turned by 45°.
    "diagonal valley": (
        Terrain(
            lambda w: (0.2 * (w[0] + w[1]) ** 2 + 10 * (w[1] - w[0]) ** 2) / 4,
            lambda w: 0.1 * (w[0] + w[1]) + 5 * (w[1] - w[0]) * np.array([-1, 1]),
            (-4.6, 2.4, -4, 2),
        ),
        (-3.68, -1.98),
        (0, 0),
    ),
    "curved valley": (
        Terrain(
            lambda w: (w[0] - 1) ** 2 / 8 + (w[1] - w[0] ** 2 / 2) ** 2,
            lambda w: np.array([(w[0] - 1) / 4, 0]) + (2 * w[1] - w[0] ** 2) * np.array([-w[0], 1]),
            (-3, 3, -1.2, 3),
        ),
        (-2.2, 1.2),
        (1, 0.5),
    ),
    "plateau": (
        Terrain(
            lambda w: 1 - np.exp(-(w[0] ** 2 + 2 * w[1] ** 2) / 2),
            lambda w: np.array([w[0], 2 * w[1]]) * np.exp(-(w[0] ** 2 + 2 * w[1] ** 2) / 2),
            (-4, 3, -1.9, 1.9),
        ),
        (-3.2, 1.2),
        (0, 0),
    ),
}
RACERS: dict[str, tuple[Callable[[float], update_rules.Rule], str, str]] = {
    "plain": (lambda beta: update_rules.plain(), INK, "-"),
    "momentum": (update_rules.momentum, BLUE, "-"),
    "AdaGrad": (lambda beta: update_rules.adagrad(), GREEN, "--"),
    "RMSProp": (lambda beta: update_rules.rmsprop(), PINK, ":"),
    "Adam": (update_rules.adam, ORANGE, "-."),
}


def _line_gradient(w: float, b: float, x: Array, y: Array) -> Array:
    r = y - (w * x + b)
    return np.array([-2 * (r @ x), -2 * r.sum()]) / len(r)


def _until(descent: Descent, step: int) -> tuple[Array, Array]:
    """The path and losses so far. A descent that diverged has fewer steps than the player."""
    return descent.path[: step + 1], descent.losses[: step + 1]


def _rate_limit(problem: LineProblem) -> float:
    return float(2 / np.linalg.eigvalsh(problem.hessian).max())


def _behaviour(alpha: float, limit: float) -> str:
    """What the factor 1 − αc does to the error, along the steepest direction."""
    if np.isclose(alpha, limit):
        return "bouncing for ever"
    if alpha > limit:
        return "diverging"
    if alpha > limit / 2 and not np.isclose(alpha, limit / 2):
        return "oscillating"
    return "slow" if alpha < limit / 10 else "steady"


def _start(problem: LineProblem) -> Array:
    return problem.best + problem.reach * [-0.8, 0.03]


def _start_click(axes: Axes, hint: str = "Click the map to start from there.") -> kit.Click:
    return kit.Click(axes, "the start", "w0", "b0", hint=hint)


def _stopped(descent: Descent, step: int) -> str:
    """Why the numbers no longer follow the player, if they do not."""
    return f" It diverged, and was stopped at step {descent.steps}." if step > descent.steps else ""


def _loss_axes(axes: Axes, problem: LineProblem, end: float, label: str = "step") -> None:
    first = problem.loss(_start(problem))
    floor = max(problem.least_loss, first / 1e4)
    axes.set(xlim=(-0.04 * end, 1.04 * end), xlabel=label)
    # A descent may be started from the map's highest corner.
    top = max(first * 12, 1.5 * problem.loss(problem.best + problem.reach))
    axes.set(ylim=(floor / 2, top), yscale="log", ylabel="MSE")
    axes.minorticks_off()
    axes.axhline(floor, color=GREY, linestyle=":", linewidth=1.4)


def in_the_fog() -> kit.Picture:
    """A loss curve that is faint, except at the one point where it is known."""
    curve, w = CURVES["one valley"], -2
    figure, (axes,) = kit.panels(height=2.6)
    grid = np.linspace(-3.2, 4.4, 200)
    axes.plot(grid, curve.loss(grid), color=GREY, alpha=0.15, linewidth=8)
    near = np.array([-0.35, 0.35])
    axes.plot(w + near, curve.loss(w) + curve.gradient(w) * near, color=ORANGE, linewidth=4)
    axes.plot(w, curve.loss(w), "o", color=BLUE, markersize=11)
    axes.text(w + 0.25, curve.loss(w) + 2, "You know the height and the slope here")
    axes.text(1, 4, "Where is the bottom?", color=GREY, ha="center")
    axes.set(xlabel="weight $w$", ylabel="loss $L(w)$", xticks=[], yticks=[], ylim=(-3, 32))
    figure.description = "A faint loss curve. Only one point and its slope are clear."
    return figure


def which_way() -> kit.Picture:
    """The slope at three points of a bowl, and the step that each one calls for."""
    curve = CURVES["one valley"]
    figure, (axes,) = kit.panels(height=3.2)
    grid = np.linspace(-2.9, 4.4, 200)
    axes.plot(grid, curve.loss(grid), color=INK)
    for w, words, side in [(-2, "a long step right", 1), (3, "a shorter step left", -1)]:
        height, slope = curve.loss(w), curve.gradient(w)
        near = np.array([-0.6, 0.6])
        axes.plot(w + near, height + slope * near, color=ORANGE, linewidth=3)
        axes.plot(w, height, "o", color=BLUE, markersize=11, zorder=3)
        arrow = {"arrowstyle": "-|>", "color": BLUE, "linewidth": 2.5}
        axes.annotate("", (w - 0.1 * slope, height), (w, height), arrowprops=arrow)
        text = f"slope {slope:+}\n{words}".replace("-", "−")
        axes.text(w + 0.12 * side, height + 2, text, ha="left" if side > 0 else "right")
    axes.plot([0.4, 1.6], [0, 0], color=ORANGE, linewidth=3)
    axes.plot(1, 0, "o", color=BLUE, markersize=11)
    axes.text(0.9, 2.3, "slope 0\nno step", ha="center")
    axes.set(xlabel="weight $w$", ylabel="loss $L(w)$", ylim=(-2.5, 30))
    figure.description = (
        "A bowl with its minimum at w = 1. At w = −2 the slope is −12, and an arrow takes a long "
        "step right. At w = 3 it is +8, and the step is a shorter one left. At w = 1 it is 0."
    )
    return figure


def ball(step_rule: Callable[..., Any] | None = None, curve: str = "one valley") -> Demo:
    """Descent in one dimension. `step_rule(w, slope, alpha)` returns the next w."""
    last = 25
    move = kit.Yours(step_rule, lambda w, slope, a: w - a * slope, (3.0, 8.0, 0.1), "step")
    figure, (hill, history) = kit.panels(2, widths=[3, 2])
    (outline,) = hill.plot([], [], color=INK)
    (tangent,) = hill.plot([], [], color=ORANGE, linewidth=3, animated=True)
    hops, track = (Trail(axes, BLUE, marker="o", markersize=4) for axes in (hill, history))
    hill.set(xlabel="weight $w$", ylabel="loss $L(w)$", title="The ball, and the slope under it")
    history.set(xlim=(-0.5, last + 0.5), xlabel="step", ylabel="weight $w$", title="Where it was")
    history.grid(axis="y", alpha=0.3)

    def scene(curve: str) -> None:
        left, right, bottom, top = CURVES[curve].window
        grid = np.linspace(left, right, 200)
        outline.set_data(grid, CURVES[curve].loss(grid))
        hill.set(xlim=(left, right), ylim=(bottom, top))
        history.set_ylim(left, right)

    def compute(curve: str, alpha: float, start: float) -> Array:
        path = [start]
        while len(path) <= last and abs(path[-1]) < 1e6:
            path.append(float(move(path[-1], CURVES[curve].gradient(path[-1]), alpha)))
        return np.clip(path, -1e20, 1e20)

    def draw(result: Array, curve: str, alpha: float, step: int) -> Readout:
        terrain, path = CURVES[curve], result[: step + 1]
        w, slope = path[-1], terrain.gradient(path[-1])
        hops.show(path, terrain.loss(path))
        track.show(np.arange(len(path)), path)
        near = np.array([-0.6, 0.6])
        tangent.set_data(w + near, terrain.loss(w) + slope * near)
        numbers = {"w": w, "loss": terrain.loss(w), "slope": slope, "α × slope": alpha * slope}
        if not terrain.window[0] < w < terrain.window[1]:
            note = f"The ball has left the picture. This is step {len(path) - 1}."
            return Readout(numbers, note, alarm=True, always_true=True)
        if abs(slope) < 0.01:
            return Readout(numbers, "At rest: no slope, so no step.")
        if step == 0:
            return Readout(numbers, "Press play, or take one step at a time.")
        if terrain.loss(w) > terrain.loss(path[-2]) * (1 + 1e-9):
            note = "That step landed higher than it started."
            return Readout(numbers, note, alarm=True, always_true=True)
        if step > 1 and np.isclose(w, path[-3]) and not np.isclose(w, path[-2]):
            return Readout(numbers, "Bouncing between the same two points.")
        if w == path[-2]:
            return Readout(numbers, "The ball has not moved.", always_true=True)
        crossed = slope * terrain.gradient(path[-2]) < 0
        return Readout(numbers, "That step jumped over the bottom." if crossed else "Going down.")

    controls = {
        "curve": kit.choice("curve", list(CURVES), curve),
        "alpha": kit.log_slider("rate α", 0.01, 1, 0.05),
        "start": kit.slider("start", -3.4, 4, -2 if curve == "one valley" else -3.4, 0.1),
        "step": kit.player(last, interval=350),
    }
    figure.description = (
        "Left: a ball on a curve of loss against weight, with its tangent and the hops that it "
        "has made. Right: its weight at each step."
    )
    place = kit.Click(
        hill,
        "the start",
        at=lambda curve, start: (start, CURVES[curve].loss(start)),
        to=lambda x, y: {"start": x},
        hint="Click the curve to start the ball from there.",
    )
    return Demo(figure, controls, draw, compute, scene, touch=[place], yours=move)


def learn_the_line(
    gradient: Callable[..., Any] | None = None,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Demo:
    """One descent seen three ways. `gradient(w, b, x, y)` returns (∂L/∂w, ∂L/∂b)."""
    last, problem = 150, LineProblem(x, y)
    limit, start = _rate_limit(problem), _start(problem)
    slopes = kit.Yours(gradient, _line_gradient, (*start, problem.x, problem.y), "gradient")
    figure, (data, weights, progress) = kit.panels(3, widths=[1, 1.2, 0.75])
    ends = problem.draw_data(data)
    data.plot(ends, problem.best[0] * ends + problem.best[1], ":", color=GREY, linewidth=1.4)
    problem.draw_contours(weights)
    _loss_axes(progress, problem, last)
    for axes, title in zip(figure.axes, ["The line", "Its weights", "Its loss"], strict=True):
        axes.set_title(title)
    (errors,) = data.plot([], [], color=RED, linewidth=0.9, alpha=0.4, animated=True)
    (line,) = data.plot([], [], color=RED, linewidth=3, animated=True)
    trail, curve = Trail(weights, RED, marker="o", markersize=3), Trail(progress, RED)

    def compute(alpha: float, w0: float, b0: float) -> Descent:
        return descend(
            problem.loss, lambda wb: slopes(*wb, problem.x, problem.y), [w0, b0], alpha, last
        )

    def draw(result: Descent, alpha: float, step: int) -> Readout:
        path, losses = _until(result, step)
        w, b = path[-1]
        line.set_data(ends, w * ends + b)
        # One line broken by NaNs is much quicker to draw than one line for each residual.
        heights = np.column_stack([problem.y, w * problem.x + b, problem.y * np.nan])
        errors.set_data(np.repeat(problem.x, 3), heights.ravel())
        trail.show(*path.T)
        curve.show(np.arange(len(losses)), losses)
        numbers = {"w": w, "b": b, "MSE": losses[-1], "best possible": problem.least_loss}
        if losses[-1] > 1.001 * losses[0] or step > result.steps:
            cause = f"α is above the limit of {limit:.3g}"
            cause = cause if alpha > limit else "this α is safe, so check the gradient"
            note = f"Diverging: {cause}.{_stopped(result, step)}"
            return Readout(numbers, note, alarm=True, always_true=True)
        if losses[-1] < 1.01 * problem.least_loss or np.allclose(path[-1], problem.best):
            return Readout(numbers, "Arrived: within 1% of the best possible loss.")
        if step and np.allclose(path[-1], path[-2], rtol=1e-9, atol=0):
            note = "Stuck short of the star: check the gradient."
            return Readout(numbers, note, alarm=True, always_true=True)
        return Readout(numbers, "The star and the dotted lines mark the least-squares answer.")

    controls = {
        "alpha": kit.log_slider("rate α", limit / 100, limit * 1.2, limit * 0.4, per_decade=100),
        **problem.start_controls(start),
        "step": kit.player(last, interval=400),
    }
    figure.description = (
        "One descent in three panels: the line among the data, its path over the contours of the "
        "MSE towards a star at the best line, and its loss at each step."
    )
    return Demo(figure, controls, draw, compute, touch=[_start_click(weights)], yours=slopes)


def valley_axes() -> kit.Picture:
    """The eigenvectors of a 2 by 2 Hessian on its contours, and the loss along each of them."""
    hessian = np.array([[3, 1], [1, 3]])
    figure, (contours, slices) = kit.panels(2, widths=[1, 1.2])
    grid = np.linspace(-2, 2, 121)
    w = np.stack(np.meshgrid(grid, grid), axis=-1)
    draw_landscape(contours, grid, grid, np.sum(w @ hessian * w, axis=-1) / 2)
    squared_paper(contours, (-2, 2), (-2, 2), "The axes of the contours")
    contours.grid(False)
    for direction, name, colour, style in [
        ((1, 1), "across", RED, "-"),
        ((1, -1), "along", BLUE, "--"),
    ]:
        c = (hessian @ direction)[0]
        arrow(
            contours,
            direction,
            f"{name}\n{direction}".replace("-", "−"),
            colour,
            label_at=(1.35, 1.4 * direction[1]),
        )
        slices.plot(grid, c * grid**2 / 2, style, color=colour, label=f"{name}: curvature {c}")
    mark_minimum(contours, 0, 0)
    contours.set(xlabel="$w_1$", ylabel="$w_2$")
    slices.set(
        xlabel="signed distance from the minimum", ylabel="loss", title="The loss on each axis"
    )
    slices.legend(loc="upper center")
    figure.description = (
        "The contours are ellipses, long in the direction (1, -1) and short in the direction "
        "(1, 1). The loss is a parabola on each, with curvature 2 on the first and 4 on the second."
    )
    return figure


def three_rates(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """The same descent at three learning rates."""
    last, problem = 60, LineProblem(x, y)
    limit = _rate_limit(problem)
    figure = kit.Picture(height=4.6)
    axes = figure.subplot_mosaic("ABC;LLL", height_ratios=[1.8, 1])
    _loss_axes(axes["L"], problem, last)
    trails, curves = [], []
    for name, colour, dash in [("A", BLUE, "--"), ("B", GREEN, "-"), ("C", RED, "-.")]:
        problem.draw_contours(axes[name])
        # Cropped to about the scale of w, so that steps cross the contours at right angles.
        axes[name].set_ylim(problem.best[1] + problem.reach[1] * np.array([-0.68, 0.92]))
        axes[name].set_title(f"Rate {name}", color=colour, fontweight="bold")
        trails.append(Trail(axes[name], colour, marker="o", markersize=3, linewidth=0.8))
        curves.append(Trail(axes["L"], colour, linestyle=dash, label=name))
    axes["L"].legend(loc="center left", bbox_to_anchor=(1, 0.5))
    for name in "BC":
        axes[name].set(ylabel="", yticklabels=[])

    def gradient(wb: Array) -> Array:
        return problem.hessian @ (wb - problem.best)

    def compute(a: float, b: float, c: float, w0: float, b0: float) -> list[Descent]:
        return [descend(problem.loss, gradient, [w0, b0], rate, last) for rate in (a, b, c)]

    def draw(result: list[Descent], a: float, b: float, c: float, step: int) -> Readout:
        numbers = {}
        for i, (name, rate) in enumerate(zip("ABC", (a, b, c), strict=True)):
            path, losses = _until(result[i], step)
            trails[i].show(*path.T)
            curves[i].show(np.arange(len(losses)), losses)
            ending = f"stopped at step {result[i].steps}" if step > result[i].steps else ""
            verdict = f" ({ending or _behaviour(rate, limit)})" if step else ""
            numbers[f"MSE {name}"] = f"{losses[-1]:.3g}{verdict}"
        return Readout(numbers, f"The limit for this data is α = {limit:.3g}." if step else "")

    controls: dict[str, Any] = {
        name: kit.log_slider(f"α for {name.upper()}", limit / 100, limit * 1.2, limit * share, 100)
        for name, share in {"a": 0.03, "b": 0.9, "c": 1.03}.items()
    }
    controls |= problem.start_controls(_start(problem)) | {"step": kit.player(last, interval=300)}
    figure.description = (
        "Above: the path of each of three rates, on its own contour map of the same valley. "
        "Below: their three losses at each step, on a logarithmic scale."
    )
    touch = [_start_click(axes["A"], "Click any map to start all three from there.")]
    touch += [_start_click(axes[name], hint="") for name in "BC"]
    return Demo(figure, controls, draw, compute, touch=touch)


def batch_sizes(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Small batches against the whole data set, for the same number of examples read."""
    epochs, last, problem = 5, 200, LineProblem(x, y)
    n, limit = len(problem.x), _rate_limit(problem)
    figure, (data, weights, progress) = kit.panels(3, widths=[1, 1.1, 0.8])
    ends = problem.draw_data(data, GREY)
    problem.draw_contours(weights)
    _loss_axes(progress, problem, epochs, "epoch")
    data.set_title("The batch just read")
    weights.set_title("The two paths")
    (line,) = data.plot([], [], color=RED, animated=True)
    (chosen,) = data.plot([], [], "o", color=RED, markersize=7, animated=True)
    kit.jumping(chosen)
    runs = [
        (Trail(weights, BLUE, marker="o", markersize=4), Trail(progress, BLUE, label="all rows")),
        (Trail(weights, RED, linewidth=1.2), Trail(progress, RED, linewidth=1.2, label="sampled")),
    ]
    progress.legend(loc="lower center", bbox_to_anchor=(0.4, 1), ncols=2, columnspacing=0.8)

    def run(size: int, alpha: float, start: list[float]) -> Run:
        stream, read = batches(n, size, seed=1), []

        def gradient(wb: Array) -> Array:
            read.append(rows := next(stream))
            return _line_gradient(wb[0], wb[1], problem.x[rows], problem.y[rows])

        return descend(problem.loss, gradient, start, alpha, epochs * -(-n // size)), read

    def compute(size: int, alpha: float, w0: float, b0: float) -> list[Run]:
        return [run(rows, alpha, [w0, b0]) for rows in (n, size)]

    def draw(result: list[Run], step: int) -> Readout:
        numbers: dict[str, float | str] = {"epoch": f"{step * epochs / last:.2f}"}
        diverged = False
        for name, (descent, read), (trail, curve) in zip(
            ["all rows:", "sampled:"], result, runs, strict=True
        ):
            seen = np.cumsum([0, *map(len, read)])
            updates = int(np.sum(seen * last <= step * epochs * n)) - 1
            path, losses = _until(descent, updates)
            trail.show(*path.T)
            curve.show(seen[: len(losses)] / n, losses)
            numbers[name] = f"{len(path) - 1} updates, MSE {losses[-1]:.3g}"
            diverged |= bool(losses[-1] > 2 * max(losses[0], problem.loss(_start(problem))))
        rows = read[updates - 1] if updates else np.array([], dtype=int)
        chosen.set_data(problem.x[rows], problem.y[rows])
        line.set_data(ends, path[-1, 0] * ends + path[-1, 1])
        if diverged:
            return Readout(numbers, "Diverging: α is too large.", alarm=True)
        return Readout(numbers, "Both runs have read the same number of examples.")

    controls = {
        "size": kit.int_slider("batch size", 1, n, 1),
        "alpha": kit.log_slider("rate α", limit / 100, limit, limit / 4),
        **problem.start_controls(_start(problem)),
        "step": kit.player(last, "work done", interval=200),
    }
    figure.description = (
        "Left: the data, with the latest batch marked and the sampled run's line. Middle: the "
        "paths of both runs over the contours of the MSE. Right: their losses, by epoch."
    )
    return Demo(figure, controls, draw, compute, touch=[_start_click(weights)])


def race(surface: str = "narrow valley") -> Demo:
    """Five update rules from the same start, with the same learning rate."""
    last = 150
    figure, (ground, progress) = kit.panels(2, height=4, widths=[3, 2])
    trails = [Trail(ground, colour, linestyle=dash) for _, colour, dash in RACERS.values()]
    curves = [
        Trail(progress, colour, linestyle=dash, label=name)
        for name, (_, colour, dash) in RACERS.items()
    ]
    figure.legend(loc="outside upper center", ncols=len(RACERS), fontsize=13)
    progress.set(xlim=(-5, last + 5), ylim=(3e-7, 100), yscale="log", xlabel="step", ylabel="loss")
    progress.minorticks_off()

    def scene(surface: str) -> None:
        for artist in [*ground.collections, *ground.lines]:
            if not artist.get_animated():
                artist.remove()
        terrain, _, minimum = SURFACES[surface]
        u, v = np.linspace(terrain.window[::2], terrain.window[1::2], 120).T
        draw_landscape(ground, u, v, terrain.loss(np.meshgrid(u, v)))
        mark_minimum(ground, *minimum)
        ground.set(xlim=u[[0, -1]], ylim=v[[0, -1]], xlabel="weight $w_1$", ylabel="weight $w_2$")

    def start_at(surface: str, right: float, up: float) -> Array:
        """The surface's own start, moved by as much as the user has moved it."""
        terrain, start, _ = SURFACES[surface]
        return np.clip(np.add(start, [right, up]), terrain.window[::2], terrain.window[1::2])

    def start_to(x: float, y: float, surface: str) -> dict[str, float]:
        _, (u, v), _ = SURFACES[surface]
        return {"right": x - u, "up": y - v}

    def compute(surface: str, alpha: float, beta: float, right: float, up: float) -> list[Descent]:
        terrain, start = SURFACES[surface][0], start_at(surface, right, up)
        rules = [partial(rule, beta) for rule, _, _ in RACERS.values()]
        return [descend(terrain.loss, terrain.gradient, start, alpha, last, rule) for rule in rules]

    def draw(result: list[Descent], step: int) -> Readout:
        numbers, lost = {}, []
        for name, descent, trail, curve in zip(RACERS, result, trails, curves, strict=True):
            path, losses = _until(descent, step)
            trail.show(*path.T)
            curve.show(np.arange(len(losses)), np.maximum(losses, 1e-6))
            numbers[name] = f"{losses[-1]:.2g}" if losses[-1] > 1e-6 else "< 1e-06"
            if step > descent.steps or losses[-1] > 10 * max(losses[0], 1):
                lost.append(name)
        if lost:
            return Readout(numbers, f"Diverging: {', '.join(lost)}.", alarm=True)
        return Readout(numbers, "Each rule's loss. The lowest possible is 0, at the star.")

    controls = {
        "surface": kit.choice("surface", list(SURFACES), surface),
        "alpha": kit.log_slider("rate α", 0.01, 1, 0.18),
        "beta": kit.slider("memory β", 0, 0.95, 0.8, 0.05),
        "right": kit.Number(-8, 8, 0, 0.02),
        "up": kit.Number(-8, 8, 0, 0.02),
        "step": kit.player(last),
    }
    figure.description = (
        "Left: the paths of plain descent, momentum, AdaGrad, RMSProp and Adam over a contour "
        "map, with a star at its minimum. Right: each one's loss, on a logarithmic scale."
    )
    hint = "Click the map to start the race from there."
    place = kit.Click(ground, "the start", at=start_at, to=start_to, hint=hint)
    return Demo(figure, controls, draw, compute, scene, touch=[place])
