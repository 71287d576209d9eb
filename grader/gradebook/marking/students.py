"""Who wrote what, for when a marker asks."""

from dataclasses import dataclass

import sqlalchemy as sql
from nbgrader import api

from grader.gradebook.marking.store import Db
from grader.gradebook.tables import ASSIGNMENTS, NOTEBOOKS, STUDENTS, results
from grader.model.person import Person


@dataclass(frozen=True)
class Author:
    person: Person
    # The ids of their graded notebooks, and why any could not be graded.
    ids: list[str]
    problems: list[str]


def authors(db: Db, assignment: str, only: str | None = None) -> list[Author]:
    """Everyone whose work has been graded, or `only` the student with this id."""
    sets = api.Assignment.__table__
    query = (
        sql.select(STUDENTS, results.c.id.label("notebook"), results.c.problem)
        .join_from(ASSIGNMENTS, sets)
        .join(STUDENTS)
        .join(NOTEBOOKS, NOTEBOOKS.c.assignment_id == ASSIGNMENTS.c.id)
        .join(results, results.c.id == NOTEBOOKS.c.id)
        .where(sets.c.name == assignment, sql.true() if only is None else STUDENTS.c.id == only)
        .order_by(STUDENTS.c.id)
    )
    found: dict[str, Author] = {}
    for row in db.execute(query):
        person = Person(row.id, row.first_name or "", row.last_name or "", row.email or "")
        author = found.setdefault(row.id, Author(person, [], []))
        author.ids.append(row.notebook)
        author.problems.extend([row.problem] if row.problem else [])
    return list(found.values())
