"""Write helpers/data/advertising_simulated.csv: 200 simulated markets.

The Advertising table of *An Introduction to Statistical Learning* has no stated licence, so none
of its rows is used. A least-squares fit depends on its columns only through their means and
covariances. So this draws plausible markets, and then nudges them until those are the book's.

python scripts/simulate_advertising.py
"""

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from helpers.arrays import Array
from helpers.datasets.advertising import COLUMNS, SIMULATED

MARKETS = 200
# TV, radio, newspaper, sales.
LOWEST = np.array([0.7, 0.0, 0.3, 1.6])
HIGHEST = np.array([296.4, 49.6, 114.0, 27.0])
# TV, radio, newspaper, TV·radio, √TV, sales. Covariances divide by n − 1.
MEANS = np.array([147.0425, 23.264, 30.554, 3490.3099, 11.402408, 14.0225])
UPPER_TRIANGLE = [
    [7370.949893, 69.862492, 105.919452, 191055.586110, 348.492908, 350.390195],
    [220.427743, 114.496979, 33998.895996, 1.808906, 44.635688],
    [474.308326, 18422.931473, 3.990166, 25.941392],
    [11294574.204419, 8883.326940, 16902.081540],
    [17.113168, 17.034662],
    [27.221853],
]
SPREADS = np.sqrt([row[0] for row in UPPER_TRIANGLE])


def plausible_markets(seed: int) -> Array:
    """Newspaper budgets follow radio's. Sales are concave in TV, and radio steepens the curve."""
    rng = np.random.default_rng(seed)
    # Evenly spread budgets start closer to the moments than random ones would.
    tv, radio = rng.permuted(np.linspace(LOWEST[:2], HIGHEST[:2], MARKETS), axis=0).T
    newspaper = rng.gamma(2.2, (18 + 0.52 * radio) / 2.2)
    sales = 4 + np.sqrt(tv) * (0.47 + 0.0175 * radio) + rng.normal(0, 0.4, MARKETS)
    sales[tv.argmin()] = LOWEST[3]
    return np.column_stack([tv, radio, newspaper, sales])


def moment_errors(markets: Array) -> Array:
    """How far each mean and covariance is from the book's, in standard deviations."""
    tv, radio, newspaper, sales = markets.T
    columns = np.array([tv, radio, newspaper, tv * radio, np.sqrt(tv), sales])
    upper = np.triu_indices(len(columns))
    covariances = np.cov(columns)[upper] - np.concatenate(UPPER_TRIANGLE)
    means = columns.mean(axis=1) - MEANS
    return np.concatenate([means / SPREADS, covariances / np.outer(SPREADS, SPREADS)[upper]])


def simulate_markets(seed: int = 9) -> pd.DataFrame:
    """Markets with the book's means, covariances and ranges.

    Some seeds reach them by piling the noise onto a few markets. This one leaves it spread out.
    """
    draw = plausible_markets(seed)
    # Each entry as a share of its column's range. The two ends stay put, and the rest may move.
    ends = (draw == draw.min(axis=0)) | (draw == draw.max(axis=0))
    shares = np.clip((draw - LOWEST) / (HIGHEST - LOWEST), 1e-3, 1 - 1e-3)
    shares[ends] = (draw == draw.max(axis=0))[ends]

    def markets(free: Array) -> Array:
        moved = shares.copy()
        moved[~ends] = free
        return LOWEST + moved * (HIGHEST - LOWEST)

    fit = least_squares(
        lambda free: moment_errors(markets(free)), shares[~ends], bounds=(0, 1), tr_solver="lsmr"
    )
    if np.abs(fit.fun).max() > 1e-6:
        raise RuntimeError(f"The draw from seed {seed} did not reach the moments. Try another.")
    return pd.DataFrame(markets(fit.x), columns=COLUMNS).round(4)


if __name__ == "__main__":
    simulate_markets().to_csv(SIMULATED, index=False)
