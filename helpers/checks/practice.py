"""Checks for lectures. They show an outcome and never raise, so Run All always finishes."""

import html
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from helpers.checks.call import plain_result
from helpers.checks.compare import RTOL
from helpers.checks.verdict import evidence, verdict_on

Answer = Callable[..., Any]

LOOKS = {"right": ("✓", "#009E73"), "wrong": ("✗", "#D55E00"), "not attempted": ("○", "#888888")}


@dataclass(frozen=True)
class Outcome:
    """What a practice check found, as a notebook shows it."""

    outcome: str
    message: str
    evidence: str = ""
    hint: str = ""

    def __repr__(self) -> str:
        lines = [f"{LOOKS[self.outcome][0]} {self.message}", self.evidence]
        return "\n".join(filter(None, [*lines, self.hint and f"Hint: {self.hint}"]))

    def _repr_html_(self) -> str:
        mark, colour = LOOKS[self.outcome]
        body = f"<b>{mark}</b> {with_code(self.message)}"
        if self.evidence:
            style = "margin:.5em 0;white-space:pre-wrap;background:none"
            body += f'<pre style="{style}">{html.escape(self.evidence)}</pre>'
        if self.hint:
            body += f"<b>Hint:</b> {with_code(self.hint)}"
        style = f"border-left:5px solid {colour};background:{colour}1a;padding:.6em 1em"
        return f'<div class="mathjax_ignore" style="{style}">{body}</div>'


def with_code(text: str) -> str:
    """HTML for plain text in which only `backticks` mean anything."""
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(text))


@dataclass(frozen=True)
class Practice:
    """A "Your turn" exercise. Call it with the student's function.

    Each case is a tuple of arguments. `mistakes` maps a hint to the wrong solution that earns it.
    """

    solution: Answer
    cases: Sequence[tuple[Any, ...]]
    praise: str
    mistakes: Mapping[str, Answer] = field(default_factory=dict)
    rtol: float = RTOL
    atol: float | None = None

    def __call__(self, function: Answer) -> Outcome:
        if not callable(function):
            return Outcome("wrong", "Pass the function itself: its name, with no brackets.")
        for args in self.cases:
            expected = plain_result(self.solution, args)
            verdict = verdict_on(function, args, expected, self.rtol, self.atol)
            if verdict.outcome == "not attempted":
                return Outcome(
                    "not attempted",
                    "Not attempted yet. Replace the `raise` line and run the cell again.",
                )
            if verdict.outcome == "wrong":
                symptom = verdict.recognise(
                    verdict_on(mistake, args, expected).as_symptom("", hint)
                    for hint, mistake in self.mistakes.items()
                )
                return Outcome(
                    "wrong",
                    f"Not yet. {verdict.problem.general} {verdict.problem.detail}".strip(),
                    evidence(function, args, expected, verdict),
                    symptom.hint if symptom else "",
                )
        return Outcome("right", f"Right. {self.praise}")
