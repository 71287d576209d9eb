"""Read a CSV file as people save it: with any separator, empty rows, or a title above it."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MAX_BYTES = 20 * 2**20
MAX_TITLE_ROWS = 20
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Cells:
    header: list[str]
    # By their line in the file. Each has as many cells as the header.
    rows: dict[int, list[str]]
    separator: str


def read_csv(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> Cells:
    """The text of each cell. Raises ValueError with the cause; `wanted` describes the header."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is over the limit of {MAX_BYTES >> 20} MB.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise ValueError(f'{path.name} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    return parse_csv(path.name, text, is_header, wanted)


def parse_csv(name: str, text: str, is_header: Callable[[list[str]], bool], wanted: str) -> Cells:
    """As `read_csv`, for the text of the file called `name`."""
    readings = [cells for each in SEPARATORS if (cells := _split(text, each, is_header))]
    if not readings:
        raise ValueError(f"{name} has no header row with {wanted}.")
    cells = max(readings, key=lambda reading: len(reading.header))
    width = len(cells.header)
    for line, row in cells.rows.items():
        swallowed_a_row = any("\n" in c and c.count(cells.separator) >= width > 2 for c in row)
        if any(row[width:]) or swallowed_a_row:
            raise ValueError(
                f"{name}, line {line}: the row that starts with {row[0][:40]!r} does not fit "
                f"the header. Put quotes around any text with {cells.separator!r} in it, and "
                "close them."
            )
        row[:] = (row + [""] * width)[:width]
    return cells


def _split(text: str, separator: str, is_header: Callable[[list[str]], bool]) -> Cells | None:
    """The table, if this separator gives it a header."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error:
        return None
    rows = [(line, row) for line, row in rows if any(row)]
    for place, (_, row) in enumerate(rows[:MAX_TITLE_ROWS]):
        if is_header(row):
            return Cells(row, dict(rows[place + 1 :]), separator)
    return None
