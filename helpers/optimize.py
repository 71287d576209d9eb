"""Gradient descent: one loop, with a choice of gradient, update rule and stopping rule."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np

from helpers.arrays import Array, ArrayLike, as_data, as_vector
from helpers.settings import require_at_least_one
from helpers.update_rules import Rule, plain

Loss = Callable[[Array], float]
Gradient = Callable[[Array], ArrayLike]
# Is it time to stop, given the weights and losses so far and the gradient at the last weights?
Stop = Callable[[list[Array], list[float], Array], bool]
Ending = Literal["converged", "out of steps", "diverged"]

# A loss that grows this many times over is not coming back.
BLOW_UP = 1e10


@dataclass(frozen=True)
class Descent:
    """Where a descent went. Row t of `path` is w after t steps. A step that blew up is left out."""

    path: Array
    losses: Array
    ending: Ending

    @property
    def w(self) -> Array:
        return self.path[-1]

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    def __repr__(self) -> str:
        steps = "1 step" if self.steps == 1 else f"{self.steps} steps"
        return f"Descent({self.ending} after {steps}, loss {self.losses[-1]:.6g})"


def descend(
    loss: Loss,
    gradient: Gradient,
    start: ArrayLike,
    alpha: float,
    steps: int = 1000,
    rule: Callable[[], Rule] = plain,
    stop: Stop | None = None,
) -> Descent:
    """Repeat w ← w − α·d, where `rule` makes d of the gradient, until it stops or diverges."""
    if not (alpha > 0 and steps >= 0):
        raise ValueError(f"alpha must be positive and steps at least 0, not {alpha} and {steps}.")
    w = as_vector(np.atleast_1d(start), "start")
    path, losses = [w], [float(loss(w))]
    if not np.isfinite(losses[0]):
        raise ValueError(f"The loss at the start is {losses[0]}. Check the data and the loss.")
    direction = rule()
    ending: Ending = "out of steps"
    # A run that diverges can outgrow what a float holds, and give inf or nan. We test for both.
    with np.errstate(over="ignore", invalid="ignore"):
        # The extra turn lets `stop` judge where the last step landed.
        for step in range(steps + 1 if stop else steps):
            g = np.atleast_1d(np.asarray(gradient(w), dtype=float))
            if g.shape != w.shape:
                raise ValueError(f"The gradient has shape {g.shape}, but w has shape {w.shape}.")
            if stop and stop(path, losses, g):
                ending = "converged"
                break
            if step == steps:
                break
            w = w - alpha * direction(g)
            value = float(loss(w)) if np.isfinite(w).all() else np.inf
            if np.isnan(value) or abs(value) >= BLOW_UP * max(1, abs(losses[0])):
                ending = "diverged"
                break
            path.append(w)
            losses.append(value)
    return Descent(np.array(path), np.array(losses), ending)


def small_gradient(tolerance: float) -> Stop:
    """Stop where the ground is nearly flat: ‖∇L‖ < tolerance."""
    return lambda path, losses, g: bool(np.linalg.norm(g) < tolerance)


def small_step(tolerance: float) -> Stop:
    """Stop when the last step was shorter than the tolerance."""
    return lambda path, losses, g: (
        len(path) > 1 and bool(np.linalg.norm(path[-1] - path[-2]) < tolerance)
    )


def small_improvement(tolerance: float) -> Stop:
    """Stop when the last step changed the loss, up or down, by less than the tolerance."""
    return lambda path, losses, g: len(losses) > 1 and abs(losses[-2] - losses[-1]) < tolerance


def batches(n: int, size: int, seed: int) -> Iterator[np.ndarray]:
    """Row numbers, `size` at a time, for ever. Each epoch visits all n rows in a new order."""
    require_at_least_one(n=n, size=size)
    rng = np.random.default_rng(seed)
    epochs = (rng.permutation(n) for _ in count())
    return (order[first : first + size] for order in epochs for first in range(0, n, size))


def in_batches(
    gradient: Callable[[Array, Array, Array], ArrayLike],
    X: ArrayLike,
    y: ArrayLike,
    size: int,
    seed: int,
) -> Gradient:
    """Make `gradient(X, y, w)` a function of w that looks at the next batch on each call.

    Size 1 gives stochastic descent, size n batch descent, and anything between mini-batch.
    One batch's gradient can be small by luck, so do not stop on `small_gradient`.
    """
    inputs, targets = as_data(X, y)
    stream = batches(len(targets), size, seed)

    def on_next_batch(w: Array) -> ArrayLike:
        rows = next(stream)
        return gradient(inputs[rows], targets[rows], w)

    return on_next_batch
