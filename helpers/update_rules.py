"""Ways to turn the gradient g into a direction d, for the update w ← w − α·d.

Each function starts a rule with an empty memory. Pass the function itself to `descend`, as in
`rule=momentum`, or with other settings as `rule=lambda: momentum(beta=0.5)`.
"""

from collections.abc import Callable

import numpy as np

from helpers.arrays import Array
from helpers.settings import require_fading

Rule = Callable[[Array], Array]

# Keeps a zero gradient from dividing by zero.
TINY = 1e-8


def plain() -> Rule:
    """d = g."""
    return lambda g: g


def momentum(beta: float = 0.9) -> Rule:
    """v ← βv + g, and d = v."""
    require_fading(beta=beta)
    v = np.zeros(1)

    def direction(g: Array) -> Array:
        nonlocal v
        v = beta * v + g
        return v

    return direction


def adagrad() -> Rule:
    """s ← s + g², and d = g/√s."""
    s = np.zeros(1)

    def direction(g: Array) -> Array:
        nonlocal s
        s = s + g**2
        return g / (np.sqrt(s) + TINY)

    return direction


def rmsprop(rho: float = 0.9) -> Rule:
    """s ← ρs + (1 − ρ)g², and d = g/√s."""
    require_fading(rho=rho)
    s = np.zeros(1)

    def direction(g: Array) -> Array:
        nonlocal s
        s = rho * s + (1 - rho) * g**2
        return g / (np.sqrt(s) + TINY)

    return direction


def adam(beta: float = 0.9, rho: float = 0.999) -> Rule:
    """Running means m of g and s of g², corrected for having started at zero; d = m/√s."""
    require_fading(beta=beta, rho=rho)
    m, s, t = np.zeros(1), np.zeros(1), 0

    def direction(g: Array) -> Array:
        nonlocal m, s, t
        t += 1
        m = beta * m + (1 - beta) * g
        s = rho * s + (1 - rho) * g**2
        # After t steps, a constant g has built m up to only (1 − βᵗ)g. The same goes for s.
        return m / (1 - beta**t) / (np.sqrt(s / (1 - rho**t)) + TINY)

    return direction
