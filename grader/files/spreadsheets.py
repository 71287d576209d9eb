"""Read CSV as instructors save it, and write CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.model.errors import CourseError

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
    # Imported here, as `helpers.datasets` brings pandas, which most commands do without.
    from helpers.datasets.tables import read_csv

    try:
        cells = read_csv(path, is_header, wanted)
    except ValueError as error:
        raise CourseError(str(error)) from None
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None
    # Two lists pasted together repeat the header.
    rows = [row for row in cells.rows.values() if row != cells.header]
    return Table(path.name, cells.header, rows, cells.separator)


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
