"""`feedback` and `report`."""

from pathlib import Path

from grader.commands.terminal import counted, nearby, progress_bar, say, say_statuses
from grader.course.course import Course
from grader.gradebook.standings import read_sheet
from grader.model.errors import CourseError
from grader.model.standing import Sheet
from grader.model.status import OUT_OF_DATE
from grader.pages.feedback import write_feedback
from grader.pages.report import write_report


def _graded_sheet(course: Course, assignment: str) -> Sheet:
    sheet = read_sheet(course, assignment)
    if all(standing.status in OUT_OF_DATE for standing in sheet.standings):
        raise CourseError(f"{assignment} has no current marks. Run `mlcourse grade {assignment}`.")
    return sheet


def feedback(course: Course, assignment: str) -> list[Path]:
    sheet = _graded_sheet(course, assignment)
    with progress_bar("Writing feedback") as progress:
        pages, zipped = write_feedback(course, sheet, progress)
    say(f"Wrote {counted(len(pages), 'feedback page')}, and {nearby(zipped)} with all of them.")
    say_statuses(sheet)
    return pages


def report(course: Course, assignment: str) -> Path:
    path = write_report(course, _graded_sheet(course, assignment))
    say(f"Wrote {nearby(path)}.")
    return path
