"""Open a course's gradebook."""

import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql
from nbgrader.api import Gradebook

from grader.course.course import Course
from grader.gradebook.migrations import migrate
from grader.model.errors import CourseError


class Book(Gradebook):
    def commit(self) -> None:
        self.db.commit()


def sqlite_url(path: Path) -> str:
    return str(sql.URL.create("sqlite", database=str(path)))


@contextmanager
def open_gradebook(course: Course) -> Iterator[Book]:
    """The gradebook in today's format, with the course's lock held."""
    url, course_id = sql.make_url(course.directory.db_url), course.directory.course_id
    path = Path(url.database or "")
    try:
        with course.lock():
            if url.drivername == "sqlite" and not path.exists():
                _create(path, course_id)
            with Book(course.directory.db_url, course_id) as book:
                migrate(book.engine)
                yield book
    except (sql.exc.DatabaseError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        raise CourseError(f"The gradebook ({path}) cannot be used: {cause}.") from error


def _create(path: Path, course_id: str) -> None:
    """nbgrader makes its tables one at a time, and a crash must not leave half of them."""
    draft = path.with_name(f"{path.name}.draft")
    for leftover in path.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    try:
        Gradebook(sqlite_url(draft), course_id).close()
    except subprocess.CalledProcessError:
        raise CourseError(f"{path} cannot be made, as alembic failed. Is the disk full?") from None
    draft.replace(path)
