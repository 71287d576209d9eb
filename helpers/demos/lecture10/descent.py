"""Why the log loss, and how descent on it moves a boundary."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.arrays import Array, ArrayLike
from helpers.demos import kit
from helpers.demos.classes import Boundary, half_plane
from helpers.demos.given import given_data
from helpers.demos.kit import GREEN, GREY, INK, PINK, RED, Demo, Readout
from helpers.demos.lecture10.points import biopsy_columns, draw_standardised
from helpers.demos.weight_space import Trail
from helpers.linear import with_bias
from helpers.logistic import sigmoid
from helpers.optimize import Descent, descend

# Each is (b, w₁, w₂), for standardised inputs.
STARTS = {"unsure and wrong": (0, -1, 0.5), "sure and wrong": (0, -8, -8)}


def why_the_logarithm() -> kit.Picture:
    """Two ways to judge one probability p, given to lumps of which 70% are malignant."""
    figure, (plain, logged) = kit.panels(2, height=3.2)
    figure.description = (
        "Left: the mean probability of the right label rises in a straight line, so it is best at "
        "p = 1. Right: the log loss is a bowl, whose lowest point is at the true share, p = 0.7."
    )
    share, p = 0.7, np.linspace(0.005, 0.995, 199)
    right, loss = share * p + (1 - share) * (1 - p), -share * np.log(p) - (1 - share) * np.log1p(-p)
    for axes, curve, best, colour in [
        (plain, right, right.argmax(), PINK),
        (logged, loss, loss.argmin(), GREEN),
    ]:
        axes.axvline(share, color=GREY, linestyle=":", linewidth=1.4)
        axes.plot(p, curve, color=colour, linewidth=3)
        axes.plot(p[best], curve[best], "*", color=INK, markersize=16)
        axes.set_xlabel("the model's $p$ (the true share is 0.7)")
    plain.set(
        title="No logarithm: highest at $p = 1$", ylabel="mean probability\nof the right label"
    )
    logged.set(title="Logarithm: lowest at $p = 0.7$", ylabel="log loss", ylim=(0.5, 1.5))
    return figure


def two_losses() -> kit.Picture:
    """Each loss for a positive example, and the size of its slope."""
    figure, (cost, steepness) = kit.panels(2, height=3.2)
    figure.description = (
        "Two losses for a positive example, against its score. Left: as the score falls, the log "
        "loss climbs without limit and the squared loss levels off at 1. Right: there the log "
        "loss has a slope of nearly 1 in size, and the squared loss has almost none."
    )
    z = np.linspace(-6, 6, 200)
    p = sigmoid(z)
    for name, loss, slope, colour, dash in [
        ("log loss", -np.log(p), 1 - p, GREEN, "-"),
        ("squared loss", (1 - p) ** 2, 2 * p * (1 - p) ** 2, PINK, "--"),
    ]:
        cost.plot(z, loss, dash, color=colour, label=name, linewidth=3)
        steepness.plot(z, slope, dash, color=colour, linewidth=3)
    cost.legend()
    cost.set(title="The loss, when $y = 1$", ylabel="loss")
    steepness.set(title="Its slope, which descent follows", ylabel="size of the slope")
    for axes in (cost, steepness):
        axes.set_xlabel("← sure and wrong      score $z$      sure and right →")
    return figure


def _squared_gradient(X: Array, y: Array, w: Array) -> Array:
    p = sigmoid(X @ w)
    return X.T @ (2 * (p - y) * p * (1 - p)) / len(y)


def _descent_readout(run: Descent, wrong: Array, step: int) -> Readout:
    names = ["w₁", "w₂", "b", "log loss", "wrong"]
    if step > run.steps:
        note = f"The descent diverged. The picture stops at step {run.steps}."
        return Readout(dict.fromkeys(names, "none"), note, alarm=True, always_true=True)
    b, w1, w2 = run.path[step]
    numbers = dict(zip(names, [w1, w2, b, run.losses[step], f"{wrong[step]:.1%}"], strict=True))
    if step == 0:
        return Readout(numbers, "The dotted line is where the first step will put the boundary.")
    if run.losses[step] > 1.1 * run.losses[0]:
        note = "The log loss is higher than at the start."
        return Readout(numbers, note, alarm=True, always_true=True)
    if step == run.steps and wrong[step] > 0.5:
        return Readout(numbers, "It has stopped, and most points are still wrong.", alarm=True)
    return Readout(numbers, "Each side is tinted like the class that is predicted there.")


def learn_the_boundary(
    gradient: Callable[..., Any] | None = None,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Demo:
    """Descent moves a boundary. In `gradient(X, y, w)`, X starts with a column of ones."""
    last = 60
    figure, (plane, progress) = kit.panels(2, height=4, widths=[3, 2])
    figure.description = (
        "Left: two classes of points, and a straight boundary that descent moves, with each side "
        "tinted like the class predicted there. Right: the share of points on the wrong side, "
        "step by step."
    )
    data = given_data(X, y) or biopsy_columns("mean radius", "mean texture")
    inputs, index, _ = draw_standardised(plane, *data)
    design, labels, sign = with_bias(inputs), index.astype(float), 2 * index - 1

    # The labels were checked once above, and checking them on every step would be felt.
    def course_gradient(X: Array, y: Array, w: Array) -> Array:
        return X.T @ (sigmoid(X @ w) - y) / len(y)

    def mean_log_loss(w: Array) -> float:
        return float(np.logaddexp(0, -sign * (design @ w)).mean())

    yours = kit.Yours(gradient, course_gradient, (design, labels, np.ones(3)), "gradient")
    slopes: dict[str, Callable[..., Array]] = {"log loss": yours, "squared loss": _squared_gradient}
    boundary, curve = Boundary(plane), Trail(progress, RED)
    (first_step,) = plane.plot([], [], ":", color=INK, animated=True)
    progress.set(xlim=(-2, last + 2), ylim=(0, 103), xlabel="step", ylabel="wrong side (%)")
    progress.grid(axis="y", alpha=0.3)

    def compute(loss: str, start: str, alpha: float) -> tuple[Descent, Array]:
        run = descend(
            mean_log_loss, lambda w: slopes[loss](design, labels, w), STARTS[start], alpha, last
        )
        return run, np.mean((run.path @ design.T >= 0) != labels, axis=1)

    def draw(result: tuple[Descent, Array], loss: str, step: int) -> Readout:
        run, wrong = result
        reached = min(step, run.steps)
        boundary.show(run.path[reached, 1:], run.path[reached, 0])
        b, *w = run.path[min(1, run.steps)]
        first_step.set_data(*half_plane(plane, w, b)[1].T)
        first_step.set_visible(step == 0)
        curve.show(np.arange(reached + 1), 100 * wrong[: reached + 1])
        readout = _descent_readout(run, wrong, step)
        # The squared loss does not use the student's gradient.
        return readout.warned(yours.note) if yours.wrong and loss == "log loss" else readout

    controls = {
        "loss": kit.choice("train on", list(slopes)),
        "start": kit.choice("start", list(STARTS)),
        "alpha": kit.log_slider("rate α", 0.1, 50, 0.5),
        "step": kit.player(last, interval=160),
    }
    return Demo(figure, controls, draw, compute, caption="" if yours.wrong else yours.note)
