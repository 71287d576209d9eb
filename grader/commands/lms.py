"""`collect` and `export`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.commands.terminal import counted, listing, nearby, progress_bar, say, say_statuses
from grader.course.course import Course
from grader.files.saving import save_file
from grader.gradebook.standings import read_sheet
from grader.lms.collect import Collected, take_in
from grader.lms.table import grade_table
from grader.lms.template import Filled, fill_template
from grader.model.errors import CourseError

GROUP_HINT = "For a group's work, collect again with a --roster that has a group column."


def collect(
    course: Course,
    assignment: str,
    source: Path | None,
    roster: Path | None,
    *,
    only: str | None = None,
) -> None:
    with progress_bar("Collecting"):
        done = take_in(course, assignment, source, roster, only)
    attempts, students = (
        counted(done.new_attempts, "new attempt"),
        counted(done.students, "student"),
    )
    say(f"Collected {assignment} from {done.system}: {students}, {attempts}.")
    _say_findings(done)


def _say_findings(done: Collected) -> None:
    groups = {group: ", ".join(members) for group, members in done.groups.items()}
    listing("Groups", _lines(groups))
    listing("Late", done.late)
    for cause, students in done.undated.items():
        listing(cause, students, "yellow")
    listing("Missing", done.missing, "yellow", None)
    listing("Not matched to the roster, so kept under new ids", done.not_on_roster, "yellow", None)
    _say_other_names(done.other_names)
    if done.not_on_roster and done.missing and not done.other_names:
        say(GROUP_HINT)
    listing("Needs attention", _lines(done.problems), "red", None)
    listing("Could not place", _lines(done.unplaced), "red", None)


def _say_other_names(names: Mapping[str, str]) -> None:
    listing("Matched by the LMS's number, but under another name", _lines(names), "yellow", None)
    if names:
        say(GROUP_HINT)


def _lines(details: Mapping[str, str]) -> list[str]:
    return [f"{subject}: {detail}" for subject, detail in details.items()]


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
        _say_filled(done, to)
    else:
        save_file(to, grade_table(sheets))
        say(f"Wrote {nearby(to)}. Only a final mark has a score.")
    for sheet in sheets:
        say_statuses(sheet)


def _say_filled(done: Filled, to: Path) -> None:
    say(
        f"Wrote {nearby(to)} for {done.system}: {counted(done.filled, 'mark')} under "
        f'"{done.column}", out of {done.out_of:g}; {done.excused} excused.'
    )
    say(done.caution)
    _say_other_names(done.other_names)
    stale = f"Stale in {done.system}, and not sent, as the mark is not final now"
    listing(stale, _lines(done.stale), "red", None)
    listing(f"Over the maximum, so {done.system} will skip them", done.over_maximum, "red", None)
    listing("Marked, but in no row of the template", done.not_listed, "red", None)
