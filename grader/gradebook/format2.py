"""From format 1 to 2: holds, markers' notes apart from students', picked files and a secret."""

import sqlalchemy as sql

CHANGES = [
    "ALTER TABLE mlcourse_result ADD COLUMN holds JSON NOT NULL DEFAULT '{}'",
    "ALTER TABLE mlcourse_result ADD COLUMN reviews JSON NOT NULL DEFAULT '{}'",
    "ALTER TABLE mlcourse_result ADD COLUMN retry BOOLEAN NOT NULL DEFAULT FALSE",
    "CREATE TABLE mlcourse_secret (secret VARCHAR(64) NOT NULL, PRIMARY KEY (secret))",
    """CREATE TABLE mlcourse_pick (
        assignment VARCHAR(128) NOT NULL, notebook VARCHAR(128) NOT NULL,
        student VARCHAR(128) NOT NULL, digest VARCHAR(64) NOT NULL, file TEXT NOT NULL,
        PRIMARY KEY (assignment, notebook, student))""",
]
# Format 1 kept this, after a cell's name, among the notes that students see.
FOR_THE_MARKER = " has a manual mark, but the answer has changed."


def upgrade(connection: sql.Connection) -> None:
    for change in CHANGES:
        connection.exec_driver_sql(change)
    results = sql.table(
        "mlcourse_result",
        sql.column("id"),
        sql.column("notes", sql.JSON),
        sql.column("reviews", sql.JSON),
    )
    for key, notes, _ in connection.execute(results.select()).all():
        reviews = {n.removesuffix(FOR_THE_MARKER): n for n in notes if n.endswith(FOR_THE_MARKER)}
        if reviews:
            kept = [note for note in notes if note not in reviews.values()]
            connection.execute(
                results.update().filter_by(id=key).values(notes=kept, reviews=reviews)
            )
