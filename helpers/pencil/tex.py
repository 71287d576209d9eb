"""Numbers, sums, matrices and tables, written as a teacher would write them on a board."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

Real = int | float | Fraction


def is_short_decimal(value: Real, places: int = 4) -> bool:
    return (Fraction(value).limit_denominator(10**9) * 10**places).denominator == 1


def is_friendly(*values: Real, places: int = 2) -> bool:
    """Whether each is under 1,000 in size, and has at most this many decimal places."""
    return all(abs(float(value)) < 1000 and is_short_decimal(value, places) for value in values)


def num(value: Real, places: int | None = None) -> str:
    """TeX for a number: rounded to `places`, or else exact, as a decimal or a fraction."""
    if places is not None:
        last_digit = Decimal(10) ** -places
        return f"{Decimal(f'{float(value):.10f}').quantize(last_digit, ROUND_HALF_UP):z}"
    if is_short_decimal(value, 5):
        return f"{float(value):z.5f}".rstrip("0").rstrip(".")
    if not isinstance(value, Fraction):
        raise ValueError(f"{value} has no short exact form. Use a Fraction, or give `places`.")
    return rf"{'-' * (value < 0)}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def factor(value: Real, places: int | None = None) -> str:
    """Like `num`, but in brackets if a sign or a power beside it could be misread."""
    text = num(value, places)
    return rf"\left({text}\right)" if "frac" in text else f"({text})" if "-" in text else text


def added(values: Iterable[Real], places: int | None = None) -> str:
    """3 - 2 + 5."""
    return " + ".join(num(value, places) for value in values).replace("+ -", "- ")


def squares(values: Iterable[Real]) -> str:
    """3^2 + (-2)^2."""
    return " + ".join(f"{factor(value)}^2" for value in values)


def products(a: Iterable[Real], b: Iterable[Real]) -> str:
    """An inner product, written out: 3 × 1 + (-2) × 4."""
    return " + ".join(rf"{factor(p)} \times {factor(q)}" for p, q in zip(a, b, strict=True))


def terms(*pairs: tuple[Real, str]) -> str:
    """`terms((2, "x^2"), (-1, "x"), (0, ""))` is 2x^2 - x."""
    written = [
        ("-" * (size < 0) if name and abs(size) == 1 else num(size)) + name
        for size, name in pairs
        if size
    ]
    return " + ".join(written).replace("+ -", "- ") or "0"


def listed(values: Iterable[Real], places: int | None = None) -> str:
    """3, -2, 5."""
    return r",\,".join(f"{{{num(value, places)}}}" for value in values)


def point(values: Iterable[Real], places: int | None = None) -> str:
    """(3, -2)."""
    return f"({listed(values, places)})"


def matrix(rows: Iterable[Iterable[Real]], places: int | None = None) -> str:
    body = r" \\ ".join(" & ".join(num(value, places) for value in row) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def column(values: Iterable[Real], places: int | None = None) -> str:
    return matrix([[value] for value in values], places)


def table(rows: Mapping[str, Sequence[Real | str]], places: int | None = None) -> str:
    """A markdown table, as a paragraph of its own. Each key heads a row."""
    lines = [
        [name, *(cell if isinstance(cell, str) else f"${num(cell, places)}$" for cell in cells)]
        for name, cells in rows.items()
    ]
    lines.insert(1, ["---"] + ["--:"] * (len(lines[0]) - 1))
    return "\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n\n"
