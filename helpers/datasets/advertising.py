"""Advertising: a simulated stand-in for the table in *An Introduction to Statistical Learning*."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.datasets.real import DATA

SIMULATED = DATA / "advertising_simulated.csv"
COLUMNS = ["TV", "radio", "newspaper", "sales"]
SEPARATORS = ",;\t|"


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


def _columns_named(line: str, separator: str) -> int:
    cells = {cell.strip(' \t"').lower() for cell in line.split(separator)}
    return sum(column.lower() in cells for column in COLUMNS)


def _read_cells(path: str | Path) -> pd.DataFrame:
    """The text of every cell from the header down, indexed by its line in the file."""
    try:
        lines = Path(path).expanduser().read_text(encoding="utf-8-sig").split("\n")
    except UnicodeError:
        raise ValueError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    # The header is the first line to name the most columns. Anything above it is a title.
    line, separator = max(product(lines, SEPARATORS), key=lambda pair: _columns_named(*pair))
    if not _columns_named(line, separator):
        raise ValueError(
            f"{path}: no line names the columns {', '.join(COLUMNS)}, "
            "separated by commas, semicolons or tabs."
        )
    top = lines.index(line)
    try:
        # With no header, a row that is too long is an error and cannot shift the columns.
        cells = pd.read_csv(
            path,
            sep=separator,
            skiprows=top,
            header=None,
            dtype=str,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except ValueError as error:
        raise ValueError(f"{path}: a row does not fit the header. {str(error).strip()}") from None
    return cells.map(str.strip).set_axis(cells.index + top + 1)


def _read_markets(path: str | Path) -> pd.DataFrame:
    """The four columns, found by name. Any other, such as the book's row numbers, is left out."""
    cells = _read_cells(path)
    header, rows = cells.iloc[0], cells.iloc[1:]
    names = list(header.str.lower())
    for column in COLUMNS:
        if names.count(column.lower()) != 1:
            raise ValueError(
                f"{path} needs exactly one column called {column}, "
                f"but its header, on line {header.name}, holds {list(header)}."
            )
    text = rows[(rows != "").any(axis=1)].iloc[:, [names.index(c.lower()) for c in COLUMNS]]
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
