"""Simulated data. The same seed gives the same table."""

import numpy as np
import pandas as pd


def simulate_grades(n: int = 40, seed: int = 3) -> pd.DataFrame:
    """Simulated students: an `assignment` grade and an `exam` grade, each from 0 to 1."""
    rng = np.random.default_rng(seed)
    assignment = rng.uniform(0.1, 1.0, n)
    exam = np.clip(0.6 * assignment + 0.25 + rng.normal(0, 0.07, n), 0, 1)
    return pd.DataFrame({"assignment": assignment, "exam": exam}).round(2)
