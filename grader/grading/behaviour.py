"""What a wrong answer does, so that the report can group the answers that do the same."""

import hashlib
import re
from collections.abc import Sequence

import numpy as np

from helpers.checks.chance import is_unwieldy, numbers_in
from helpers.checks.verdict import Trial, Verdict, evidence, shown

# Of a longer result, only so many numbers are compared.
MAX_NUMBERS = 100


def behaviour_of(trials: Sequence[Trial]) -> str:
    """A hash that is equal for answers whose results agree to five digits, in whatever form."""
    results = [_essence(trial.verdict) if trial.is_wrong else "" for trial in trials]
    return hashlib.sha256(repr(results).encode()).hexdigest()[:12]


def example_of(trial: Trial) -> str:
    """For the instructor alone, as it may quote a hidden case."""
    return f"{evidence(trial)}\n{trial.verdict.reason:.300}".strip()


def _essence(verdict: Verdict) -> object:
    if verdict.reason or is_unwieldy(verdict.value):
        return verdict.reason or verdict.problem.general
    numbers = numbers_in(verdict.value)[:MAX_NUMBERS]
    noise = 1e-12 * np.abs(numbers[np.isfinite(numbers)]).max(initial=0)
    digits = ["0" if abs(number) <= noise else f"{number:.5g}" for number in numbers.tolist()]
    return verdict.problem.general, digits or re.findall(r"'(.*?)'", shown(verdict.value))
