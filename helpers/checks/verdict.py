"""One call of a student's function, checked: not attempted, wrong or right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from helpers.checks.call import Function, Line, Printed, Through, Unusable, plain_result
from helpers.checks.compare import RTOL, Difference, difference
from helpers.checks.expected import Choice, Raises, Score


@dataclass(frozen=True)
class Symptom:
    """What a known mistake does on one case: it returns `value`, or is unusable for `reason`."""

    mistake: str
    hint: str
    value: Any = None
    reason: str = ""


# By case. A mistake that is not listed under a case passes it.
Symptoms = Mapping[str, Sequence[Symptom]]


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["not attempted", "wrong", "right"]
    value: Any = None
    # Why there is no value, if there is none.
    reason: str = ""
    problem: Difference = Difference("")  # noqa: RUF009 (it is frozen)
    line: Line | None = None

    def as_symptom(self, mistake: str, hint: str) -> Symptom:
        return Symptom(mistake, hint, self.value, self.reason)


@dataclass(frozen=True)
class Case:
    """An input, and what a right answer gives on it."""

    args: Sequence[Any]
    expected: Any
    rtol: float = RTOL
    atol: float | None = None
    keywords: Mapping[str, Any] = field(default_factory=dict)
    through: Through | None = None
    name: str = ""
    hidden: bool = False
    hint: str = ""

    def verdict_on(self, function: Function, printed: Printed | None = None) -> Verdict:
        try:
            value = plain_result(function, self.args, self.keywords, self.through, printed)
        except NotImplementedError:
            return Verdict("not attempted")
        except Unusable as error:
            return self._verdict_without_a_value(error)
        if isinstance(self.expected, Choice):
            value = self.expected.meant_by(value)
        problem = difference(value, self.expected, self.rtol, self.atol)
        return Verdict("wrong", value, problem=problem) if problem else Verdict("right", value)

    def _verdict_without_a_value(self, error: Unusable) -> Verdict:
        reason, general = f"{error.reason} {error.detail}", error.reason
        if isinstance(self.expected, Raises) and error.raised:
            if (wanted := self.expected.kind.__name__) in error.raised:
                return Verdict("right", reason=reason)
            general = f"It should raise {wanted}. {general}"
        return Verdict("wrong", None, reason, Difference(general, error.detail), error.line)


class Trial(NamedTuple):
    function: Function
    case: Case
    verdict: Verdict

    @property
    def is_wrong(self) -> bool:
        return self.verdict.outcome == "wrong"


def verdict_on(function: Function, args: Sequence[Any], expected: Any) -> Verdict:
    return Case(args, expected).verdict_on(function)


def shown(value: Any) -> str:
    """A value in one short line."""
    text = " ".join(_written(value).split())
    return text if len(text) <= 300 else f"{text[:300]}..."


def _written(value: Any) -> str:
    if isinstance(value, Score | Raises | Choice):
        return str(value)
    if callable(value):
        return getattr(value, "__name__", "a function")
    if isinstance(value, float):
        return f"{value:.8g}"
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value[:50]))})"
    if hasattr(value, "columns"):
        return f"<DataFrame, {len(value)} rows>"
    if hasattr(value, "iloc"):
        entries = (f"{label}: {shown(entry)}" for label, entry in value.iloc[:50].items())
        return f"<Series {', '.join(entries)}>"
    with np.printoptions(precision=6, threshold=24, edgeitems=2, legacy="1.25"):
        return repr(value)


def evidence(trial: Trial) -> str:
    """The call, what came back and what should have, for a student to try again by hand."""
    function, case, verdict = trial
    called = shown(function)
    if wrapper := getattr(case.through, "__name__", ""):
        called = f"{wrapper}({called})"
    named = [f"{name}={shown(value)}" for name, value in case.keywords.items()]
    lines = [f"Called:   {called}({', '.join([*map(shown, case.args), *named])})"]
    if not verdict.reason:
        lines.append(f"Returned: {shown(verdict.value)}")
    return "\n".join([*lines, f"Expected: {shown(case.expected)}"])
