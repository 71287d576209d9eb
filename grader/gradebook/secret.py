"""The secret from which a course draws its test inputs."""

import secrets

import sqlalchemy as sql
from nbgrader.api import Gradebook

from grader.gradebook.tables import secret


def course_secret(book: Gradebook) -> str:
    """It is made, and committed, the first time that it is needed."""
    if (stored := book.db.scalar(sql.select(secret.c.secret))) is None:
        book.db.execute(secret.insert().values(secret=(stored := secrets.token_hex(32))))
        book.db.commit()
    return str(stored)
