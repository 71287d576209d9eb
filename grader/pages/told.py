"""All that a student is told of their standing. A page sees this, and never the standing itself."""

from dataclasses import dataclass

from grader.files.spreadsheets import number
from grader.model.master import Exercise, Master
from grader.model.policy import Policy
from grader.model.rubric import Line
from grader.model.standing import Sheet, Standing
from grader.model.status import Status
from grader.model.words import counted


@dataclass(frozen=True)
class Row:
    """One exercise. While its mark awaits the marker, it has no score and no comment."""

    score: float | None
    comment: str
    failures: list[str]
    passed_every_test: bool
    overridden: bool
    # The rubric items behind the score.
    lines: list[Line]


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
    # What being late did to a final score, in words.
    lateness: str
    # An earlier assignment, whose hand-in time decides how many late days are left.
    waits_for: str
    excused: bool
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
        lateness=_lateness(sheet.policy, standing),
        waits_for=standing.waits_for,
        excused=standing.excused,
        rows={m.name: [_row(standing, m, e) for e in m.exercises] for m in sheet.masters},
    )


def _lateness(policy: Policy, standing: Standing) -> str:
    late, charged, free = standing.days_late, standing.days_charged, standing.late_days
    if standing.score is None or not (late and policy.charges):
        return ""
    said = f"The work was {counted(late, 'day')} late"
    if free and free.spent:
        said += f". You used {counted(free.spent, 'free late day')} on it"
        said += f", and have {free.left or 'none'} left"
    if not charged:
        return f"{said}. Nothing was taken off."
    if free:
        said += "." if free.spent else ", and you had no free late day left."
        said += f" That leaves {counted(charged, 'day')}"
    said += f", at {number(policy.penalty_per_day)}% a day"
    if policy.max_penalty < min(100, charged * policy.penalty_per_day):
        said += f", up to a limit of {number(policy.max_penalty)}%"
    return f"You earned {number(standing.earned)}. {said}."


def _row(standing: Standing, master: Master, exercise: Exercise) -> Row:
    score, marks = standing.score_on(master, exercise), standing.marks_on(master, exercise)
    failures = list(dict.fromkeys(mark.message for mark in marks if mark.message))
    if score is None:
        return Row(None, "", failures, passed_every_test=False, overridden=False, lines=[])
    # Only the judge's own full marks show that the tests ran.
    overridden = bool(exercise.tests) and any(mark.by_hand for mark in marks)
    passed = bool(exercise.tests) and score >= exercise.points and not (failures or overridden)
    comment = standing.comments.get((master.name, exercise.name), "")
    lines = standing.lines.get((master.name, exercise.name), [])
    return Row(score, comment, failures, passed, overridden, lines)
