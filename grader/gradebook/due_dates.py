"""A due date typed into the formgrader, which the late policy does not read."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sql
from nbgrader import api

from grader.course.course import Course
from grader.course.deadlines import FILE, read_policy
from grader.gradebook.book import open_gradebook


@dataclass(frozen=True)
class Clash:
    typed: datetime
    message: str


def due_date_clash(course: Course, assignment: str) -> Clash | None:
    """None unless the formgrader has a due date, and deadlines.toml another or none."""
    with open_gradebook(course) as book:
        typed = book.db.scalar(sql.select(api.Assignment.duedate).filter_by(name=assignment))
    policy = read_policy(course.root, assignment, course.assignments())
    # The formgrader's field has no seconds.
    if typed is None or (policy.due and abs(typed - policy.due) < timedelta(minutes=1)):
        return None
    ours = policy.local(policy.due) if policy.due else "none"
    return Clash(
        typed,
        f"The formgrader has {assignment} due at {policy.local(typed)}, but lateness follows "
        f"{FILE}, which has {ours}. Put the right date in {FILE}, and make the formgrader's the "
        "same or clear it.",
    )
