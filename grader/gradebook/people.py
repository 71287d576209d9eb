"""The students whom the gradebook knows, and what each LMS calls them."""

from collections.abc import Iterable

import sqlalchemy as sql
from nbgrader.api import Gradebook

from grader.course.course import Course
from grader.gradebook.tables import STUDENTS, attempts
from grader.model.person import Person


def enrolled(book: Gradebook) -> dict[str, Person]:
    return {
        row.id: Person(row.id, row.first_name or "", row.last_name or "", row.email or "")
        for row in book.db.execute(STUDENTS.select())
    }


def everyone(course: Course, book: Gradebook) -> list[str]:
    """The id of each student who is enrolled or has handed anything in."""
    handed_in = [student for name in course.assignments() for student in course.students(name)]
    return [*handed_in, *enrolled(book)]


def enrol(book: Gradebook, people: Iterable[Person]) -> None:
    """Add each person, or update what is known of them. The caller commits."""
    stored = enrolled(book)
    for person in people:
        fields = ("first_name", "last_name", "email")
        row = {name: _without_markup(getattr(person, name)) for name in fields}
        if person.id in stored:
            known = {name: value for name, value in row.items() if value}
            book.db.execute(STUDENTS.update().filter_by(id=person.id).values(id=person.id, **known))
        else:
            book.db.execute(STUDENTS.insert(), row | {"id": person.id})


def _without_markup(text: str) -> str:
    """The formgrader puts a student's name into its pages as it stands."""
    return text[:128].translate(str.maketrans('<>"', "‹›”"))


def students_by_key(book: Gradebook, system: str, assignment: str | None) -> dict[str, str]:
    """The latest student for each of a system's keys, in one assignment or, with None, in any."""
    query = sql.select(attempts.c.lms_key, attempts.c.student).order_by(attempts.c.first_seen)
    if assignment is not None:
        query = query.where(attempts.c.assignment == assignment)
    return {
        key.partition(":")[2]: student
        for key, student in book.db.execute(query)
        if key.startswith(f"{system}:") and key != f"{system}:"
    }
