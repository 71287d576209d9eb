"""Work out each student's course total, from the gradebook and the marks from outside."""

from collections.abc import Callable, Collection
from datetime import datetime

from grader.course.course import Course
from grader.course.settings import FILE
from grader.course.term import read_term
from grader.gradebook.standings import read_sheets
from grader.lms.class_list import class_list, refuse_unknown_excusals, student_finder
from grader.lms.outside import read_outside
from grader.model import times
from grader.model.errors import CourseError
from grader.model.standing import Sheet
from grader.model.term import Part
from grader.model.total import Entry, State, Total, Totals, assignment_entry, total_of


def read_totals(course: Course) -> Totals:
    with course.lock():
        term, people, now = read_term(course), class_list(course), times.now()
        refuse_unknown_excusals({part.name: part.policy for part in term.parts}, people)
        sheets = read_sheets(course, list(filter(course.students, course.assignments())))
        finder = student_finder(course, people.values())
    outside = {part.name: read_outside(part, finder) for part in term.parts if part.outside}
    entry_makers = [
        outside[part.name].entry if part.outside else _entry_maker(part, sheets.get(part.name))
        for part in term.parts
    ]
    students = [
        total_of(person, [entry(student, now) for entry in entry_makers], term.drop_lowest)
        for student, person in people.items()
    ]
    _refuse_unknown_extensions(students, people)
    return Totals(term, sheets, students, {name: m.unmatched for name, m in outside.items()})


def _entry_maker(part: Part, sheet: Sheet | None) -> Callable[[str, datetime], Entry]:
    standings = {standing.student: standing for standing in sheet.standings} if sheet else {}
    points = sheet.points if sheet else None
    return lambda student, now: assignment_entry(part, student, standings.get(student), points, now)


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
