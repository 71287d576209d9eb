"""Lecture 06: polynomials, overfitting and cross-validation."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from helpers.arrays import Array, ArrayLike, as_pair
from helpers.demos import kit, sine
from helpers.demos.kit import BLUE, GREY, INK, ORANGE, RED, Demo, Readout
from helpers.demos.sine import GRID, POINTS, Holdout
from helpers.features import Polynomial, fit_polynomial, polynomial_features
from helpers.linear import least_squares
from helpers.losses import mse, rmse
from helpers.selection import CrossValidation, cross_validate, k_folds

__all__ = ["curve_as_plane", "folds", "four_degrees", "overfit", "resamples"]

# The points, the fit of each degree, and a row for each of its training and held-out RMSE.
_Fits = tuple[Holdout, list[Polynomial], Array]


def four_degrees(x: ArrayLike | None = None, y: ArrayLike | None = None) -> kit.Picture:
    """Degrees 0, 1, 3 and 9 on the same ten samples of the sine."""
    x, y = sine.given_or_sample(x, y, 10)
    figure, panels = kit.panels(4, height=3)
    figure.description = (
        "Polynomials of degree 0, 1, 3 and 9, fitted to the same noisy points, over the dashed "
        "sine that made them. The first two are straight, the cubic follows the wave, and degree "
        "9 swings about to reach the points."
    )
    for axes, degree in zip(panels, [0, 1, 3, 9], strict=True):
        sine.sine_axes(axes)
        axes.plot(GRID, fit_polynomial(x, y, degree).predict(GRID), color=RED, label="fit")
        axes.plot(x, y, color=INK, **POINTS)
        axes.set_title(f"Degree {degree}")
        axes.label_outer()
    panels[0].legend(loc="upper right", borderaxespad=0, labelspacing=0.2)
    return figure


def curve_as_plane() -> kit.Picture:
    """A parabola fitted to seven simulated points, and the same fit over the features x and x²."""
    x, grid = np.linspace(-1, 1, 7), np.linspace(-1, 1, 60)
    y = 1 + 0.5 * x + 2 * x**2 + np.random.default_rng(6).normal(0, 0.12, 7)
    b, w1, w2 = fit_polynomial(x, y, 2).weights
    curve, (u, v) = b + w1 * grid + w2 * grid**2, np.meshgrid([-1, 1], [0, 1])
    figure = kit.Picture(height=4)
    flat, space = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2, projection="3d")
    flat.plot(grid, curve, color=RED)
    flat.plot(x, y, color=INK, **POINTS)
    flat.set(title="Against $x$: a curve", xlabel="input $x$", ylabel="simulated $y$", ylim=(0, 4))
    flat.set(xticks=[-1, 0, 1], yticks=range(5))
    space.plot_surface(u, v, b + w1 * u + w2 * v, color=kit.SKY, alpha=0.35, shade=False)
    space.plot(grid, grid**2, 0, ":", color=GREY)
    space.plot(grid, grid**2, curve, color=RED)
    for each, height in zip(x, y, strict=True):
        space.plot([each] * 2, [each**2] * 2, [0, height], color=GREY, linewidth=0.8)
    space.plot(x, x**2, y, color=INK, **POINTS)
    space.set(title="Against $x$ and $x^2$: a plane", xlabel="x", ylabel="x²", zlabel="y")
    space.set(xticks=[-1, 0, 1], yticks=[0, 1], zticks=[0, 2, 4], zlim=(0, 4))
    space.view_init(elev=18, azim=-62)
    space.set_box_aspect(None, zoom=1.12)
    figure.description = (
        "On the left, seven points near a parabola. On the right, the same points above a floor "
        "with axes x and x squared. They lie near a tilted plane, and the parabola lies in it."
    )
    return figure


def _fits_up_to(top: int, points: Holdout) -> list[Polynomial]:
    """A fit for each degree from 0, for as long as the points single one out."""
    fits = []
    with suppress(ValueError):
        for degree in range(top + 1):
            fits.append(fit_polynomial(points.x, points.y, degree))
    return fits


def _short(value: float, decimals: int) -> str:
    """Bunched points can make an error or a weight too long to write out."""
    return f"{value:,.{decimals}f}" if value < 1e7 else f"{value:.1e}"


def _places(points: Holdout) -> Array:
    return np.column_stack([points.x, points.y])


def overfit(
    powers: Callable[..., Any] | None = None, x: ArrayLike | None = None, y: ArrayLike | None = None
) -> Demo:
    """One fit, beside the training and held-out error of every degree.

    `powers(x, degree)` builds that fit's design matrix. Of data given, a third is held out.
    """
    top, given = 15, sine.holdout(x, y)
    feature_map = kit.Yours(powers, polynomial_features, (GRID[::40], 3), "feature map")
    figure, (data, errors) = kit.panels(2, widths=[3, 2.4])
    figure.description = (
        "On the left, training points and the polynomial fitted to them. On the right, the "
        "training and held-out RMSE of each degree from 0 to 15, with an upright line at the "
        "degree shown."
    )
    given.fix_axes(data)
    # A point can be dragged to the very edge, and the curve must reach it.
    grid, unit = np.linspace(*data.get_xlim(), len(GRID)), given.unit
    (curve,) = data.plot([], [], color=RED, linewidth=2.6, label="fit", animated=True)
    (dots,) = data.plot([], [], label="training points", animated=True, **given.point_style)
    cursor = errors.axvline(0, color=GREY, linewidth=1.2, animated=True)
    lines = [
        errors.plot([], [], style, color=colour, markersize=5, label=name, animated=True)[0]
        for name, colour, style in [("training", BLUE, "o-"), ("held out", ORANGE, "s-")]
    ]
    (floor,) = errors.plot([], [], ":", color=INK, linewidth=1.4, label="noise", animated=True)
    if not given.is_sine:
        floor.set(visible=False, label="_unknown")
    errors.set(xlim=(-0.5, top + 0.5), ylim=(-0.04 * unit, 1.2 * unit), xticks=range(0, top + 1, 3))
    errors.set(xlabel="degree", ylabel="RMSE")
    for axes in (data, errors):
        sine.legend_above(axes)

    @lru_cache(maxsize=1)
    def sample(n: int, noise: float) -> Holdout:
        if given.is_sine:
            return sine.simulated_holdout(n, noise)
        rng = np.random.default_rng(0)
        y, new_y = (values + rng.normal(0, noise, len(values)) for values in (given.y, given.new_y))
        return replace(given, x=given.x[:n], y=y[:n], new_y=new_y)

    def compute(n: int, noise: float, training: kit.PointSet) -> _Fits:
        points = replace(sample(n, noise), x=training.X[:, 0], y=training.X[:, 1])
        fits = _fits_up_to(top, points)
        sets = [(points.x, points.y), (points.new_x, points.new_y)]
        return points, fits, np.array([[rmse(y, fit.predict(x)) for x, y in sets] for fit in fits])

    def undecided(points: Holdout, highest: Polynomial, degree: int) -> Readout:
        roots, numbers = np.unique(points.x), {"weights": degree + 1, "points": len(points.x)}
        if len(highest.c) < len(roots):
            curve.set_data([], [])
            note = "Singular: rounding cannot tell these powers apart."
            return Readout(numbers, note, alarm=True, always_true=True)
        # Any multiple of a curve that is zero at every point can be added for free.
        free = np.prod((grid[:, None] - roots) / np.ptp(grid), axis=1)
        free *= (GRID + 1) ** (degree - len(roots))
        tied = highest.predict(grid) + np.outer([-2, 0, 2], unit * free / np.abs(free).max())
        curve.set_data(*sine.as_one_line(grid, tied))
        note = "Singular: endlessly many curves fit equally well. Here are three."
        return Readout(numbers, note, alarm=True, always_true=True)

    def draw(result: _Fits, degree: int, n: int, noise: float) -> Readout:
        points, fits, scores = result
        dots.set_data(points.x, points.y)
        dots.set_markersize(8 if n < 40 else 5.5)
        cursor.set_xdata([degree, degree])
        floor.set_data([-1, top + 1], [noise, noise])
        for line, column in zip(lines, scores.T, strict=True):
            line.set_data(np.arange(len(column)), column)
        if degree >= len(fits):
            return undecided(points, fits[-1], degree)
        fit, best = fits[degree], int(scores[:, 1].argmin())
        X, new_X, grid_X = (
            np.clip(feature_map((inputs - fit.centre) / fit.reach, degree), -1e100, 1e100)
            for inputs in (points.x, points.new_x, grid)
        )
        w = least_squares(X, points.y)
        curve.set_data(grid, grid_X @ w)
        held_out = rmse(points.new_y, new_X @ w)
        numbers = {
            "points": str(len(points.x)),
            "training RMSE": _short(rmse(points.y, X @ w), 3),
            "held-out RMSE": _short(held_out, 3),
            "largest weight": _short(np.abs(replace(fit, c=w).weights).max(), 1),
        }
        right_X = polynomial_features((points.x - fit.centre) / fit.reach, degree)
        if not (np.allclose(X, right_X) or np.allclose(X @ w, right_X @ fit.c, atol=1e-3 * unit)):
            note = "This is not the best polynomial: check the powers."
            return Readout(numbers, note, alarm=True, always_true=True)
        if held_out <= 1.04 * scores[best, 1] + 0.001 * unit:
            return Readout(numbers, "About as good on new points as any degree gets.")
        if degree < best:
            return Readout(numbers, "Underfitting: a higher degree does better on new points.")
        return Readout(numbers, "Overfitting: a lower degree does better on new points.", True)

    if given.is_sine:
        size = kit.int_slider("points n", 5, 100, 10)
        noise = kit.slider("noise σ", 0, 0.6, sine.NOISE, 0.05)
    else:
        size = kit.int_slider("points n", 2, len(given.x), len(given.x))
        step = float(f"{unit / 20:.1g}")
        noise = kit.slider("added noise σ", 0, 12 * step, 0, step)
    first = _places(sample(size.value, noise.value))
    training = kit.Points(data, first, fewest=1, most=size.max + 100)

    def resample(_: Any) -> None:
        training.value = kit.PointSet(
            _places(sample(size.value, noise.value)), np.zeros(size.value)
        )

    for control in (size, noise):
        control.observe(resample, "value")
    degree = kit.int_slider("degree", 0, top, 1)
    controls = {"degree": degree, "n": size, "noise": noise, "training": training}
    touch = [kit.Click(errors, "the degree", "degree", 1.1 * unit, hint="Drag the degree's ring.")]
    return Demo(figure, controls, draw, compute, touch=touch, yours=feature_map)


def resamples(truth: Callable[[Array], ArrayLike] | None = None) -> Demo:
    """One degree fitted to many simulated training sets.

    Bias is measured from the true curve, so in place of data this takes `truth(x)`, for x from
    0 to 1. The sliders suit a curve about as tall as the sine.
    """

    def true_values(x: Array) -> Array:
        return as_pair(x, truth(x), "x", "truth(x)")[1] if truth else np.sin(2 * np.pi * x)

    top, shown, most, true_curve = 9, 12, 60, true_values(GRID)
    kicks = np.random.default_rng(0).normal(size=(shown, most))
    coarse = slice(None, None, 2)
    figure, (data, parts) = kit.panels(2, widths=[3, 2.4])
    figure.description = (
        "On the left, twelve thin curves of one degree, each fitted to its own simulated sample, "
        "with the thick average of all such fits and the dashed truth. On the right, squared "
        "bias, variance and expected error against the degree."
    )
    (cloud,) = data.plot(
        [], [], color=ORANGE, linewidth=0.9, alpha=0.7, label=f"{shown} fits", animated=True
    )
    (average,) = data.plot([], [], color=BLUE, lw=3, label="average of all fits", animated=True)
    sine.sine_axes(data)
    data.lines[-1].set(animated=True, color=INK, ydata=true_curve)
    data.set_ylim(true_curve.min() - 1.2, true_curve.max() + 1.2)
    data.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    cursor = parts.axvline(0, color=GREY, linewidth=1.2, animated=True)
    looks = {"bias²": (BLUE, "o-"), "variance": (ORANGE, "s-"), "both + σ²": (INK, "-")}
    lines = [
        parts.plot([], [], style, color=colour, markersize=5, label=name, animated=True)[0]
        for name, (colour, style) in looks.items()
    ]
    parts.set(xlim=(-0.3, top + 0.3), ylim=(-0.02, 0.65), xticks=range(top + 1))
    parts.set(xlabel="degree", ylabel="expected squared error")
    for axes in (data, parts):
        sine.legend_above(axes)

    @cache
    def influences(n: int) -> list[Array]:
        """For each degree, the matrix that turns n targets into the fitted curve."""
        at_points = polynomial_features(np.linspace(-1, 1, n), top)
        on_grid = polynomial_features(2 * GRID - 1, top)
        return [on_grid[:, :d] @ np.linalg.pinv(at_points[:, :d]) for d in range(1, top + 2)]

    def draw(degree: int, n: int, noise: float) -> Readout:
        clean = true_values(np.linspace(0, 1, n))
        # A fit is linear in y, so the averages over all training sets are known exactly.
        bias = np.array([mse(true_curve, each @ clean) for each in influences(n)])
        variance = noise**2 * np.array([np.sum(each**2) / len(GRID) for each in influences(n)])
        total = bias + variance + noise**2
        for line, values in zip(lines, [bias, variance, total], strict=True):
            line.set_data(np.arange(top + 1), values)
        cursor.set_xdata([degree, degree])
        influence = influences(n)[degree][coarse]
        curves = (clean + noise * kicks[:, :n]) @ influence.T
        cloud.set_data(*sine.as_one_line(GRID[coarse], curves))
        average.set_data(GRID[coarse], influence @ clean)
        names = ["bias²", "+ variance", "+ noise σ²", "= expected MSE"]
        values = [bias[degree], variance[degree], noise**2, total[degree]]
        numbers = {name: f"{value:.3f}" for name, value in zip(names, values, strict=True)}
        return Readout(numbers, f"The expected error is least at degree {total.argmin()}.")

    controls = {
        "degree": kit.int_slider("degree", 0, top, 1),
        "n": kit.int_slider("points n", top + 1, most, 10),
        "noise": kit.slider("noise σ", 0, 0.6, sine.NOISE, 0.05),
    }
    touch = [kit.Click(parts, "the degree", "degree", 0.6, hint="Drag the degree's ring.")]
    return Demo(figure, controls, draw, touch=touch, covered=[parts])


def folds(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Five-fold cross-validation, a fold at a time."""
    k = 5
    inputs, targets = sine.given_or_sample(x, y, 20)
    figure, (data, scores) = kit.panels(2, widths=[3, 2])
    figure.description = (
        "On the left, a polynomial fitted to four folds of the points, with a line from the curve "
        "to each point of the fifth. On the right, the held-out MSE of each of the five folds, "
        "and their mean."
    )
    grid = sine.data_axes(data, inputs, targets)
    if x is None:
        data.set_ylabel("simulated $y$")
    (curve,) = data.plot([], [], color=RED, label="fit", animated=True)
    (misses,) = data.plot([], [], color=ORANGE, linewidth=1.6, animated=True)
    (kept,) = data.plot([], [], color=BLUE, markersize=8, label="training", animated=True, **POINTS)
    (hidden,) = data.plot([], [], color=ORANGE, label="held out", animated=True, **POINTS)
    hidden.set(marker="s", markersize=10)
    (marks,) = scores.plot([], [], "s", color=ORANGE, markersize=10, label="fold", animated=True)
    (ring,) = scores.plot(1, 1, "o", color=INK, markersize=19, fillstyle="none", animated=True)
    mean = scores.axhline(1, color=INK, linestyle="--", label="mean of the five", animated=True)
    low, high = (targets.var() or 1.0) * np.array([0.005, 200])
    scores.set(xlim=(0.5, k + 0.5), ylim=(low / 1.6, high * 1.6), yscale="log")
    scores.set(xlabel="fold held out", ylabel="held-out MSE", xticks=range(1, k + 1))
    scores.minorticks_off()
    for axes in (data, scores):
        sine.legend_above(axes)

    def compute(degree: int, shuffle: int) -> tuple[CrossValidation, list[Polynomial]]:
        fits = []

        def fit_predict(x: Array, y: Array, new_x: Array) -> Array:
            fits.append(fit_polynomial(x, y, degree))
            return fits[-1].predict(new_x)

        dealt = k_folds(len(inputs), k, shuffle)
        try:
            return cross_validate(fit_predict, inputs, targets, dealt), fits
        except ValueError as error:
            raise kit.CannotShow(str(error)) from None

    def draw(result: tuple[CrossValidation, list[Polynomial]], fold: int, shuffle: int) -> Readout:
        validation, fit = result[0], result[1][fold - 1]
        train, held = k_folds(len(inputs), k, shuffle)[fold - 1]
        curve.set_data(grid, fit.predict(grid))
        kept.set_data(inputs[train], targets[train])
        hidden.set_data(inputs[held], targets[held])
        ends = np.column_stack([targets[held], fit.predict(inputs[held])])
        misses.set_data(*sine.as_one_line(inputs[held, None], ends))
        heights = np.clip(validation.losses, low, high)
        marks.set_data(np.arange(1, k + 1), heights)
        ring.set_data([fold], [heights[fold - 1]])
        mean.set_ydata([np.clip(validation.mean, low, high)] * 2)
        numbers = {
            "this fold's MSE": f"{validation.losses[fold - 1]:,.3f}",
            "cross-validated MSE": f"{validation.mean:,.3f}",
            "standard error": f"{validation.standard_error:,.3f}",
        }
        if validation.losses.max() > high:
            return Readout(numbers, "A fold is off the scale, and drawn at its top.", alarm=True)
        return Readout(numbers, f"Fitted to {len(train)} points, judged on the other {len(held)}.")

    controls = {
        "fold": kit.int_slider("fold", 1, k, 1),
        "degree": kit.int_slider("degree", 0, 12, 3),
        "shuffle": kit.int_slider("shuffle", 0, 9, 0),
    }
    pick = kit.Click(
        scores,
        "the fold",
        at=lambda fold: (fold, np.ravel(ring.get_ydata())[0]),
        to=lambda across, _: {"fold": across},
        hint="Click a fold's score to hold that fold out.",
    )
    return Demo(figure, controls, draw, compute, touch=[pick])
