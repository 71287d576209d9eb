"""Simulated data. The same seed gives the same table."""

import numpy as np
import pandas as pd


def simulate_grades(n: int = 40, seed: int = 3) -> pd.DataFrame:
    """Simulated students: an `assignment` grade and an `exam` grade, each from 0 to 1."""
    rng = np.random.default_rng(seed)
    assignment = rng.uniform(0.1, 1.0, n)
    exam = np.clip(0.6 * assignment + 0.25 + rng.normal(0, 0.07, n), 0, 1)
    return pd.DataFrame({"assignment": assignment, "exam": exam}).round(2)


def simulate_commutes(n: int = 200, seed: int = 0) -> pd.DataFrame:
    """Simulated drives to class: the distance in `km`, `rush` hour or not, and `minutes` taken.

    Parking takes a few minutes on every trip, and now and then a jam adds many more.
    """
    rng = np.random.default_rng(seed)
    km, rush = rng.uniform(2, 25, n), rng.random(n) < 0.5
    driving = km * np.where(rush, 2.0, 1.4) * rng.lognormal(0, 0.1, n)
    jam = (rng.random(n) < 0.12) * rng.exponential(9, n)
    minutes = driving + rng.uniform(3, 9, n) + jam
    return pd.DataFrame({"km": km, "rush": rush, "minutes": minutes}).round(1)


def simulate_sine(n: int = 10, noise: float = 0.25, seed: int = 0) -> pd.DataFrame:
    """Simulated samples of y = sin(2πx) + noise, at n evenly spaced x from 0 to 1."""
    x = np.linspace(0, 1, n)
    y = np.sin(2 * np.pi * x) + np.random.default_rng(seed).normal(0, noise, n)
    return pd.DataFrame({"x": x, "y": y})


def simulate_shape(shape: str, n: int = 120, noise: float = 0.1, seed: int = 0) -> pd.DataFrame:
    """Simulated points (`x1`, `x2`) with a `label` of 0 or 1: blobs, circles, moons or xor."""
    rng = np.random.default_rng(seed)
    label = np.arange(n) % 2
    sign, turn = 2 * label - 1, rng.uniform(0, np.pi, n)
    if shape == "blobs":
        points = np.outer(sign, [0.6, 0.45])
    elif shape == "circles":
        radius = np.where(label, 0.45, 1.15)
        points = np.column_stack([radius * np.cos(2 * turn), radius * np.sin(2 * turn)])
    elif shape == "moons":
        points = np.column_stack([sign * (np.cos(turn) + 0.5), sign * (0.25 - np.sin(turn))])
    elif shape == "xor":
        side = rng.choice([-0.7, 0.7], n)
        points = np.column_stack([side, -sign * side])
    else:
        raise ValueError(f'shape must be "blobs", "circles", "moons" or "xor", not {shape!r}.')
    x1, x2 = (points + rng.normal(0, noise, (n, 2))).T
    return pd.DataFrame({"x1": x1, "x2": x2, "label": label})
