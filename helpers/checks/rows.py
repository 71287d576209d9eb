"""Require that a model's prediction for one row does not depend on the rows beside it."""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from helpers.arrays import Array
from helpers.checks.call import Function, Unusable

APART = "When it is asked about only some of the same rows,"
ADVICE = "Learn every mean, spread, fill value and list of categories from the training rows alone."
DEPENDS = f"{APART} their predictions change. {ADVICE}"
# An answer that draws random numbers differs from call to call anyway. A gap counts only if it
# is CLEARLY times that noise, in each of ROUNDS rounds.
ROUNDS, CLEARLY = 6, 3
ROUNDING = 1e-5


def row_by_row(function: Function) -> Function:
    """For `through=`: call `function(X_train, y_train, X_test, ...)`, and again on a few rows."""

    def checked(X_train: Any, y_train: Any, X_test: Any, *rest: Any, **keywords: Any) -> Any:
        def on(rows: Any) -> Any:
            return function(X_train, y_train, rows, *rest, **keywords)

        result = on(X_test)
        # A result of the wrong kind is left for the check itself to describe.
        if (predictions := _predictions(result, len(X_test))) is not None:
            _require_the_same_apart(on, X_test, predictions)
        return result

    return checked


def _predictions(result: Any, rows: int) -> Array | None:
    """One row of finite numbers for each row asked about, or None if it is anything else."""
    try:
        numbers = np.array(result, float)
    except (TypeError, ValueError, OverflowError):
        return None
    is_sound = numbers.shape[:1] == (rows,) and numbers.size and np.isfinite(numbers).all()
    return numbers.reshape(rows, -1) if is_sound else None


def _require_the_same_apart(on: Callable[[Any], Any], X_test: Any, first: Array) -> None:
    # The fifth with the highest predictions has means and spreads unlike those of the whole.
    # Without the very highest, it has other extremes too.
    ranked = np.argsort(first[:, 0], kind="stable")[: len(first) - len(first) // 50]
    few = np.sort(ranked[-max(2, len(first) // 5) :])
    if hasattr(X_test, "isna"):
        # A fill value shows only in rows with blanks.
        with_blanks = np.flatnonzero(X_test.isna().to_numpy().reshape(len(first), -1).any(axis=1))
        few = np.union1d(few, with_blanks[: len(few)])
    X_few = X_test.iloc[few].reset_index(drop=True) if hasattr(X_test, "iloc") else X_test[few]
    together, apart = [first[few]], list[Array]()
    rounding = ROUNDING * np.abs(first).mean()
    while len(apart) < ROUNDS:
        apart.append(_again(on, X_few, first.shape[1]))
        if not _are_far_apart(together, apart, rounding):
            return
        together.append(_again(on, X_test, first.shape[1])[few])
        if not _are_far_apart(together, apart, rounding):
            return
    raise Unusable(DEPENDS)


def _again(on: Callable[[Any], Any], rows: Any, width: int) -> Array:
    try:
        predictions = _predictions(on(rows), len(rows))
    except Exception as error:
        raise Unusable(f"{APART} it raises {type(error).__name__}. {ADVICE}") from error
    if predictions is None or predictions.shape[1] != width:
        raise Unusable(DEPENDS)
    return predictions


def _are_far_apart(these: Sequence[Array], those: Sequence[Array], rounding: float) -> bool:
    def gap(pair: tuple[Array, ...]) -> float:
        return float(np.abs(pair[0] - pair[1]).mean())

    noise = max(map(gap, [*combinations(these, 2), *combinations(those, 2)]), default=0)
    return min(map(gap, product(these, those))) > CLEARLY * noise + rounding
