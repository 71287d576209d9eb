"""The simulated sine that lectures 06 and 07 fit, or other data in its place, and their axes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.arrays import Array, ArrayLike, as_pair
from helpers.datasets import simulate_sine
from helpers.demos.given import given_data
from helpers.demos.kit import GREEN, GREY, INK
from helpers.selection import split

NOISE, SEED = 0.25, 4
GRID = np.linspace(0, 1, 161)
TRUTH = np.sin(2 * np.pi * GRID)
POINTS: dict[str, Any] = {"marker": "o", "linestyle": "", "markeredgecolor": "white", "zorder": 4}


def sample(n: int, noise: float = NOISE, seed: int = SEED) -> tuple[Array, Array]:
    table = simulate_sine(n, noise, seed)
    return table["x"].to_numpy(), table["y"].to_numpy()


def given_or_sample(x: ArrayLike | None, y: ArrayLike | None, n: int) -> tuple[Array, Array]:
    if not (given := given_data(x, y)):
        return sample(n)
    x, y = as_pair(*given, "x", "y")
    if len(np.unique(x)) < 5:
        raise ValueError("This demo needs at least 5 different values of x.")
    return x, y


def sine_axes(axes: Axes) -> None:
    axes.plot(GRID, TRUTH, "--", color=GREEN, linewidth=1.8, label="truth")
    axes.set(xlim=(-0.03, 1.03), ylim=(-2.2, 2.2), xlabel="input $x$", ylabel="simulated $y$")
    axes.set(xticks=[0, 0.5, 1], yticks=range(-2, 3))


def data_axes(axes: Axes, x: Array, y: Array) -> Array:
    """Fix the axes around any data, and return a grid across it."""
    margin = 0.4 * (np.ptp(y) or 1.0)
    axes.set_xlim(x.min() - 0.03 * np.ptp(x), x.max() + 0.03 * np.ptp(x))
    axes.set(ylim=(y.min() - margin, y.max() + margin), xlabel="input $x$", ylabel="target $y$")
    return x.min() + GRID * np.ptp(x)


@dataclass(frozen=True)
class Holdout:
    """Points (x, y) to fit a curve to, and new points to judge it on."""

    x: Array
    y: Array
    new_x: Array
    new_y: Array
    is_sine: bool

    @property
    def unit(self) -> float:
        """The size of the targets, as a multiple of the sine's. Limits are scaled by it."""
        return 1.0 if self.is_sine else float(np.sqrt(2) * self.y.std()) or 1.0

    @property
    def point_style(self) -> dict[str, Any]:
        """Other data may be a crowd, which would hide a curve drawn beneath it."""
        crowd = {"color": GREY, "markersize": 5, "zorder": 1}
        return POINTS | ({"color": INK, "markersize": 8} if self.is_sine else crowd)

    def fix_axes(self, axes: Axes) -> Array:
        """Limits and labels, with the truth where it is known. Returns a grid across the data."""
        if self.is_sine:
            sine_axes(axes)
            return GRID
        return data_axes(axes, np.append(self.x, self.new_x), np.append(self.y, self.new_y))


def simulated_holdout(n: int = 10, noise: float = NOISE) -> Holdout:
    return Holdout(*sample(n, noise), *sample(200, noise, seed=100), is_sine=True)


def holdout(x: ArrayLike | None, y: ArrayLike | None) -> Holdout:
    """The data given, shuffled and with a third held out, or else ten samples of the sine."""
    if not given_data(x, y):
        return simulated_holdout()
    x, y = given_or_sample(x, y, 10)
    train, held = split(len(x), test_share=1 / 3, seed=0)
    train = np.random.default_rng(0).permutation(train)
    return Holdout(x[train], y[train], x[held], y[held], is_sine=False)


def as_one_line(x: Array, curves: Array) -> tuple[Array, Array]:
    """Rows of `curves` joined by NaNs, since one broken line draws faster than many whole ones."""
    gaps = np.full((len(curves), 1), np.nan)
    u, v = (np.hstack([part, gaps]).ravel() for part in np.broadcast_arrays(x, curves))
    return u, v


def legend_above(axes: Axes) -> None:
    """A legend inside the axes would lie across moving curves, so put it where the title goes."""
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, columnspacing=1)
