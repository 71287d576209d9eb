"""The still pictures of the linear algebra primer."""

import numpy as np

from helpers.demos import kit
from helpers.demos.arrows import arrow, right_angle, squared_paper
from helpers.demos.kit import BLUE, GREEN, GREY, INK, RED


def sums_and_multiples() -> kit.Picture:
    figure, (add, scale, subtract) = kit.panels(3, height=3.4)
    for axes, title in [(add, "Add"), (scale, "Multiply by a number"), (subtract, "Subtract")]:
        squared_paper(axes, (-1, 5), (-1, 5), title)
    arrow(add, (3, 1), "$u$", BLUE, label_at=(2, 0.3))
    arrow(add, (1, 2), "$v$", RED, start=(3, 1), label_at=(3.9, 1.8))
    arrow(add, (4, 3), "$u + v$", label_at=(4, 3.4))
    arrow(scale, (2, 4), "$2v$")
    arrow(scale, (1, 2), "$v$", RED, label_at=(1.4, 1.7))
    arrow(subtract, (3, 1), "$u$", BLUE, label_at=(2, 0.3))
    arrow(subtract, (1, 2), "$v$", RED, label_at=(0.3, 1.5))
    arrow(subtract, (2, -1), "$u - v$", start=(1, 2), label_at=(2.6, 2))
    figure.description = (
        "Arrows u = (3, 1) and v = (1, 2). Placed end to end they reach (4, 3). 2v is twice as "
        "long as v. u minus v runs from the tip of v to the tip of u."
    )
    return figure


def three_angles() -> kit.Picture:
    u = np.array([3, 1])
    figure, panels = kit.panels(3, height=2.7)
    angles = {"Under 90°": (1, 2), "Exactly 90°": (-1, 3), "Over 90°": (-2, 1)}
    for axes, (name, v) in zip(panels, angles.items(), strict=True):
        squared_paper(axes, (-3, 4), (-1, 4), rf"{name}: $u \cdot v = {u @ v}$")
        arrow(axes, u, "$u$", BLUE)
        arrow(axes, v, "$v$", RED)
    right_angle(panels[1], (0, 0), u, angles["Exactly 90°"])
    figure.description = "The inner product is 5 at 45 degrees, 0 at 90 degrees, and -5 at 135."
    return figure


def closest_point() -> kit.Picture:
    x, y = np.array([4, 2]), np.array([1, 3])
    figure, (plane, curve) = kit.panels(2)
    squared_paper(plane, (-1, 5), (-1, 4), "The closest point makes a right angle")
    plane.axline((0, 0), tuple(x), color=GREY, linewidth=1, linestyle="--")
    arrow(plane, x, "$x$", GREY, label_at=(4, 1.6))
    arrow(plane, y, "$y$")
    arrow(plane, x / 2, "$0.5x$", BLUE, label_at=(2.2, 0.6))
    arrow(plane, y - x / 2, "$r$", RED, start=x / 2, label_at=(1.8, 2.1))
    right_angle(plane, x / 2, -x, y - x / 2)
    w = np.linspace(-0.1, 1.1)
    curve.plot(w, np.sum((y - np.outer(w, x)) ** 2, axis=1), color=RED)
    curve.plot(0.5, 5, "o", color=INK)
    curve.set(xlabel="multiple $w$", ylabel="squared distance from $wx$ to $y$", ylim=(0, 13))
    curve.set_title("No other multiple is as close")
    figure.description = (
        "Half of x = (4, 2) is the closest point to y = (1, 3) on the line of x. The squared "
        "distance is a parabola in w, and is least, 5, at w = 0.5."
    )
    return figure


def weighted_columns() -> kit.Picture:
    figure, (columns, total) = kit.panels(2, height=3.4)
    squared_paper(columns, (0, 6), (0, 6), "The columns of $A$")
    arrow(columns, (2, 1), "first", BLUE, label_at=(2.6, 1.2))
    arrow(columns, (1, 3), "second", RED)
    squared_paper(total, (0, 6), (0, 6), "Two of the first, and one of the second")
    arrow(total, (2, 1), colour=BLUE)
    arrow(total, (2, 1), colour=BLUE, start=(2, 1))
    arrow(total, (1, 3), colour=RED, start=(4, 2))
    arrow(total, (5, 5), "$Aw$")
    figure.description = "Two steps of (2, 1) and one of (1, 3) reach Aw = (5, 5)."
    return figure


def pairs_of_equations() -> kit.Picture:
    figure, panels = kit.panels(3, height=3.6)
    seconds = {"One solution": (1, 3, 5), "No solution": (4, 2, 4), "Infinitely many": (4, 2, 10)}
    for axes, (title, second) in zip(panels, seconds.items(), strict=True):
        squared_paper(axes, (-1, 5), (-1, 5), title)
        for (a, b, y), style, colour in [((2, 1, 5), "-", BLUE), (second, "--", RED)]:
            label = f"${a}w_1 + {b}w_2 = {y}$".replace("1w", "w")
            axes.axline((0, y / b), slope=-a / b, linestyle=style, color=colour, label=label)
        axes.set(xlabel="$w_1$", ylabel="$w_2$")
        axes.legend(loc="upper right", fontsize=10, frameon=True, handlelength=1.5)
    panels[0].plot(2, 1, "o", color=INK)
    figure.description = "Two lines cross at (2, 1), or are parallel, or lie on top of each other."
    return figure


def spans() -> kit.Picture:
    figure, panels = kit.panels(2, height=3.6)
    weights = np.mgrid[-6:6:0.25, -6:6:0.25].reshape(2, -1)
    seconds = {"Rank 2: the sums fill the plane": (1, 3), "Rank 1: they stay on a line": (4, 2)}
    for axes, (title, second) in zip(panels, seconds.items(), strict=True):
        squared_paper(axes, (-3, 6), (-2, 4), title)
        axes.plot(*np.column_stack([(2, 1), second]) @ weights, ".", color=GREEN, alpha=0.5, ms=4)
        arrow(axes, second, str(second), RED, label_at=(second[0] - 0.2, second[1] + 0.55))
        arrow(axes, (2, 1), "(2, 1)", BLUE, label_at=(2.5, 0.5))
    figure.description = (
        "Dots mark weighted sums of two columns. For (2, 1) and (1, 3) they cover the plane. For "
        "(2, 1) and (4, 2) they all lie on one line."
    )
    return figure


def turned_or_stretched() -> kit.Picture:
    matrix = np.array([[3, 1], [1, 3]])
    figure, panels = kit.panels(3, height=3.6)
    vectors = {"Turned": (0, 1), "Only stretched, by 4": (1, 1), "Only stretched, by 2": (1, -1)}
    for axes, (title, v) in zip(panels, vectors.items(), strict=True):
        squared_paper(axes, (-2, 5), (-3, 5), title)
        arrow(axes, matrix @ v, "$Hv$", RED)
        arrow(axes, v, "$v$", BLUE, label_at=(v[0] - 0.5, v[1] * 1.3))
    figure.description = (
        "H sends (0, 1) to (1, 3), in a new direction. It sends (1, 1) to (4, 4), and (1, -1) to "
        "(2, -2), each in its old direction."
    )
    return figure
