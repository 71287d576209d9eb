"""Lecture 03: a line among the data, and the same line as a point among the weights."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from helpers.arrays import Array, ArrayLike, as_pair
from helpers.datasets import load_boston
from helpers.demos import kit
from helpers.demos.given import given_data
from helpers.demos.kit import BLUE, GREEN, GREY, INK, ORANGE, PINK, RED, Demo, Readout
from helpers.demos.weight_space import LineProblem, draw_landscape
from helpers.linear import Line, fit_line
from helpers.losses import mse, rmse

__all__ = [
    "convexity",
    "four_lines",
    "grid_search",
    "lack_of_fit",
    "pick_a_feature",
    "slide_the_line",
    "split_the_data",
]

GUESSES = {
    "A": (Line(0.4, 0.2), BLUE, "-"),
    "B": (Line(0.9, 0.2), GREEN, "--"),
    "C": (Line(0.1, 0.7), RED, "-."),
    "D": (Line(-1, 1), PINK, ":"),
}
FEATURES = {
    "crim": "crime rate per head",
    "rm": "rooms per home",
    "nox": "nitrogen oxides (parts per 10 million)",
    "age": "homes built before 1940 (%)",
    "dis": "weighted distance to jobs",
    "tax": "property tax (dollars per 10,000)",
    "ptratio": "pupils per teacher",
    "lstat": "residents of 'lower status' (%)",
}
VALUE, CAP = "home value (thousand dollars)", 50


def _moving(axes: Axes, marks: str, colour: str, **style: Any) -> Line2D:
    return axes.plot([], [], marks, color=colour, animated=True, **style)[0]


def _moving_dot(axes: Axes) -> Line2D:
    return _moving(axes, "o", RED, markersize=11, markeredgecolor="white", zorder=4)


def _line_mse(w: float, b: float, x: Array, y: Array) -> float:
    return mse(y, w * x + b)


def _problem(x: ArrayLike | None, y: ArrayLike | None) -> LineProblem:
    """With a map of weight space wide enough for all four guesses."""
    problem = LineProblem(x, y)
    problem.reach = problem.reach * [1.15, 0.75]
    return problem


def four_lines() -> kit.Picture:
    """Four guesses at the simulated grades, as lines and as points."""
    figure, (data, weights) = kit.panels(2)
    ends = LineProblem().draw_data(data)
    for name, (line, colour, dash) in GUESSES.items():
        label: dict[str, Any] = {"color": colour, "fontweight": "bold", "va": "center"}
        data.plot(ends, line.predict(ends), color=colour, linestyle=dash)
        data.text(ends[1] + 0.015, float(line.predict(ends[1])), name, **label)
        weights.plot(line.w, line.b, "o", color=colour, markersize=10)
        where = f"{name} ({line.w}, {line.b})".replace("-", "−")
        weights.text(line.w, line.b + (-0.11 if name == "A" else 0.1), where, ha="center", **label)
    data.set(title="Data space: 40 simulated students", xlim=(0, 1.1), ylim=(-0.1, 1.2))
    weights.set(title="Weight space: four lines", xlim=(-1.4, 1.4), ylim=(-0.1, 1.2))
    weights.set(xlabel="slope $w$", ylabel="bias $b$")
    weights.grid(alpha=0.3)
    figure.description = (
        "Left: 40 students' exam grades rise with their assignment grades, and four lines cross "
        "them. A runs below the points, B is a little too steep, C is too flat and high, and D "
        "slopes down. Right: the same four lines as points, at their slope and bias."
    )
    return figure


def _line_handles(data: Axes, ends: Array) -> list[kit.Handle]:
    """Press anywhere to bring the line there. A ring near each end turns it about the other."""
    left, middle, right = ends[0] + np.ptp(ends) * np.array([0.15, 0.5, 0.85])

    def tilt(label: str, ring: float, pivot: float) -> kit.Handle:
        def to(x: float, y: float, w: float, b: float) -> dict[str, float]:
            slope = (y - (w * pivot + b)) / (ring - pivot)
            return {"w": slope, "b": y - slope * ring}

        return kit.Handle(data, label, at=lambda w, b: (ring, w * ring + b), to=to, hint="")

    shift = kit.Click(
        data,
        "the line",
        at=lambda w, b: (middle, w * middle + b),
        to=lambda x, y, w: {"b": y - w * x},
        hint="Drag the line to raise it, or an outer ring to tilt it.",
    )
    return [tilt("the line's left end", left, right), shift, tilt("its right end", right, left)]


def slide_the_line(
    line_mse: Callable[..., Any] | None = None,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Demo:
    """Fit a line by hand, with each squared error drawn. `line_mse(w, b, x, y)` scores it."""
    problem, shape = _problem(x, y), 0.8
    start = problem.best + problem.reach * [-0.3, 0.42]
    score = kit.Yours(line_mse, _line_mse, (*start, problem.x, problem.y), "MSE")
    figure, (data, weights) = kit.panels(2, height=4)
    ends = problem.draw_data(data)
    problem.draw_contours(weights)
    data.set(title="Data space: the squared errors", box_aspect=shape)
    weights.set(title="Weight space: their mean area", box_aspect=shape)
    fill = (ORANGE, min(0.16, 6.4 / len(problem.x)))
    squares = PolyCollection([], facecolor=fill, edgecolor=ORANGE, linewidth=0.6)
    data.add_collection(squares, autolim=False).set_animated(True)
    points = _moving(data, "o", INK, markersize=4.5, markeredgewidth=0)
    points.set_data(problem.x, problem.y)
    line, ring = _moving(data, "-", RED, linewidth=3), _moving(weights, "-", RED, linewidth=1.4)
    dot = _moving_dot(weights)

    # The length along x that looks as long as one unit of y, so that a square is square.
    across = shape * np.ptp(data.get_xlim()) / np.ptp(data.get_ylim())
    # The contour on which the MSE is 1 above its least. Every other contour is a scaled copy.
    curvatures, directions = np.linalg.eigh(problem.hessian)
    turn = np.linspace(0, 2 * np.pi, 150)
    unit_ring = directions * np.sqrt(2 / curvatures) @ np.array([np.cos(turn), np.sin(turn)])

    def draw(w: float, b: float) -> Readout:
        y_hat = w * problem.x + b
        r = problem.y - y_hat
        # Each square opens away from the line.
        far = problem.x - np.copysign(across, w) * r
        corners = [[problem.x, y_hat], [problem.x, problem.y], [far, problem.y], [far, y_hat]]
        squares.set_verts(list(np.transpose(corners, (2, 0, 1))))
        line.set_data(ends, w * ends + b)
        dot.set_data([w], [b])
        excess = problem.loss(np.array([w, b])) - problem.least_loss
        ring.set_data(*(problem.best[:, None] + np.sqrt(excess) * unit_ring))
        numbers: dict[str, float | str] = {
            "MSE": float(score(w, b, problem.x, problem.y)),
            "best possible": problem.least_loss,
            "mean residual": f"{r.mean():+z.3f}".replace("-", "−"),
        }
        if excess <= 0.01 * problem.least_loss:
            return Readout(numbers, "You are at the bottom: within 1% of the best possible.")
        return Readout(numbers, "Every line on the contour through your dot is exactly as good.")

    controls = {}
    for i, (name, label) in enumerate({"w": "slope w", "b": "bias b"}.items()):
        decimals = 2 - int(np.floor(np.log10(problem.reach[i])))
        low, high = problem.best[i] + problem.reach[i] * np.array([-0.98, 0.98])
        low, high, value = np.round([low, high, start[i]], decimals)
        controls[name] = kit.slider(label, low, high, value, 10.0**-decimals)
    figure.description = (
        "Left: a line through the data, with a square on each residual. Right: the line as a dot "
        "on a contour map of the MSE, a long diagonal valley with a star at the best line."
    )
    on_the_map = kit.Click(weights, "the dot", "w", "b", hint="Or drag its dot on the map.")
    return Demo(figure, controls, draw, touch=[*_line_handles(data, ends), on_the_map], yours=score)


def grid_search(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Try k slopes with k biases, and keep the best pair."""
    problem, sizes = _problem(x, y), range(2, 31)
    # Off centre, or every grid of odd size would hit the answer exactly.
    low, high = problem.best + problem.reach * np.array([[-0.95, -0.95], [0.6, 0.75]])

    def grid(k: int) -> Array:
        return np.stack(np.meshgrid(*np.linspace(low, high, k).T), axis=-1).reshape(-1, 2)

    winners = [pairs[problem.loss(pairs).argmin()] for pairs in map(grid, sizes)]
    figure, (data, weights, progress) = kit.panels(3, widths=[1, 1.1, 0.9])
    ends = problem.draw_data(data)
    data.plot(ends, Line(*problem.best).predict(ends), ":", color=GREY, linewidth=1.6)
    problem.draw_contours(weights)
    gaps = problem.loss(np.array(winners)) - problem.least_loss
    # The whole curve sets the limits, but it is revealed only as far as the slider has gone.
    (so_far,) = progress.plot(sizes, gaps, ".-", color=BLUE, linewidth=1.2, animated=True)
    progress.set(xlabel="values per weight", ylabel="MSE above the best possible", yscale="log")
    progress.set(xlim=progress.get_xlim(), ylim=progress.get_ylim())
    progress.minorticks_off()
    for axes, title in zip(figure.axes, ["The winner", "The grid", "The gap"], strict=True):
        axes.set_title(title)
    line = _moving(data, "-", RED, linewidth=3)
    tried = _moving(weights, "s", INK, markeredgewidth=0)
    dot, gap = _moving_dot(weights), _moving_dot(progress)

    def draw(k: int) -> Readout:
        w, b = winner = winners[k - sizes[0]]
        line.set_data(ends, w * ends + b)
        tried.set(data=grid(k).T, markersize=10 / np.sqrt(k))
        dot.set_data([w], [b])
        so_far.set_data(sizes[: k - 1], gaps[: k - 1])
        gap.set_data([k], [gaps[k - sizes[0]]])
        numbers = {"lines tried": k**2, "w": w, "b": b, "MSE": problem.loss(winner)}
        numbers["best possible"] = problem.least_loss
        return Readout(numbers, "The star and the dotted line mark the best line of all.")

    figure.description = (
        "A grid of slopes and biases on the map of the MSE, its best line among the data, and "
        "how far that line's MSE is above the least, for each size of grid so far."
    )
    return Demo(figure, {"k": kit.int_slider("values per weight", 2, sizes[-1], 4)}, draw)


