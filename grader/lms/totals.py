"""Work out each student's course total, from the gradebook and the marks from outside."""

from collections.abc import Callable, Collection
from datetime import datetime

from grader.course.course import Course
from grader.course.settings import FILE
from grader.course.term import read_term
from grader.gradebook.standings import read_sheets
from grader.lms.class_list import class_list, refuse_unknown_excusals, student_finder
from grader.lms.outside import read_outside
from grader.lms.roster import Roster, course_roster
from grader.model import times
from grader.model.errors import CourseError
from grader.model.person import name_key
from grader.model.standing import Sheet
from grader.model.term import Part
from grader.model.total import Entry, State, Total, Totals, assignment_entry, total_of


def read_totals(course: Course) -> Totals:
    with course.lock():
        term, people, now = read_term(course), class_list(course), times.now()
        refuse_unknown_excusals({part.name: part.policy for part in term.parts}, people)
        sheets = read_sheets(course, list(filter(course.students, course.assignments())))
        finder = student_finder(course, people.values())
    roster = course_roster(course.root, None, people.values())
    outside = {part.name: read_outside(part, finder) for part in term.parts if part.outside}
    entry_makers = [
        outside[part.name].entry
        if part.outside
        else _entry_maker(part, sheets.get(part.name), roster)
        for part in term.parts
    ]
    students = [
        total_of(person, [entry(student, now) for entry in entry_makers], term.drop_lowest)
        for student, person in people.items()
    ]
    _refuse_unknown_extensions(students, people)
    return Totals(term, sheets, students, {name: m.unmatched for name, m in outside.items()})


def _entry_maker(
    part: Part, sheet: Sheet | None, roster: Roster
) -> Callable[[str, datetime], Entry]:
    standings = {standing.student: standing for standing in sheet.standings} if sheet else {}
    points = sheet.points if sheet else None
    maybe_theirs = _work_under_other_ids(sheet, roster) if sheet else {}

    def entry(student: str, now: datetime) -> Entry:
        found = assignment_entry(part, student, standings.get(student), points, now)
        if found.state == State.MISSING and student in maybe_theirs:
            why = f"missing, unless it is the work of {maybe_theirs[student]}, who is on no roster"
            return Entry(part, State.WAITING, why=why)
        return found

    return entry


def _work_under_other_ids(sheet: Sheet, roster: Roster) -> dict[str, str]:
    """For each student who seems to be missing, an unlisted id with their name or their group's."""
    listed = {person.id for person in roster.people}
    handed_in = {standing.student: standing for standing in sheet.standings if standing.attempt}
    unlisted = [standing for student, standing in handed_in.items() if student not in listed]
    return {
        row.person.id: other.student
        for row in roster.rows
        if row.person.id not in handed_in
        for other in unlisted
        if name_key(other.name) == name_key(row.group)
        or (row.person.name and row.person.answers_to(other.name))
    }


def _refuse_unknown_extensions(students: list[Total], people: Collection[str]) -> None:
    """The student who was meant would get 0 for work that is not yet due."""
    known = {student.casefold() for student in people}
    missed = {e.part.name: e.part for s in students for e in s.entries if e.state == State.MISSING}
    for name, part in missed.items():
        ahead = {student for student, due in part.policy.extensions.items() if due > times.now()}
        if strangers := sorted(ahead - known):
            raise CourseError(
                f"{FILE} gives {', '.join(strangers)} longer for {name}, but no student has that "
                "id. Correct the id, or add the student to the roster."
            )
