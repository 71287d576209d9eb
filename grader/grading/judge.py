"""Run a master's test cells in this, the trusted, process."""

import pickle
import tempfile
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby, takewhile
from operator import itemgetter
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from grader.cells.chance import seeded
from grader.cells.execute import CELL, execute, silence
from grader.cells.names import names_in
from grader.files.saving import save_folder
from grader.grading.behaviour import behaviour_of, example_of
from grader.grading.recording import Recording, listening, packed, record
from grader.grading.slips import slips_of
from grader.model.errors import CourseError
from grader.model.master import Cell, Master
from grader.model.result import Mark
from helpers.checks.call import Elsewhere, Function, Unusable
from helpers.checks.compare import MISSES
from helpers.checks.diagnosis import Diagnosis, diagnose
from helpers.checks.expected import Score
from helpers.checks.graded import Listener, failure
from helpers.checks.misreadings import Model
from helpers.checks.verdict import Case, Trial

LookUp = Callable[[str], Any]
# The trials of each test cell that has been marked, by its name.
Seen = dict[str, list[Trial]]


class Missing(Exception):
    """The student's notebook does not define a name that a test needs."""


class _Enough(Exception):
    """A test has failed, and the rest of it would tell no more."""


def score_of(last_value: Any, points: float) -> float:
    """A test that ends in a number earns that number, and one that ends in False earns nothing."""
    if isinstance(last_value, np.generic | np.ndarray):
        if last_value.dtype.kind == "b":
            last_value = bool(last_value.all())
        elif last_value.size == 1:
            last_value = last_value.item()
    if isinstance(last_value, bool):
        return points if last_value else 0
    if isinstance(last_value, int | float):
        return float(min(last_value, points)) if 0 < last_value < np.inf else 0
    return points


@contextmanager
def _among(files: Mapping[str, bytes]) -> Iterator[None]:
    """Work in a folder that holds a master's side files, as its notebook would."""
    with tempfile.TemporaryDirectory() as parent:
        save_folder(folder := Path(parent, "files"), files)
        with chdir(folder):
            yield