def convexity() -> kit.Picture:
    """A convex loss, one that is not, and a convex one with no single best line."""
    figure, (bowl, bumpy, trough) = kit.panels(3, height=3.3)
    curves: list[tuple[Axes, Callable[[Array], Array], str]] = [
        (bowl, lambda w: w**2 + 0.5, "Convex"),
        (bumpy, lambda w: (w**2 - 1.5) ** 2 - 0.4 * w + 1, "Not convex"),
    ]
    w, chord = np.linspace(-1.9, 1.9, 200), np.array([-1.4, 1.1])
    for axes, loss, title in curves:
        axes.plot(w, loss(w), color=INK)
        axes.plot(chord, loss(chord), "o--", color=RED, label="a chord")
        axes.set(title=title, xlabel="a weight", ylabel="loss", ylim=(0, 5))
        axes.legend(loc="upper center")
    slopes, biases = np.linspace(-1, 2, 120), np.linspace(-0.8, 1.4, 120)
    draw_landscape(trough, slopes, biases, (0.5 * slopes + biases[:, None] - 0.55) ** 2, rings=6)
    trough.plot(slopes, 0.55 - 0.5 * slopes, color=RED, label="all equally good")
    trough.set(title="Convex, with ties", xlabel="slope $w$", ylabel="bias $b$")
    trough.legend(loc="lower left", frameon=True, framealpha=1)
    figure.description = (
        "Three losses. A bowl is convex: a chord stays above it. A curve with two dips is not: "
        "the chord passes under its hump. A straight trough is convex, with a whole line of minima."
    )
    return figure


