"""Three scores, the probabilities that they become, and what those probabilities cost."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.demos import kit
from helpers.demos.classes import COLOURS
from helpers.demos.kit import GREY, INK, RED, Demo, Readout
from helpers.softmax import softmax

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
# Three probabilities p are drawn at p @ CORNERS.
CORNERS = np.array([[0, 0], [0.5, np.sqrt(3) / 2], [1, 0]])


def _draw_triangle(axes: Axes) -> None:
    axes.fill(*CORNERS.T, fill=False, edgecolor=GREY, linewidth=1.5)
    for name, (u, v) in zip(SPECIES, CORNERS, strict=True):
        axes.text(u, v + (0.06 if v else -0.08), name, ha="center", va="center")
    axes.set(xlim=(-0.16, 1.16), ylim=(-0.14, 1), aspect="equal")
    axes.set_axis_off()


def _score_handle(axes: Axes, k: int) -> kit.Handle:
    """A ring at the end of class k's bar."""
    return kit.Handle(
        axes,
        f"the {SPECIES[k]} score",
        at=lambda adelie, chinstrap, gentoo, shift: (k, (adelie, chinstrap, gentoo)[k] + shift),
        to=lambda x, y, shift: {SPECIES[k].lower(): y - shift},
        hint="" if k else "Drag a score's bar up or down.",
    )


def temperature(to_probabilities: Callable[..., Any] | None = None) -> Demo:
    """softmax(z/T) for three scores. `to_probabilities(z)` returns the softmax of a vector."""
    squash = kit.Yours(to_probabilities, softmax, (np.array([2.0, 1.0, -1.0]),), "softmax")
    figure, (before, after, triangle) = kit.panels(3, height=3.4)
    figure.description = (
        "Three panels: a bar for each species' score, a bar for each one's probability, and the "
        "same probabilities as one dot in a triangle whose corners are the species."
    )
    bars = [axes.bar(SPECIES, 0, color=COLOURS, animated=True) for axes in (before, after)]
    before.axhline(0, color=INK, linewidth=1)
    before.set(ylim=(-8.5, 8.5), ylabel="score $z_k$", title="Scores")
    after.set(ylim=(0, 1.02), ylabel="probability $p_k$", title="softmax($z/T$)")
    after.axhline(1 / 3, color=GREY, linestyle=":", linewidth=1.4)
    _draw_triangle(triangle)
    triangle.set_title("The same, as one point")
    triangle.plot(*CORNERS.mean(axis=0), "+", color=GREY, markersize=12)
    (track,) = triangle.plot([], [], ":", color=RED, linewidth=1.6, animated=True)
    (dot,) = triangle.plot([], [], "o", color=RED, markersize=11, animated=True)

    def draw(adelie: float, chinstrap: float, gentoo: float, shift: float, T: float) -> Readout:
        z = np.array([adelie, chinstrap, gentoo]) + shift
        p = np.clip(squash(z / T), -1e6, 1e6)
        for bar, height in zip([*bars[0], *bars[1]], [*z, *p], strict=True):
            bar.set_height(height)
        track.set_visible(not squash.wrong)
        track.set_data(*(softmax(z / np.geomspace(0.02, 200, 80)[:, None]) @ CORNERS).T)
        dot.set_data(*(p[None] @ CORNERS).T)
        # Only probabilities have a place in the triangle.
        dot.set_visible(valid := bool(p.min() >= 0 and np.isclose(p.sum(), 1)))
        numbers = {name: f"{share:.3f}" for name, share in zip(SPECIES, p, strict=True)}
        numbers["total"] = f"{p.sum():.3f}"
        if not valid:
            note = "These are not probabilities that add up to 1."
            return Readout(numbers, note, alarm=True, always_true=True)
        return Readout(numbers, "A corner means certainty. The dotted track shows every T.")

    controls = {
        name.lower(): kit.slider(f"{name} score", -4, 4, score, 0.25)
        for name, score in zip(SPECIES, [2, 1, -1], strict=True)
    } | {
        "shift": kit.slider("add to all three", -4, 4, 0, 0.25),
        "T": kit.log_slider("temperature T", 0.1, 10, 1, per_decade=10),
    }
    touch = [_score_handle(before, k) for k in range(3)]
    return Demo(figure, controls, draw, touch=touch, yours=squash)


def honest_forecast() -> kit.Picture:
    """The cross-entropy of every forecast p, for two true distributions q."""
    figure, pair = kit.panels(2, height=3.6)
    figure.description = (
        "Two triangles of all possible forecasts for three species, shaded by cross-entropy. In "
        "each, the contours close in on a star that marks the true distribution, and the cost "
        "rises steeply towards the edges."
    )
    steps = np.linspace(0.002, 0.998, 90)
    first, share = (grid.ravel() for grid in np.meshgrid(steps, steps))
    P = np.column_stack([first, (1 - first) * share, (1 - first) * (1 - share)])
    u, v = (P @ CORNERS).T.reshape(2, 90, 90)
    for axes, q in zip(pair, np.array([[0.65, 0.25, 0.1], [0.1, 0.2, 0.7]]), strict=True):
        cost = (-np.log(P) @ q).reshape(u.shape)
        levels = [0.8, 0.9, 1, 1.2, 1.5, 2, 3]
        shades = axes.contourf(u, v, cost, levels, cmap="Blues", extend="max")
        axes.contour(u, v, cost, levels, colors=GREY, linewidths=0.7)
        _draw_triangle(axes)
        axes.plot(*(q @ CORNERS), "*", color=RED, markersize=17, markeredgecolor="white")
        axes.set_title(f"Truth (star): $q$ = ({', '.join(map(str, q))})")
    figure.colorbar(shades, ax=pair, label="cross-entropy of forecast $p$", shrink=0.9)
    return figure
