"""Read the one table in an Excel workbook, as the text that its cells show."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from grader.model.errors import CourseError

MAX_UNPACKED_BYTES = 50 * 2**20
MAX_CELLS = 5_000_000


def sheet_as_csv(path: Path, is_header: Callable[[list[str]], bool]) -> str:
    """Empty if no sheet has such a header."""
    tables = {name: rows for name, rows in _sheets(path).items() if any(map(is_header, rows))}
    if len(tables) > 1:
        raise CourseError(
            f"{path.name} has a list on each of the sheets {' and '.join(tables)}. Keep one."
        )
    text = io.StringIO()
    for rows in tables.values():
        csv.writer(text).writerows(rows)
    return text.getvalue()


def _sheets(path: Path) -> dict[str, list[list[str]]]:
    # Imported here, as it is slow and most commands do without.
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES >> 20
                raise CourseError(f"{path.name} unpacks to more than the limit of {limit} MB.")
        # Its warnings are about styles and other parts that we do not read.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book,
        ):
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: list(_rows(path, sheet)) for sheet in visible}
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, SyntaxError):
        raise CourseError(f"{path.name} is not a whole .xlsx file, or has a password.") from None


def _rows(path: Path, sheet: Any) -> Iterator[list[str]]:
    # Programs other than Excel often state a sheet's size wrongly.
    sheet.reset_dimensions()
    cells = 0
    for row in sheet.iter_rows():
        if (cells := cells + len(row) + 1) > MAX_CELLS:
            raise CourseError(f"{path.name} has more than the limit of {MAX_CELLS:,} cells.")
        yield [shown(cell) for cell in row]


def shown(cell: Any) -> str:
    value = cell.value
    # 75% is stored as 0.75. A sign in quotes or after a backslash is only shown.
    if type(value) in (int, float) and "%" in re.sub(r'".*?"|\\.', "", cell.number_format):
        return f"{100 * value:.12g}%"
    if type(value) in (int, float) and float(value).is_integer():
        # A format such as 00000 is how a spreadsheet keeps an id's leading zeros.
        digits = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
        return str(int(value)).zfill(digits)
    return "" if value is None else str(value)
