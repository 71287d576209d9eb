"""Still pictures for workshop 07."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from helpers.arrays import Array
from helpers.demos import kit
from helpers.demos.kit import BLUE, GREY, INK, ORANGE, RED
from helpers.regularised import ridge


def _contours(axes: Axes, curvature: Array, centre: Array) -> None:
    """Contours of an MSE whose least value is at `centre`."""
    grid = np.stack(np.meshgrid(np.linspace(-0.5, 4, 120), np.linspace(-1.6, 1.4, 120)), axis=-1)
    rise = np.einsum("...i,ij,...j", grid - centre, curvature, grid - centre)
    axes.contour(grid[..., 0], grid[..., 1], np.sqrt(rise), 7, colors=GREY, linewidths=0.7)
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.plot(*centre, "*", color=ORANGE, markersize=15, label="least squares")
    axes.set(xlabel="$w_1$", ylabel="$w_2$", aspect="equal")


def ridge_path(X: Array, y: Array, lam: float) -> kit.Picture:
    """Two ridge weights at every penalty, over the contours of the MSE."""
    figure, (axes,) = kit.panels(height=3.4)
    _contours(axes, X.T @ X / len(y), ridge(X, y, 0).w)
    path = np.array([ridge(X, y, each).w for each in np.geomspace(1e-3, 1e3, 60)])
    axes.plot(*path.T, color=BLUE, label="ridge, as λ grows")
    axes.plot(*ridge(X, y, lam).w, "o", color=RED, markersize=9, label=f"λ = {lam:g}")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    figure.description = (
        "From the least-squares weights, ridge first moves along the long valley of the MSE, and "
        "only then turns towards the origin."
    )
    return figure


def lasso_steps(steps: Sequence[tuple[float, float]]) -> kit.Picture:
    """Soft thresholding by 1, beside the steps of the workshop's coordinate descent."""
    figure, (rule, ground) = kit.panels(2, height=3.4, widths=[2, 3])
    rule.plot([-3, 3], [-3, 3], ":", color=GREY, label="no penalty")
    rule.plot([-3, -1, 1, 3], [-2, 0, 0, 2], color=BLUE, label="lasso, λ = 2")
    rule.set(title="Soft thresholding", xlabel="$z$", ylabel="new weight", xticks=range(-3, 4))
    rule.legend()
    curvature = np.array([[1, 0.5], [0.5, 1]])
    _contours(ground, curvature, np.linalg.solve(curvature, [3, 1.6]))
    ground.plot(*np.transpose(steps), "o-", color=BLUE, label="steps")
    ground.plot(*steps[-1], "s", color=RED, markersize=9, label="lasso")
    ground.set_title("One weight at a time")
    ground.legend(loc="lower left", frameon=True)
    figure.description = (
        "Left: the new weight is zero for z from −1 to 1, and otherwise 1 closer to zero than z. "
        "Right: four steps along the axes lead from the origin to the weights (2, 0)."
    )
    return figure
