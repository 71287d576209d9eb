"""What a person decides: held marks accepted, and the file to grade. The caller commits."""

from collections.abc import Iterable

import sqlalchemy as sql
from nbgrader.api import Gradebook

from grader.gradebook.tables import picks
from grader.model.master import Master


def accept_marks(
    book: Gradebook, assignment: str, student: str, cells: Iterable[tuple[str, str]]
) -> None:
    """Let the mark on each (notebook, cell) stand as it is."""
    for notebook, cell in cells:
        book.find_grade(cell, notebook, assignment, student).needs_manual_grade = False


def pick_file(book: Gradebook, master: Master, student: str, digest: str, file: str) -> None:
    """The choice lasts for as long as the work has this digest."""
    key = {"assignment": master.assignment, "notebook": master.name, "student": student}
    book.db.execute(picks.delete().filter_by(**key))
    book.db.execute(picks.insert(), key | {"digest": digest, "file": file})


def picked_files(book: Gradebook, master: Master) -> dict[tuple[str, str], str]:
    """By student and digest."""
    query = sql.select(picks).filter_by(assignment=master.assignment, notebook=master.name)
    return {(row.student, row.digest): row.file for row in book.db.execute(query)}
