"""Checks for problem sets. They raise unless the work is right, which is what nbgrader marks."""

import json
import time
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from helpers.checks import notebook
from helpers.checks.call import Function, Printed, Through
from helpers.checks.compare import RTOL
from helpers.checks.diagnosis import Diagnosis, diagnose, problem_with
from helpers.checks.plain import decode, encode
from helpers.checks.sent import require_only_code
from helpers.checks.verdict import Case, Symptom, Symptoms, Trial, evidence
from helpers.lone import HINTS_FILE, carried

# The grader listens in, and then a check only tells it what to try.
Listener = Callable[[Function, Case], None]
listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
# The trials of the function that was checked last, in order.
_trials: list[Trial] = []


class CheckFailed(AssertionError):
    def __init__(self, message: str, mistake: str = "", attempted: bool = True) -> None:
        super().__init__(message)
        self.mistake, self.attempted = mistake, attempted

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would quote a hidden test."""
        return str(self).splitlines()


def check(
    function: Function,
    *args: Any,
    gives: Any,
    case: str,
    hint: str = "",
    rtol: float = RTOL,
    atol: float | None = None,
    keywords: Mapping[str, Any] | None = None,
    through: Through | None = None,
) -> None:
    """Require that `function(*args, **keywords)` gives `gives`. A failure shows call and result.

    `case` says in a few words what is being tried, and must be unique in the notebook.
    `hint` is shown when the answer fails first on this case, and nothing better is known.
    With `through`, what is called is `through(function)`, in the student's process.
    """
    _try(function, Case(args, gives, rtol, atol, keywords or {}, through, case, False, hint))


def check_hidden(
    function: Function,
    *args: Any,
    gives: Any,
    case: str,
    hint: str = "",
    rtol: float = RTOL,
    atol: float | None = None,
    keywords: Mapping[str, Any] | None = None,
    through: Through | None = None,
) -> None:
    """Like `check`, but a failure shows neither the case, nor the input, nor any result."""
    _try(function, Case(args, gives, rtol, atol, keywords or {}, through, case, True, hint))


def _try(function: Function, case: Case) -> None:
    if case.through:
        require_only_code(case.through)
    if listen := listener.get():
        return listen(function, case)
    notebook.follow()
    printed, start = Printed(), time.perf_counter()
    trial = Trial(function, case, case.verdict_on(function, printed))
    seconds, earlier = time.perf_counter() - start, _remember(trial)
    if printed.text and not case.hidden:
        print(printed)
    if trial.is_wrong:
        raise failure(trial, diagnose(trial, earlier, [], _read_symptoms()))
    if trial.verdict.outcome == "not attempted":
        raise failure(trial, Diagnosis())
    if not case.hidden:
        print(f"✓ {case.name}")
        notebook.warn_if_slow(case.name, seconds)


def _remember(trial: Trial) -> list[Trial]:
    """Returns the same function's trials on the cases before this one."""
    same = (old for old in _trials if old.function is trial.function)
    earlier = list(takewhile(lambda old: old.case.name != trial.case.name, same))
    _trials[:] = [*earlier, trial]
    return earlier


def failure(trial: Trial, diagnosis: Diagnosis) -> CheckFailed:
    if trial.verdict.outcome == "not attempted":
        advice = "○ Not attempted yet: replace `raise NotImplementedError()` with code."
        return CheckFailed(advice, attempted=False)
    if trial.case.hidden:
        message = f"✗ A hidden test failed. {problem_with(trial)}"
    else:
        message = f"✗ {trial.case.name}\n{problem_with(trial)}\n{evidence(trial)}"
    hint = f"\nHint: {diagnosis.hint}" if diagnosis.hint else ""
    return CheckFailed(message + hint, diagnosis.mistake)


def symptoms_as_json(symptoms: Symptoms) -> str:
    cases = {
        case: [vars(replace(symptom, value=encode(symptom.value))) for symptom in found]
        for case, found in symptoms.items()
    }
    # One case a line keeps the file short and its diffs readable.
    lines = [f"{json.dumps(case)}: {json.dumps(found)}" for case, found in cases.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def symptoms_from_json(text: str) -> Symptoms:
    return {
        case: [Symptom(**{**fields, "value": decode(fields["value"])}) for fields in found]
        for case, found in json.loads(text).items()
    }


def _read_symptoms() -> Symptoms:
    if carried:
        return symptoms_from_json(carried.get(HINTS_FILE, b"{}").decode())
    path = Path(HINTS_FILE)
    # A notebook moved away from its hints still checks answers.
    return symptoms_from_json(path.read_text(encoding="utf-8")) if path.exists() else {}
