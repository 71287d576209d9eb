"""Real measurements. docs/data.md gives each table's origin, credit and licence."""

from pathlib import Path

import pandas as pd

DATA = Path(__file__).parents[1] / "data"


def load_boston() -> pd.DataFrame:
    """506 Boston census tracts of 1970 (Harrison and Rubinfeld, 1978).

    `medv` is the median home value in $1000s, capped at 50; `crim` the crime rate per head;
    `rm` the mean number of rooms. The original's race-derived column is left out.
    """
    return pd.read_csv(DATA / "boston.csv")


def load_flights() -> pd.DataFrame:
    """A random 3,000 of the flights that left New York in 2013 and arrived (nycflights13).

    `sched_dep_time` and `sched_arr_time` are local clock times written as HHMM. `dep_delay`,
    `arr_delay` (negative when early) and `air_time` are in minutes, and `distance` in miles.
    """
    return pd.read_csv(DATA / "flights.csv")
