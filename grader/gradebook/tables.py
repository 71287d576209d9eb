"""The tables that we read and write. A change to ours needs a step in migrations.py."""

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy import (
    JSON,
    TIMESTAMP,
    Boolean,
    Column,
    DateTime,
    Float,
    Integer,
    String,
    Table,
    Text,
)

# nbgrader's own.
STUDENTS, CELLS = api.Student.__table__, api.BaseCell.__table__
ASSIGNMENTS, NOTEBOOKS = api.SubmittedAssignment.__table__, api.SubmittedNotebook.__table__
GRADES, COMMENTS = api.Grade.__table__, api.Comment.__table__

ours = sql.MetaData()
formats = Table("mlcourse_format", ours, Column("version", Integer, primary_key=True))
# One row for each of nbgrader's submitted notebooks, under the same id.
results = Table(
    "mlcourse_result",
    ours,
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
    # Cell -> why its mark is held, or why a marker should look at it again. Each applies only
    # while nbgrader's own row for the cell says that it needs a manual grade.
    Column("holds", JSON, nullable=False),
    Column("reviews", JSON, nullable=False),
    # Whether the machine was at fault, so that the next run grades it again.
    Column("retry", Boolean, nullable=False),
)
# One row, from which the course's test inputs are drawn.
secret = Table("mlcourse_secret", ours, Column("secret", String(64), primary_key=True))
# The file to grade, where the instructor has chosen among several.
picks = Table(
    "mlcourse_pick",
    ours,
    Column("assignment", String(128), primary_key=True),
    Column("notebook", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("digest", String(64), nullable=False),
    Column("file", Text, nullable=False),
)
attempts = Table(
    "mlcourse_attempt",
    ours,
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("digest", String(64), nullable=False),
    Column("received", DateTime, key="first_seen", nullable=False),
    Column("time", DateTime, key="handed_in"),
    Column("late", Boolean),
    Column("rank", Integer),
    Column("lms_key", String(256), nullable=False),
    Column("kept", Boolean, nullable=False),
    Column("clock", String(64), key="handed_in_text", nullable=False),
    Column("stamp", DateTime, key="timestamp_txt"),
)
# Downloads that have been collected, by a hash of all that they hold.
downloads = Table(
    "mlcourse_download",
    ours,
    Column("assignment", String(128), primary_key=True),
    Column("digest", String(64), primary_key=True),
)
# Manual marks on cells that the master no longer has. They come back if the cell does.
shelved = Table(
    "mlcourse_shelved",
    ours,
    Column("id", String(32), primary_key=True),
    Column("cell", String(128), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("manual_score", Float),
    Column("extra_credit", Float),
    Column("manual_comment", Text),
)
# Whoever has a link to the marking page. Withdrawing the link removes the row.
markers = Table(
    "mlcourse_marker",
    ours,
    Column("name", String(64), primary_key=True),
    Column("link_key", String(64), nullable=False),
)
# A question's rubric, from the time that it is first used or edited.
rubrics = Table(
    "mlcourse_rubric",
    ours,
    Column("assignment", String(128), primary_key=True),
    Column("notebook", String(128), primary_key=True),
    Column("cell", String(128), primary_key=True),
    Column("items", JSON, key="rubric_items", nullable=False),
    # The items that the master had then, by which a change to its scheme is noticed.
    Column("scheme", JSON, nullable=False),
    Column("shows_missed", Boolean, nullable=False),
    Column("comments", JSON, nullable=False),
)
# In the next three, `id` is a submitted notebook's.
# How a mark was made up. A row applies only while nbgrader's manual score equals its `score`.
choices = Table(
    "mlcourse_choice",
    ours,
    Column("id", String(32), primary_key=True),
    Column("cell", String(128), primary_key=True),
    Column("ticked", JSON, nullable=False),
    Column("adjustment", Float, nullable=False),
    Column("score", Float),
    Column("marker", String(64), nullable=False),
    Column("time", TIMESTAMP, nullable=False),
)
# Who changed what, and when. One action's rows share a number. A rubric's own row has the id "".
changes = Table(
    "mlcourse_change",
    ours,
    Column("number", Integer, primary_key=True),
    Column("id", String(32), primary_key=True, index=True),
    Column("assignment", String(128), nullable=False),
    Column("notebook", String(128), nullable=False),
    Column("cell", String(128), nullable=False),
    Column("action", String(16), nullable=False),
    Column("marker", String(64), nullable=False),
    Column("time", TIMESTAMP, nullable=False),
    Column("earlier", JSON, nullable=False),
    Column("later", JSON, nullable=False),
    Column("undone", Boolean, nullable=False),
)
# The answers that are open in a browser's tab, and so are handed to no other.
claims = Table(
    "mlcourse_claim",
    ours,
    Column("id", String(32), primary_key=True),
    Column("cell", String(128), primary_key=True),
    Column("tab", String(32), nullable=False),
    Column("marker", String(64), nullable=False),
    Column("expires", TIMESTAMP, nullable=False),
)
