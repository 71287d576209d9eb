"""The formgrader's own gradebook, which stays open while other programs write to the file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from nbgrader.api import Gradebook, MissingEntry


def forget_rows(book: Gradebook) -> None:
    """Rows that were read once are otherwise served from memory."""
    book.db.expire_all()


@contextmanager
def writing(book: Gradebook) -> Iterator[None]:
    """Until the next commit, nobody else can change what has been read."""
    try:
        if book.engine.name == "sqlite":
            book.db.connection().exec_driver_sql("BEGIN IMMEDIATE")
        forget_rows(book)
        yield
    finally:
        book.db.rollback()


def stored_row(find: Callable[[str], Any], key: str) -> dict[str, Any] | None:
    try:
        return find(key).to_dict()
    except MissingEntry:
        return None
