"""Critical values, rounded as a printed table gives them."""

from collections.abc import Sequence
from fractions import Fraction

from scipy import special

from helpers.pencil.tex import Real, table


def t_critical(df: int, tail: float = 0.025) -> Fraction:
    """The value with a share `tail` of the t distribution above it, to two decimal places."""
    return Fraction(f"{special.stdtrit(df, 1 - tail):.2f}")


def f_critical(top: int, bottom: int) -> Fraction:
    """The value with 5% of the F distribution above it, to two decimal places."""
    return Fraction(f"{special.fdtri(top, bottom, 0.95):.2f}")


def t_table(dfs: Sequence[int]) -> str:
    values = [t_critical(df) for df in dfs]
    rows: dict[str, Sequence[Real | str]] = {
        "Degrees of freedom": [str(df) for df in dfs],
        "Critical $t$ (2.5% in each tail)": values,
    }
    return table(rows, places=2)


def f_table(pairs: Sequence[tuple[int, int]]) -> str:
    values = [f_critical(*pair) for pair in pairs]
    rows: dict[str, Sequence[Real | str]] = {
        "Degrees of freedom (top, bottom)": [f"{top}, {bottom}" for top, bottom in pairs],
        "Critical $F$ (5% above it)": values,
    }
    return table(rows, places=2)
