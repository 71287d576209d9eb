"""Checks for problem sets. They raise unless the work is right, which is what nbgrader marks."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import Any

from helpers.checks.compare import RTOL
from helpers.checks.plain import decode, encode
from helpers.checks.verdict import Symptom, Verdict, evidence, verdict_on

# Beside the notebook: what the known mistakes return on the visible cases.
HINTS_FILE = "hints.json"

Symptoms = Mapping[str, Sequence[Symptom]]
# The grader supplies symptoms for hidden cases too, and listens in to collect them.
known_symptoms: ContextVar[Symptoms | None] = ContextVar("known_symptoms", default=None)
listener: ContextVar[Callable[[str, bool, Verdict], None] | None] = ContextVar(
    "listener", default=None
)


class CheckFailed(AssertionError):
    def __init__(self, message: str, mistake: str = "", attempted: bool = True) -> None:
        super().__init__(message)
        self.mistake, self.attempted = mistake, attempted

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would quote a hidden test."""
        return str(self).splitlines()


def check(
    function: Callable[..., Any],
    *args: Any,
    gives: Any,
    case: str,
    hint: str = "",
    rtol: float = RTOL,
    atol: float | None = None,
) -> None:
    """Require that `function(*args)` gives `gives`. A failure shows the call and the result.

    `case` says in a few words what is being tried, and must be unique in the notebook.
    `hint` is shown when the answer matches no known mistake.
    """
    verdict = verdict_on(function, args, gives, rtol, atol)
    if _settled(case, False, verdict):
        print(f"✓ {case}")
        return
    problem = f"{verdict.problem.general} {verdict.problem.detail}".strip()
    shown = evidence(function, args, gives, verdict)
    raise _failure(f"✗ {case}\n{problem}\n{shown}", case, hint, verdict)


def check_hidden(
    function: Callable[..., Any],
    *args: Any,
    gives: Any,
    case: str,
    hint: str = "",
    rtol: float = RTOL,
    atol: float | None = None,
) -> None:
    """Like `check`, but a failure shows neither the case, nor the input, nor any result."""
    verdict = verdict_on(function, args, gives, rtol, atol)
    if not _settled(case, True, verdict):
        raise _failure(f"✗ A hidden test failed. {verdict.problem.general}", case, hint, verdict)


def _settled(case: str, hidden: bool, verdict: Verdict) -> bool:
    if listen := listener.get():
        listen(case, hidden, verdict)
        return True
    if verdict.outcome == "not attempted":
        advice = "○ Not attempted yet: replace `raise NotImplementedError()` with code."
        raise CheckFailed(advice, attempted=False)
    return verdict.outcome == "right"


def _failure(message: str, case: str, hint: str, verdict: Verdict) -> CheckFailed:
    symptoms = known_symptoms.get()
    if symptoms is None:
        symptoms = _read_symptoms(Path(HINTS_FILE))
    if symptom := verdict.recognise(symptoms.get(case, ())):
        return CheckFailed(f"{message}\nHint: {symptom.hint}", symptom.mistake)
    return CheckFailed(f"{message}\nHint: {hint}" if hint else message)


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


def _read_symptoms(path: Path) -> Symptoms:
    # A notebook moved away from its hints still checks answers.
    return symptoms_from_json(path.read_text(encoding="utf-8")) if path.exists() else {}
