"""Where pages lie, and the stamp in each: a digest of what it was written from."""

import hashlib
import re
import zipfile
from pathlib import Path

from grader.course.course import Course
from grader.model.master import Master
from grader.model.standing import Sheet, Standing
from grader.model.status import OUT_OF_DATE
from grader.pages.told import told

_STAMP = re.compile(rb'<meta name="mlcourse-stamp" content="(\w+)">')


def page_path(course: Course, master: Master, student: str) -> Path:
    return course.folder("feedback", master.assignment, student) / f"{master.name}.html"


def zip_path(course: Course, assignment: str) -> Path:
    return course.root / course.directory.feedback_directory / f"{assignment}.zip"


def report_path(course: Course, assignment: str) -> Path:
    return course.root / "reports" / f"{assignment}.html"


def page_stamp(sheet: Sheet, standing: Standing) -> str:
    work = standing.attempt.digest if standing.attempt else ""
    return _digest(told(sheet, standing), work, [master.digest for master in sheet.masters])


def zip_stamp(sheet: Sheet) -> str:
    marked = [standing for standing in sheet.standings if standing.status not in OUT_OF_DATE]
    return _digest([(standing.student, page_stamp(sheet, standing)) for standing in marked])


def report_stamp(sheet: Sheet) -> str:
    return _digest(
        [master.digest for master in sheet.masters],
        [
            (s.student, s.name, s.status, s.score, s.days_late, sorted(s.marks.items()))
            for s in sheet.standings
        ],
        [(s.problem, s.notes, s.holds, s.marker_notes) for s in sheet.standings],
    )


def stale_pages(course: Course, sheet: Sheet) -> list[Path]:
    """The feedback zip, the report and the pages that exist, and would now be written otherwise."""
    zipped, report = zip_path(course, sheet.assignment), report_path(course, sheet.assignment)
    stale = [zipped] if zipped.exists() and _stamp_in_zip(zipped) != zip_stamp(sheet) else []
    stale += [report] if report.exists() and stamp_in(report) != report_stamp(sheet) else []
    for standing in sheet.standings:
        pages = (page_path(course, master, standing.student) for master in sheet.masters)
        stale += [p for p in pages if p.exists() and stamp_in(p) != page_stamp(sheet, standing)]
    return stale


def stamp_in(page: Path) -> str:
    with page.open("rb") as file:
        found = _STAMP.search(file.read(500))
    return found[1].decode() if found else ""


def _stamp_in_zip(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment.decode(errors="replace")
    except zipfile.BadZipFile:
        return ""


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
