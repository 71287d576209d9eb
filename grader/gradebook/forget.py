"""Delete one student's rows, from the gradebook and from copies of it in any format."""

from pathlib import Path

import sqlalchemy as sql
from nbgrader.api import Gradebook

from grader.gradebook import tables
from grader.gradebook.book import sqlite_url
from grader.gradebook.tables import ASSIGNMENTS, COMMENTS, GRADES, NOTEBOOKS, STUDENTS
from grader.model.errors import CourseError

_SQLITE = b"SQLite format 3\0"


def lms_keys_of(book: Gradebook, student: str) -> set[str]:
    query = sql.select(tables.attempts.c.lms_key).where(tables.attempts.c.student == student)
    return set(book.db.scalars(query))


def gradebook_file(book: Gradebook) -> Path | None:
    """None for a database server."""
    return Path(book.engine.url.database).resolve() if book.engine.name == "sqlite" else None


def forget(book: Gradebook, student: str) -> None:
    book.db.commit()
    _forget(book.engine, student)


def is_gradebook(path: Path) -> bool:
    with path.open("rb") as file:
        if file.read(len(_SQLITE)) != _SQLITE:
            return False
    try:
        return sql.inspect(_engine(path)).has_table(NOTEBOOKS.name)
    except sql.exc.DatabaseError:
        return False


def forget_in_copy(path: Path, student: str) -> None:
    try:
        _forget(_engine(path), student)
    except sql.exc.DatabaseError as error:
        raise CourseError(f"{path} cannot be changed: {error.orig}. Move it away.") from None


def _engine(path: Path) -> sql.Engine:
    return sql.create_engine(sqlite_url(path), poolclass=sql.NullPool)


def _forget(engine: sql.Engine, student: str) -> None:
    submissions = sql.select(ASSIGNMENTS.c.id).where(ASSIGNMENTS.c.student_id == student)
    notebooks = sql.select(NOTEBOOKS.c.id).where(NOTEBOOKS.c.assignment_id.in_(submissions))
    with engine.begin() as connection:
        # Each of our tables names a student by their id, or by a submitted notebook's.
        present = set(sql.inspect(connection).get_table_names())
        for table in (table for table in tables.ours.sorted_tables if table.name in present):
            if "student" in table.c:
                connection.execute(table.delete().where(table.c.student == student))
            elif "id" in table.c:
                connection.execute(table.delete().where(table.c.id.in_(notebooks)))
        for table in (GRADES, COMMENTS):
            connection.execute(table.delete().where(table.c.notebook_id.in_(notebooks)))
        connection.execute(NOTEBOOKS.delete().where(NOTEBOOKS.c.assignment_id.in_(submissions)))
        connection.execute(ASSIGNMENTS.delete().where(ASSIGNMENTS.c.student_id == student))
        connection.execute(STUDENTS.delete().where(STUDENTS.c.id == student))
    if engine.name == "sqlite":
        # A deleted row can stay in the file's free pages.
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
