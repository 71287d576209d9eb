"""Recognise a known mistake by what it returns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.checks.chance import is_worked_out, numbers_in, sample
from helpers.checks.compare import RTOL, difference
from helpers.checks.expected import Score
from helpers.checks.verdict import Case, Symptom, Symptoms, Trial

# Another epsilon or step size moves a mistake's result by less than this.
LOOSE = 1e-4


def recognised(failed: Trial, others: Sequence[Trial], symptoms: Symptoms) -> Symptom | None:
    """The one known mistake that accounts for a failure, given the answer's other trials."""
    listed = symptoms.get(failed.case.name, ())
    others = [trial for trial in others if trial.case.name in symptoms]
    exact = [symptom for symptom in listed if _is_same(failed, symptom)]
    alike = exact or [symptom for symptom in listed if _is_alike(failed, symptom)]
    throughout = [s for s in alike if all(_agrees(t, s.mistake, symptoms) for t in others)]
    if throughout:
        return throughout[0] if len(throughout) == 1 else None
    # An answer with a second mistake differs elsewhere, but it passes nothing that the first fails.
    passed = {s.mistake for t in others if not t.is_wrong for s in symptoms[t.case.name]}
    partly = [s for s in alike or listed if s.mistake not in passed and _accounts_for(failed, s)]
    return partly[0] if len(partly) == 1 else None


def is_same_value(got: Any, other: Any, rtol: float = RTOL) -> bool:
    """As `difference` compares, except that NaN is NaN and that 1e-36 is not 0."""
    if isinstance(other, tuple) and isinstance(got, tuple | list) and len(got) == len(other):
        return all(is_same_value(*pair, rtol) for pair in zip(got, other, strict=True))
    noise = 1e-12 * max(map(abs, sample(numbers_in(other))), default=0)
    return difference(got, other, rtol, noise, equal_nan=True) is None


def _is_same(trial: Trial, symptom: Symptom) -> bool:
    verdict = trial.verdict
    return symptom.reason == verdict.reason and is_same_value(verdict.value, symptom.value)


def _is_alike(trial: Trial, symptom: Symptom) -> bool:
    """Whether it has nearly the mistake's numbers in any form, and these are far from right."""
    got, theirs = numbers_in(trial.verdict.value), numbers_in(symptom.value)
    return (
        got.size == theirs.size > 0
        and np.allclose(got, theirs, max(LOOSE, trial.case.rtol), 0)
        and _is_far_off(symptom.value, trial.case)
        and not is_same_value(got, numbers_in(trial.case.expected))
    )


def _is_far_off(value: Any, case: Case) -> bool:
    if isinstance(case.expected, Score):
        return difference(value, case.expected.like, atol=np.inf) is None
    have, want = numbers_in(value), numbers_in(case.expected)
    return have.size != want.size or not np.allclose(have, want, 100 * LOOSE, 0)


def _agrees(trial: Trial, mistake: str, symptoms: Symptoms) -> bool:
    symptom = next((s for s in symptoms[trial.case.name] if s.mistake == mistake), None)
    if symptom is None or not trial.is_wrong:
        return symptom is None and not trial.is_wrong
    # Two ways to write one mistake may break down differently, one in NaN and one in an error.
    if _breaks_down(symptom) and _breaks_down(trial.verdict):
        return True
    return _is_same(trial, symptom) or _is_alike(trial, symptom)


def _breaks_down(result: Any) -> bool:
    return bool(result.reason) or bool(np.isnan(numbers_in(result.value)).any())


def _accounts_for(trial: Trial, symptom: Symptom) -> bool:
    """Whether each wrong part of it is the mistake's, to more digits than chance would give."""
    case, values = trial.case, (trial.verdict.value, symptom.value, trial.case.expected)
    if isinstance(case.expected, Score) or trial.verdict.reason:
        return False
    has_parts = all(isinstance(v, tuple) for v in values) and len(set(map(len, values))) == 1
    parts = zip(*values, strict=True) if has_parts else [values]
    wrong = [part for part in parts if difference(part[0], part[2], case.rtol, case.atol)]
    return all(is_same_value(got, theirs) for got, theirs, _ in wrong) and any(
        is_worked_out(_wrong_numbers(got, right), case.args) for got, _, right in wrong
    )


def _wrong_numbers(got: Any, right: Any) -> Any:
    have, want = numbers_in(got), numbers_in(right)
    return have[~np.isclose(have, want, LOOSE, 0)] if have.shape == want.shape else have
