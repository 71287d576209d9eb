"""Say why an answer is wrong: a known mistake, else a general pattern, else nothing."""

import dis
import inspect
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from helpers.checks.call import Function, Line
from helpers.checks.chance import TELLING, is_intricate, is_unwieldy, numbers_in, weight
from helpers.checks.compare import MISSES, WRONG_VALUE
from helpers.checks.easier import easier_input
from helpers.checks.errors import meaning_of
from helpers.checks.expected import Score
from helpers.checks.known import recognised
from helpers.checks.misreadings import Model
from helpers.checks.patterns import Finding, findings
from helpers.checks.rows import APART, row_by_row
from helpers.checks.verdict import Case, Symptoms, Trial

# More wrong results than this add cost, and little evidence.
MAX_COMPARED = 4


class Diagnosis(NamedTuple):
    hint: str = ""
    # The id of the known mistake, if it is one.
    mistake: str = ""


def diagnose(
    failed: Trial,
    earlier: Sequence[Trial],
    later: Sequence[Trial],
    symptoms: Symptoms,
    model: Model | None = None,
) -> Diagnosis:
    """`earlier` and `later` are the same answer's trials on other cases."""
    if any(is_unwieldy(trial.verdict.value) for trial in [failed, *earlier, *later]):
        return Diagnosis()
    if symptom := recognised(failed, [*earlier, *later], symptoms):
        return Diagnosis(symptom.hint, symptom.mistake)
    pattern = _pattern(failed, [*later, *earlier], model)
    if not pattern and failed.case.hint and _hint_fits(failed, earlier):
        return Diagnosis(f"General advice, which may not fit your code: {failed.case.hint}")
    return Diagnosis(pattern)


def problem_with(trial: Trial) -> str:
    """What is plainly amiss, in words that the case may show."""
    verdict, hidden = trial.verdict, trial.case.hidden
    problem = f"{verdict.problem.general} {'' if hidden else verdict.problem.detail}".strip()
    if verdict.line is None:
        return problem
    return f"{problem}\n{_located(verdict.line, 'raised it', hidden)}"


def _located(line: Line, did: str, hidden: bool) -> str:
    if hidden:
        return (
            f"Line {line.number} of your {'method' if '.' in line.function else 'function'} {did}."
        )
    return f"Line {line.number} of `{line.function}` {did}" + (
        f": {line.code}" if line.code else "."
    )


def _hint_fits(failed: Trial, earlier: Sequence[Trial]) -> bool:
    """A test's fixed hint is about its own case, and not about an answer that is wrong anyway."""
    if any(trial.is_wrong for trial in earlier) or failed.verdict.reason.startswith(APART):
        return False
    general = failed.verdict.problem.general
    if isinstance(failed.case.expected, Score):
        return general.endswith(MISSES)
    return general.endswith(WRONG_VALUE) or bool(earlier)


def _pattern(failed: Trial, others: Sequence[Trial], model: Model | None) -> str:
    names = _argument_names(failed, model)
    found = _borne_out(failed, others, names)
    is_exact = not isinstance(failed.case.expected, Score)
    cause = (
        _first_bad_number(failed)
        or (is_exact and _integer_trouble(failed, names))
        or _said(found, "cause", failed)
        or (is_exact and model and model.misreading(failed, others, names))
        or _unused_argument(failed, names, model)
        or meaning_of(failed.verdict.reason)
    )
    clue = _said(found, "clue", failed) or _one_way([failed, *others])
    if not cause and is_exact and model and (easier := easier_input(failed, others, names, model)):
        clue = f"{_said(found, 'clue', failed)} {easier}".strip()
    rest = [cause] if cause else [_said(found, "place", failed), clue]
    return " ".join(filter(None, [_said(found, "parts", failed), *rest]))


def _said(found: Sequence[Finding], kind: str, trial: Trial) -> str:
    return next((f.text(trial.case.hidden) for f in found if f.kind == kind), "")


def _is_called_as_it_is(case: Case) -> bool:
    return case.through in (None, row_by_row)


def _argument_names(trial: Trial, model: Model | None) -> list[str]:
    names = [f"argument {number + 1}" for number in range(len(trial.case.args))]
    if _is_called_as_it_is(trial.case):
        with suppress(TypeError, ValueError):
            found = inspect.signature(model.function if model else trial.function).parameters
            plain = [f"`{n}`" for n, p in found.items() if p.kind == p.POSITIONAL_OR_KEYWORD]
            names[: len(plain)] = plain[: len(names)]
    return names


