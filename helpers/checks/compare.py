"""Say how an answer differs from the expected one: in kind, then in shape, then in value."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

RTOL = 1e-6
WRONG_VALUE, RAGGED = "The value is not right.", "Its rows have different lengths."


@dataclass(frozen=True)
class Score:
    """Accept any answer shaped `like` this one whose `measure` lies within the bounds."""

    name: str
    measure: Callable[[Any], float]
    like: Any
    at_least: float = -np.inf
    at_most: float = np.inf

    def __str__(self) -> str:
        bounds = [("at least", self.at_least), ("at most", self.at_most)]
        stated = [f"{words} {bound:.4g}" for words, bound in bounds if np.isfinite(bound)]
        return f"{self.name} {' and '.join(stated)}"

    def of(self, answer: Any) -> float:
        with np.errstate(all="ignore"):
            return self.measure(np.asarray(answer) if isinstance(self.like, np.ndarray) else answer)


@dataclass(frozen=True)
class Difference:
    """`general` quotes nothing from the test, so a hidden test may show it."""

    general: str
    detail: str = ""


def difference(
    got: Any, expected: Any, rtol: float = RTOL, atol: float | None = None, equal_nan: bool = False
) -> Difference | None:
    """The first way in which `got` is not `expected`, or None if it is right.

    Numbers agree within `rtol` of their own size, so 1e-30 is not 0. With `atol` left out,
    rounding noise is allowed where 0 is expected, and beside much larger entries of an array.
    NaN is never a right answer, but with `equal_nan` it can be the same wrong one.
    """
    if isinstance(expected, Score):
        # Infinite slack leaves only kind, shape and NaN to compare.
        if problem := difference(got, expected.like, atol=np.inf):
            return problem
        score = expected.of(got)
        if expected.at_least <= score <= expected.at_most:
            return None
        return Difference(f"Its {expected.name} misses the target.", f"It is {score:.4g}.")
    if got is None and expected is not None:
        return Difference("It returned None. Is a `return` missing?")

    def first(pairs: Any) -> Difference | None:
        return next(filter(None, (difference(g, e, rtol, atol, equal_nan) for g, e in pairs)), None)

    if hasattr(expected, "columns"):
        if not hasattr(got, "columns") or list(got.columns) != list(expected.columns):
            return Difference(f"It should be a DataFrame with columns {list(expected.columns)}.")
        return first((got[name], expected[name]) for name in expected.columns)
    if isinstance(expected, dict):
        got = got.to_dict() if hasattr(got, "to_dict") else got
        if not isinstance(got, dict):
            return Difference(f"It should be a dict, not {_kind(got)}.")
        if set(got) != set(expected):
            return Difference("The dict has the wrong keys.")
        return first((got[key], expected[key]) for key in expected)
    if isinstance(expected, tuple) or _is_ragged(expected):
        is_sequence = isinstance(got, tuple | list) or np.ndim(got) > 0
        if not is_sequence or len(got) != len(expected):
            return Difference("It has the wrong number of parts.", f"Return {len(expected)}.")
        return first(zip(got, expected, strict=True))
    if isinstance(expected, set) or expected is None:
        same = type(got) is type(expected) and got == expected
        return None if same else Difference(WRONG_VALUE)
    return _array_difference(got, expected, rtol, atol, equal_nan)


def _is_ragged(value: Any) -> bool:
    try:
        return isinstance(value, list) and not _holds_only(_as_array(value), str | Real | np.bool_)
    except ValueError:
        return True


def _kind(value: Any) -> str:
    if isinstance(value, str):
        return "text"
    if isinstance(value, bool | np.bool_):
        return "True or False"
    if isinstance(value, int | float | np.number):
        return "a single number"
    return "an array" if isinstance(value, np.ndarray) else f"a {type(value).__name__}"


def _as_array(value: Any) -> np.ndarray:
    """Numbers as an array of numbers, and anything else as one of objects.

    NumPy's own arrays of text would pad every entry to the length of the longest.
    """
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return value
    objects = np.asarray(value, dtype=object)
    if objects.ndim and any(isinstance(e, np.ndarray) for e in objects.flat):
        # An array with no axes, such as `np.squeeze` gives, is a number.
        objects = np.frompyfunc(_unwrapped, 1, 1)(objects)
    return objects.astype(float) if _holds_only(objects, Real | np.bool_) else objects


def _unwrapped(entry: Any) -> Any:
    return entry.item() if isinstance(entry, np.ndarray) and entry.ndim == 0 else entry


def _holds_only(objects: np.ndarray, kind: Any) -> bool:
    return all(isinstance(entry, kind) for entry in objects.flat)


def _array_difference(
    got: Any, expected: Any, rtol: float, atol: float | None, equal_nan: bool
) -> Difference | None:
    want = _as_array(expected)
    try:
        have = _as_array(got)
    except ValueError:
        return Difference(RAGGED)
    except OverflowError:
        return Difference(WRONG_VALUE)
    is_mixed = have.dtype == object and not _holds_only(have, str | Real | np.bool_)
    if is_mixed and any(isinstance(entry, list | tuple | np.ndarray) for entry in have.flat):
        return Difference(RAGGED)
    if is_mixed or (have.ndim == 0) != (want.ndim == 0):
        return Difference(f"It should be {_kind(expected)}, not {_kind(got)}.")
    if have.shape != want.shape:
        return Difference("It has the wrong shape.", f"It is {have.shape}, not {want.shape}.")
    if want.size == 0:
        return None
    if (have.dtype == object) != (want.dtype == object):
        return Difference(f"It should hold {'text' if want.dtype == object else 'numbers'}.")
    if want.dtype == object:
        same = all(str(a) == str(b) for a, b in zip(have.flat, want.flat, strict=True))
        return None if same or atol == np.inf else Difference(WRONG_VALUE)

    have, want = have.astype(float), want.astype(float)
    if equal_nan:
        rest = ~(np.isnan(have) & np.isnan(want))
        have, want = have[rest], want[rest]
    if np.isnan(have).any():
        return Difference("It holds NaN. Look for 0/0, inf − inf or the log of a negative number.")
    if (np.isinf(have) & np.isfinite(want)).any():
        return Difference("It holds infinity. Look for an overflow, a division by 0 or log 0.")
    slack: Any = atol
    if atol is None:
        largest = np.abs(want[np.isfinite(want)]).max(initial=0)
        slack = np.where(want == 0, 1e-9, 1e-12 * largest)
    with np.errstate(invalid="ignore", over="ignore"):
        near = np.isfinite(want) & (np.abs(have - want) <= rtol * np.abs(want) + slack)
    return None if (near | (have == want)).all() else Difference(WRONG_VALUE)
