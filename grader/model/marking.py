"""What the marking page works on: a cell that carries marks, an answer to it, and its mark."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from grader.model.master import Cell, Exercise, Master
from grader.model.rubric import Choice
from grader.model.scheme import Scheme, scheme_of

# The marker who starts the server, and who alone edits rubrics and links.
INSTRUCTOR = "Instructor"


@dataclass(frozen=True, eq=False)
class MarkedCell:
    """A written question, a task or a test."""

    master: Master
    exercise: Exercise
    cell: Cell

    @property
    def key(self) -> str:
        return f"{self.master.name}/{self.cell.name}"

    @property
    def is_test(self) -> bool:
        return self.cell.role == "test"

    @cached_property
    def scheme(self) -> Scheme:
        return Scheme("", "", ()) if self.is_test else scheme_of(self.cell)


def marked_cells(master: Master) -> list[MarkedCell]:
    return [MarkedCell(master, each, cell) for each in master.exercises for cell in each.marked]


@dataclass(frozen=True)
class Given:
    """A mark by hand. One from the formgrader has no marker and no time."""

    # None while there is none, and where the tests' own score is let stand.
    score: float | None
    waits: bool
    choice: Choice
    marker: str = ""
    time: datetime | None = None

    def is_same_mark(self, other: "Given") -> bool:
        return (self.score, self.waits, self.choice) == (other.score, other.waits, other.choice)


@dataclass(frozen=True)
class Answer:
    # That of nbgrader's submitted notebook. It says nothing of who the student is.
    id: str
    student: str
    # Changes whenever what a marker is shown may have.
    work: str
    is_blank: bool
    auto_score: float | None
    extra_credit: float
    given: Given
    problem: str
    # Why its mark is held, why it needs a second look, and what its test told the student.
    hold: str
    review: str
    message: str

    @property
    def score(self) -> float | None:
        return self.auto_score if self.given.score is None else self.given.score

    @property
    def is_untouched(self) -> bool:
        given = self.given
        has_mark = given.score is not None or given.choice.comment or self.extra_credit
        return given.waits and not has_mark

    @property
    def version(self) -> tuple[str, str]:
        """Of the work and of the mark. A save names those that its marker saw."""
        given, choice = self.given, self.given.choice
        mark = (given.score, given.waits, sorted(choice.ticked), choice.adjustment, choice.comment)
        return version_of(self.work), version_of(mark)


def version_of(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]
