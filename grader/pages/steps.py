"""What the instructor has left to do, in order."""

import shlex
from dataclasses import dataclass, field

from grader.course.deadlines import FILE as DEADLINES
from grader.model.standing import Sheet, Standing
from grader.model.status import OUT_OF_DATE, Status

_FORMGRADER = "run `mlcourse lab`, and open Nbgrader > Formgrader > Manual Grading"


@dataclass(frozen=True)
class Case:
    """A student whom a step concerns, with the causes and the commands that clear them."""

    standing: Standing
    causes: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Step:
    what: str
    # Commands stand between backticks.
    how: str
    cases: list[Case] = field(default_factory=list)


def next_steps(sheet: Sheet) -> list[Step]:
    name = sheet.assignment
    if all(standing.status == Status.MISSING for standing in sheet.standings):
        return [Step("Collect the work", f"Run `mlcourse collect {name} DOWNLOAD`.")]
    steps = [step(sheet) for step in (_grade, _repair, _clear_holds, _mark, _give_times)]
    how = f"Every mark is final. Run `mlcourse feedback {name}`, then `mlcourse export {name}`."
    return [step for step in steps if step] or [Step("Write feedback and export", how)]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _with_status(sheet: Sheet, *statuses: Status) -> list[Standing]:
    return [standing for standing in sheet.standings if standing.status in statuses]


def _accept(sheet: Sheet, standing: Standing) -> str:
    return shlex.join(["mlcourse", "accept", sheet.assignment, standing.student])


def _grade(sheet: Sheet) -> Step | None:
    waiting = _with_status(sheet, *(status for status in OUT_OF_DATE if status != Status.MISSING))
    what, how = (
        f"Grade {_counted(len(waiting), 'submission')}",
        f"mlcourse grade {sheet.assignment}",
    )
    cases = [Case(standing, [f"{standing.status.capitalize()}."]) for standing in waiting]
    return Step(what, f"Run `{how}`.", cases) if cases else None


def _repair(sheet: Sheet) -> Step | None:
    cases = [Case(s, [s.problem, *s.holds]) for s in _with_status(sheet, Status.NEEDS_ATTENTION)]
    how = (
        f"Put a good file in `submitted/STUDENT/{sheet.assignment}/` and grade again, or mark "
        "every cell by hand in the formgrader."
    )
    return Step(f"Attend to {_counted(len(cases), 'submission')}", how, cases) if cases else None


def _clear_holds(sheet: Sheet) -> Step | None:
    cases = [
        Case(s, [*s.holds, *s.marker_notes], [_accept(sheet, s)])
        for s in _with_status(sheet, Status.HELD)
    ]
    how = (
        "Read each cause. The command below it accepts the mark as it stands; add `--file NAME` to "
        "pick the file to grade. Or mark the cells by hand in the formgrader."
    )
    return Step(f"Clear {_counted(len(cases), 'held mark')}", how, cases) if cases else None


def _mark(sheet: Sheet) -> Step | None:
    waiting = [
        (standing, exercise)
        for standing in _with_status(sheet, Status.NEEDS_MARKING, Status.HELD)
        for master, exercise in sheet.exercises
        if standing.score_on(master, exercise) is None
        # A held student's tests are the business of the step before.
        and not (standing.status == Status.HELD and exercise.tests)
    ]
    cases = [Case(s, s.marker_notes) for s in _with_status(sheet, Status.NEEDS_MARKING)]
    how = (
        f"To mark, {_FORMGRADER}. `mlcourse accept {sheet.assignment} STUDENT` confirms a blank "
        "answer's 0, and a manual mark that is under review."
    )
    what = f"Mark {_counted(len(waiting), 'answer')}"
    return Step(what, how, [case for case in cases if case.causes]) if waiting else None


def _give_times(sheet: Sheet) -> Step | None:
    cases = [
        Case(s)
        for s in sheet.standings
        if s.status not in OUT_OF_DATE and sheet.policy.after_penalty(0, s.days_late) is None
    ]
    how = f"Write each under `[{sheet.assignment}.submitted]` in `{DEADLINES}`."
    return Step(f"Give {_counted(len(cases), 'hand-in time')}", how, cases) if cases else None
