"""Which downloads have been collected."""

from nbgrader.api import Gradebook

from grader.gradebook.tables import downloads


def record_download(book: Gradebook, assignment: str, digest: str) -> bool:
    """Returns whether it was on record already. The caller commits."""
    row = {"assignment": assignment, "digest": digest}
    if book.db.execute(downloads.select().filter_by(**row)).first():
        return True
    book.db.execute(downloads.insert(), row)
    return False
