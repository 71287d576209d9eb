"""What a person decides: held marks accepted, and the file to grade. The caller commits."""

from collections.abc import Iterable

import sqlalchemy as sql
from nbgrader.api import Gradebook, MissingEntry

from grader.gradebook.tables import ASSIGNMENTS, NOTEBOOKS, picks, results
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
    # Another file is other work, so a mark by hand on an answer that differs must be flagged.
    theirs = sql.select(NOTEBOOKS.c.id).join(ASSIGNMENTS).filter_by(student_id=student)
    try:
        notebook = book.find_notebook(master.name, master.assignment)
    except MissingEntry:
        return
    graded = results.c.id.in_(theirs.where(NOTEBOOKS.c.notebook_id == notebook.id))
    book.db.execute(results.update().where(graded).values(submission_digest=""))


def picked_files(book: Gradebook, master: Master) -> dict[tuple[str, str], str]:
    """By student and digest."""
    query = sql.select(picks).filter_by(assignment=master.assignment, notebook=master.name)
    return {(row.student, row.digest): row.file for row in book.db.execute(query)}
