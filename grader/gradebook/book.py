"""Open a course's gradebook."""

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


@contextmanager
def open_gradebook(course: Course) -> Iterator[Book]:
    """The gradebook in today's format, with the course's lock held."""
    url, course_id = course.directory.db_url, course.directory.course_id
    path = Path(url.removeprefix("sqlite:///"))
    with course.lock():
        if url.startswith("sqlite:///") and not path.exists():
            _create(path, course_id)
        try:
            with Book(url, course_id) as book:
                migrate(book.engine)
                yield book
        except sql.exc.DatabaseError as error:
            message = f"The gradebook ({path.name}) cannot be used: {error.orig}."
            raise CourseError(message) from error


def _create(path: Path, course_id: str) -> None:
    """nbgrader makes its tables one at a time, and a crash must not leave half of them."""
    draft = path.with_name(f"{path.name}.draft")
    for leftover in path.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    Gradebook(f"sqlite:///{draft}", course_id).close()
    draft.replace(path)
