"""Checks for lectures. They show an outcome and never raise, so Run All always finishes."""

import html
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from helpers.checks import notebook
from helpers.checks.call import Printed, plain_result
from helpers.checks.compare import RTOL
from helpers.checks.diagnosis import diagnose, problem_with
from helpers.checks.misreadings import Model
from helpers.checks.verdict import Case, Symptom, Trial, evidence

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
        body = f"<b>{mark}</b> {with_code(self.message)}".replace("\n", "<br>")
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
        outcome = self._outcome(function)
        if outcome.outcome != "right" and notebook.is_validating():
            notebook.warn(repr(outcome))
        return outcome

    def _outcome(self, function: Answer) -> Outcome:
        if not callable(function):
            return Outcome("wrong", "Pass the function itself: its name, with no brackets.")
        trials, prints = [], [Printed() for _ in self.cases]
        for number, args in enumerate(self.cases):
            expected = plain_result(self.solution, args)
            case = Case(args, expected, self.rtol, self.atol, name=str(number))
            trials.append(Trial(function, case, case.verdict_on(function, prints[number])))
            if trials[-1].verdict.outcome == "not attempted":
                advice = "Not attempted yet. Replace the `raise` line and run the cell again."
                return Outcome("not attempted", advice)
        first = next((number for number, trial in enumerate(trials) if trial.is_wrong), 0)
        printed = f"Printed:  {prints[first]}" if prints[first].text else ""
        if not (failed := trials[first]).is_wrong:
            return Outcome("right", f"Right. {self.praise}", printed)
        symptoms = {trial.case.name: self._symptoms(trial.case) for trial in trials}
        found = diagnose(
            failed, trials[:first], trials[first + 1 :], symptoms, Model(self.solution)
        )
        shown = f"{evidence(failed)}\n{printed}".strip()
        return Outcome("wrong", f"Not yet. {problem_with(failed)}", shown, found.hint)

    def _symptoms(self, case: Case) -> list[Symptom]:
        verdicts = {hint: case.verdict_on(mistake) for hint, mistake in self.mistakes.items()}
        return [v.as_symptom(hint, hint) for hint, v in verdicts.items() if v.outcome == "wrong"]