class Judge:
    """Each test sees its own copy of what the setup cells made, and the student's names."""

    def __init__(self, master: Master) -> None:
        self._master = master
        self._given = self._set_up()
        answers = [names_in(cell.source).defines for cell in master.with_role("answer")]
        self._answers = frozenset[str]().union(*answers)
        self._exercise_of = {test.name: e for e in master.exercises for test in e.tests}
        self._models: dict[str, Model | None] = {}
        self._copiers = {test.name: self._copier(test) for test in master.with_role("test")}
        self._recordings: dict[str, Recording | None] = {}
        self._drawn = {test: list(map(packed, cases)) for test, cases in master.drawn.items()}

    def _set_up(self) -> dict[str, Any]:
        given: dict[str, Any] = {"__name__": "__main__"}
        with _among(self._master.files), seeded():
            for cell in self._master.with_role("setup"):
                try:
                    execute(cell.source, given)
                except Exception as error:
                    raise CourseError(
                        f"{self._master.name}: the setup cell {cell.name} raises {error!r}."
                    ) from error
        return given

    def _copier(self, test: Cell) -> Callable[[], dict[str, Any]]:
        """A test may use up a generator or change an array, which no other test must see."""
        imported = [names_in(cell.source).imports for cell in self._master.with_role("setup")]
        made = names_in(test.source).reads.difference(*imported) & self._given.keys()
        try:
            return partial(pickle.loads, cloudpickle.dumps({n: self._given[n] for n in made}))
        except (TypeError, pickle.PicklingError):
            return self._set_up

    def namespace(self) -> dict[str, Any]:
        return dict(self._given)

    def needs(self, test: Cell) -> list[str]:
        """The student's names that a test reads."""
        names = names_in(test.source)
        return sorted(self._answers & (names.reads - names.binds))

    def mark(self, test: Cell, look_up: LookUp, seen: Seen | None = None) -> Mark:
        """`look_up` gives the student's function or value of a name, or raises Missing.

        `seen` is kept by the caller for one submission, so that a diagnosis can draw on the
        exercise's earlier test cells.
        """
        trials: list[Trial] = []
        seen = {} if seen is None else seen
        seen[test.name] = trials

        begun: list[Case] = []

        def listen(function: Function, case: Case) -> None:
            begun.append(case)
            trials.append(trial := _trial(function, case))
            if not _is_worth_going_on(trial):
                raise _Enough

        try:
            mark = Mark.for_score(self._score(test, look_up, listen), test.points)
        except Exception as error:
            is_in_a_check = len(begun) > len(trials)
            visible = not begun[-1].hidden if is_in_a_check else self._is_visible(test, error)
            mark = replace(_mark_for(error), visible=visible)
        if all(trial.verdict.outcome == "right" for trial in trials):
            return mark
        tests = self._exercise_of[test.name].tests if test.name in self._exercise_of else [test]
        before = [t for each in tests[: tests.index(test)] for t in seen.get(each.name, [])]
        return self._failed(test, trials, before)

    def trials(self, test: Cell, look_up: LookUp) -> list[Trial]:
        """Every check's trial, not stopping at one that fails."""
        trials: list[Trial] = []
        with suppress(Exception):
            self._score(test, look_up, lambda function, case: trials.append(_trial(function, case)))
        return trials

    def _score(self, test: Cell, look_up: LookUp, listen: Listener) -> float:
        theirs = {name: look_up(name) for name in self.needs(test)}
        drawn = [(self._exercise_of[test.name].name, c) for c in self._drawn.get(test.name, [])]
        # A function in this process could change what a recorded case holds.
        are_elsewhere = all(isinstance(answer, Elsewhere) for answer in theirs.values())
        if are_elsewhere and (recording := self._recording(test)):
            cases = [*recording.cases, *drawn]
            runs_code = any(isinstance(case.expected, Score) for _, case in cases)
            with silence(), seeded() if runs_code else nullcontext():
                _try_in_turn(cases, theirs, listen)
            return score_of(recording.last_value, test.points)
        with listening(listen), silence(), seeded():
            last_value = execute(test.source, self._for_test(test) | theirs)
            _try_in_turn(drawn, theirs, listen)
        return score_of(last_value, test.points)

    def _for_test(self, test: Cell) -> dict[str, Any]:
        return self._given | self._copiers[test.name]()

    def _recording(self, test: Cell) -> Recording | None:
        if test.name not in self._recordings:
            self._recordings[test.name] = record(
                test.source, self._for_test(test), self.needs(test)
            )
        return self._recordings[test.name]

    def _failed(self, test: Cell, trials: list[Trial], before: list[Trial]) -> Mark:
        first = next(n for n, trial in enumerate(trials) if trial.verdict.outcome != "right")
        failed, visible = trials[first], not trials[first].case.hidden
        if not failed.is_wrong:
            return Mark(0, str(failure(failed, Diagnosis())), visible=visible, attempted=False)
        earlier, later = [*before, *trials[:first]], trials[first + 1 :]
        found = Diagnosis()
        # The mark is settled, and no result is odd enough to be allowed to unsettle it.
        with suppress(Exception):
            found = diagnose(failed, earlier, later, self._master.symptoms, self._model(test))
        drawn = [case.name for case in self._drawn.get(test.name, ())]
        missed = failed.case.name in drawn and failed.verdict.problem.general.endswith(MISSES)
        message = str(failure(failed, found))
        mark = Mark(0, message, found.mistake, visible, missed_on_a_draw=missed)
        if found.mistake:
            return mark
        return replace(mark, behaviour=behaviour_of(trials), example=example_of(failed))

    def _model(self, test: Cell) -> Model | None:
        exercise = self._exercise_of.get(test.name)
        if exercise is None or exercise.answer is None:
            return None
        if exercise.name not in self._models:
            execute(exercise.answer.source, namespace := self.namespace())
            function = namespace.get(exercise.name)
            slipped = slips_of(exercise.answer.source, exercise.name, self._given)
            self._models[exercise.name] = Model(function, slipped) if callable(function) else None
        return self._models[exercise.name]

    def _is_visible(self, test: Cell, error: Exception) -> bool:
        """Whether the student's own copy of the test would have raised this too."""
        for frame, number in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == CELL:
                return test.shows(test.source.split("\n")[number - 1])
        return isinstance(error, Missing | Unusable) and bool(
            names_in(test.released).reads & self._answers
        )


def _try_in_turn(
    cases: Sequence[tuple[str, Case]], theirs: Mapping[str, Any], listen: Listener
) -> None:
    for name, named in groupby(cases, itemgetter(0)):
        function, its_cases = theirs[name], [case for _, case in named]
        # Only the judge can see that a score is missed, after which no more calls are made.
        exact = list(takewhile(lambda case: not isinstance(case.expected, Score), its_cases))
        if exact and isinstance(function, Elsewhere):
            function.foresee([(case.args, case.keywords, case.through) for case in exact])
        for case in its_cases:
            listen(function, case)


def _is_worth_going_on(trial: Trial) -> bool:
    """After a wrong value, the cell's other cases may show a pattern, and cost what a pass does."""
    if trial.is_wrong:
        return not (trial.verdict.reason or isinstance(trial.case.expected, Score))
    return trial.verdict.outcome == "right"


def _trial(function: Function, case: Case) -> Trial:
    return Trial(function, case, case.verdict_on(function))


def _mark_for(error: Exception) -> Mark:
    match error:
        case Missing():
            return Mark(0, f"✗ `{error}` is not defined. Does its cell run without an error?")
        case NotImplementedError():
            return Mark(0, "○ Not attempted.", attempted=False)
        case Unusable():
            return Mark(0, f"✗ {error.reason}")
    return Mark(0, f"✗ A test failed with {type(error).__name__}.", example=f"{error!r:.300}")


def looking_in(namespace: Mapping[str, Any]) -> LookUp:
    def look_up(name: str) -> Any:
        if name not in namespace:
            raise Missing(name)
        return namespace[name]

    return look_up
