"""What the instructor has left to do, in order."""

import shlex
from dataclasses import dataclass, field

from grader.course.settings import FILE as DEADLINES
from grader.model.standing import Sheet, Standing
from grader.model.status import OUT_OF_DATE, Status
from grader.model.words import counted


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
    # The one command that does it, if there is one.
    command: str = ""

    @property
    def briefly(self) -> str:
        return f"Run `{self.command}`." if self.command else self.how


def next_steps(sheet: Sheet) -> list[Step]:
    name = sheet.assignment
    how = f"Every mark is final. Run `mlcourse feedback {name}`, then `mlcourse export {name}`."
    return unfinished_steps(sheet) or [Step("Write feedback and export", how)]


def unfinished_steps(sheet: Sheet) -> list[Step]:
    """What must be done before every mark is final."""
    if all(standing.status == Status.MISSING for standing in sheet.standings):
        return [collect_step(sheet.assignment)]
    steps = (_grade, _repair, _clear_holds, _mark, _give_times, _give_earlier_times)
    return [found for step in steps if (found := step(sheet))]


def collect_step(assignment: str) -> Step:
    return Step("Collect the work", f"Run `mlcourse collect {assignment} DOWNLOAD`.")


def _with_status(sheet: Sheet, *statuses: Status) -> list[Standing]:
    return [s for s in sheet.standings if s.status in statuses and not s.excused]


def _accept(sheet: Sheet, standing: Standing) -> str:
    return shlex.join(["mlcourse", "accept", sheet.assignment, standing.student])


def _grade(sheet: Sheet) -> Step | None:
    waiting = _with_status(sheet, *(status for status in OUT_OF_DATE if status != Status.MISSING))
    what, how = (
        f"Grade {counted(len(waiting), 'submission')}",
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
    return Step(f"Attend to {counted(len(cases), 'submission')}", how, cases) if cases else None


def _clear_holds(sheet: Sheet) -> Step | None:
    cases = [
        Case(s, [*s.holds, *s.marker_notes], [_accept(sheet, s)])
        for s in _with_status(sheet, Status.HELD)
    ]
    command = f"mlcourse mark {sheet.assignment}"
    how = (
        "Read each cause. The command below it accepts the mark as it stands; add `--file NAME` to "
        f"pick the file to grade. Or run `{command}`, which shows each student's code."
    )
    what = f"Clear {counted(len(cases), 'held mark')}"
    return Step(what, how, cases, command) if cases else None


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
    command = f"mlcourse mark {sheet.assignment}"
    how = (
        f"Run `{command}`. `mlcourse accept {sheet.assignment} STUDENT` confirms a blank "
        "answer's 0, and a manual mark that is under review."
    )
    what = f"Mark {counted(len(waiting), 'answer')}"
    return Step(what, how, [case for case in cases if case.causes], command) if waiting else None


def _give_times(sheet: Sheet) -> Step | None:
    cases = [
        Case(s)
        for s in sheet.standings
        if s.status not in OUT_OF_DATE and not s.excused and _lacks_time(sheet, s)
    ]
    how = f"Write each under `[{sheet.assignment}.submitted]` in `{DEADLINES}`."
    return Step(f"Give {counted(len(cases), 'hand-in time')}", how, cases) if cases else None


def _lacks_time(sheet: Sheet, standing: Standing) -> bool:
    """The time may decide the penalty, or which attempt counts."""
    matters = sheet.policy.charges or standing.status == Status.TIME_UNKNOWN
    return standing.days_late is None and matters


def _give_earlier_times(sheet: Sheet) -> Step | None:
    waiting = [standing for standing in sheet.standings if standing.waits_for]
    cases = [Case(s, [f"Late, and may have spent free days on {s.waits_for}."]) for s in waiting]
    earlier = ", ".join(dict.fromkeys(standing.waits_for for standing in waiting))
    how = f"Late days are spent in order, so first collect {earlier} and give its hand-in times."
    what = f"Settle the late days of {counted(len(cases), 'student')}"
    return Step(what, how, cases) if cases else None
