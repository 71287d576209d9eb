"""`grade` and `accept`."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from grader.batch import accept as decisions
from grader.batch.grade import Batch, grade_class
from grader.commands.terminal import listing, nearby, progress_bar, say
from grader.course.course import Course
from grader.gradebook.due_dates import due_date_clash
from grader.gradebook.standings import read_sheet
from grader.model.errors import CourseError
from grader.model.status import Status
from grader.model.words import counted
from grader.pages.stamps import report_path, stale_pages


def grade(course: Course, assignment: str, **options: Any) -> Batch:
    started = time.monotonic()
    # With a second thread here, workers could not be forked, and would start slowly.
    with progress_bar(f"Grading {assignment}", threaded=False) as progress:
        batch = grade_class(course, assignment, progress=progress, **options)
    ran, seconds = counted(batch.executed, "notebook"), time.monotonic() - started
    say(f"Ran {ran} in {seconds:.1f} s; {batch.unchanged:,} unchanged.")
    statuses = Counter(status for status, _ in batch.statuses.values())
    say(", ".join(f"{count:,} {status}" for status, count in sorted(statuses.items())) + ".")
    moves = [f"{student}: {old:g} → {new:g}" for student, old, new in sorted(batch.moved)]
    listing("Autograded score moved", moves, most=None)
    listing("Graded with notes", batch.reasons(Status.GRADED_WITH_NOTES))
    listing("A marker should look again", batch.reviews, "yellow")
    listing("Held", batch.reasons(Status.HELD), "yellow", None)
    if statuses[Status.HELD]:
        say(
            f"To clear a hold: `mlcourse accept {assignment} STUDENT`, with `--file NAME` to grade "
            f"another copy. Or see the code, and give any mark, in `mlcourse mark {assignment}`."
        )
    listing("Needs attention", batch.reasons(Status.NEEDS_ATTENTION), "red", None)
    if clash := due_date_clash(course, assignment):
        say(clash.message, "yellow")
    if batch.executed:
        _say_what_is_stale(course, assignment)
    return batch


def accept(
    course: Course,
    assignment: str,
    students: Sequence[str],
    everyone: bool,
    file: str | None,
    confined: bool,
) -> None:
    if bool(students) == everyone or (file and len(students) != 1):
        raise CourseError("Name the students, or give --all. With --file, name one student.")
    if file:
        decisions.pick(course, assignment, students[0], file)
        grade(course, assignment, only=students, force=True, confined=confined)
        return
    accepted = decisions.accept(course, assignment, students or None)
    sheet = read_sheet(course, assignment)
    lines = [
        f"{s.student}: {sheet.autograded_total(s):g} from the tests; {s.status}"
        for s in sheet.standings
        if s.student in accepted
    ]
    listing("Accepted", lines, most=None)
    if not lines:
        say("No mark is held.")
    _say_what_is_stale(course, assignment)


def _say_what_is_stale(course: Course, assignment: str) -> None:
    written = [course.root / course.directory.feedback_directory, report_path(course, assignment)]
    if not any(path.exists() for path in written):
        return
    try:
        stale = stale_pages(course, read_sheet(course, assignment))
    except CourseError as error:
        # The marks are stored all the same.
        say(str(error), "yellow")
    else:
        title = "Stale until you run `mlcourse feedback` or `mlcourse report` again"
        listing(title, [str(nearby(path)) for path in stale], "yellow")