def pick_a_feature(feature: str = "crim", boston: pd.DataFrame | None = None) -> Demo:
    """Boston's home values against one column at a time, with the best line and its residuals."""
    table = load_boston() if boston is None else boston
    y = table["medv"].to_numpy()
    figure, (data, errors) = kit.panels(2, height=4)
    groups: list[tuple[np.ndarray, dict[str, Any]]] = [
        (y != CAP, {"marker": "o", "color": BLUE, "markersize": 4, "alpha": 0.5}),
        (y == CAP, {"marker": "^", "color": INK, "markersize": 6, "label": "recorded as 50"}),
    ]
    clouds = [
        [axes.plot([], [], linestyle="", markeredgewidth=0, **style)[0] for _, style in groups]
        for axes in (data, errors)
    ]
    (fitted,) = data.plot([], [], color=RED, linewidth=3)
    data.axhline(y.mean(), color=INK, linestyle=":", linewidth=1.4, label="the mean")
    data.axhline(0, color=GREY, linewidth=0.8)
    errors.axhline(0, color=RED, linewidth=3)
    data.set(ylim=(-16, 66), ylabel=VALUE, title="The best line")
    data.legend(loc="upper center", ncols=2, borderaxespad=0)
    errors.set(ylim=(-41, 41), ylabel="residual (thousand dollars)", title="Its residuals")
    dot = _moving_dot(data)

    @cache
    def compute(feature: str, log: bool) -> tuple[Array, Line]:
        x = np.log(table[feature].to_numpy()) if log else table[feature].to_numpy()
        return x, fit_line(x, y)

    def scene(feature: str, log: bool) -> None:
        x, line = compute(feature, log)
        ends = np.array([x.min(), x.max()])
        fitted.set_data(ends, line.predict(ends))
        for axes, heights, marks in zip(figure.axes, [y, y - line.predict(x)], clouds, strict=True):
            for mark, (rows, _) in zip(marks, groups, strict=True):
                mark.set_data(x[rows], heights[rows])
            axes.set_xlim(*(ends + np.ptp(x) * np.array([-0.04, 0.04])))
            axes.set_xlabel(("log of " if log else "") + FEATURES[feature])

    def draw(result: tuple[Array, Line], feature: str, log: bool, probe: int) -> Readout:
        x, line = result
        (at, y_hat), loss = probed(feature, log, probe), mse(y, line.predict(x))
        dot.set_data([at], [y_hat])
        numbers = {"w": line.w, "b": line.b, "RMSE": np.sqrt(loss), "R²": 1 - loss / y.var()}
        note = f"At {feature} = {np.exp(at) if log else at:.3g} the line predicts {y_hat:.1f}"
        note = f"{note} thousand dollars{': a negative value' if y_hat < 0 else ''}."
        return Readout(numbers, note.replace("-", "−"), alarm=y_hat < 0)

    def probed(feature: str, log: bool, probe: int) -> tuple[float, float]:
        x, line = compute(feature, log)
        at = x.min() + np.ptp(x) * probe / 100
        return at, float(line.predict(at))

    def probe_at(x: float, y: float, feature: str, log: bool) -> dict[str, float]:
        column = compute(feature, log)[0]
        return {"probe": 100 * (x - column.min()) / np.ptp(column)}

    figure.description = (
        "Left: Boston's home values against the chosen feature, with the best line and a dot at "
        "one prediction. Right: the line's residuals against the same feature."
    )
    hint = "Drag the dot along the line to read its predictions."
    touch = [kit.Click(data, "the prediction", at=probed, to=probe_at, hint=hint)]
    controls = {
        "feature": kit.choice("feature", list(FEATURES), feature),
        "log": kit.toggle("use its logarithm"),
        "probe": kit.int_slider("predict at (% of range)", 0, 100, 30),
    }
    return Demo(figure, controls, draw, compute, scene, touch=touch)


