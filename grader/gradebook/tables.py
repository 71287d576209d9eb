"""Our tables, and opening the database that holds them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql
from nbgrader.api import Gradebook
from sqlalchemy import JSON, Boolean, Column, DateTime, Float, Integer, String, Table, Text

from grader.root import CourseError

FORMAT_VERSION = 1

_ours = sql.MetaData()
formats = Table("mlcourse_format", _ours, Column("version", Integer, primary_key=True))
# One row for each of nbgrader's submitted notebooks, under the same id.
results = Table(
    "mlcourse_result",
    _ours,
    Column("id", String(32), primary_key=True),
    Column("submission_digest", String(64), nullable=False),
    Column("master_digest", String(64), nullable=False),
    Column("status", String(32), nullable=False),
    Column("problem", Text, nullable=False),
    Column("notes", JSON, nullable=False),
    # Test cell -> [message, known mistake]
    Column("diagnoses", JSON, nullable=False),
    # Answer cell -> hash
    Column("answers", JSON, nullable=False),
    # What the tests gave, kept here as it must outlast a test being dropped.
    Column("total", Float, nullable=False),
)
attempts = Table(
    "mlcourse_attempt",
    _ours,
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("digest", String(64), nullable=False),
    Column("received", DateTime, nullable=False),
    Column("time", DateTime),
    Column("late", Boolean),
    Column("rank", Integer),
    Column("lms_key", String(256), nullable=False),
    Column("kept", Boolean, nullable=False),
    Column("clock", String(64), nullable=False),
    Column("stamp", DateTime),
)
# Downloads that have been collected, by a hash of all that they hold.
downloads = Table(
    "mlcourse_download",
    _ours,
    Column("assignment", String(128), primary_key=True),
    Column("digest", String(64), primary_key=True),
)
# Manual marks on cells that the master no longer has. They come back if the cell does.
shelved = Table(
    "mlcourse_shelved",
    _ours,
    Column("id", String(32), primary_key=True),
    Column("cell", String(128), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("manual_score", Float),
    Column("extra_credit", Float),
    Column("manual_comment", Text),
)


@contextmanager
def open_gradebook(url: str, course_id: str) -> Iterator[Gradebook]:
    """The caller holds the course's lock."""
    path = Path(url.removeprefix("sqlite:///"))
    if url.startswith("sqlite:///") and not path.exists():
        # nbgrader makes its tables one at a time, and a crash must not leave half of them.
        draft = path.with_name(f"{path.name}.draft")
        for leftover in path.parent.glob(f"{draft.name}*"):
            leftover.unlink()
        Gradebook(f"sqlite:///{draft}", course_id).close()
        draft.replace(path)
    try:
        with Gradebook(url, course_id) as book:
            _ours.create_all(book.engine)
            version = book.db.scalar(sql.select(formats.c.version))
            if version is None:
                book.db.execute(formats.insert().values(version=FORMAT_VERSION))
                book.db.commit()
            elif version > FORMAT_VERSION:
                raise CourseError(
                    f"The gradebook has format {version}, and this mlcourse reads up to "
                    f"{FORMAT_VERSION}. Upgrade mlcourse."
                )
            yield book
    except sql.exc.DatabaseError as error:
        raise CourseError(f"The gradebook ({path.name}) cannot be used: {error.orig}.") from error
