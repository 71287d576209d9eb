"""Notice that a function has changed an argument, and say how not to."""

from typing import Any

import numpy as np

from helpers.checks.plain import NotPlain, decode, encode

OVERWRITTEN = (
    "Work on a copy: `a -= b` and `a[i] = ...` change an array in place, and `a = a - b` does not."
)
REORDERED = (
    "Its order is not as it was: `a.sort()`, `a.reverse()` and `shuffle(a)` work in place, and "
    "`np.sort(a)`, `sorted(a)` and `a[::-1]` do not."
)
RESIZED = "Its size or shape is not as it was. Start with `a = a.copy()`."
EDITED = "Start with `a = a.copy()`: `a[name] = ...`, `del` and `inplace=True` change the original."


def snapshot(arg: Any) -> Any:
    """An argument's contents as they are now. A number or a function has none that can change."""
    if isinstance(arg, int | float | str) or callable(arg):
        return None
    if isinstance(arg, np.ndarray) and arg.dtype.kind in "biuf":
        return arg.dtype, arg.shape, arg.tobytes()
    if _is_table(arg):
        return arg.copy()
    try:
        return encode(arg)
    except NotPlain:
        return None


def change_to(arg: Any, before: Any) -> str:
    """Advice that fits the change to `arg` since its snapshot, or "" if there is none."""
    if _is_table(before):
        return "" if before.equals(arg) and _names(before) == _names(arg) else EDITED
    # As text, NaN equals NaN.
    if before is None or (now := snapshot(arg)) == before or repr(now) == repr(before):
        return ""
    if not isinstance(arg, np.ndarray | list):
        return EDITED
    is_bytes = isinstance(before, tuple)
    old = np.frombuffer(before[2], before[0]).reshape(before[1]) if is_bytes else decode(before)
    if getattr(old, "shape", None) != getattr(arg, "shape", None) or len(old) != len(arg):
        return RESIZED
    return REORDERED if _entries(old) == _entries(arg) else OVERWRITTEN


def _is_table(value: Any) -> bool:
    return hasattr(value, "iloc")


def _names(table: Any) -> str:
    """Its own and its index's, which `equals` leaves out."""
    return repr([table.name if table.ndim == 1 else None, *table.index.names])


def _entries(values: Any) -> list[str]:
    return sorted(map(str, values.ravel().tolist() if isinstance(values, np.ndarray) else values))
