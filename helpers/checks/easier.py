"""Find an easier input on which a wrong answer is right. What was taken away locates the fault."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.checks.call import Function
from helpers.checks.chance import TELLING, numbers_in, sample, weight
from helpers.checks.compare import difference
from helpers.checks.misreadings import Change, Model, briefly, is_numeric, with_one
from helpers.checks.verdict import Case, Trial

NUMBERS: dict[str, Change] = {"is 0": lambda a: a * 0, "is 1": lambda a: a * 0 + 1}
ARRAYS: dict[str, Change] = {
    # Ones make counts harmless. In place of measurements they would hide any fault at all.
    "is all ones": lambda a: np.ones_like(a) if a.ndim == 1 and _are_counts(a) else a,
    "has a mean of 0": lambda a: a if _are_counts(a) else a - a.mean(axis=0),
}
MAX_CASES = 3


def easier_input(failed: Trial, others: Sequence[Trial], names: Sequence[str], model: Model) -> str:
    """The first simplification that makes the answer right on each case that it fails, or ""."""
    if failed.verdict.reason or failed.case.through or not model.is_about(failed.case):
        return ""
    wrong = [t.case for t in (failed, *others) if t.is_wrong and not t.case.through]
    # The last is the likeliest to have been drawn, and so to have nothing special about it.
    wrong = wrong[: MAX_CASES - 1] + wrong[MAX_CASES - 1 :][-1:]
    for i, words, change in _simplifications(failed.case.args):
        if words in ARRAYS and any(_is_right_without(trial, i, change) for trial in others):
            continue
        cases = [_simplified(case, i, words, change, model) for case in wrong]
        easier = [case for case in cases if case]
        outcomes = (case.verdict_on(failed.function).outcome for case in easier)
        if (
            len(easier) == len(wrong)
            and _is_telling(easier)
            and all(o == "right" for o in outcomes)
            and not _any_change_will_do(failed, i, model)
        ):
            return (
                f"It is right when {names[i]} {words} and the rest stays the same. Which part of "
                "your code makes no difference then?"
            )
    return ""


def _simplifications(args: Sequence[Any]) -> Iterator[tuple[int, str, Change]]:
    for changes, is_array in ((NUMBERS, False), (ARRAYS, True)):
        for words, change in changes.items():
            for i, arg in enumerate(args):
                if is_numeric(arg) and bool(np.ndim(arg)) == is_array:
                    yield i, words, change


def _simplified(case: Case, i: int, words: str, change: Change, model: Model) -> Case | None:
    """The easier case, unless it is the same one, or so easy that some of the work drops out."""
    given = case.args[i]
    if not is_numeric(given) or np.isnan(given).any() or np.array_equal(change(given), given):
        return None
    easier = replace(case, args=with_one(i, change, case.args), name=f"{case.name} {i} {words}")
    if (right := model.value_on(easier)) is None or _trivia(right) > _trivia(case.expected):
        return None
    for j, arg in enumerate(case.args):
        is_other = j != i and is_numeric(arg)
        if is_other and _matters(j, case, model) and not _matters(j, easier, model):
            return None
    return replace(easier, expected=right, through=_safely)


def _are_counts(array: np.ndarray) -> bool:
    return array.dtype.kind in "iu" and bool((array >= 0).all())


def _trivia(value: Any) -> int:
    """How many of its numbers are 0 or 1."""
    return int(np.isin(numbers_in(value), (0, 1)).sum())


def _is_right_without(trial: Trial, i: int, change: Change) -> bool:
    """Whether the answer passes a case whose array is not simple in this way."""
    given = trial.case.args[i] if i < len(trial.case.args) else None
    if trial.is_wrong or not (isinstance(given, np.ndarray) and is_numeric(given)):
        return False
    return not np.allclose(change(given), given)


def _any_change_will_do(failed: Trial, i: int, model: Model) -> bool:
    """Whether the answer fails only on an edge, such as an exact 0, that a nudge leaves too."""
    other = _nudged(i, failed.case)
    if (right := model.value_on(other)) is None:
        return False
    verdict = replace(other, expected=right, through=_safely).verdict_on(failed.function)
    return verdict.outcome == "right"


def _nudged(j: int, case: Case) -> Case:
    def nudge(arg: Any) -> Any:
        steps = np.arange(np.size(arg)).reshape(np.shape(arg)) % 3 + 1
        return arg + (steps if np.asarray(arg).dtype.kind in "iu" else 0.01 * steps)

    return replace(case, args=with_one(j, nudge, case.args), name=f"{case.name} nudge {j}")


def _matters(j: int, case: Case, model: Model) -> bool:
    moved = model.value_on(_nudged(j, case))
    return moved is None or difference(moved, model.value_on(case)) is not None


def _is_telling(cases: Sequence[Case]) -> bool:
    """A result that is picked from the arguments, or a small count, is often right by chance."""
    numbers = set[float]()
    for case in cases:
        numbers |= sample(numbers_in(case.expected)) - {0, 1, *numbers_in(list(case.args))}
    return weight(numbers) >= TELLING


def _safely(function: Function) -> Callable[..., Any]:
    """No test promised this input, so the answer may raise on it, or never end."""

    def called(*args: Any, **keywords: Any) -> Any:
        with suppress(Exception):
            return briefly(function, None, *args, **keywords)

    return called
