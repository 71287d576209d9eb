"""Write a page for each student under feedback/, and a zip of them all."""

import io
import json
import shlex
import zipfile
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import chain, product
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.files.saving import save_file
from grader.model.master import Master
from grader.model.standing import Sheet, Standing
from grader.model.status import OUT_OF_DATE, Status
from grader.model.submission import SECRET, TIMESTAMP
from grader.pages.figures import Figures
from grader.pages.questions import Question, questions
from grader.pages.render import templates, title_of
from grader.pages.stamps import page_path, page_stamp, stamp_in, zip_path, zip_stamp
from grader.pages.told import told
from grader.pages.work import Work, work_in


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
    drawing: Mapping[str, Future[Figures]],
    progress: Callable[[int, int], None],
) -> Written:
    """`drawing` will give each master's figures. Work is read ahead while they are awaited."""
    written, ahead = Written(), []
    works = _works(course, sheet, standings, written.skipped)
    while not all(each.done() for each in drawing.values()) and (item := next(works, None)):
        ahead.append(item)
    asked = {m.name: questions(m, drawing[m.name].result()) for m in sheet.masters}
    for standing, master, work in chain(ahead, works):
        page = page_path(course, master, standing.student)
        save_file(page, _html(sheet, standing, master, asked[master.name], work).encode())
        _copy_receipts(course, sheet.assignment, standing.student)
        written.pages.append(page)
        progress(len(written.pages), len(standings) * len(sheet.masters))
    return written


def _works(
    course: Course, sheet: Sheet, standings: list[Standing], skipped: dict[str, str]
) -> Iterator[tuple[Standing, Master, Work]]:
    """A student who can have no page goes into `skipped`, and loses any old one."""
    for standing, master in product(standings, sheet.masters):
        try:
            yield standing, master, work_in(_graded_notebook(course, master, standing), master)
        except _NoPage as why:
            page_path(course, master, standing.student).unlink(missing_ok=True)
            skipped[standing.student] = str(why)


def _html(
    sheet: Sheet, standing: Standing, master: Master, asked: list[Question], work: Work
) -> str:
    marks = told(sheet, standing)
    opening = next((c.released for c in master.cells if c.cell_type == "markdown"), "")
    return templates.get_template("feedback.html").render(
        title=title_of(opening, master.name),
        stamp=page_stamp(sheet, standing),
        told=marks,
        sections=[
            (question, question.shown(work.drawn), work.cells[question.exercise.name], row)
            for question, row in zip(asked, marks.rows[master.name], strict=True)
        ],
        beside=work.beside,
    )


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
