"""What one gradebook's records mean for another term, or for a download that has changed."""

from nbgrader.api import Gradebook

from grader.gradebook.downloads import record_download
from grader.gradebook.tables import downloads, rubrics


def carry_rubrics(old: Gradebook, new: Gradebook) -> None:
    """The rubrics and reusable comments, as edited on the marking page. The caller commits."""
    new.db.execute(rubrics.delete())
    for row in old.db.execute(rubrics.select()).mappings():
        new.db.execute(rubrics.insert(), {column.key: row[column] for column in rubrics.c})


def carry_download(book: Gradebook, assignment: str, before: str, after: str) -> None:
    """If it was collected with the digest `before`, it was with `after`. The caller commits."""
    if book.db.execute(downloads.select().filter_by(assignment=assignment, digest=before)).first():
        record_download(book, assignment, after)
