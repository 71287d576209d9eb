"""Lecture 12: the widest margin between two species of penguin."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from helpers import svm
from helpers.arrays import Array, ArrayLike
from helpers.datasets import load_penguins
from helpers.demos import kit
from helpers.demos.classes import COLOURS, MARKERS, half_plane, move_classes, scatter_classes
from helpers.demos.given import given_data
from helpers.demos.kit import GREEN, GREY, INK, PINK, RED, SKY, Demo, Readout
from helpers.demos.margins import Street, add_rings, one_line
from helpers.demos.quick_fits import StreetFit, hard_street, soft_street
from helpers.labels import as_two_classes
from helpers.selection import split

__all__ = [
    "hinge_and_log",
    "move_one_bird",
    "price_of_slack",
    "street_geometry",
    "three_lines",
    "turn_the_line",
]

BILL: tuple[str, ...] = ("bill length (mm)", "bill depth (mm)")
# On data that a line can separate, a price this high buys no slack at all.
HARD = 1e6


def bills(other: str) -> tuple[Array, Array, Array, Array]:
    """X, y, X_new, y_new: bill length and depth of Adelie (−1) and `other` (+1) penguins."""
    birds = load_penguins()
    birds = birds[birds["species"].isin(["Adelie", other])]
    X = birds[["bill_length_mm", "bill_depth_mm"]].to_numpy()
    y = np.where(birds["species"] == other, 1.0, -1.0)
    train, new = split(len(X), test_share=0.7, seed=3)
    return X[train], y[train], X[new], y[new]


class _Flock:
    """The labelled points given, or else the training birds of Adelie and one `other` species."""

    def __init__(self, other: str, X: ArrayLike | None = None, y: ArrayLike | None = None) -> None:
        if not (given := given_data(X, y)):
            self.X, self.y, _, _ = bills(other)
            self.names, self.labels, self.unit = ["Adélie", other], BILL, " mm"
        else:
            self.X, classes, index = as_two_classes(*given)
            self.y, self.names, self.unit = 2.0 * index - 1, [str(c) for c in classes], ""
            self.labels = tuple(getattr(X, "columns", ("$x_1$", "$x_2$")))

    def draw(self, axes: Axes, shape: float, animated: bool = False) -> list[Line2D]:
        """`shape` is height over width. Both axes share a scale, so distances can be trusted."""
        dots = scatter_classes(axes, self.X, self.y, self.labels, self.names, animated)
        width = 1.12 * (np.ptp(self.X, axis=0) / [1, shape]).max()
        middle = (self.X.min(axis=0) + self.X.max(axis=0)) / 2
        xlim, ylim = middle[:, None] + width / 2 * np.outer([1, shape], [-1, 1])
        axes.set(xlim=xlim, ylim=ylim, aspect="equal")
        return dots

    def length(self, value: float) -> str:
        return f"{value:.2f}{self.unit}"


def _signed_distance(w: Array, b: float, X: Array) -> Array:
    return (X @ w + b) / np.linalg.norm(w)


def _width(model: svm.SVM) -> float:
    return float(2 / np.linalg.norm(model.w))


def _normal(angle: float) -> Array:
    """The unit vector at right angles to a line that climbs at `angle` degrees."""
    return np.array([np.sin(np.radians(angle)), -np.cos(np.radians(angle))])


def _line_handles(axes: Axes, pivot: Array) -> list[kit.Handle]:
    """A ring that shifts the line from `pivot`, and one further along it that turns it."""
    arm = 0.38 * np.ptp(axes.get_ylim())

    def middle(angle: int, shift: float) -> Array:
        return pivot + shift * _normal(angle)

    def turned(x: float, y: float, angle: int, shift: float) -> dict[str, float]:
        across, up = (x, y) - middle(angle, shift)
        # From −90° to 270°, so that a drag below the level stops at the nearer end of the slider.
        return {"angle": (np.degrees(np.arctan2(up, across)) + 90) % 360 - 90}

    return [
        kit.Handle(
            axes,
            "the line",
            at=middle,
            to=lambda x, y, angle: {"shift": ((x, y) - pivot) @ _normal(angle)},
            hint="Drag the large middle ring to shift the line,",
        ),
        kit.Handle(
            axes,
            "the line's angle",
            at=lambda angle, shift: middle(angle, shift) + arm * _normal(angle + 90),
            to=turned,
            hint="and the outer ring to turn it.",
        ),
    ]


def candidate_lines() -> dict[str, tuple[Array, float]]:
    """The (w, b) of three lines that separate the training birds. Line 2 has the widest margin."""
    X, y, _, _ = bills("Gentoo")

    def placed(w: Array, share: float) -> tuple[Array, float]:
        """The line at this share of the way from the nearest Adelie to the nearest Gentoo."""
        low, high = (X @ w)[y < 0].max(), (X @ w)[y > 0].min()
        return w, -(low + share * (high - low))

    return {
        "1": placed(np.array([0.2, -1]), 0.75),
        "2": placed(svm.fit(X, y, HARD).w, 0.5),
        "3": placed(np.array([0.95, -1]), 0.25),
    }


def three_lines() -> kit.Picture:
    """Three lines with no training error, of which one keeps its distance."""
    flock = _Flock("Gentoo")
    figure, (axes,) = kit.panels(height=4)
    figure.description = (
        "Adélie and Gentoo penguins by bill length and depth, and three lines that each separate "
        "them. Lines 1 and 3 pass very near a bird. Line 2 runs down the middle of the gap."
    )
    flock.draw(axes, 0.45)
    for (name, (w, b)), colour in zip(candidate_lines().items(), (GREEN, INK, PINK), strict=True):
        _, ends = half_plane(axes, w, b)
        axes.plot(*ends.T, color=colour)
        u, v = np.array([0.06, 0.94]) @ ends[ends[:, 0].argsort()]
        box = {"boxstyle": "circle", "fc": "white", "ec": colour}
        axes.text(u, v, name, ha="center", va="center", fontweight="bold", bbox=box)
    return figure


def street_geometry() -> kit.Picture:
    """The score's three level lines, the direction of w, and the margin's full width."""
    figure, (axes,) = kit.panels(height=3.5)
    figure.description = (
        "Two classes on either side of an empty margin. The score f is 0 along its middle, and −1 "
        "and +1 on its edges. The vector w points straight across it, and its width is 2 divided "
        "by the length of w."
    )
    X = np.array([[1, 2.5], [2.5, 0.5], [0.6, 0.8], [1.5, 1.1], [4.5, 2], [6, 1.4], [5.4, 3.1]])
    y = np.array([-1, -1, -1, -1, 1, 1, 1])
    scatter_classes(axes, X, y, names=["$y = -1$", "$y = +1$"])
    axes.set(xlim=(-0.6, 8), ylim=(-0.4, 3.7), aspect="equal")
    model = svm.fit(X, y, HARD)
    w, b = model.w, model.b
    Street(axes, animated=False).show(w, b)
    axes.plot(*model.vectors.T, "o", ms=14, mfc="none", mec=INK)
    for level, text in [(-1, "$f = -1$"), (0, "$f = 0$"), (1, "$f = +1$")]:
        place = (level - b - w[1] * -0.05) / w[0], -0.05
        axes.text(*place, text, ha="center", va="center", bbox={"fc": "white", "ec": GREY})
    across = w / (w @ w)
    start = np.array([1.3, (-1 - b - 1.3 * w[0]) / w[1]])
    arrow = {"linewidth": 2.2, "shrinkA": 0, "shrinkB": 0, "mutation_scale": 18}
    span = arrow | {"arrowstyle": "<|-|>", "color": RED}
    axes.annotate("", tuple(start + 2 * across), tuple(start), arrowprops=span)
    axes.text(2.75, 2.75, "2/‖w‖", color=RED, size=14, va="center")
    foot = np.array([3.6, (-b - 3.6 * w[0]) / w[1]])
    normal = arrow | {"arrowstyle": "-|>", "color": GREEN}
    axes.annotate("", tuple(foot + 0.8 * across), tuple(foot), arrowprops=normal)
    axes.text(4.05, 1.0, "$w$", color=GREEN, size=15)
    return figure


def _draw_best(axes: Axes, X: Array, best: StreetFit) -> list[Line2D]:
    """The widest margin in green: its middle, its edges, and rings on the points that hold it."""
    artists = [add_rings(axes, GREEN, size=18)]
    artists[0].set(data=X[best.support].T, markeredgewidth=2.5)
    for score, thickness in [(-1, 1.5), (0, 3), (1, 1.5)]:
        _, ends = half_plane(axes, best.w, best.b - score)
        artists += axes.plot(*ends.T, ":", color=GREEN, linewidth=thickness, animated=True)
    return artists


def turn_the_line(
    signed_distance: Callable[..., Any] | None = None,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Demo:
    """Search by hand for the widest margin. `signed_distance(w, b, X)` measures each point."""
    flock = _Flock("Gentoo", X, y)
    example = (np.array([3.0, -4.0]), 2.0, flock.X)
    figure, (plane, profile) = kit.panels(2, height=3.9, widths=[2.5, 1])
    figure.description = (
        "Left: two classes of points, and a line to turn and shift, with dashed edges as far out "
        "as the nearest point. Right: each point's signed distance from the line, by class."
    )
    flock.draw(plane, 0.52)
    distance = kit.Yours(signed_distance, _signed_distance, example, "distance")
    best = hard_street(flock.X, flock.y)
    pivot, reach = flock.X.mean(axis=0), float(f"{np.ptp(flock.X, axis=0).max() / 8:.1g}")
    street, closest, wrong = Street(plane), add_rings(plane), add_rings(plane, RED)
    answer = _draw_best(plane, flock.X, best) if best else []
    profile.set(xlim=(-0.6, 1.6), ylim=(-4 * reach, 4 * reach), title="Seen along the line")
    profile.set(ylabel=f"signed distance{flock.unit and ' (mm)'}")
    profile.set_xticks([0, 1], flock.names)
    profile.axhline(0, color=INK)
    (edges,) = profile.plot([], [], "--", color=INK, linewidth=1.2, animated=True)
    dots = [
        profile.plot([], [], marker, color=colour, markersize=5, animated=True)[0]
        for colour, marker in zip(COLOURS[:2], MARKERS[:2], strict=True)
    ]
    spread = (flock.y > 0) + np.random.default_rng(0).uniform(-0.35, 0.35, len(flock.y))

    def draw(angle: int, shift: float, reveal: bool) -> Readout:
        w = _normal(angle)
        # Whichever way the line is turned, w faces the positive class.
        facing = np.copysign(1, w @ (flock.X[flock.y > 0].mean(axis=0) - pivot))
        w, b = facing * w, facing * (-w @ pivot - shift)
        signed = np.clip(distance(w, b, flock.X), -1e12, 1e12)
        own_side = flock.y * signed
        margin, errors = max(own_side.min(), 0), int(np.sum(own_side <= 0))
        street.show(w, b, margin)
        closest.set_data(*flock.X[(own_side > 0) & (own_side < margin * 1.001)].T)
        wrong.set_data(*flock.X[own_side <= 0].T)
        for artist in answer:
            artist.set_visible(reveal)
        edges.set_data([-1, 2, np.nan, -1, 2], [margin, margin, np.nan, -margin, -margin])
        for sign, artist in zip((-1, 1), dots, strict=True):
            artist.set_data(spread[flock.y == sign], signed[flock.y == sign])
        numbers: dict[str, float | str] = {
            "margin": flock.length(margin),
            "full width": flock.length(2 * margin),
            "on the wrong side": errors,
        }
        if best is None:
            note = "No line separates these two classes."
            return Readout(numbers, note, alarm=True, always_true=True)
        if reveal:
            numbers["widest possible (green)"] = flock.length(best.width)
        if errors:
            return Readout(numbers, "No margin: points ringed in red are wrong.", alarm=True)
        if 2 * margin > 0.95 * best.width:
            return Readout(numbers, "Well done: within 5% of the widest margin.")
        return Readout(numbers, "The closest point, in the small ring, sets the margin.")

    controls = {
        "angle": kit.int_slider("angle (°)", 0, 179, 40),
        "shift": kit.slider("shift" + (flock.unit and " (mm)"), -reach, reach, 0, reach / 60),
        "reveal": kit.toggle("show the best"),
    }
    return Demo(figure, controls, draw, touch=_line_handles(plane, pivot), yours=distance)


def _street_or_reason(margin: str, X: Array, y: Array) -> StreetFit | str:
    """The fitted street, or the reason why there is none."""
    if not (y > 0).any():
        return "There are no Gentoos left. Add one, or press Reset."
    if margin == "hard":
        return hard_street(X, y) or "No line separates the species: there is no solution."
    try:
        return soft_street(X, y, 0.1) or "No line lowers the cost, so the best w is zero."
    except ValueError:
        return "The solver found no accurate answer for these birds. Move one a little."


def move_one_bird() -> Demo:
    """Walk one imaginary Adelie about, or edit the flock itself, and refit each time."""
    flock = _Flock("Gentoo")
    before = {
        "hard": svm.fit(flock.X, flock.y, HARD),
        "soft, C = 0.1": svm.fit(flock.X, flock.y, 0.1),
    }
    figure, (axes,) = kit.panels(height=3.9)
    figure.description = (
        "Adélie and Gentoo penguins by bill length and depth, which you can edit, and a star for "
        "one imaginary Adélie. The fitted line runs between the species with its support "
        "vectors ringed. A dotted line is the fit to the real birds alone."
    )
    dots = flock.draw(axes, 0.42, animated=True)
    street, rings = Street(axes), add_rings(axes)
    (old,) = axes.plot([], [], color=GREEN, linestyle=":", linewidth=3, animated=True)
    (star,) = axes.plot([], [], "*", color=SKY, markersize=24, mec=INK, animated=True)

    def compute(margin: str, length: float, depth: float, birds: kit.PointSet) -> StreetFit | str:
        X, y = np.vstack([birds.X, [length, depth]]), np.append(birds.y, -1)
        return _street_or_reason(margin, X, y)

    def draw(
        result: StreetFit | str, margin: str, length: float, depth: float, birds: kit.PointSet
    ) -> Readout:
        move_classes(dots, birds.X, birds.y)
        star.set_data([length], [depth])
        old.set_data(*half_plane(axes, before[margin].w, before[margin].b)[1].T)
        numbers: dict[str, float | str] = {
            "full width": "none",
            "real birds alone (dotted)": flock.length(_width(before[margin])),
            "support vectors": "none",
        }
        if isinstance(result, str):
            street.show(np.zeros(2), 0)
            rings.set_data([], [])
            return Readout(numbers, result, alarm=True)
        street.show(result.w, result.b)
        rings.set_data(*np.vstack([birds.X, [length, depth]])[result.support].T)
        numbers["full width"] = flock.length(result.width)
        numbers["support vectors"] = len(result.support)
        if len(birds.X) in result.support:
            return Readout(numbers, "The star is a support vector: it helps to set the line.")
        return Readout(numbers, "The star is outside the margin, and changes nothing at all.")

    classes = dict(zip(flock.names, (-1, 1), strict=True))
    controls = {
        "length": kit.slider("length (mm)", 33, 55, 36, 0.25),
        "depth": kit.slider("depth (mm)", 13, 21.5, 16.5, 0.1),
        "margin": kit.choice("margin", list(before)),
        "birds": kit.Points(axes, flock.X, flock.y, classes, most=130),
    }
    drag = kit.Handle(axes, "the star", "length", "depth")
    return Demo(figure, controls, draw, compute, touch=[drag])


def price_of_slack() -> Demo:
    """The soft margin on two species that overlap, and its errors on birds it has not seen."""
    flock, (_, _, X_new, y_new) = _Flock("Chinstrap"), bills("Chinstrap")
    price = kit.log_slider("slack cost C", 0.001, 100, 0.01, per_decade=8)
    figure, (plane, errors) = kit.panels(2, height=3.7, widths=[2.2, 1])
    figure.description = (
        "Left: Adélie and Chinstrap penguins, which overlap, and the soft margin. "
        "Support vectors are ringed, and a red line shows each one's slack. Right: the share of "
        "training birds and of new birds misclassified, against the cost C."
    )
    flock.draw(plane, 0.5)
    street, rings = Street(plane), add_rings(plane)
    (slacks,) = plane.plot([], [], color=RED, linewidth=1.4, animated=True, zorder=1.5)
    models = {C: svm.fit(flock.X, flock.y, C) for _, C in price.options}
    for name, X, y, style in [("training", flock.X, flock.y, "--"), ("new", X_new, y_new, "-")]:
        wrong = [100 * np.mean(model.predict(X) != y) for model in models.values()]
        colour = GREEN if name == "new" else GREY
        errors.plot(list(models), wrong, style, color=colour, label=f"{len(y)} {name} birds")
    errors.set(xscale="log", xlabel="slack cost $C$", ylabel="misclassified (%)", ylim=(-0.3, 12))
    errors.set_xticks([0.001, 0.1, 10], ["0.001", "0.1", "10"])
    errors.minorticks_off()
    errors.legend(loc="lower center", bbox_to_anchor=(0.5, 0.97))
    cursor = errors.axvline(1, color=INK, linewidth=1.4, animated=True)

    def draw(C: float) -> Readout:
        model = models[C]
        slack = np.maximum(0, 1 - model.y * model.scores(model.vectors))
        on_edge = model.vectors + np.outer(model.y * slack, model.w) / (model.w @ model.w)
        street.show(model.w, model.b)
        rings.set_data(*model.vectors.T)
        slacks.set_data(*one_line(np.stack([model.vectors, on_edge], axis=1)).T)
        cursor.set_xdata([C, C])
        seen, new = np.sum(model.predict(flock.X) != flock.y), np.sum(model.predict(X_new) != y_new)
        numbers: dict[str, float | str] = {
            "full width": flock.length(_width(model)),
            "support vectors": len(model.support),
            "slack": f"{slack.sum():.1f}",
            "errors": f"{seen} training, {new} new",
        }
        return Readout(numbers, "Each red line is a slack: it joins a bird to its own edge.")

    drag = kit.Click(errors, "the slack cost", x="C", y=11, hint="Drag along the chart to set C.")
    return Demo(figure, {"C": price}, draw, touch=[drag])


def hinge_and_log() -> kit.Picture:
    """Three losses for one example, as functions of y·f(x)."""
    figure, (axes,) = kit.panels(height=3.3)
    figure.description = (
        "Three losses against label times score. The 0-1 loss steps down at 0. The hinge falls in "
        "a straight line to zero at 1, and stays there. The log loss is a smooth curve of much "
        "the same shape that never quite reaches zero."
    )
    m = np.linspace(-2, 3.5, 221)
    axes.plot([-2, 0, 0, 3.5], [1, 1, 0, 0], ":", color=INK, label="0-1 loss")
    axes.plot(m, np.logaddexp(0, -m), "--", color=GREEN, label="log loss (logistic regression)")
    axes.plot(m, np.maximum(0, 1 - m), color=RED, linewidth=3, label="hinge loss (SVM)")
    axes.axvspan(0, 1, color=GREY, alpha=0.15, linewidth=0)
    for place, words in [(-0.7, "wrong side"), (0.5, "correct side, but\ninside the margin")]:
        axes.text(place, 3, words, ha="center", va="top")
    axes.text(2.2, 3, "outside the margin", ha="center", va="top")
    axes.set(xlim=(-2, 3.5), ylim=(-0.1, 3.1), xlabel="label times score, $y\\,f(x)$")
    axes.set_ylabel("loss")
    axes.legend(loc="center right")
    return figure
