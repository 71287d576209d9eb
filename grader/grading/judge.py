"""Run a master's test cells in this, the trusted, process."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from grader.cells.execute import execute
from grader.cells.names import names_in
from grader.files.saving import save_folder
from grader.model.errors import CourseError
from grader.model.master import Cell, Master
from grader.model.result import Mark
from helpers.checks.call import Unusable
from helpers.checks.graded import CheckFailed, known_symptoms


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
    """Each test sees what the setup cells made and the student's names, and nothing else."""

    def __init__(self, master: Master) -> None:
        self._symptoms = master.symptoms
        self._given: dict[str, Any] = {"__name__": "__main__"}
        for cell in master.with_role("setup"):
            try:
                with _among(master.files):
                    execute(cell.source, self._given)
            except Exception as error:
                raise CourseError(
                    f"{master.name}: the setup cell {cell.name} raises {error!r}."
                ) from error
        answers = [names_in(cell.source).defines for cell in master.with_role("answer")]
        self._answers = frozenset[str]().union(*answers)

    def namespace(self) -> dict[str, Any]:
        return dict(self._given)

    def mark(self, test: Cell, look_up: Callable[[str], Any]) -> Mark:
        """`look_up` gives the student's function or value of a name, or raises Missing."""
        token = known_symptoms.set(self._symptoms)
        try:
            names = names_in(test.source)
            needed = sorted(self._answers & (names.reads - names.binds))
            namespace = self._given | {name: look_up(name) for name in needed}
            score = score_of(execute(test.source, namespace), test.points)
        except CheckFailed as failure:
            return Mark(0, str(failure), failure.mistake)
        except Missing as name:
            return Mark(0, f"✗ `{name}` is not defined. Does its cell run without an error?")
        except NotImplementedError:
            return Mark(0, "○ Not attempted.")
        except Unusable as problem:
            return Mark(0, f"✗ {problem.reason}")
        except Exception as error:
            return Mark(0, f"✗ A test failed with {type(error).__name__}.")
        finally:
            known_symptoms.reset(token)
        return Mark.for_score(score, test.points)


def looking_in(namespace: Mapping[str, Any]) -> Callable[[str], Any]:
    def look_up(name: str) -> Any:
        if name not in namespace:
            raise Missing(name)
        return namespace[name]

    return look_up
