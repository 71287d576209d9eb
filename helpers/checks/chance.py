"""How much a set of numbers proves. 0.5 turns up by chance, and 0.4535606 does not."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from helpers.arrays import Array

# The weight at which a match is more than chance: one intricate number, or two simple ones.
TELLING = 2
MAX_PIECES = 20_000
_DENOMINATORS = np.array([*range(1, 101), 1000])


def numbers_in(value: Any) -> Array:
    """Every number in a plain value, in order."""
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value, key=str)]
    if hasattr(value, "select_dtypes"):
        value = value.select_dtypes(["number", "bool"], exclude="timedelta").astype(float)
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "biuf":
            return value.astype(float).ravel()
        value = value.ravel().tolist()
    if isinstance(value, list | tuple):
        return np.concatenate([np.empty(0), *map(numbers_in, value)])
    is_number = isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e300)
    return np.array([value] if is_number or isinstance(value, np.number) else [], float)


def is_unwieldy(value: Any) -> bool:
    """Whether it has so many separate pieces that to look for patterns would be slow."""
    waiting, count = [value], 0
    while waiting and count <= MAX_PIECES:
        item = waiting.pop()
        if isinstance(item, dict | list | tuple):
            count += len(item)
            waiting += item.values() if isinstance(item, dict) else item
        elif hasattr(item, "size") and (array := np.asarray(item)).dtype == object:
            waiting.append(array.ravel().tolist())
    return count > MAX_PIECES


def sample(numbers: Any) -> frozenset[float]:
    """A few of the distinct finite numbers, which is enough to weigh."""
    numbers = np.ravel(numbers)[:200]
    return frozenset(np.unique(numbers[np.isfinite(numbers)])[-12:].tolist())


def is_intricate(number: float) -> bool:
    """Whether it is neither a short decimal nor a simple fraction."""
    multiples = number * _DENOMINATORS
    return bool((np.abs(multiples - np.round(multiples)) > 1e-7 * np.abs(multiples)).all())


def weight(numbers: Iterable[float]) -> int:
    return sum(TELLING if is_intricate(number) else 1 for number in numbers)


def is_worked_out(value: Any, args: Any) -> bool:
    """Whether it holds an intricate number that is not merely picked from the arguments."""
    intricate = [number for number in sample(numbers_in(value)) if is_intricate(number)]
    return bool(intricate) and not np.isin(intricate, numbers_in(list(args))).all()
