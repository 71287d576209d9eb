"""Lecture 06: polynomials, overfitting and cross-validation."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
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

__all__ = ["folds", "four_degrees", "overfit", "resamples"]


def four_degrees(x: ArrayLike | None = None, y: ArrayLike | None = None) -> kit.Picture:
    """Degrees 0, 1, 3 and 9 on the same ten samples of the sine."""
    x, y = sine.given_or_sample(x, y, 10)
    figure, panels = kit.panels(4, height=3)
    for axes, degree in zip(panels, [0, 1, 3, 9], strict=True):
        sine.sine_axes(axes)
        axes.plot(GRID, fit_polynomial(x, y, degree).predict(GRID), color=RED, label="fit")
        axes.plot(x, y, color=INK, **POINTS)
        axes.set_title(f"Degree {degree}")
        axes.label_outer()
    panels[0].legend(loc="upper right", borderaxespad=0, labelspacing=0.2)
    return figure


def _fits_up_to(top: int, points: Holdout) -> list[Polynomial]:
    """A fit for each degree from 0, for as long as the points single one out."""
    fits = []
    with suppress(ValueError):
        for degree in range(top + 1):
            fits.append(fit_polynomial(points.x, points.y, degree))
    return fits


def overfit(
    powers: Callable[..., Any] | None = None, x: ArrayLike | None = None, y: ArrayLike | None = None
) -> Demo:
    """One fit, beside the training and held-out error of every degree.

    `powers(x, degree)` builds that fit's design matrix. Of data given, a third is held out.
    """
    top, given = 15, sine.holdout(x, y)
    feature_map = kit.Yours(powers, polynomial_features, (GRID[::40], 3), "feature map")
    figure, (data, errors) = kit.panels(2, widths=[3, 2.4])
    grid, unit = given.fix_axes(data), given.unit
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

    def points_for(n: int, noise: float) -> Holdout:
        if given.is_sine:
            return sine.simulated_holdout(n, noise)
        rng = np.random.default_rng(0)
        y, new_y = (values + rng.normal(0, noise, len(values)) for values in (given.y, given.new_y))
        return replace(given, x=given.x[:n], y=y[:n], new_y=new_y)

    def compute(n: int, noise: float) -> tuple[Holdout, list[Polynomial], Array]:
        points = points_for(n, noise)
        fits = _fits_up_to(top, points)
        sets = [(points.x, points.y), (points.new_x, points.new_y)]
        return points, fits, np.array([[rmse(y, fit.predict(x)) for x, y in sets] for fit in fits])

    def undecided(points: Holdout, highest: Polynomial, degree: int) -> Readout:
        roots, numbers = np.unique(points.x), {"weights": degree + 1, "points": len(points.x)}
        if len(highest.c) < len(roots):
            curve.set_data([], [])
            return Readout(
                numbers, "Singular: rounding cannot tell these powers apart.", alarm=True
            )
        # Any multiple of a curve that is zero at every point can be added for free.
        free = np.prod((grid[:, None] - roots) / np.ptp(grid), axis=1)
        free *= (GRID + 1) ** (degree - len(roots))
        tied = highest.predict(grid) + np.outer([-2, 0, 2], unit * free / np.abs(free).max())
        curve.set_data(*sine.as_one_line(grid, tied))
        note = "Singular: endlessly many curves fit equally well. Here are three."
        return Readout(numbers, note, alarm=True)

    def draw(result: tuple[Holdout, list[Polynomial], Array], degree: int, noise: float) -> Readout:
        points, fits, scores = result
        dots.set_data(points.x, points.y)
        dots.set_markersize(8 if len(points.x) < 40 else 5.5)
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
            "training RMSE": f"{rmse(points.y, X @ w):.3f}",
            "held-out RMSE": f"{held_out:.3f}",
            "largest weight": f"{np.abs(fit.weights).max():,.1f}",
        }
        if not np.allclose(X @ w, fit.predict(points.x), atol=1e-3 * unit):
            return Readout(
                numbers, "This is not the best polynomial: check the powers.", alarm=True
            )
        if held_out <= 1.04 * scores[best, 1] + 0.001 * unit:
            return Readout(numbers, "About as good on new points as any degree gets.")
        if degree < best:
            return Readout(numbers, "Underfitting: too stiff to follow the pattern.")
        return Readout(numbers, "Overfitting: the curve is following the noise.", alarm=True)

    if given.is_sine:
        size = kit.int_slider("points n", 5, 100, 10)
        noise = kit.slider("noise σ", 0, 0.6, sine.NOISE, 0.05)
    else:
        size = kit.int_slider("points n", 2, len(given.x), len(given.x))
        step = float(f"{unit / 20:.1g}")
        noise = kit.slider("added noise σ", 0, 12 * step, 0, step)
    controls = {"degree": kit.int_slider("degree", 0, top, 1), "n": size, "noise": noise}
    return Demo(figure, controls, draw, compute, caption=feature_map.note)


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
    return Demo(figure, controls, draw)


def folds(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Five-fold cross-validation, a fold at a time."""
    k = 5
    inputs, targets = sine.given_or_sample(x, y, 20)
    figure, (data, scores) = kit.panels(2, widths=[3, 2])
    grid = sine.data_axes(data, inputs, targets)
    if x is None:
        data.set_ylabel("simulated $y$")
    (curve,) = data.plot([], [], color=RED, label="fit", animated=True)
    (misses,) = data.plot([], [], color=ORANGE, linewidth=1.6, animated=True)
    (kept,) = data.plot([], [], color=BLUE, markersize=8, label="training", animated=True, **POINTS)
    (hidden,) = data.plot([], [], color=ORANGE, label="held out", animated=True, **POINTS)
    hidden.set(marker="s", markersize=10)
    (marks,) = scores.plot([], [], "s", color=ORANGE, markersize=10, label="fold", animated=True)
    (ring,) = scores.plot([], [], "s", color=INK, markersize=17, fillstyle="none", animated=True)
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
    return Demo(figure, controls, draw, compute)
