"""From format 2 to 3: the marking page's markers, rubrics, choices, changes and claims."""

import sqlalchemy as sql

CHANGES = [
    """CREATE TABLE mlcourse_marker (
        name VARCHAR(64) NOT NULL, link_key VARCHAR(64) NOT NULL, PRIMARY KEY (name))""",
    """CREATE TABLE mlcourse_rubric (
        assignment VARCHAR(128) NOT NULL, notebook VARCHAR(128) NOT NULL,
        cell VARCHAR(128) NOT NULL, items JSON NOT NULL, scheme JSON NOT NULL,
        shows_missed BOOLEAN NOT NULL, comments JSON NOT NULL,
        PRIMARY KEY (assignment, notebook, cell))""",
    """CREATE TABLE mlcourse_choice (
        id VARCHAR(32) NOT NULL, cell VARCHAR(128) NOT NULL, ticked JSON NOT NULL,
        adjustment FLOAT NOT NULL, score FLOAT, marker VARCHAR(64) NOT NULL,
        time TIMESTAMP NOT NULL, PRIMARY KEY (id, cell))""",
    """CREATE TABLE mlcourse_change (
        number INTEGER NOT NULL, id VARCHAR(32) NOT NULL, assignment VARCHAR(128) NOT NULL,
        notebook VARCHAR(128) NOT NULL, cell VARCHAR(128) NOT NULL, action VARCHAR(16) NOT NULL,
        marker VARCHAR(64) NOT NULL, time TIMESTAMP NOT NULL, earlier JSON NOT NULL,
        later JSON NOT NULL, undone BOOLEAN NOT NULL, PRIMARY KEY (number, id))""",
    "CREATE INDEX ix_mlcourse_change_id ON mlcourse_change (id)",
    """CREATE TABLE mlcourse_claim (
        id VARCHAR(32) NOT NULL, cell VARCHAR(128) NOT NULL, tab VARCHAR(32) NOT NULL,
        marker VARCHAR(64) NOT NULL, expires TIMESTAMP NOT NULL, PRIMARY KEY (id, cell))""",
]


def upgrade(connection: sql.Connection) -> None:
    for change in CHANGES:
        connection.exec_driver_sql(change)
