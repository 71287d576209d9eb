"""What grading makes of one notebook."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.model.status import Status


@dataclass(frozen=True)
class Mark:
    """One test cell's result. The message is for the student, so it quotes no hidden test."""

    score: float
    message: str = ""
    mistake: str = ""
    # Whether it failed in the part of the test that the student could run too.
    visible: bool = False
    attempted: bool = True

    @classmethod
    def for_score(cls, score: float, points: float) -> "Mark":
        return cls(score, "" if score == points else "✗ Not every test passed.")


@dataclass(frozen=True)
class Result:
    """All that the gradebook keeps of one notebook. A test with no mark here has no score."""

    marks: Mapping[str, Mark]
    notes: list[str]
    problem: str
    # A hash of each answer, or "" for one left blank.
    answers: Mapping[str, str]
    # If so, a written question that looks blank may have been answered elsewhere.
    has_prose: bool
    # Why we may be the cause of the mark on a test, for each test of which that is so.
    holds: Mapping[str, str]
    # Whether the machine was at fault, so that the next run must grade it again.
    retry: bool

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(self.holds.values()))

    @property
    def status(self) -> Status:
        if self.problem:
            return Status.NEEDS_ATTENTION
        if self.holds:
            return Status.HELD
        return Status.GRADED_WITH_NOTES if self.notes else Status.GRADED
