"""One call of a student's function, checked: not attempted, wrong or right."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from helpers.checks.call import Unusable, plain_result
from helpers.checks.compare import RTOL, Difference, Score, difference


@dataclass(frozen=True)
class Symptom:
    """What a known mistake does on one case: it returns `value`, or is unusable for `reason`."""

    mistake: str
    hint: str
    value: Any = None
    reason: str = ""


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["not attempted", "wrong", "right"]
    value: Any = None
    # Why there is no value, if there is none.
    reason: str = ""
    problem: Difference = Difference("")  # noqa: RUF009 (it is frozen)

    def as_symptom(self, mistake: str, hint: str) -> Symptom:
        return Symptom(mistake, hint, self.value, self.reason)

    def recognise(self, symptoms: Iterable[Symptom]) -> Symptom | None:
        """The known mistake that does just what this wrong answer did, if exactly one does."""
        matches = [
            symptom
            for symptom in symptoms
            if symptom.reason == self.reason
            and difference(self.value, symptom.value, equal_nan=True) is None
        ]
        return matches[0] if len(matches) == 1 else None


def verdict_on(
    function: Callable[..., Any],
    args: Sequence[Any],
    expected: Any,
    rtol: float = RTOL,
    atol: float | None = None,
) -> Verdict:
    try:
        value = plain_result(function, args)
    except NotImplementedError:
        return Verdict("not attempted")
    except Unusable as error:
        reason = f"{error.reason} {error.detail}"
        return Verdict("wrong", reason=reason, problem=Difference(error.reason, error.detail))
    problem = difference(value, expected, rtol, atol)
    return Verdict("wrong", value, problem=problem) if problem else Verdict("right", value)


def _show(value: Any) -> str:
    if isinstance(value, Score):
        return str(value)
    if callable(value):
        return getattr(value, "__name__", "a function")
    if isinstance(value, float):
        return f"{value:.8g}"
    if isinstance(value, tuple):
        return f"({', '.join(map(_show, value))})"
    if hasattr(value, "columns"):
        return f"<DataFrame, {len(value)} rows>"
    with np.printoptions(precision=6, threshold=24, edgeitems=2, legacy="1.25"):
        text = " ".join(repr(value).split())
    return text if len(text) <= 300 else f"{text[:300]}..."


def evidence(function: Any, args: Sequence[Any], expected: Any, verdict: Verdict) -> str:
    """The call, what came back and what should have, for a student to try again by hand."""
    lines = [f"Called:   {_show(function)}({', '.join(map(_show, args))})"]
    if not verdict.reason:
        lines.append(f"Returned: {_show(verdict.value)}")
    return "\n".join([*lines, f"Expected: {_show(expected)}"])
