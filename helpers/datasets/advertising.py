"""Advertising: a simulated stand-in for the table in *An Introduction to Statistical Learning*."""

from pathlib import Path

import numpy as np
import pandas as pd

from helpers.datasets.real import DATA
from helpers.datasets.tables import read_csv

SIMULATED = DATA / "advertising_simulated.csv"
COLUMNS = ["TV", "radio", "newspaper", "sales"]


def load_advertising(path: str | Path | None = None) -> pd.DataFrame:
    """200 SIMULATED markets, or the book's own if `path` names your copy of Advertising.csv.

    The `TV`, `radio` and `newspaper` budgets are in thousands of dollars, and `sales` is in
    thousands of units. The simulated markets have the means, covariances and ranges of those in
    James, Witten, Hastie and Tibshirani's book, so a fit on these columns, TV·radio and √TV gives
    the book's numbers. Single rows, residual plots and other fits are only similar.
    The table's `attrs["simulated"]` says which kind you hold.
    """
    markets = _read_markets(SIMULATED if path is None else path)
    markets.attrs["simulated"] = path is None
    return markets


def _is_header(row: list[str]) -> bool:
    return sum(column.lower() in map(str.lower, row) for column in COLUMNS) >= 2


def _read_markets(path: str | Path) -> pd.DataFrame:
    """The four columns, found by name. Any other, such as the book's row numbers, is left out."""
    cells = read_csv(Path(path).expanduser(), _is_header, f"the columns {', '.join(COLUMNS)}")
    names = [title.lower() for title in cells.header]
    for column in COLUMNS:
        if names.count(column.lower()) != 1:
            raise ValueError(
                f"{path} needs exactly one column called {column}, "
                f"but its header holds {cells.header}."
            )
    rows = pd.DataFrame(list(cells.rows.values()), index=list(cells.rows), columns=names)
    text = rows[[column.lower() for column in COLUMNS]]
    if text.empty:
        raise ValueError(f"{path} has column names but no markets.")

    # 1,234 could be a thousand or so, unless another number, such as 10,5, shows a decimal comma.
    every = pd.Series(text.to_numpy().ravel())
    decimal_comma = every.str.contains(r",(?!\d{3}\b)").any() and "." not in "".join(every)
    table = {}
    for column, (_, written) in zip(COLUMNS, text.items(), strict=True):
        with_points = written.str.replace(",", ".") if decimal_comma else written
        numbers = pd.to_numeric(with_points, errors="coerce").astype(float)
        if len(bad := written[~np.isfinite(numbers) | (numbers < 0)]):
            raise ValueError(
                f"{path}, line {bad.index[0]}: {column} is {bad.iloc[0]!r}. "
                "Write a number that is 0 or more, such as 1234.5, or delete the row."
            )
        table[column] = numbers
    return pd.DataFrame(table).reset_index(drop=True)
