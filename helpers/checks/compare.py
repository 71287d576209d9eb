"""Say how an answer differs from the expected one: in kind, then in shape, then in value."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from helpers.arrays import Array
from helpers.checks import dates
from helpers.checks.expected import Choice, Raises, Score

RTOL = 1e-6
WRONG_VALUE, RAGGED = "The value is not right.", "Its rows have different lengths."
MISSES = "misses the target."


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
    # Plain numbers are the commonest answers, and need no arrays to be found right.
    if type(expected) in (int, float) and type(got) in (int, float):
        is_near = type(got) is float and abs(got - expected) < rtol * abs(expected)
        if is_near or got == expected:
            return None
    if isinstance(expected, Raises):
        return Difference(f"It should raise {expected.kind.__name__}, and raised nothing.")
    if got is None and expected is not None:
        return Difference("It returned None. Is a `return` missing?")
    if isinstance(expected, Score):
        # Infinite slack leaves only kind, shape and NaN to compare.
        return difference(got, expected.like, atol=np.inf) or _miss(got, expected)
    if isinstance(expected, Choice):
        return _choice_difference(got, expected)

    def first(pairs: Any) -> Difference | None:
        return next(filter(None, (difference(g, e, rtol, atol, equal_nan) for g, e in pairs)), None)

    if hasattr(expected, "columns"):
        if not hasattr(got, "columns") or list(got.columns) != list(expected.columns):
            return Difference(f"It should be a DataFrame with columns {list(expected.columns)}.")
        columns = ((got[name].to_numpy(), expected[name].to_numpy()) for name in expected.columns)
        return _label_difference(got, expected) or first(columns)
    if hasattr(expected, "iloc"):
        values = list(got.values()) if isinstance(got, dict) and _is_labelled(expected) else got
        return _label_difference(got, expected) or first([(values, expected.to_numpy())])
    if isinstance(expected, dict):
        got = got.to_dict() if hasattr(got, "to_dict") else got
        if not isinstance(got, dict):
            return Difference(f"It should be a dict, not {_kind(got)}.")
        by_key = {_label(key): value for key, value in got.items()}
        if len(got) != len(expected) or set(by_key) != set(map(_label, expected)):
            return Difference("The dict has the wrong keys.")
        return first((by_key[_label(key)], value) for key, value in expected.items())
    if isinstance(expected, tuple) or _is_ragged(expected):
        if not _has_the_parts(got, expected):
            return Difference("It has the wrong number of parts.", f"Return {len(expected)} parts.")
        return first(zip(got, expected, strict=True))
    if isinstance(expected, set) or expected is None:
        same = type(got) is type(expected) and got == expected
        return None if same else Difference(WRONG_VALUE)
    return _array_difference(got, expected, rtol, atol, equal_nan)


def _miss(got: Any, target: Score) -> Difference | None:
    if target.at_least <= (score := target.of(got)) <= target.at_most:
        return None
    return Difference(f"Its {target.name} {MISSES}", f"It is {score:.4g}.")


def _choice_difference(got: Any, choice: Choice) -> Difference | None:
    if not isinstance(got, str) or got not in list(choice.options):
        return Difference(f"It should be {Choice(choice.options)}.")
    return None if choice.right in (None, got) else Difference("That is not the right choice.")


def _has_the_parts(got: Any, expected: Any) -> bool:
    """A flat array may stand for several numbers, but not for several arrays."""
    if isinstance(got, tuple | list):
        return len(got) == len(expected)
    is_too_flat = np.ndim(got) == 1 and got.dtype != object and any(map(_is_several, expected))
    return np.ndim(got) > 0 and len(got) == len(expected) and not is_too_flat


def _is_several(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _label(label: Any) -> Any:
    return tuple(map(_label, label)) if isinstance(label, tuple) else dates.comparable(label)


def _is_labelled(table: Any) -> bool:
    """Whether its index means something. Whole numbers with no name only count the rows."""
    return bool(len(table)) and (table.index.dtype.kind not in "iu" or table.index.name is not None)


def _label_difference(got: Any, expected: Any) -> Difference | None:
    labels = got.index if hasattr(got, "iloc") else got if isinstance(got, dict) else None
    if labels is None:
        message = f"It should be a Series with a labelled index, not {_kind(got)}."
        return Difference(message) if _is_labelled(expected) else None
    have, want = ([_label(label) for label in index] for index in (labels, expected.index))
    if have == want or list(map(str, have)) == list(map(str, want)):
        return None
    detail = f"It starts {', '.join(map(str, have[:4]))}, not {', '.join(map(str, want[:4]))}."
    is_counted = have == list(range(len(have)))
    if not _is_labelled(expected):
        is_shuffled = set(have) == set(want) and not is_counted and want != list(range(len(want)))
        return Difference("Its index is in another order.", detail) if is_shuffled else None
    if set(have) == set(want):
        return Difference("Its index has the right labels in another order.", detail)
    lost = "Its index has lost its labels." if is_counted else "Its index has the wrong labels."
    return Difference(lost, detail)


def _is_ragged(value: Any) -> bool:
    try:
        return isinstance(value, list) and not _holds_only(as_array(value), str | Real | np.bool_)
    except ValueError:
        return True


def _kind(value: Any) -> str:
    if isinstance(value, dates.KINDS):
        return "a date or a duration"
    if isinstance(value, str):
        return "text"
    if isinstance(value, bool | np.bool_):
        return "True or False"
    if isinstance(value, int | float | np.number) or getattr(value, "shape", None) == ():
        return "a single number"
    return "an array" if isinstance(value, np.ndarray) else f"a {type(value).__name__}"


def as_array(value: Any) -> np.ndarray:
    """Numbers as an array of numbers, and anything else as one of objects.

    NumPy's own arrays of text would pad every entry to the length of the longest.
    """
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return value
    if isinstance(value, float | int):
        return np.asarray(value, float)
    if getattr(getattr(value, "dtype", None), "kind", "") in ("M", "m") and np.ndim(value):
        # As objects, NumPy's nanoseconds would turn into integers.
        times = np.asarray(value)
        return np.array([dates.comparable(e) for e in times.flat], object).reshape(times.shape)
    objects = np.asarray(value, dtype=object)
    if set(map(type, objects.flat)) <= {int, float}:
        return objects.astype(float)
    if objects.ndim and any(isinstance(e, np.ndarray) for e in objects.flat):
        # An array with no axes, such as `np.squeeze` gives, is a number.
        objects = np.frompyfunc(_unwrapped, 1, 1)(objects)
    if _holds_only(objects, Real | np.bool_) and not any(
        isinstance(entry, np.timedelta64) for entry in objects.flat
    ):
        return objects.astype(float)
    if _holds_only(objects, str):
        return objects
    comparable = np.fromiter(map(dates.comparable, objects.flat), object, objects.size)
    return comparable.reshape(objects.shape)


def _unwrapped(entry: Any) -> Any:
    return entry.item() if isinstance(entry, np.ndarray) and entry.ndim == 0 else entry


def _holds_only(objects: np.ndarray, kind: Any) -> bool:
    return all(issubclass(each, kind) for each in set(map(type, objects.flat)))


def _array_difference(
    got: Any, expected: Any, rtol: float, atol: float | None, equal_nan: bool
) -> Difference | None:
    want = as_array(expected)
    try:
        have = as_array(got)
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
    if _contents(have) != _contents(want):
        return Difference(f"It should hold {_contents(want)}.")
    if want.dtype == object:
        same = all(str(a) == str(b) for a, b in zip(have.flat, want.flat, strict=True))
        return None if same or atol == np.inf else Difference(WRONG_VALUE)

    have, want = have.astype(float), want.astype(float)
    if near(have, want, rtol, atol).all() and not (atol == np.inf and np.isinf(have).any()):
        return None
    if equal_nan:
        rest = ~(np.isnan(have) & np.isnan(want))
        have, want = have[rest], want[rest]
    if np.isnan(have).any():
        return Difference("It holds NaN. Look for 0/0, inf − inf or the log of a negative number.")
    if (np.isinf(have) & np.isfinite(want)).any():
        return Difference("It holds infinity, and should not. Overflow, 1/0 or log 0 can give it.")
    return None if near(have, want, rtol, atol).all() else Difference(WRONG_VALUE)


def _contents(array: np.ndarray) -> str:
    if array.dtype != object:
        return "numbers"
    return "dates or durations" if isinstance(array.flat[0], dates.Moment) else "text"


def near(have: Array, want: Array, rtol: float, atol: float | None) -> Any:
    """For each entry, whether it counts as right."""
    with np.errstate(invalid="ignore", over="ignore"):
        gap, allowed = np.abs(have - want), rtol * np.abs(want)
        # Most answers are right, and need none of the slack below.
        if (close := (gap < allowed) | (have == want)).all():
            return close
        slack: Any = atol
        if atol is None:
            largest = np.abs(want[np.isfinite(want)]).max(initial=0)
            slack = np.where(want == 0, 1e-9, 1e-12 * largest)
        return close | (np.isfinite(want) & (gap <= allowed + slack))
