"""`collect` and `export`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.commands.term import say_totals, totals_of
from grader.commands.terminal import listing, nearby, progress_bar, say
from grader.course.course import Course
from grader.course.term import outside_files
from grader.files.saving import save_file
from grader.gradebook.standings import read_sheets
from grader.lms.class_list import class_list, refuse_unknown_excusals
from grader.lms.collect import Collected, take_in
from grader.lms.table import grade_table
from grader.lms.template import Filled, fill_template
from grader.lms.uploads import Upload, assignment_upload, outside_upload, total_upload
from grader.model.errors import CourseError
from grader.model.standing import Sheet
from grader.model.words import counted

NOTHING = "Nothing has been handed in yet, so there is nothing to export."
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
    listing("Left out, as the student was removed", done.removed, "yellow", None)
    if done.removed:
        say("To take them back, run `mlcourse readmit ID`. Put a namesake on the roster.")
    listing("Needs attention", _lines(done.problems), "red", None)
    listing("Could not place", _lines(done.unplaced), "red", None)


def _say_other_names(names: Mapping[str, str]) -> None:
    listing("Matched by the LMS's number, but under another name", _lines(names), "yellow", None)
    if names:
        say(GROUP_HINT)


def _lines(details: Mapping[str, str]) -> list[str]:
    return [f"{subject}: {detail}" for subject, detail in details.items()]


def export(
    course: Course,
    assignments: Sequence[str],
    to: Path,
    template: Path | None,
    column: str | None,
    total: bool = False,
) -> None:
    """With no assignment named, the table holds them all, and the course total."""
    if total and assignments:
        raise CourseError("The total is of the whole term. With --total, name no assignment.")
    _refuse_to_overwrite(course, to, template)
    if template:
        done = fill_template(_upload(course, assignments, total), template, column)
        save_file(to, done.data)
        _say_filled(done, to)
        return
    totals = None if assignments else totals_of(course)
    sheets = list(totals.sheets.values()) if totals else _sheets(course, assignments)
    if totals and not sheets and not any(student.counted for student in totals.students):
        raise CourseError(NOTHING)
    save_file(to, grade_table(sheets, totals=totals.students if totals else []))
    say(f"Wrote {nearby(to)}. Only a final mark has a score.")
    for sheet in sheets:
        say(f"{sheet.assignment}: {sheet.statuses}.")
    if totals:
        say_totals(totals)


def _refuse_to_overwrite(course: Course, to: Path, template: Path | None) -> None:
    for path in filter(None, [template, *outside_files(course).values()]):
        if path.resolve() == to.resolve():
            raise CourseError(f"That would overwrite {path.name}. Choose another --to.")


def _sheets(course: Course, assignments: Sequence[str]) -> list[Sheet]:
    if outside := [name for name in assignments if name.casefold() in outside_files(course)]:
        raise CourseError(f"{outside[0]} is in the whole term's table. Run `mlcourse export`.")
    sheets = read_sheets(course, assignments)
    if excusing := {name: sheet.policy for name, sheet in sheets.items() if sheet.policy.excused}:
        refuse_unknown_excusals(excusing, class_list(course))
    return list(sheets.values())


def _upload(course: Course, assignments: Sequence[str], total: bool) -> Upload:
    if total:
        say_totals(totals := totals_of(course))
        return total_upload(totals)
    names = assignments or list(filter(course.students, course.assignments()))
    if not names:
        raise CourseError(NOTHING)
    if len(names) > 1:
        raise CourseError(f"Name the one assignment to fill in, or --total: {', '.join(names)}.")
    if (name := names[0].casefold()) in outside_files(course):
        totals = totals_of(course)
        listing("Marks that stand for no one student", totals.unmatched[name], "red")
        return outside_upload(totals, name)
    (sheet,) = _sheets(course, names)
    say(f"{sheet.assignment}: {sheet.statuses}.")
    return assignment_upload(sheet)


def _say_filled(done: Filled, to: Path) -> None:
    say(
        f"Wrote {nearby(to)} for {done.system}: {counted(done.filled, 'mark')} under "
        f'"{done.column}", out of {done.out_of:g}; {done.excused} excused.'
    )
    say(done.caution)
    _say_other_names(done.other_names)
    stale = f"Stale in {done.system}, and not sent, as the mark is not final now"
    listing(stale, _lines(done.stale), "red", None)
    there = f"Excused in {done.system}, and left so, but not excused in deadlines.toml"
    listing(there, done.excused_there, "yellow", None)
    listing(f"Excused, which {done.system} must be told by hand", done.to_excuse, "yellow", None)
    listing(f"Over the maximum, so {done.system} will skip them", done.over_maximum, "red", None)
    listing("Marked, but in no row of the template", done.not_listed, "red", None)
