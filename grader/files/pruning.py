"""Take rows out of a spreadsheet, or files out of a zip, and leave all else as it is."""

import csv
import io
import os
import shutil
import zipfile
from collections.abc import Callable, Collection
from pathlib import Path

from grader.files.saving import save_file
from grader.files.spreadsheets import Table
from grader.files.workbooks import shown

Rows = Collection[tuple[str, ...]]


def can_lose_rows(path: Path) -> bool:
    """openpyxl would save a workbook without its charts, or the values of its formulas."""
    if path.suffix.lower() != ".xlsx":
        return True
    with zipfile.ZipFile(path) as archive:
        parts = archive.namelist()
        sheets = [archive.read(part) for part in parts if part.startswith("xl/worksheets/sheet")]
    has_formulas = any(b"<f>" in sheet or b"<f " in sheet for sheet in sheets)
    return not has_formulas and not any(part.startswith("xl/drawings/") for part in parts)


def drop_rows(path: Path, table: Table, rows: Rows) -> None:
    """`table` is what the file holds, and `rows` are some of its rows."""

    def is_dropped(cells: list[str]) -> bool:
        width = len(table.header)
        return tuple(([cell.strip() for cell in cells] + [""] * width)[:width]) in rows

    is_workbook = path.suffix.lower() == ".xlsx"
    data = _workbook(path, is_dropped) if is_workbook else _csv(path, table.delimiter, is_dropped)
    before = path.stat()
    save_file(path, data)
    _keep_times_and_mode(path, before)


def _csv(path: Path, delimiter: str, is_dropped: Callable[[list[str]], bool]) -> bytes:
    lines = io.StringIO(path.read_bytes().decode(), newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    kept, start = [], 0
    for cells in reader:
        kept += [] if is_dropped(cells) else lines[start : reader.line_num]
        start = reader.line_num
    return "".join(kept).encode()


def _workbook(path: Path, is_dropped: Callable[[list[str]], bool]) -> bytes:
    # Imported here, as it is slow and most commands do without.
    import openpyxl

    book, saved = openpyxl.load_workbook(path), io.BytesIO()
    for sheet in book.worksheets:
        for number, cells in reversed(list(enumerate(sheet.iter_rows(), start=1))):
            if is_dropped([shown(cell) for cell in cells]):
                sheet.delete_rows(number)
    book.save(saved)
    return saved.getvalue()


def drop_from_zip(path: Path, is_dropped: Callable[[str], bool]) -> None:
    """`is_dropped` is asked about each name in it."""
    draft, before = path.with_name(f".{path.name}.draft"), path.stat()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(draft, "w") as new:
        new.comment = old.comment
        for info in (info for info in old.infolist() if not is_dropped(info.filename)):
            with old.open(info) as source, new.open(info, "w") as target:
                shutil.copyfileobj(source, target)
    _keep_times_and_mode(draft, before)
    draft.replace(path)


def _keep_times_and_mode(path: Path, before: os.stat_result) -> None:
    """When a download and a worksheet were saved decides whether the hand-in times are believed."""
    path.chmod(before.st_mode)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
