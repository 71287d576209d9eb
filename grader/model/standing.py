"""Where each student stands on an assignment. Export, feedback and the report all read this."""

from collections import Counter
from dataclasses import dataclass, field

from grader.model.attempt import Attempt
from grader.model.late_days import LateDays
from grader.model.master import Exercise, Master
from grader.model.person import Person
from grader.model.policy import Policy
from grader.model.rubric import Line
from grader.model.status import Status


@dataclass(frozen=True, slots=True)
class CellMark:
    score: float | None = None
    awaits_marker: bool = True
    by_hand: bool = False
    message: str = ""
    mistake: str = ""
    # As in `Mark`. An older gradebook has neither.
    behaviour: str = ""
    example: str = ""


@dataclass
class Standing:
    student: str
    first_name: str
    last_name: str
    email: str
    status: Status = Status.MISSING
    # Why it could not be graded, and what grading noticed. Students see these.
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    # Why the mark is held, and what a marker should look at again. Students never see these.
    holds: list[str] = field(default_factory=list)
    marker_notes: list[str] = field(default_factory=list)
    # The (notebook, cell) of each held mark.
    held: list[tuple[str, str]] = field(default_factory=list)
    attempt: Attempt | None = None
    # "Canvas:101": one for each way in which their work has come in.
    lms_keys: list[str] = field(default_factory=list)
    days_late: int | None = 0
    # Both by (notebook, cell).
    marks: dict[tuple[str, str], CellMark] = field(default_factory=dict)
    comments: dict[tuple[str, str], str] = field(default_factory=dict)
    # The rubric items behind each mark, by (notebook, cell).
    lines: dict[tuple[str, str], list[Line]] = field(default_factory=dict)
    # After any late penalty. Only when the status is final, and the student is not excused.
    score: float | None = None
    excused: bool = False
    # Only for late work, where the term gives free days.
    late_days: LateDays | None = None

    @property
    def shown_status(self) -> str:
        """An excused student's work is still graded, but nothing waits for it."""
        return "excused" if self.excused else self.status

    @property
    def waits_for(self) -> str:
        """An earlier assignment, whose unknown lateness leaves this one's penalty unknown."""
        return self.late_days.waits_for if self.late_days else ""

    @property
    def days_charged(self) -> int | None:
        """The days late that no free day covers. None if that cannot be told yet."""
        if self.excused:
            return 0
        if self.days_late is None or self.waits_for:
            return None
        return self.days_late - (self.late_days.spent if self.late_days else 0)

    @property
    def person(self) -> Person:
        return Person(self.student, self.first_name, self.last_name, self.email)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip() or self.student

    @property
    def earned(self) -> float:
        return sum(mark.score or 0 for mark in self.marks.values())

    def marks_on(self, master: Master, exercise: Exercise) -> list[CellMark]:
        return [self.marks.get((master.name, cell.name), CellMark()) for cell in exercise.marked]

    def score_on(self, master: Master, exercise: Exercise) -> float | None:
        marks = self.marks_on(master, exercise)
        if any(mark.awaits_marker for mark in marks):
            return None
        return sum(mark.score or 0 for mark in marks)


@dataclass(frozen=True)
class Sheet:
    assignment: str
    masters: list[Master]
    policy: Policy
    standings: list[Standing]

    @property
    def exercises(self) -> list[tuple[Master, Exercise]]:
        return [(master, exercise) for master in self.masters for exercise in master.exercises]

    @property
    def points(self) -> float:
        return sum(exercise.points for _, exercise in self.exercises)

    @property
    def statuses(self) -> str:
        """How many students have each, as in "38 final, 2 missing"."""
        counts = Counter(standing.shown_status for standing in self.standings).most_common()
        return ", ".join(f"{count:,} {status}" for status, count in counts)

    def autograded_total(self, standing: Standing) -> float:
        scores = (
            standing.score_on(m, exercise) for m, exercise in self.exercises if exercise.tests
        )
        return sum(score or 0 for score in scores)
