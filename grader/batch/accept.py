"""Clear a hold: accept the mark as it stands, or pick the file to grade."""

from collections.abc import Sequence

from grader.course.course import Course
from grader.gradebook.attempts import Attempts
from grader.gradebook.book import open_gradebook
from grader.gradebook.decisions import accept_marks, pick_file
from grader.gradebook.standings import read_sheet
from grader.grading.intake import find_notebook
from grader.model.errors import CourseError
from grader.model.standing import Standing
from grader.model.status import OUT_OF_DATE, Status


def accept(course: Course, assignment: str, students: Sequence[str] | None) -> list[str]:
    """Accept for these students or, with None, for all who are held. Returns their ids."""
    with open_gradebook(course) as book:
        standings = {s.student: s for s in read_sheet(course, assignment).standings}
        if students is None:
            students = [s.student for s in standings.values() if s.status == Status.HELD]
        for student in students:
            if student not in standings:
                raise CourseError(f"No student has the id {student}.")
            accept_marks(book, assignment, student, _to_accept(standings[student], assignment))
        book.commit()
    return list(students)


def _to_accept(standing: Standing, assignment: str) -> list[tuple[str, str]]:
    """The held marks alone, if there are any, so that nothing else is settled unseen."""
    waiting = standing.held or [key for key, mark in standing.marks.items() if mark.awaits_marker]
    scored = [key for key in waiting if standing.marks[key].score is not None]
    if scored and (len(scored) == len(waiting) or not standing.held):
        return scored
    if standing.status in OUT_OF_DATE and standing.status != Status.MISSING:
        advice = f"Run `mlcourse grade {assignment}`."
    elif standing.held:
        advice = f"Its tests did not run. Run `mlcourse grade {assignment}` again."
    else:
        advice = standing.problem
    raise CourseError(
        f"{standing.student} has no mark to accept ({standing.status}). {advice}".strip()
    )


def pick(course: Course, assignment: str, student: str, file: str) -> None:
    """Have `file` graded in place of its other copies, until the student hands in anew."""
    if student not in course.students(assignment):
        raise CourseError(f"There is no submission of {assignment} from {student}.")
    with open_gradebook(course) as book:
        submission, attempt = Attempts(course, book, assignment).settle(student)
        masters = course.graded_masters(assignment)
        fitting = [m for m in masters if find_notebook(m, submission, file).name == file]
        if not fitting:
            raise CourseError(
                f"{student} handed in no copy of {assignment} called {file}. Their files are "
                f"{', '.join(sorted(submission.work)[:20])}."
            )
        for master in fitting:
            pick_file(book, master, student, attempt.digest, file)
        book.commit()
