"""Simple relations between wrong numbers and the right ones: a sign, a factor, a square."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from helpers.arrays import Array

Arguments = Mapping[str, Any]
# Each maps the right numbers to the wrong ones. {} stands for "the right value".
FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "has the wrong sign": np.negative,
    "is the absolute value of {}": np.abs,
    "is 1 minus {}": lambda right: 1 - right,
    "is 1 divided by {}. Is a fraction upside down?": lambda right: 1 / right,
    "is the square of {}. Is a square root missing?": np.square,
    "is the square root of {}": np.sqrt,
    "is the logarithm of {}": np.log,
    "is `exp` of {}. Is a logarithm missing?": np.exp,
    "is the log odds of {}. Is the sigmoid missing?": lambda right: np.log(right / (1 - right)),
    "is the sigmoid of {}": lambda right: 1 / (1 + np.exp(-right)),
    "is {} cut to a whole number. Look for `//`, `int`, or an array of integers": np.trunc,
    "is {} rounded down. Look for `//`": np.floor,
    "is {} rounded up": np.ceil,
    **{
        f"is {{}} rounded to {places} decimal places. Do not round": (
            lambda right, places=places: np.round(right, places)  # type: ignore[misc]
        )
        for places in range(6)
    },
}
CONSTANTS = {
    "ln 2": (math.log(2), " Check the base of the logarithm."),
    "ln 10": (math.log(10), " Check the base of the logarithm."),
    "√2": (math.sqrt(2), ""),
    "180/π": (180 / math.pi, " Are degrees and radians mixed up?"),
}


def agree(have: Any, want: Any, rtol: float = 1e-5) -> bool:
    """Whether two arrays are equal, to the digits that a written-out expected value has."""
    if np.shape(have) != np.shape(want):
        return False
    sizes = np.abs(want)
    return bool((np.abs(have - want) <= rtol * sizes + 1e-12 * sizes.max()).all()) and bool(
        np.isfinite(sizes).all()
    )


def common(values: Array) -> float | None:
    """The value that all of these have, if there is one and it is finite and not 0."""
    first = float(values.flat[0])
    return first if first and agree(values, np.full(values.shape, first)) else None


def named_relations(have: Array, want: Array, arguments: Arguments) -> Iterator[str]:
    """Each relation that holds, as the rest of a sentence, with the likeliest first."""
    for words, function in FUNCTIONS.items():
        rtol, mapped = 1e-12 if "round" in words or "cut" in words else 1e-5, function(want)
        # A function that leaves the right value as it is explains nothing.
        if agree(have, mapped, rtol) and not agree(want, mapped, rtol):
            yield words.format("the right value") + "." * (not words.endswith("?"))
    moving = (want != 0) | (have != 0)
    if moving.any() and (factor := common(have[moving] / want[moving])):
        yield from _factor_relations(factor, arguments)
    if (offset := common(have - want)) and abs(offset) > 1e-3 * np.abs(want).max() > 0:
        yield from _offset_relations(offset, arguments)


def _factor_relations(factor: float, arguments: Arguments) -> Iterator[str]:
    sign = "has the wrong sign, and " if factor < 0 else ""
    for size, words in _factors(arguments):
        for value, way, verb in ((size, "large", "multiplied"), (1 / size, "small", "divided")):
            if abs(size - 1) > 1e-3 and math.isclose(abs(factor), value, rel_tol=1e-5):
                yield f"{sign}is {words.format(way=way, verb=verb)}"


def _factors(arguments: Arguments) -> Iterator[tuple[float, str]]:
    by = "the right value {verb} by"
    yield 2, "2 times too {way}."
    for n, meaning in _sizes(arguments):
        yield n, f"{by} {meaning}. Is a sum mixed up with a mean?"
        yield n / (n - 1), f"{by} n/(n − 1), where n is {meaning}. Check n against n − 1."
        root = math.sqrt(n / (n - 1))
        yield root, f"{by} √(n/(n − 1)), where n is {meaning}. Check n against n − 1, or `ddof`."
        yield math.sqrt(n), f"{by} the square root of {meaning}."
    yield from ((size, f"{size} times too {{way}}.") for size in (3, 4, 10, 60, 100, 1000))
    yield from ((size, f"{by} {name}.{advice}") for name, (size, advice) in CONSTANTS.items())
    yield from ((abs(size), f"{by} {meaning}.") for size, meaning in _amounts(arguments))
    # To multiply where one should divide, or the other way round, is off by the square.
    swap = "Is a product in a denominator missing its brackets, or are × and ÷ mixed up?"
    for size, meaning in _amounts(arguments):
        yield size * size, f"{by} the square of {meaning}. {swap}"


def _offset_relations(offset: float, arguments: Arguments) -> Iterator[str]:
    way = "high" if offset > 0 else "low"
    if math.isclose(abs(offset), 1, rel_tol=1e-5):
        yield f"is too {way} by exactly 1."
    for size, meaning in _amounts(arguments):
        for times, words in ((1, ""), (2, "twice ")):
            if math.isclose(abs(offset), abs(times * size), rel_tol=1e-5):
                verb = "plus" if offset * size > 0 else "minus"
                yield f"is the right value {verb} {words}{meaning}."


def _sizes(arguments: Arguments) -> Iterator[tuple[int, str]]:
    for name, arg in arguments.items():
        shape = (len(arg),) if isinstance(arg, list) else getattr(arg, "shape", ())
        nouns = ["entries"] if len(shape) == 1 else ["rows", "columns"]
        for n, noun in zip(shape, nouns, strict=False):
            if n > 1:
                yield n, f"the number of {noun} of {name}"


def _amounts(arguments: Arguments) -> Iterator[tuple[float, str]]:
    for name, arg in arguments.items():
        if isinstance(arg, int | float | np.number) and arg and math.isfinite(arg):
            yield float(arg), name
        elif isinstance(arg, np.ndarray) and arg.dtype.kind in "iuf" and arg.ndim == 1:
            total = float(arg.sum())
            # A sum of 1 or 2, as of a few labels, matches all sorts of slips by chance.
            if abs(total) not in (0, 1, 2) and math.isfinite(total):
                yield from [
                    (total, f"the sum of {name}"),
                    (total / arg.size, f"the mean of {name}"),
                ]
