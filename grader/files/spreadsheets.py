"""Read a table as instructors save it, and write CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.files.workbooks import sheet_as_csv
from grader.model.errors import CourseError

_NUMBER = re.compile(r"[+-]?\d*[.,]?\d*")
# Total, Grand total:, Total: 4 students
_TOTAL = re.compile(r"(grand |sub)?(totals?|average)\W*(\d+\D*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    # Each has as many cells as the header.
    rows: list[list[str]]
    delimiter: str

    @cached_property
    def keys(self) -> list[str]:
        return [title_key(title) for title in self.header]

    def columns(self, titles: Sequence[str]) -> set[int]:
        return {place for place, key in enumerate(self.keys) if key in titles}

    def cell(self, row: list[str], title: str) -> str:
        """Empty if there is no such column."""
        return "" if (place := self.column([title])) is None else row[place]

    def column(self, titles: Iterable[str]) -> int | None:
        """The place of the first of `titles` that the header has, in whatever spelling."""
        keys = self.keys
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
    """From CSV or .xlsx, without a title above it, empty rows, or a total below it.

    `wanted` describes the header.
    """
    # Imported here, as `helpers.datasets` brings pandas, which most commands do without.
    from helpers.datasets.tables import parse_csv, read_csv

    try:
        if path.suffix.lower() == ".xlsx":
            cells = parse_csv(path.name, sheet_as_csv(path, is_header), is_header, wanted)
        else:
            cells = read_csv(path, is_header, wanted)
    except ValueError as error:
        raise CourseError(str(error)) from None
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None
    # Two lists pasted together repeat the header.
    rows = [row for row in cells.rows.values() if row != cells.header]
    while rows and _is_total(rows[-1]):
        rows.pop()
    return Table(path.name, cells.header, rows, cells.separator)


def _is_total(row: list[str]) -> bool:
    first, *rest = filter(None, row)
    return bool(_TOTAL.fullmatch(first)) and not any(map(str.isalpha, "".join(rest)))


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
