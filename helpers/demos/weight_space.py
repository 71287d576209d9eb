"""A line-fitting problem in its two pictures: the data, and the loss over every (w, b)."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D

from helpers.arrays import Array, ArrayLike, as_pair
from helpers.datasets import simulate_grades
from helpers.demos.given import given_data
from helpers.demos.kit import GREY, INK, Number
from helpers.linear import fit_line, mse_hessian

# Pale enough for coloured paths to stand out, and darkest where the loss is lowest.
DEPTH = ListedColormap(colormaps["Blues"](np.linspace(0.42, 0.0, 64)))


def draw_landscape(axes: Axes, u: Array, v: Array, loss: Array, rings: int = 9) -> None:
    """Contours of `loss` over the grid (u, v), spaced to look even around a bowl."""
    height = np.sqrt(loss - loss.min())
    levels = np.linspace(0, 1, rings + 1) ** 1.6 * height.max()
    shades = DEPTH(np.linspace(0, 1, rings))
    axes.contourf(u, v, height, levels=levels, colors=shades)
    axes.contour(u, v, height, levels=levels[1:-1], colors=GREY, linewidths=0.5)


def mark_minimum(axes: Axes, u: float, v: float) -> None:
    axes.plot(u, v, "*", color=INK, markersize=13, markeredgecolor="white", markeredgewidth=0.6)


class Trail:
    """A moving path with a dot at its head."""

    def __init__(self, axes: Axes, colour: str, **style: Any) -> None:
        style = {"linewidth": 1.7} | style
        self.line: Line2D = axes.plot([], [], color=colour, animated=True, **style)[0]
        (self._head,) = axes.plot(
            [],
            [],
            "o",
            color=colour,
            markersize=9,
            markeredgecolor="white",
            animated=True,
            zorder=3,
        )

    def show(self, u: np.ndarray, v: np.ndarray) -> None:
        self.line.set_data(u, v)
        self._head.set_data(u[-1:], v[-1:])


class LineProblem:
    """Fit ŷ = w·x + b to the data given, or else to the simulated grades."""

    def __init__(self, x: ArrayLike | None = None, y: ArrayLike | None = None) -> None:
        self.labels = (str(getattr(x, "name", None) or "x"), str(getattr(y, "name", None) or "y"))
        if not (given := given_data(x, y)):
            grades = simulate_grades()
            given = grades["assignment"], grades["exam"]
            self.labels = ("assignment grade $x$ (0 to 1)", "exam grade $y$ (0 to 1)")
        x, y = given
        self.x, self.y = as_pair(x, y, "x", "y")
        line = fit_line(self.x, self.y)
        self.best = np.array([line.w, line.b])
        self.least_loss = float(np.mean((self.y - line.predict(self.x)) ** 2))
        self.hessian = mse_hessian(np.column_stack([self.x, np.ones(len(self.x))]))
        # How far the map of weight space reaches from the best line, along w and along b.
        slope_reach = 2.2 * (self.y.std() or 1.0) / self.x.std()
        self.reach = slope_reach * np.array([1, 1.7 * np.sqrt(np.mean(self.x**2))])

    def loss(self, weights: Array) -> Any:
        """The MSE at each (w, b) along the last axis. It is exactly a bowl around the best line."""
        offset = weights - self.best
        return self.least_loss + np.sum(offset @ self.hessian * offset, axis=-1) / 2

    def start_controls(self, start: Array) -> dict[str, Number]:
        """`w0` and `b0`, which range over the map of weight space, for a Click to set."""
        low, high = self.best - self.reach, self.best + self.reach
        steps = self.reach / 200
        return {
            name: Number(low[i], high[i], start[i], steps[i]) for i, name in enumerate(["w0", "b0"])
        }

    def draw_data(self, axes: Axes, colour: str = INK) -> Array:
        """Scatter the data on fixed axes, and return the x of their two ends."""
        axes.scatter(self.x, self.y, s=18, color=colour, alpha=0.75, linewidths=0)
        ends = np.array([self.x.min(), self.x.max()]) + np.array([-0.1, 0.06]) * np.ptp(self.x)
        margin = 0.55 * (np.ptp(self.y) or 1.0)
        axes.set(xlim=ends, ylim=(self.y.min() - margin, self.y.max() + margin))
        axes.set(xlabel=self.labels[0], ylabel=self.labels[1])
        return ends

    def draw_contours(self, axes: Axes) -> None:
        """Rings of equal MSE on fixed axes, with a star at the best line."""
        w, b = np.linspace(self.best - self.reach, self.best + self.reach, 160).T
        draw_landscape(axes, w, b, self.loss(np.stack(np.meshgrid(w, b), axis=-1)))
        mark_minimum(axes, *self.best)
        axes.set(xlim=w[[0, -1]], ylim=b[[0, -1]], xlabel="slope $w$", ylabel="bias $b$")
