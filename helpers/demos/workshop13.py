"""The pictures of workshop 13's two duals."""

import numpy as np

from helpers.demos import kit
from helpers.demos.classes import scatter_classes
from helpers.demos.workshop12 import draw_margin


def three_point_dual() -> kit.Picture:
    """The dual of example 1 as a hill, beside the line that its top gives."""
    figure, (hill, plane) = kit.panels(2, height=3.8)
    figure.description = (
        "Left: oval contours of the dual, whose top is at u2 = 0.5 and u3 = 2. Right: the line "
        "that this gives. Point 1 is on one edge of the margin, and points 2 and 3 on the other."
    )
    u2, u3 = np.meshgrid(np.linspace(0, 1.5, 80), np.linspace(0, 4, 80))
    dual = 2 * u2 + 2 * u3 - 2 * u2**2 - u3**2 / 2
    hill.clabel(hill.contour(u2, u3, dual, [0.5, 1, 1.5, 2, 2.4], colors=kit.BLUE, linewidths=1.2))
    hill.plot(0.5, 2, "*", color=kit.RED, markersize=16)
    hill.set(xlabel="$u_2$", ylabel="$u_3$", title="The dual is largest at the star")
    draw_margin(plane, np.array([[1, 1], [3, 1], [1, 2]]), np.array([-1, 1, 1]), [1, 2], -4)
    plane.set_title("$f(x) = x_1 + 2x_2 - 4$")
    return figure


def quadratic_score() -> kit.Picture:
    """Example 2's score, as a curve over x and as a line over x²."""
    figure, (inputs, features) = kit.panels(2, height=3.4)
    figure.description = (
        "Left: the score 2x² − 1 is a parabola through all three points. Right: against x², the "
        "two positive points fall in the same place, and the score is a straight line."
    )
    x, y, grid = np.array([-1, 0, 1]), np.array([1, -1, 1]), np.linspace(-1.2, 1.2, 80)
    for axes, power, name in [(inputs, 1, "input $x$"), (features, 2, "feature $x^2$")]:
        axes.axhline(0, color=kit.GREY, linewidth=1)
        axes.plot(grid**power, 2 * grid**2 - 1, color=kit.INK)
        names = ["$y = -1$", "$y = +1$"]
        scatter_classes(axes, np.c_[x**power, y], y, [name, "score $f(x)$"], names)
        axes.set(ylim=(-1.4, 1.8))
    return figure
