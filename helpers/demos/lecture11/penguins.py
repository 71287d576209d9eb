"""Three species in a plane: three separate models, and then one joint model."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.arrays import Array, ArrayLike
from helpers.datasets import load_penguins
from helpers.demos import kit
from helpers.demos.classes import COLOURS, clip_polygon, half_plane, scatter_classes
from helpers.demos.given import given_data
from helpers.demos.kit import GREY, INK, RED, Demo, Readout
from helpers.demos.weight_space import Trail
from helpers.labels import as_labelled
from helpers.linear import with_bias
from helpers.logistic import fit_logistic
from helpers.optimize import Descent, descend
from helpers.scaling import fit_scaler
from helpers.softmax import fit_softmax, one_hot, softmax

BILL_LABELS = ("bill length (mm)", "bill depth (mm)")
# A higher loss is drawn at this height.
CEILING = 1.25


def _bills() -> tuple[Array, np.ndarray]:
    penguins = load_penguins()
    return penguins[["bill_length_mm", "bill_depth_mm"]].to_numpy(), penguins["species"].to_numpy()


def one_versus_rest() -> kit.Picture:
    """Three separate logistic models, and the total of their three probabilities."""
    X, y = _bills()
    figure, (lines, totals) = kit.panels(2, height=3.9, widths=[1, 1.05])
    figure.description = (
        "Left: three penguin species by bill length and depth, each cut off by a line of its own. "
        "The lines leave a triangle that none claims, and wedges that two claim. Right: the total "
        "of the three probabilities, far below 1 in the triangle and near 2 in the wedges."
    )
    scatter_classes(lines, X, y, BILL_LABELS)
    u, v = np.meshgrid(np.linspace(*lines.get_xlim(), 120), np.linspace(*lines.get_ylim(), 120))
    total = np.zeros(u.size)
    for name, colour in zip(np.unique(y), COLOURS, strict=True):
        model = fit_logistic(X, y == name)
        claimed, ends = half_plane(lines, model.w, model.b)
        lines.fill(*claimed.T, color=colour, alpha=0.16, linewidth=0)
        lines.plot(*ends.T, color=colour)
        total += model.probabilities(np.column_stack([u.ravel(), v.ravel()]))
    levels = [0, 0.3, 0.6, 0.9, 1.1, 1.4, 1.7, 2]
    shades = totals.contourf(u, v, np.minimum(total, 2).reshape(u.shape), levels, cmap="PuOr_r")
    totals.plot(*X.T, ".", color=INK, markersize=2.5)
    totals.set(xlabel=BILL_LABELS[0], ylabel=BILL_LABELS[1])
    totals.set_title("The three probabilities, added up")
    figure.colorbar(shades, ax=totals, label="total (it should be 1)")
    return figure


def _territory(axes: Axes, W: Array, b: Array, k: int) -> Array:
    """The corners of the part of the axes where class k has the highest score."""
    corners, _ = half_plane(axes, [0, 0], 1)
    for other in set(range(len(b))) - {k}:
        corners, _ = clip_polygon(corners, W[:, k] - W[:, other], b[k] - b[other])
    return corners


def _weight_gradient(X: Array, Y: Array, P: Array) -> Array:
    return X.T @ (P - Y) / len(X)


def learn_the_species(
    gradient: Callable[..., Any] | None = None,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Demo:
    """Descent on two features and up to three classes. `gradient(X, Y, P)` returns ∂L/∂W."""
    last = 60
    figure, (plane, progress) = kit.panels(2, height=4, widths=[2, 1])
    figure.description = (
        "Left: points of each class in a plane, tinted by the likeliest class as descent goes on, "
        "with mistakes ringed. Right: the loss step by step, above a dotted line at the least "
        "possible."
    )
    data = given_data(X, y) or _bills()
    scatter_classes(plane, data[0], data[1], BILL_LABELS if X is None else None)
    points, classes, index = as_labelled(*data)
    scaler, K = fit_scaler(points), len(classes)
    design, Y = with_bias(scaler.transform(points)), one_hot(index)
    slopes = kit.Yours(gradient, _weight_gradient, (design, Y, softmax(Y)), "gradient")

    tints = [
        plane.fill([], [], facecolor=(colour, 0.13), edgecolor=INK, lw=1.4, animated=True)[0]
        for colour in COLOURS[:K]
    ]
    (rings,) = plane.plot([], [], "o", color=RED, markersize=11, fillstyle="none", animated=True)
    kit.jumping(rings)
    progress.set(xlim=(-3, last + 3), ylim=(0, CEILING + 0.04), xlabel="step", title="The loss")
    progress.set_ylabel("cross-entropy + penalty")
    floor = progress.axhline(0, color=GREY, linestyle=":", linewidth=1.4, animated=True)
    curve = Trail(progress, RED)

    # The labels were checked once above, and checking them on every step would be felt.
    def loss(W: Array, lam: float) -> float:
        Z = design @ W
        return float(np.mean(np.logaddexp.reduce(Z.T) - Z[Y == 1]) + lam * np.sum(W[1:] ** 2))

    @cache
    def least_loss(lam: float) -> float:
        best = fit_softmax(design[:, 1:], index, lam)
        return loss(np.vstack([best.b, best.W]), lam)

    def compute(alpha: float, lam: float) -> tuple[Descent, float]:
        penalty = np.array([[0], [lam], [lam]])

        def slope(flat: Array) -> Array:
            W = flat.reshape(3, K)
            return (slopes(design, Y, softmax(design @ W)) + 2 * penalty * W).ravel()

        start = np.zeros(3 * K)
        descent = descend(lambda flat: loss(flat.reshape(3, K), lam), slope, start, alpha, last)
        return descent, least_loss(lam)

    def draw(result: tuple[Descent, float], step: int) -> Readout:
        descent, least = result
        losses = descent.losses[: step + 1]
        weights = descent.path[len(losses) - 1].reshape(3, K)
        W = weights[1:] / scaler.std[:, None]
        for k, tint in enumerate(tints):
            tint.set_xy(_territory(plane, W, weights[0] - scaler.mean @ W, k))
            tint.set_visible(bool(weights.any()))
        P = softmax(design @ weights)
        wrong = P.argmax(axis=1) != index
        rings.set_data(*points[wrong & (step > 0)].T)
        curve.show(np.arange(len(losses)), np.minimum(losses, CEILING))
        floor.set_ydata([least, least])
        numbers: dict[str, float | str] = {
            "loss": f"{losses[-1]:.3g}",
            "best possible": f"{least:.3g}",
            "mean top probability": f"{P.max(axis=1).mean():.2f}",
        }
        if step == 0:
            note = "Every weight is 0, so the classes tie everywhere. Press Play."
            return Readout(numbers, note, always_true=True)
        numbers["wrong"] = f"{wrong.sum()} of {len(wrong)}"
        if step > descent.steps:
            numbers |= dict.fromkeys(["loss", "mean top probability", "wrong"], "none")
            note = f"The descent diverged. The picture stops at step {descent.steps}."
            return Readout(numbers, note, alarm=True, always_true=True)
        if losses[-1] > CEILING:
            note = "The loss is off the top of its chart."
            return Readout(numbers, note, alarm=True, always_true=True)
        if losses[-1] > min(losses[-2] + 1e-9, losses[0]):
            return Readout(numbers, "The loss rose: the steps overshoot. Lower α.", alarm=True)
        return Readout(numbers, "Each region shows the likeliest class. Mistakes are ringed.")

    controls = {
        "alpha": kit.log_slider("rate α", 0.1, 10, 1, per_decade=10),
        "lam": kit.log_slider("penalty λ", 0.0001, 1, 0.001, per_decade=5),
        "step": kit.player(last, interval=160),
    }
    return Demo(figure, controls, draw, compute, yours=slopes)