def split_the_data(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Training and test error over many shuffles. By default, Boston's values from rooms."""
    labels, shuffles = ("x", "y"), 50
    if not (given := given_data(x, y)):
        boston = load_boston()
        given, labels = (boston["rm"], boston["medv"]), (FEATURES["rm"], VALUE)
    x, y = given
    inputs, targets = as_pair(x, y, "x", "y")
    if (n := len(inputs)) < 15:
        raise ValueError(f"Splitting needs at least 15 rows, not {n}.")
    orders = [np.random.default_rng(seed).permutation(n) for seed in range(shuffles)]
    figure, (data, scores) = kit.panels(2, height=4, widths=[3, 2])
    data.plot(inputs, targets, "o", color=GREY, fillstyle="none", ms=4, mew=0.7, label="test")
    data.set(xlim=data.get_xlim(), ylim=data.get_ylim(), xlabel=labels[0], ylabel=labels[1])
    # Each training row is painted over its hollow marker.
    chosen = _moving(data, "o", BLUE, markersize=5.5, markeredgewidth=0, label="training")
    line, ends = _moving(data, "-", RED, linewidth=3), np.array(data.get_xlim())
    data.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, markerscale=1.5)
    top = 1.7 * (targets.std() or 1.0)
    scores.plot([0, top], [0, top], ":", color=GREY, linewidth=1.4)
    scores.text(0.04, 0.94, "worse on the test", transform=scores.transAxes)
    scores.text(0.98, 0.04, "better on the test", transform=scores.transAxes, ha="right")
    scores.set(xlim=(0, top), ylim=(0, top), xlabel="training RMSE", ylabel="test RMSE")
    scores.set_title(f"{shuffles} shuffles, a dot each")
    cloud, dot = _moving(scores, "o", INK, markersize=4, alpha=0.55), _moving_dot(scores)

    def compute(size: int) -> tuple[list[Line], Array]:
        lines, errors = [], []
        for order in orders:
            train, test = order[:size], order[size:]
            if np.ptp(inputs[train]) == 0:
                raise kit.CannotShow("In one shuffle every training x is the same. Use more rows.")
            lines.append(fit := fit_line(inputs[train], targets[train]))
            errors.append([rmse(targets[i], fit.predict(inputs[i])) for i in (train, test)])
        return lines, np.array(errors)

    def draw(result: tuple[list[Line], Array], size: int, seed: int) -> Readout:
        lines, errors = result
        train = orders[seed][:size]
        chosen.set_data(inputs[train], targets[train])
        line.set_data(ends, lines[seed].predict(ends))
        # A score beyond the axes is pinned to their edge.
        cloud.set_data(*np.minimum(errors, top).T)
        dot.set_data(*np.minimum(errors[[seed]], top).T)
        numbers = {"test rows": n - size, "w": lines[seed].w}
        numbers |= {"training RMSE": errors[seed, 0], "test RMSE": errors[seed, 1]}
        worse, (on_train, on_test) = np.sum(errors[:, 1] > errors[:, 0]), np.median(errors, axis=0)
        note = f"Worse on the test in {worse} of {shuffles} shuffles."
        return Readout(numbers, f"{note} Medians: training {on_train:.3g}, test {on_test:.3g}.")

    figure.description = (
        "Left: the data, with the training rows filled in and the line fitted to them. Right: "
        f"test RMSE against training RMSE for {shuffles} shuffles, around the line of equality."
    )
    controls = {
        "size": kit.int_slider("training rows", 5, 5 * (n // 5 - 1), 5 * round(0.15 * n), 5),
        "seed": kit.int_slider("shuffle", 0, shuffles - 1, 0),
    }
    return Demo(figure, controls, draw, compute)


def lack_of_fit(seed: int = 2) -> kit.Picture:
    """Four simulated reasons for a point to lie off the line."""
    rng, n = np.random.default_rng(seed), 60
    x, noise = np.linspace(0.1, 0.9, n), rng.normal(0, 0.012, n)
    straight, nobody = 0.15 + 0.8 * x + noise, np.zeros(n, dtype=bool)
    mistyped, revised = np.isin(np.arange(n), [26, 41, 50, 57]), rng.random(n) < 0.5
    cases = {
        "Input noise": (x + rng.normal(0, 0.14, n), straight, nobody, ""),
        "Wrong labels": (x, np.where(mistyped, straight / 10, straight), mistyped, "mistyped"),
        "A latent variable": (x, straight + 0.26 * revised - 0.15, revised, "studied"),
        "Too simple a model": (x, 0.9 - 1.25 * np.exp(-5 * x) + noise, nobody, ""),
    }
    figure, panels = kit.panels(4, height=3)
    ends = np.array([0.0, 1.0])
    for axes, (title, (u, v, marked, name)) in zip(panels, cases.items(), strict=True):
        axes.plot(u[~marked], v[~marked], "o", color=BLUE, markersize=3.5)
        axes.plot(ends, fit_line(u, v).predict(ends), color=RED)
        if name:
            axes.plot(u[marked], v[marked], "^", color=INK, markersize=5, label=name)
            axes.legend(loc="upper left", handletextpad=0, borderpad=0.2, frameon=True)
        axes.set(title=title, xlabel="assignment grade", xlim=(-0.1, 1.15), ylim=(0, 1.2))
    panels[0].set_ylabel("exam grade (simulated)")
    for axes in panels[1:]:
        axes.tick_params(labelleft=False)
    figure.description = (
        "Four simulated classes, each with its best line. Input noise blurs the points sideways. "
        "Wrong labels put four points far below the rest. A latent variable splits them into two "
        "parallel bands. Too simple a model runs a straight line through a curve."
    )
    return figure
