"""The advertising markets, as lectures 08 and 09 draw them."""

import pandas as pd
from matplotlib.axes import Axes

from helpers.arrays import Array, as_vector
from helpers.datasets import load_advertising
from helpers.demos.kit import INK

SALES = "sales (thousand units)"


def budget_label(medium: str) -> str:
    return f"{medium} budget (thousand dollars)"


def scatter(axes: Axes, x: Array, y: Array, colour: str = INK) -> None:
    axes.scatter(x, y, s=15, color=colour, alpha=0.6, linewidths=0, zorder=2)


class Markets:
    """The columns of the table given, or else of the simulated one, and a `title` that says so."""

    def __init__(self, ads: pd.DataFrame | None = None) -> None:
        table = load_advertising() if ads is None else ads
        self.tv, self.radio, self.newspaper, self.sales = (
            self._column(table, name) for name in ["TV", "radio", "newspaper", "sales"]
        )
        self.title = f"{len(table)} {'simulated ' if table.attrs.get('simulated') else ''}markets"

    @staticmethod
    def _column(table: pd.DataFrame, name: str) -> Array:
        if name not in getattr(table, "columns", ()):
            raise ValueError(f"Pass a table with a column {name}, as load_advertising() gives.")
        return as_vector(table[name], name)
