"""`collect` and `export`."""

from collections.abc import Sequence
from pathlib import Path

from grader.commands.terminal import counted, listing, nearby, progress_bar, say, say_statuses
from grader.course.course import Course
from grader.files.saving import save_file
from grader.gradebook.standings import read_sheet
from grader.lms.collect import take_in
from grader.lms.table import grade_table
from grader.lms.template import fill_template
from grader.model.errors import CourseError


def collect(course: Course, assignment: str, source: Path | None, roster: Path | None) -> None:
    with progress_bar("Collecting"):
        done = take_in(course, assignment, source, roster)
    attempts, students = (
        counted(done.new_attempts, "new attempt"),
        counted(done.students, "student"),
    )
    say(f"Collected {assignment} from {done.system}: {students}, {attempts}.")
    listing("Late", done.late)
    listing("Missing", done.missing, "yellow", None)
    listing("Not matched to the roster, so kept under new ids", done.not_on_roster, "yellow", None)
    listing("Could not place", [f"{name}: {why}" for name, why in done.unplaced], "red", None)


def export(
    course: Course, assignments: Sequence[str], to: Path, template: Path | None, column: str | None
) -> None:
    names = assignments or list(filter(course.students, course.assignments()))
    if not names:
        raise CourseError("Nothing has been handed in yet, so there is nothing to export.")
    if template and len(names) > 1:
        raise CourseError(f"Name the one assignment to fill in: {', '.join(names)}.")
    if template and template.resolve() == to.resolve():
        raise CourseError(f"That would overwrite {template.name}. Choose another --to.")
    sheets = [read_sheet(course, name) for name in names]
    if template:
        done = fill_template(sheets[0], template, column)
        save_file(to, done.data)
        say(
            f"Wrote {nearby(to)} for {done.system}: {counted(done.filled, 'mark')} under "
            f'"{done.column}", out of {done.out_of:g}; {done.excused} excused.'
        )
        listing("Marked, but in no row of the template", done.not_listed, "red", None)
    else:
        save_file(to, grade_table(sheets))
        say(f"Wrote {nearby(to)}. Only a final mark has a score.")
    for sheet in sheets:
        say_statuses(sheet)
