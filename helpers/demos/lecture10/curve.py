"""From a straight boundary to the sigmoid."""

import numpy as np
from matplotlib.axes import Axes

from helpers import datasets
from helpers.arrays import ArrayLike
from helpers.demos import kit
from helpers.demos.classes import Boundary, scatter_classes
from helpers.demos.given import given_data
from helpers.demos.kit import GREY, INK, RED, Demo, Readout
from helpers.demos.lecture10.points import biopsy_columns, draw_outcomes
from helpers.linear import fit_line
from helpers.logistic import fit_logistic, log_loss, sigmoid


def separable_or_not() -> kit.Picture:
    """Three simulated data sets, of which a line can split only the first."""
    figure, panels = kit.panels(3, height=3.4)
    figure.description = (
        "Three simulated data sets of circles and triangles. A line splits the first perfectly. "
        "It splits the second with a few mistakes, as the classes overlap. The third has each "
        "class in two opposite corners, where no line is of use."
    )
    cases = [
        ("blobs", 0.25, "Separable"),
        ("blobs", 0.6, "Overlapping"),
        ("xor", 0.2, "Not linear"),
    ]
    for axes, (shape, noise, title) in zip(panels, cases, strict=True):
        points = datasets.simulate_shape(shape, n=80, noise=noise)
        X, y = points[["x1", "x2"]], points["label"]
        scatter_classes(axes, X, y, ["$x_1$", "$x_2$"], ["class 0", "class 1"])
        axes.set_title(f"{title} (simulated)", pad=24)
        if shape == "blobs":
            model = fit_logistic(X, y, lam=0.001)
            Boundary(axes, animated=False).show(model.w, model.b)
    return figure


def why_not_a_line() -> kit.Picture:
    """Least squares on 0/1 labels."""
    figure, (axes,) = kit.panels(height=3.5)
    figure.description = (
        "Biopsies at height 0 if benign and 1 if malignant, against mean radius. The least- "
        "squares line through them falls below 0 for the smallest nuclei, and climbs to nearly "
        "1.8 for the largest."
    )
    x, y = draw_outcomes(axes, *biopsy_columns("mean radius"))
    ends = np.array([x.min(), x.max()])
    axes.plot(ends, fit_line(x, y).predict(ends), color=INK)
    for low, high, words in [
        (-0.5, 0, "below 0: not a probability"),
        (1, 1.9, "above 1: not a probability"),
    ]:
        axes.axhspan(low, high, color=GREY, alpha=0.13, linewidth=0)
        axes.text(17.5, (low + high) / 2, words, ha="center", va="center")
    axes.set(ylim=(-0.5, 1.9), xlabel="mean radius (image units)", ylabel="label, and prediction")
    return figure


def shape_the_sigmoid(x: ArrayLike | None = None, y: ArrayLike | None = None) -> Demo:
    """Fit p = σ(wx + b) by hand. The sliders suit an x that is centred, and spread over a few."""
    figure, (axes,) = kit.panels(height=3.6)
    figure.description = (
        "Examples at height 0 or 1 by class, against one feature x. An S-shaped curve gives the "
        "probability of class 1, and a dashed upright line marks where it crosses one half."
    )
    given = given_data(x, y)
    inputs, labels = given or biopsy_columns("mean radius")
    feature, outcome = draw_outcomes(axes, inputs if given else np.asarray(inputs) - 14, labels)
    if not given:
        axes.set(xlabel="$x$ = mean radius − 14 (image units)", ylabel="probability of malignant")
    axes.axhline(0.5, color=GREY, linestyle=":", linewidth=1.4)
    left, right = axes.get_xlim()
    grid = np.linspace(left, right, 300)
    (curve,) = axes.plot([], [], color=INK, linewidth=3, animated=True)
    (cut,) = axes.plot([], [], "--", color=RED, linewidth=1.6, animated=True)

    def draw(w: float, b: float) -> Readout:
        curve.set_data(grid, sigmoid(w * grid + b))
        cut.set_data(*(([-b / w] * 2, [-1, 2]) if w else ([], [])))
        z = w * feature + b
        numbers: dict[str, float | str] = {
            "boundary at x =": round(-b / w, 2) + 0.0 if w else "none",
            "odds ratio": f"{np.exp(w):.2f}",
            "accuracy": f"{np.mean((z >= 0) == outcome):.1%}",
            "log loss": f"{log_loss(outcome, z):.3f}",
        }
        if not w:
            return Readout(numbers, "With w = 0, every example gets the same probability.")
        if not left <= -b / w <= right:
            side = "left" if -b / w < left else "right"
            return Readout(numbers, f"The boundary, where p = 0.5, is off to the {side}.")
        return Readout(numbers, "The dashed line is the boundary, where p = 0.5.")

    controls = {
        "w": kit.slider("weight w", -2, 5, 0.3, 0.1),
        "b": kit.slider("bias b", -5, 5, 0, 0.1),
    }
    return Demo(figure, controls, draw, touch=_sigmoid_handles(axes))


def _sigmoid_handles(axes: Axes) -> list[kit.Handle]:
    """Two rings on the curve: one where the score is 0, and one where it is 2."""

    def place(score: float, w: float, b: float) -> tuple[float, float]:
        x = float(np.clip((score - b) / w if w else 3 * score, *axes.get_xlim()))
        return x, float(sigmoid(w * x + b))

    def steepened(x: float, y: float, w: float, b: float) -> dict[str, float]:
        middle, _ = place(0, w, b)
        weight = round(float(np.clip(2 / (x - middle or 1e-9), -2, 5)), 1)
        return {"w": weight, "b": -weight * middle}

    return [
        kit.Handle(
            axes, "the boundary", at=lambda w, b: place(0, w, b), to=lambda x, y, w: {"b": -w * x}
        ),
        kit.Handle(
            axes,
            "the steepness",
            at=lambda w, b: place(2, w, b),
            to=steepened,
            hint="Drag the upper ring sideways to steepen the curve.",
        ),
    ]
