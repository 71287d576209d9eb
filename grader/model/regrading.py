"""What becomes of each cell's mark when a result is stored over what a marker has done."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from grader.model.master import Cell, Exercise, Master
from grader.model.result import Result


@dataclass(frozen=True)
class StoredMark:
    score: float | None = None
    manual_score: float | None = None
    extra_credit: float | None = None
    waits: bool = True


@dataclass(frozen=True)
class Earlier:
    """What the gradebook has on a notebook, each by the cell's name."""

    marks: Mapping[str, StoredMark]
    commented: Collection[str]
    same_work: bool = False
    # None if it has not been graded, or only by plain nbgrader.
    answers: Mapping[str, str] | None = None
    holds: Mapping[str, str] = field(default_factory=dict)
    reviews: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class NewMark:
    score: float | None
    # Whether a person must look at it, and why, if that is for something that a marker did.
    waits: bool
    review: str = ""


def regraded(master: Master, result: Result, earlier: Earlier) -> dict[str, NewMark]:
    return {
        cell.name: _new_mark(exercise, cell, result, earlier)
        for exercise in master.exercises
        for cell in exercise.marked
    }


def _new_mark(exercise: Exercise, cell: Cell, result: Result, earlier: Earlier) -> NewMark:
    old, score = earlier.marks.get(cell.name, StoredMark()), _auto_score(cell, result)
    if review := _review(exercise, cell, result, earlier):
        return NewMark(score, True, review)
    if old.manual_score is not None:
        return NewMark(score, old.waits)
    # A person has accepted this very score for this very work.
    accepted = earlier.same_work and not old.waits and old.score == score
    if cell.name in result.holds:
        return NewMark(score, not (accepted and cell.name in earlier.holds))
    maybe_elsewhere = cell.role == "written" and result.has_prose and not accepted
    return NewMark(score, score is None or maybe_elsewhere or bool(result.problem))


def _auto_score(cell: Cell, result: Result) -> float | None:
    if cell.role == "test":
        return result.marks[cell.name].score if cell.name in result.marks else None
    return 0 if result.answers.get(cell.name) == "" else None


def _review(exercise: Exercise, cell: Cell, result: Result, earlier: Earlier) -> str:
    """Why a marker should look again at their own mark, extra credit or comment."""
    old, score = earlier.marks.get(cell.name, StoredMark()), _auto_score(cell, result)
    has_points = old.manual_score is not None or bool(old.extra_credit)
    if not has_points and exercise.name not in earlier.commented:
        return ""
    if earlier.answers is not None and not earlier.same_work:
        answer = result.answers.get(exercise.name)
        # What was marked under a blank answer was text elsewhere, which may have changed.
        # A task has no answer cell, so any change to the work may be a change to it.
        may_differ = cell.role == "task" or (not answer and result.has_prose)
        if earlier.answers.get(exercise.name) != answer or may_differ:
            return f"{exercise.name} was marked by hand, but the answer has changed since."
    if has_points and cell.role == "test" and old.score is not None and old.score != score:
        now = "nothing yet" if score is None else f"{score:g}"
        return f"{cell.name} was marked by hand when it got {old.score:g}, and it now gets {now}."
    return earlier.reviews.get(cell.name, "") if old.waits else ""
