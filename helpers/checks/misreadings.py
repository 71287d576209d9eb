"""Find the one slip with which the model answer does what a wrong one did, such as λ halved."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import combinations, permutations
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from helpers.checks.call import Function, Through, Unusable, plain_result
from helpers.checks.chance import is_worked_out, numbers_in
from helpers.checks.compare import difference
from helpers.checks.known import is_same_value
from helpers.checks.verdict import Case, Trial, shown

Change = Callable[[Any], Any]
EDGE = (
    "It goes wrong where values tie, or where one lies exactly on a limit. See how your code "
    "treats that case: `<` against `<=`, for instance."
)
LEFT_OUT, IN_A_SUM, UNNAMED = "Is it left out?", "in a sum", "one of the quantities"
ANY_NUMBERS: dict[str, Change] = {
    f"were 0. {LEFT_OUT}": lambda a: a * 0,
    f"were 1. {LEFT_OUT}": lambda a: a * 0 + 1,
    "had the other sign.": lambda a: -a,
    "were halved. Is a factor of 2 missing?": lambda a: a / 2,
    "were doubled. Is there a factor of 2 too many?": lambda a: a * 2,
    "were replaced by 1 divided by it.": lambda a: 1 / a,
    "were replaced by 1 minus it.": lambda a: 1 - a,
    "were squared.": lambda a: a**2,
    "were replaced by its square root.": lambda a: np.sqrt(a),
    "were larger by 1.": lambda a: a + 1,
    "were smaller by 1.": lambda a: a - 1,
    "had no minus signs.": abs,
    "were cut to whole numbers.": np.trunc,
}
ARRAYS: dict[str, Change] = {
    "were in reverse order.": lambda a: a[::-1],
    "were sorted.": np.sort,
    "were transposed.": np.transpose,
    "had a mean of 0.": lambda a: a - a.mean(axis=0),
}
# A changed argument may send the model answer round a loop for ever.
MAX_LINES = 2000
MAX_ENTRIES = 500


class _Slip(NamedTuple):
    key: str
    words: str
    function: Function
    # From a case's arguments to those that the function is called with.
    change: Change


class _Result(NamedTuple):
    value: Any
    total: float


class Model:
    """The model answer, and what it gives after each small slip. Each is worked out once.

    `slipped` holds copies of it with one slip in the code, each with the words for that slip.
    """

    def __init__(self, function: Function, slipped: Iterable[tuple[str, Function]] = ()) -> None:
        self.function, self._slipped = function, slipped
        self._results: dict[tuple[str, str], _Result | None] = {}

    def misreading(self, failed: Trial, others: Sequence[Trial], names: Sequence[str]) -> str:
        """The first slip with which the model does all that this answer did, or ""."""
        trials = [failed, *(trial for trial in others if not trial.verdict.reason)]
        if failed.verdict.reason or not self.is_about(failed.case):
            return ""
        is_telling, total = _is_telling(trials), _total(failed.verdict.value)
        is_picked = not any(
            is_worked_out(t.verdict.value, t.case.args) for t in trials if t.is_wrong
        )
        for slip in self._slips(failed.case.args, names):
            # A result that is picked from the input is given by many a rescaled term.
            if not (is_telling or slip.words == EDGE) or (is_picked and IN_A_SUM in slip.words):
                continue
            result = self._result(failed.case, slip)
            # To compare totals first makes all but a few slips quick to rule out.
            may_fit = result and math.isclose(result.total, total, rel_tol=1e-4, abs_tol=1e-9)
            if may_fit and all(self._accounts_for(trial, slip) for trial in trials):
                return slip.words
        return ""

    def value_on(self, case: Case) -> Any:
        """What the model answer gives, or None if it raises, gives NaN or does not end."""
        result = self._result(case, _Slip("none", "", self.function, list))
        return result and result.value

    @cached_property
    def _in_the_code(self) -> list[_Slip]:
        return [_Slip(str(n), words, f, list) for n, (words, f) in enumerate(self._slipped)]

    def _slips(self, args: Sequence[Any], names: Sequence[str]) -> list[_Slip]:
        misread = [_Slip(k, w, self.function, change) for k, w, change in _misreadings(args, names)]
        return sorted([*self._in_the_code, *misread], key=_vagueness)

    def is_about(self, case: Case) -> bool:
        """Whether the case is small, and expects just what the model answer gives."""
        if sum(getattr(arg, "size", 1) for arg in case.args) > MAX_ENTRIES:
            return False
        return not difference(self.value_on(case), case.expected, case.rtol, case.atol)

    def _accounts_for(self, trial: Trial, slip: _Slip) -> bool:
        if (result := self._result(trial.case, slip)) is None:
            return False
        case = trial.case
        if trial.is_wrong:
            is_wrong_too = difference(result.value, case.expected, case.rtol, case.atol)
            return bool(is_wrong_too) and is_same_value(trial.verdict.value, result.value, 1e-5)
        return not difference(result.value, case.expected, 1e-5, case.atol or 1e-7)

    def _result(self, case: Case, slip: _Slip) -> _Result | None:
        if (case.name, slip.key) not in self._results:
            self._results[case.name, slip.key] = _result_of(slip, case)
        return self._results[case.name, slip.key]


def _vagueness(slip: _Slip) -> tuple[bool, ...]:
    """Of several slips with the same results, the one that says most is told."""
    words = slip.words
    # These two often stand in for a plainer slip: x / x.sum() without its sum is a factor of 1.
    is_roundabout = "mixed up" in words or "a sum were" in words
    return words != EDGE, LEFT_OUT not in words, IN_A_SUM in words, is_roundabout, UNNAMED in words


def _result_of(slip: _Slip, case: Case) -> _Result | None:
    try:
        with np.errstate(all="ignore"):
            args = slip.change(case.args)
        # LAPACK would complain of these on the terminal, past Python's own streams.
        if _count_not_finite(args) > _count_not_finite(case.args):
            return None
        value = plain_result(partial(briefly, slip.function, case.through), args, case.keywords)
    except (Unusable, ArithmeticError, LookupError, TypeError, ValueError):
        return None
    return None if np.isnan(numbers_in(value)).any() else _Result(value, _total(value))


def _count_not_finite(args: Sequence[Any]) -> int:
    return sum(int((~np.isfinite(arg)).sum()) for arg in args if is_numeric(arg))


def _total(value: Any) -> float:
    with np.errstate(all="ignore"):
        return float(np.abs(numbers_in(value)).sum())


def _is_telling(trials: Sequence[Trial]) -> bool:
    """Whether a slip that gives all these results would be more than chance."""
    wrong = [trial for trial in trials if trial.is_wrong]
    if any(is_worked_out(trial.verdict.value, trial.case.args) for trial in wrong):
        return True
    # A small whole number, or one that is picked from the input, is matched by many slips.
    numbers = [(t.verdict.value, numbers_in(t.verdict.value), t.case.args) for t in wrong]
    plain = [
        np.ndim(value) == 0 and np.isin(found, [0, 1, 2, np.inf, *numbers_in(list(args))]).all()
        for value, found, args in numbers
        if not isinstance(value, list | tuple)
    ]
    kinds = len({shown(trial.verdict.value) for trial in wrong})
    return kinds > 2 if plain and all(plain) else len(trials) > 1


def _misreadings(args: Sequence[Any], names: Sequence[str]) -> Iterator[tuple[str, str, Change]]:
    """A key, the words for the student, and the change to the arguments."""
    numeric = {i: name for i, name in enumerate(names) if is_numeric(args[i])}
    for i in numeric:
        for step in (1e-9, -1e-9):
            yield f"{i} {step}", EDGE, partial(with_one, i, partial(np.add, step))
    for words, change in _changes_of(args, numeric):
        yield words, f"It gives what would be right if {words}", change


def _changes_of(args: Sequence[Any], names: Mapping[int, str]) -> Iterator[tuple[str, Change]]:
    # A setting is likelier to be misread than the data are.
    order = sorted(names, key=lambda i: np.ndim(args[i]))
    for words, change in (ANY_NUMBERS | ARRAYS).items():
        for i in order:
            if words in ANY_NUMBERS or np.ndim(args[i]):
                yield f"{names[i]} {words}", partial(with_one, i, change)
    for i, j in combinations(order, 2):
        if np.shape(args[i]) == np.shape(args[j]):
            yield f"{names[i]} and {names[j]} changed places.", partial(_swapped, i, j)
    for i, j in permutations(order, 2):
        if np.shape(args[i]) == np.shape(args[j]):
            yield f"{names[j]} were used in place of {names[i]}.", partial(_replaced, i, j)
    for i in (i for i in order if np.ndim(args[i])):
        for index, end in ((0, "first"), (-1, "last")):
            noun = "entry" if np.ndim(args[i]) == 1 else "row"
            yield f"the {end} {noun} of {names[i]} were left out.", partial(_shortened, i, index)


def is_numeric(arg: Any) -> bool:
    if isinstance(arg, np.ndarray | np.generic):
        return arg.dtype.kind in "iuf"
    return isinstance(arg, int | float) and not isinstance(arg, bool)


def with_one(i: int, change: Change, args: Sequence[Any]) -> list[Any]:
    return [*args[:i], change(args[i]), *args[i + 1 :]]


def _swapped(i: int, j: int, args: Sequence[Any]) -> list[Any]:
    return [args[{i: j, j: i}.get(k, k)] for k in range(len(args))]


def _replaced(i: int, j: int, args: Sequence[Any]) -> list[Any]:
    return with_one(i, lambda _: args[j], args)


def _shortened(i: int, index: int, args: Sequence[Any]) -> list[Any]:
    """Without one row of argument `i`, nor of the arrays that are as long."""
    length = (len(args[i]),)
    return [np.delete(a, index, 0) if getattr(a, "shape", ())[:1] == length else a for a in args]


def briefly(function: Function, through: Through | None, /, *args: Any, **keywords: Any) -> Any:
    """Call it, but for no more than MAX_LINES lines. A count, unlike a clock, never varies."""
    lines, before = iter(range(MAX_LINES)), sys.gettrace()

    def count(*_: Any) -> Any:
        if next(lines, None) is None:
            raise OverflowError
        return count

    def enter(frame: FrameType, *_: Any) -> Any:
        return None if "-packages" in frame.f_code.co_filename else count

    sys.settrace(enter)
    try:
        return (through(function) if through else function)(*args, **keywords)
    finally:
        sys.settrace(before)
