"""`grade`."""

import time
from collections import Counter
from typing import Any

from grader.batch.grade import grade_class
from grader.commands.terminal import counted, listing, progress_bar, say
from grader.course.course import Course
from grader.model.status import Status


def grade(course: Course, assignment: str, **options: Any) -> None:
    started = time.monotonic()
    with progress_bar(f"Grading {assignment}") as progress:
        batch = grade_class(course, assignment, progress=progress, **options)
    ran, seconds = counted(batch.executed, "notebook"), time.monotonic() - started
    say(f"Ran {ran} in {seconds:.1f} s; {batch.unchanged:,} unchanged.")
    statuses = Counter(status for status, _ in batch.statuses.values())
    say(", ".join(f"{count:,} {status}" for status, count in sorted(statuses.items())) + ".")
    moves = [f"{student}: {old:g} → {new:g}" for student, old, new in sorted(batch.moved)]
    listing("Autograded score moved", moves, most=None)
    for status, style in [(Status.GRADED_WITH_NOTES, ""), (Status.NEEDS_ATTENTION, "red")]:
        lines = [f"{s}: {why}" for s, (given, why) in batch.statuses.items() if given == status]
        listing(status.capitalize(), lines, style, *([None] if style else []))
