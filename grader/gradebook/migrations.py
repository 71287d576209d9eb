"""Bring our tables to today's format. A kill leaves the old format or the next, never a mixture."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sql

from grader.gradebook import format2, format3, tables
from grader.model.errors import CourseError

# The step from each format to the next, the oldest first. A released step is never edited.
STEPS: list[Callable[[sql.Connection], None]] = [format2.upgrade, format3.upgrade]


def latest_format() -> int:
    return 1 + len(STEPS)


def migrate(engine: sql.Engine) -> None:
    stored = stored_format(engine)
    if stored is None:
        with _changing_to(latest_format(), engine) as connection:
            tables.ours.create_all(connection)
        return
    if stored > latest_format():
        raise CourseError(
            f"The gradebook has format {stored}, and this mlcourse reads up to "
            f"{latest_format()}. Upgrade mlcourse."
        )
    for version, step in enumerate(STEPS[stored - 1 :], start=stored):
        _back_up(engine, version)
        with _changing_to(version + 1, engine) as connection:
            step(connection)


def stored_format(engine: sql.Engine) -> int | None:
    """None for a gradebook that is new, or that only plain nbgrader has used."""
    with engine.connect() as connection:
        if not sql.inspect(connection).has_table(tables.formats.name):
            return None
        return connection.scalar(sql.select(tables.formats.c.version))


@contextmanager
def _changing_to(version: int, engine: sql.Engine) -> Iterator[sql.Connection]:
    """One transaction, which holds both a change and the new format's number."""
    with engine.begin() as connection:
        if engine.name == "sqlite":
            # Python's driver begins none before a CREATE or an ALTER.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
        connection.execute(tables.formats.delete())
        connection.execute(tables.formats.insert().values(version=version))


def _back_up(engine: sql.Engine, version: int) -> None:
    """Copy gradebook.db to gradebook.db.format-1. A database server has no file to copy."""
    if engine.name == "sqlite":
        backup = Path(f"{engine.url.database}.format-{version}")
        draft = backup.with_name(f"{backup.name}.draft")
        draft.unlink(missing_ok=True)
        with (
            closing(sqlite3.connect(str(engine.url.database))) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)
        draft.replace(backup)
