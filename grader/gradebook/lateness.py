"""Which attempt counts and how late it is, across assignments, as late days need them all."""

from functools import cache

from nbgrader.api import Gradebook

from grader.course.course import Course
from grader.course.term import late_day_spenders
from grader.gradebook.attempts import Attempts
from grader.model.attempt import Attempt
from grader.model.late_days import LateDays, late_days_on_last
from grader.model.term import Part


class Lateness:
    """Each submission is read at most once, and only when it is asked about."""

    def __init__(self, course: Course, book: Gradebook) -> None:
        self.attempts = cache(lambda assignment: Attempts(course, book, assignment))
        self.handed_in = cache(lambda assignment: frozenset(course.students(assignment)))
        self.placed = cache(lambda name, student: self.attempts(name).in_place(student)[1])
        self._spenders = cache(lambda assignment: late_day_spenders(course, assignment))

    def counting(self, assignment: str, student: str) -> Attempt:
        return self.attempts(assignment).counting(student, self.placed(assignment, student))

    def late_days(self, assignment: str, student: str) -> LateDays | None:
        """None if the assignment takes no late days."""
        allowed, parts = self._spenders(assignment)
        lateness = [(part.name, self._days_late(part, student)) for part in parts]
        return late_days_on_last(allowed, lateness) if parts else None

    def _days_late(self, part: Part, student: str) -> int | None:
        handed_in = self.handed_in(part.name)
        if part.policy.excuses(student) or (handed_in and student not in handed_in):
            return 0
        # Until an assignment is collected, anyone's work on it may have been late.
        if not handed_in:
            return None
        return part.policy.days_late(student, self.counting(part.name, student))
