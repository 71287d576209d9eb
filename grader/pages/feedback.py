"""Write a page for each student under feedback/, and a zip of them all."""

import io
import json
import shlex
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.files.saving import save_file
from grader.model.master import Master
from grader.model.standing import Sheet, Standing
from grader.model.status import OUT_OF_DATE, Status
from grader.model.submission import SECRET, TIMESTAMP
from grader.pages.figures import Figures
from grader.pages.page import FeedbackWriter
from grader.pages.stamps import page_path, page_stamp, stamp_in, zip_path, zip_stamp


@dataclass
class Written:
    pages: list[Path] = field(default_factory=list)
    # For each student who got no page, why not.
    skipped: dict[str, str] = field(default_factory=dict)


class _NoPage(Exception):
    """The message says why, and what to do."""


def write_pages(
    course: Course,
    sheet: Sheet,
    standings: list[Standing],
    figures: Mapping[str, Figures],
    progress: Callable[[int, int], None],
) -> Written:
    """A student whose page cannot be written loses the old one, which would mislead."""
    writers = {m.name: FeedbackWriter(sheet, m, figures[m.name]) for m in sheet.masters}
    written = Written()
    for done, standing in enumerate(standings, start=1):
        for master in sheet.masters:
            page = page_path(course, master, standing.student)
            try:
                notebook = _graded_notebook(course, master, standing)
            except _NoPage as why:
                page.unlink(missing_ok=True)
                written.skipped[standing.student] = str(why)
                continue
            save_file(page, writers[master.name].page(standing, notebook).encode())
            _copy_receipts(course, sheet.assignment, standing.student)
            written.pages.append(page)
        progress(done, len(standings))
    return written


def has_every_page(course: Course, sheet: Sheet) -> bool:
    """Whether everyone with current marks has a current page."""
    return all(
        page.exists() and stamp_in(page) == page_stamp(sheet, standing)
        for standing, page in _pages_due(course, sheet)
    )


def write_zip(course: Course, sheet: Sheet) -> Path:
    due = _pages_due(course, sheet)
    packed, present = io.BytesIO(), [(standing, page) for standing, page in due if page.exists()]
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for standing, page in present:
            archive.writestr(f"{standing.student}/{page.name}", page.read_bytes())
        # With a page missing, it bears no stamp, and so counts as stale.
        archive.comment = zip_stamp(sheet).encode() if present == due else b""
    save_file(path := zip_path(course, sheet.assignment), packed.getvalue())
    return path


def _pages_due(course: Course, sheet: Sheet) -> list[tuple[Standing, Path]]:
    return [
        (standing, page_path(course, master, standing.student))
        for standing in sheet.standings
        if standing.status not in OUT_OF_DATE
        for master in sheet.masters
    ]


def _graded_notebook(course: Course, master: Master, standing: Standing) -> dict[str, Any]:
    grade = f"mlcourse grade {master.assignment}"
    if standing.status == Status.MISSING:
        raise _NoPage("nothing was handed in.")
    if standing.status in OUT_OF_DATE:
        raise _NoPage(f"{standing.status}. Run `{grade}`.")
    path = course.folder("autograded", master.assignment, standing.student) / f"{master.name}.ipynb"
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        again = f"{grade} --force --student {shlex.quote(standing.student)}"
        raise _NoPage(f"the graded {path.name} is missing or damaged. Run `{again}`.") from None


def _copy_receipts(course: Course, assignment: str, student: str) -> None:
    """nbgrader's exchange addresses feedback by these."""
    submitted, folder = (course.folder(s, assignment, student) for s in ("submitted", "feedback"))
    for receipt in (submitted / TIMESTAMP, submitted / SECRET):
        if receipt.is_file() and not receipt.is_symlink():
            save_file(folder / receipt.name, receipt.read_bytes())
