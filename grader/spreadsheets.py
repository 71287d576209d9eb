"""Read CSV as instructors save it, and write CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.root import CourseError

MAX_BYTES = 20 * 2**20
_NUMBER = re.compile(r"[+-]?\d*[.,]?\d*")


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    # Each has as many cells as the header.
    rows: list[list[str]]
    delimiter: str

    def column(self, titles: Iterable[str]) -> int | None:
        """The place of the first of `titles` that the header has, in whatever spelling."""
        keys = [title_key(title) for title in self.header]
        for title in titles:
            if keys.count(title) > 1:
                raise CourseError(
                    f"{self.name} has two columns called {self.header[keys.index(title)]}."
                )
            if title in keys:
                return keys.index(title)
        return None


def title_key(title: str) -> str:
    return re.sub(r"[\W_]", "", title).casefold()


def read_table(path: Path, is_header: Callable[[list[str]], bool], wanted: str) -> Table:
    """Skips a title above the header, and empty rows. `wanted` describes the header."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CourseError(f"{path.name} is over the limit of {MAX_BYTES >> 20} MB.")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise CourseError(f'{path.name} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None

    readings = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [[cell.strip() for cell in row] for row in reader]
        except csv.Error:
            continue
        rows = [row for row in rows if any(row)]
        first = next((i for i, row in enumerate(rows[:20]) if is_header(row)), None)
        if first is not None:
            readings.append(Table(path.name, rows[first], rows[first + 1 :], delimiter))
    if not readings:
        raise CourseError(f"{path.name} has no header row with {wanted}.")

    table = max(readings, key=lambda reading: len(reading.header))
    width = len(table.header)
    for row in table.rows:
        if any(row[width:]) or any(
            "\n" in cell and cell.count(table.delimiter) >= width > 2 for cell in row
        ):
            raise CourseError(
                f"{path.name}: the row that starts with {row[0][:40]!r} does not fit the header. "
                f"Put quotes around any text with {table.delimiter!r} in it, and close them."
            )
        row[:] = (row + [""] * width)[:width]
    table.rows[:] = [row for row in table.rows if row != table.header]
    return table


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):.10g}"


def write_table(rows: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_inert, row) for row in rows)
    # Without the mark at its start, Excel misreads accented names.
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell
