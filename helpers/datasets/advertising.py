"""Advertising: a simulated stand-in for the table in *An Introduction to Statistical Learning*."""

from pathlib import Path

import numpy as np
import pandas as pd

from helpers.datasets.real import DATA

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


def _read_markets(path: str | Path) -> pd.DataFrame:
    """The four columns, found by name. Any other, such as the book's row numbers, is left out."""
    try:
        # With no header, a row that is too long is an error and cannot shift the columns.
        cells = pd.read_csv(path, header=None, dtype=str, keep_default_na=False)
    except ValueError as error:
        raise ValueError(
            f"{path} is not a comma-separated UTF-8 table with its column names on the first "
            f"line: {str(error).strip()}"
        ) from None
    names = [name.strip().lower() for name in cells.iloc[0]]
    rows = cells.iloc[1:]
    rows = rows[(rows != "").any(axis=1)]

    table = {}
    for column in COLUMNS:
        if names.count(column.lower()) != 1:
            raise ValueError(
                f"{path} needs exactly one column called {column}, but its first line holds "
                f"{list(cells.iloc[0])}. Start it with {','.join(COLUMNS)}, separated by commas."
            )
        text = rows[names.index(column.lower())]
        numbers = pd.to_numeric(text, errors="coerce").astype(float)
        if len(bad := text[~np.isfinite(numbers) | (numbers < 0)]):
            raise ValueError(
                f"{path}, data row {bad.index[0]}: {column} is {bad.iloc[0]!r}. "
                "Write a number that is 0 or more, such as 1234.5, or delete the row."
            )
        table[column] = numbers
    if rows.empty:
        raise ValueError(f"{path} has column names but no markets.")
    return pd.DataFrame(table).reset_index(drop=True)
