"""The course total: the weighted mean of a student's percentages, after excusals and drops."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from fractions import Fraction

from grader.model.person import Person
from grader.model.standing import Sheet, Standing
from grader.model.status import Status
from grader.model.term import Part, Term

TOTAL = "course total"


class State(StrEnum):
    FINAL = "final"
    MISSING = "missing"
    EXCUSED = "excused"
    NOT_DUE = "not due"
    WAITING = "waiting"


@dataclass(frozen=True)
class Entry:
    """One student's mark on one part of the term."""

    part: Part
    state: State
    # Only for a final mark, and for missing work.
    percent: float | None = None
    # What a mark that is waiting waits for.
    why: str = ""
    # Whether it is work that has come in, and has no final mark yet.
    is_handed_in: bool = False


@dataclass(frozen=True)
class Total:
    person: Person
    entries: list[Entry]
    # None while a mark in it is waiting, or nothing counts yet.
    percent: float | None
    dropped: list[str]

    @property
    def counted(self) -> list[Entry]:
        return _counted(self.entries)

    @property
    def waiting(self) -> list[Entry]:
        return _waiting(self.entries)

    @property
    def notes(self) -> str:
        said = [f"Waits for {entry.part.name}: {entry.why}." for entry in self.waiting]
        return " ".join(said + [f"Dropped {name}." for name in self.dropped])


@dataclass(frozen=True)
class Totals:
    """The whole class's term."""

    term: Term
    # Of each assignment that anyone has handed in, whether it is part of the term or not.
    sheets: dict[str, Sheet]
    students: list[Total]
    # By the name of marks from outside: the rows that stand for no one student.
    unmatched: dict[str, list[str]]

    @property
    def left_out(self) -> list[str]:
        """The assignments that were handed in, and are no part of the term."""
        return [name for name in self.sheets if name not in {p.name for p in self.term.parts}]


def total_of(person: Person, entries: list[Entry], drop_lowest: int) -> Total:
    counted = _counted(entries)
    if _waiting(entries) or not counted:
        return Total(person, entries, None, [])
    dropped = _best_to_drop(counted, drop_lowest)
    kept = [entry for entry in counted if entry.part.name not in dropped]
    return Total(person, entries, float(weighted_mean(kept)), dropped)


def weighted_mean(entries: Sequence[Entry]) -> Fraction:
    """Exact, so that rounding never decides what is dropped."""
    marks = [(Fraction(entry.part.weight), Fraction(entry.percent or 0)) for entry in entries]
    return Fraction(sum(weight * mark for weight, mark in marks), sum(w for w, _ in marks))


def _counted(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.percent is not None and entry.part.weight]


def _waiting(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.state == State.WAITING and entry.part.weight]


def _best_to_drop(entries: list[Entry], most: int) -> list[str]:
    """With weights, the lowest mark need not be the one that costs most.

    Dinkelbach's method: drop what pulls the mean down hardest, and repeat from the new mean
    until it stops rising.
    """
    dropped, mean = list[str](), weighted_mean(entries)
    while most:
        pulls = {
            entry.part.name: Fraction(entry.part.weight) * (Fraction(entry.percent or 0) - mean)
            for entry in entries
            if entry.part.droppable
        }
        worst = [name for name in sorted(pulls, key=pulls.__getitem__)[:most] if pulls[name] < 0]
        better = weighted_mean([entry for entry in entries if entry.part.name not in worst])
        if better <= mean:
            break
        dropped, mean = worst, better
    return dropped


def assignment_entry(
    part: Part, student: str, standing: Standing | None, points: float | None, now: datetime
) -> Entry:
    """`points` is None if nobody's work has been collected."""
    if part.policy.excuses(student) or points == 0:
        return Entry(part, State.EXCUSED)
    if standing and points and standing.score is not None:
        return Entry(part, State.FINAL, 100 * standing.score / points)
    if standing and standing.status != Status.MISSING:
        earlier = standing.status == Status.TIME_UNKNOWN and standing.waits_for
        why = f"lateness of {earlier} unknown" if earlier else standing.status
        return Entry(part, State.WAITING, why=why, is_handed_in=True)
    if is_ahead(part, student, now) or (points is None and part.policy.due is None):
        return Entry(part, State.NOT_DUE)
    if points is None:
        return Entry(part, State.WAITING, why="due, but not collected")
    if part.policy.due is None:
        # Leaving it out would reward them for handing in nothing.
        return Entry(part, State.WAITING, why="missing, with no due date")
    return Entry(part, State.MISSING, 0)


def is_ahead(part: Part, student: str, now: datetime) -> bool:
    """Whether the student has a due date, and could still meet it."""
    due = part.policy.due_for(student)
    return due is not None and now <= due + timedelta(minutes=part.policy.grace_minutes)
