"""Run a master's test cells in this, the trusted, process."""

import pickle
import tempfile
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from grader.cells.chance import seeded
from grader.cells.execute import CELL, execute
from grader.cells.names import names_in
from grader.files.saving import save_folder
from grader.model.drawn import DrawnCase
from grader.model.errors import CourseError
from grader.model.master import Cell, Master
from grader.model.result import Mark
from helpers.checks.call import Unusable
from helpers.checks.graded import CheckFailed, check_hidden, known_symptoms


class Missing(Exception):
    """The student's notebook does not define a name that a test needs."""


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
        self._exercise_of = {test.name: e.name for e in master.exercises for test in e.tests}
        self._copiers = {test.name: self._copier(test) for test in master.with_role("test")}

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

    def mark(self, test: Cell, look_up: Callable[[str], Any]) -> Mark:
        """`look_up` gives the student's function or value of a name, or raises Missing."""
        token = known_symptoms.set(self._master.symptoms)
        try:
            theirs = {name: look_up(name) for name in self.needs(test)}
            namespace = self._given | self._copiers[test.name]() | theirs
            with seeded():
                score = score_of(execute(test.source, namespace), test.points)
                for case in self._master.drawn.get(test.name, ()):
                    check_drawn(theirs[self._exercise_of[test.name]], case)
        except Exception as error:
            return replace(_mark_for(error), visible=self._is_visible(test, error))
        finally:
            known_symptoms.reset(token)
        return Mark.for_score(score, test.points)

    def _is_visible(self, test: Cell, error: Exception) -> bool:
        """Whether the student's own copy of the test would have raised this too."""
        for frame, number in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == CELL:
                return test.shows(test.source.split("\n")[number - 1])
        return isinstance(error, Missing | Unusable) and bool(
            names_in(test.released).reads & self._answers
        )


def check_drawn(answer: Callable[..., Any], case: DrawnCase) -> None:
    check_hidden(case.through(answer) if case.through else answer, *case.args, **case.options)


def _mark_for(error: Exception) -> Mark:
    match error:
        case CheckFailed():
            return Mark(0, str(error), error.mistake, attempted=error.attempted)
        case Missing():
            return Mark(0, f"✗ `{error}` is not defined. Does its cell run without an error?")
        case NotImplementedError():
            return Mark(0, "○ Not attempted.", attempted=False)
        case Unusable():
            return Mark(0, f"✗ {error.reason}")
    return Mark(0, f"✗ A test failed with {type(error).__name__}.")


def looking_in(namespace: Mapping[str, Any]) -> Callable[[str], Any]:
    def look_up(name: str) -> Any:
        if name not in namespace:
            raise Missing(name)
        return namespace[name]

    return look_up
