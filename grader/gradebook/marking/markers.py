"""The markers, and the key in each one's link. A link serves for every assignment."""

import secrets

from grader.gradebook.marking.store import Db
from grader.gradebook.tables import claims, markers
from grader.model.errors import CourseError
from grader.model.marking import INSTRUCTOR

MAX_NAME = 64


def link_keys(db: Db) -> dict[str, str]:
    """By the marker's name."""
    return {row.name: row.link_key for row in db.execute(markers.select().order_by(markers.c.name))}


def marker_with(db: Db, key: bytes) -> str | None:
    keys = link_keys(db).items()
    return next((name for name, own in keys if secrets.compare_digest(own.encode(), key)), None)


def instructors_key(db: Db) -> str:
    return link_keys(db).get(INSTRUCTOR) or _new_key(db, INSTRUCTOR)


def invite(db: Db, name: str) -> None:
    """A marker who has a link keeps it."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise CourseError(f"A marker's name has from 1 to {MAX_NAME} characters.")
    if name.casefold() == INSTRUCTOR.casefold():
        raise CourseError(f'"{INSTRUCTOR}" is your own link. Give this marker another name.')
    if _stored_name(db, name) is None:
        _new_key(db, name)


def withdraw(db: Db, name: str) -> None:
    """Their marks stay, under their name."""
    if (stored := _stored_name(db, name)) is None:
        known = ", ".join(link_keys(db)) or "none"
        raise CourseError(f"No marker is called {name}. There are {known}.")
    db.execute(markers.delete().filter_by(name=stored))
    db.execute(claims.delete().filter_by(marker=stored))


def _stored_name(db: Db, name: str) -> str | None:
    wanted = name.casefold().split()
    return next((known for known in link_keys(db) if known.casefold().split() == wanted), None)


def _new_key(db: Db, name: str) -> str:
    db.execute(markers.insert().values(name=name, link_key=(key := secrets.token_hex(24))))
    return key
