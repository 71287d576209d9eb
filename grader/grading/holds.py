"""When the grader may be the cause of a lost point, the mark is held. These are the rules."""

import re

from grader.cells.names import names_in, relied_on
from grader.grading.intake import Found
from grader.grading.record import Record
from grader.model.master import Cell, Master


def holds(master: Master, found: Found, record: Record) -> dict[str, str]:
    """The cause, for each test whose mark a person must look at."""
    causes = {
        test.name: _our_trouble(record)
        or _something_lacking(test, found, record)
        or _passed_for_the_student(test, found, record)
        for test in record.lost(master)
    }
    return record.doubts | {name: cause for name, cause in causes.items() if cause}


def _our_trouble(record: Record) -> str:
    return f"It {record.troubles[0]}, on two tries." if record.troubles else ""


def _something_lacking(test: Cell, found: Found, record: Record) -> str:
    """The work needs a library, a file or a right that it does not have here."""
    error = record.errors.get(test.name)
    if error is None:
        return ""
    message = error.text.partition(": ")[2]
    if message and any(message in copy.saved_error for copy in found.copies_of(test)):
        return ""  # It failed for the student in the same way.
    if error.lacking:
        return f"The work needs something that the grader lacks: {error.text}."
    lacked = [failure for failure in record.failures if failure.error.lacking]
    if lacked and error.name == "NameError":
        sources = [failure.source for failure in record.failures]
        needed = relied_on(re.findall(r"'(\w+)'", error.text), sources)
        likeliest = max(lacked, key=lambda failure: bool(names_in(failure.source).binds & needed))
        return f"{error.text}, after `{likeliest.opening}` failed here with {likeliest.error.name}."
    return ""


def _passed_for_the_student(test: Cell, found: Found, record: Record) -> str:
    mark, given = record.marks.get(test.name), set(test.released.split())
    passed = any(
        copy.was_run and not copy.saved_error and given <= set(copy.source.split())
        for copy in found.copies_of(test)
    )
    if not (mark and mark.visible and passed):
        return ""
    why = " ".join(mark.message.lstrip("✗○ ").splitlines()[:2])
    return f"The saved output shows {test.name} passing, but it fails here: {why}"
