"""All that a student is told of their standing. A page sees this, and never the standing itself."""

from dataclasses import dataclass

from grader.model.master import Exercise, Master
from grader.model.standing import Sheet, Standing
from grader.model.status import Status


@dataclass(frozen=True)
class Row:
    """One exercise. While its mark awaits the marker, it has no score and no comment."""

    score: float | None
    comment: str
    failures: list[str]
    passed_every_test: bool
    overridden: bool


@dataclass(frozen=True)
class Told:
    name: str
    handed_in: str
    status: Status
    problem: str
    notes: list[str]
    # After any late penalty, and only when it is final.
    score: float | None
    points: float
    days_late: int | None
    penalty_per_day: float
    # By notebook.
    rows: dict[str, list[Row]]

    @property
    def earned(self) -> float | None:
        """The sum of the rows that have a score, if any has."""
        scores = [r.score for rows in self.rows.values() for r in rows if r.score is not None]
        return sum(scores) if scores else None


def told(sheet: Sheet, standing: Standing) -> Told:
    time = standing.attempt.handed_in if standing.attempt else None
    return Told(
        name=standing.name,
        handed_in=sheet.policy.local(time) if time else "",
        status=standing.status,
        problem=standing.problem,
        notes=standing.notes,
        score=standing.score,
        points=sheet.points,
        days_late=standing.days_late,
        penalty_per_day=sheet.policy.penalty_per_day,
        rows={m.name: [_row(standing, m, e) for e in m.exercises] for m in sheet.masters},
    )


def _row(standing: Standing, master: Master, exercise: Exercise) -> Row:
    score, marks = standing.score_on(master, exercise), standing.marks_on(master, exercise)
    failures = list(dict.fromkeys(mark.message for mark in marks if mark.message))
    if score is None:
        return Row(None, "", failures, passed_every_test=False, overridden=False)
    # Only the judge's own full marks show that the tests ran.
    overridden = bool(exercise.tests) and any(mark.by_hand for mark in marks)
    passed = bool(exercise.tests) and score >= exercise.points and not (failures or overridden)
    comment = standing.comments.get((master.name, exercise.name), "")
    return Row(score, comment, failures, passed, overridden)