def _borne_out(failed: Trial, others: Sequence[Trial], names: Sequence[str]) -> list[Finding]:
    """The findings on the failed case that are more than chance, the best supported first."""

    def found_in(trial: Trial) -> dict[tuple[str, str], Finding]:
        arguments = dict(zip(names, trial.case.args, strict=False))
        found = findings(trial, arguments)
        if failed.case.hidden:
            # To hand back an argument is a guess too.
            given = set(numbers_in(list(trial.case.args))[:1000].tolist())
            found = [replace(f, numbers=f.numbers and f.numbers - given) for f in found]
        return {(f.part, f.claim): f for f in reversed(found)}

    if not (own := found_in(failed)):
        return []
    wrong = [trial for trial in others if trial.is_wrong and not trial.verdict.reason]
    elsewhere = [found_in(trial) for trial in wrong[: MAX_COMPARED - 1]]
    is_alone, kept = not others and not failed.case.hidden, []
    for key, finding in reversed(own.items()):
        support = [found[key] for found in elsewhere if key in found]
        is_in_sight = finding.is_usual and finding.kind != "cause" and not failed.case.hidden
        is_unanimous = len(support) == len(elsewhere)
        if is_in_sight or _is_more_than_chance(finding, support, is_unanimous, is_alone):
            # What other wrong results do not share may be a coincidence of this one.
            is_doubtful = finding.kind == "cause" and finding.numbers and not is_unanimous
            kept.append((len(support), replace(finding, kind="clue") if is_doubtful else finding))
    return [finding for _, finding in sorted(kept, key=lambda pair: -pair[0])]


def _is_more_than_chance(
    finding: Finding, support: Sequence[Finding], is_unanimous: bool, is_alone: bool
) -> bool:
    """A guess cannot meet this, so a pattern on a hidden case tells no value that it expects."""
    if finding.numbers is None or (finding.is_usual and is_alone):
        return True
    if is_unanimous:
        return weight(finding.numbers.union(*(f.numbers or () for f in support))) >= TELLING
    return finding.kind != "place" and any(map(is_intricate, finding.numbers))


def _one_way(trials: Sequence[Trial]) -> str:
    """Whether single numbers err in one direction, too often for that to be chance."""
    pairs = {(repr(t.verdict.value), repr(t.case.expected)): t for t in trials if t.is_wrong}
    values = [(t.verdict.value, t.case.expected) for t in pairs.values()]
    if not all(isinstance(number, int | float) for pair in values for number in pair):
        return ""
    if len({got for got, _ in values}) >= 4:
        for way, is_so in (("high", operator.gt), ("low", operator.lt)):
            if all(is_so(*pair) for pair in values):
                return f"It is too {way} on each input that it gets wrong."
    return ""


def _unused_argument(failed: Trial, names: Sequence[str], model: Model | None) -> str:
    """An argument that the model needs, and that this answer's code never mentions."""
    if model is None or failed.verdict.reason or not _is_called_as_it_is(failed.case):
        return ""
    theirs = Case((), None, through=_unused).verdict_on(failed.function)
    needed = [i for i in range(len(names)) if i not in _unused(model.function)()]
    unused = [names[i] for i in needed if isinstance(theirs.value, list) and i in theirs.value]
    return f"It never uses {' or '.join(unused)}." if unused else ""


def _unused(function: Function) -> Callable[[], list[int]]:
    """A `through` function that gives the positions of the parameters which are never read."""
    if not inspect.isfunction(function):
        return list
    code, read = function.__code__, set(function.__code__.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return lambda: [i for i in range(code.co_argcount) if code.co_varnames[i] not in read]


def _integer_trouble(failed: Trial, names: Sequence[str]) -> str:
    """Try the same numbers as floats."""
    function, case, verdict = failed
    if verdict.reason and "Cannot cast" not in verdict.reason:
        return ""
    for name, args in _with_floats(case.args, names):
        if replace(case, args=args).verdict_on(function).outcome == "right":
            return (
                f"It is right when {name} holds floats, and wrong when the same numbers are "
                "integers. An array of integers drops decimals, and can overflow."
            )
    return ""


def _with_floats(args: Sequence[Any], names: Sequence[str]) -> Iterator[tuple[str, list[Any]]]:
    for i, arg in enumerate(args):
        if isinstance(arg, np.ndarray) and arg.dtype.kind in "iu":
            yield names[i], [*args[:i], arg.astype(float), *args[i + 1 :]]


def _first_bad_number(failed: Trial) -> str:
    """Run it again with NumPy set to raise, to find where NaN or infinity comes from."""
    function, case, verdict = failed
    if not _is_called_as_it_is(case) or np.isfinite(numbers_in(verdict.value)).all():
        return ""
    if np.isinf(numbers_in(case.expected)).any():
        return ""
    if np.isnan(numbers_in(list(case.args))).any() and np.isnan(numbers_in(verdict.value)).any():
        return "The input has NaN in it, and any sum or product with NaN is NaN, even 0 × NaN."
    again = replace(case, through=_strictly).verdict_on(function)
    if again.line is None or not again.reason.startswith("It raised FloatingPointError"):
        return ""
    return _located(again.line, "is the first to make NaN or infinity", case.hidden)


def _strictly(function: Function) -> Function:
    return np.errstate(all="raise", under="ignore")(function)
