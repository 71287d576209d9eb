"""The gradebook, opened without the course's lock, which `grade` holds for as long as it runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql

from grader.course.course import Course
from grader.gradebook.book import open_gradebook
from grader.gradebook.migrations import latest_format, stored_format
from grader.model.errors import CourseError

Db = sql.Connection
# How long a mark waits for another program's write to end.
PATIENCE_SECONDS = 30


class Store:
    def __init__(self, course: Course) -> None:
        url = sql.make_url(course.directory.db_url)
        self._is_sqlite = url.get_backend_name() == "sqlite"
        options = {"timeout": PATIENCE_SECONDS} if self._is_sqlite else {}
        self._engine = sql.create_engine(url, connect_args=options)
        is_new = self._is_sqlite and not Path(url.database or "").exists()
        with _explained():
            if is_new or stored_format(self._engine) != latest_format():
                with open_gradebook(course):
                    pass

    @contextmanager
    def reading(self) -> Iterator[Db]:
        with _explained(), self._engine.connect() as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Db]:
        """One transaction, in which nobody else can change what has been read."""
        with _explained(), self._engine.begin() as db:
            if self._is_sqlite:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db

    def close(self) -> None:
        self._engine.dispose()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sql.exc.DatabaseError as error:
        raise CourseError(f"The gradebook cannot be used: {error.orig}.") from error
