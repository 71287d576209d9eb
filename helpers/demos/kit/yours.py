"""Plug a student's function into a demo, without letting it break the demo."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.arrays import Array
from helpers.checks.call import Unusable, plain_result
from helpers.checks.verdict import verdict_on
from helpers.demos.kit.readout import CannotShow


class Yours:
    """Calls the student's function, or the course's until they have written one.

    `example` is a tuple of arguments to try it on. A wrong function is still used, since seeing
    what it does is the lesson; `note` says whose function is running. Pass it to the Demo as
    `yours`, which then warns in place of any note that a wrong function could make untrue.
    """

    def __init__(
        self,
        yours: Callable[..., Any] | None,
        ours: Callable[..., Any],
        example: tuple[Any, ...],
        what: str,
    ) -> None:
        self._function, self._what = ours, what
        self.note, self.wrong = "", False
        if yours is None:
            return
        verdict = verdict_on(yours, example, ours(*example))
        if verdict.outcome == "not attempted":
            self.note = f"Running the course's {what} until you write yours."
            return
        self._function = self._guarded(yours, ours)
        self.wrong = verdict.outcome == "wrong"
        passes = ", which is not right yet" if self.wrong else ""
        self.note = f"Running your {what}{passes}."

    def __call__(self, *args: Any) -> Array:
        return np.asarray(self._function(*args), dtype=float)

    def _guarded(self, yours: Callable[..., Any], ours: Callable[..., Any]) -> Callable[..., Array]:
        def call(*args: Any) -> Array:
            try:
                value = plain_result(yours, args)
                result = np.asarray(value, dtype=float)
            except Unusable as error:
                raise CannotShow(f"Your {self._what}: {error.reason} {error.detail}") from None
            except (TypeError, ValueError, NotImplementedError):
                raise CannotShow(f"Your {self._what} did not return numbers.") from None
            if value is None:
                raise CannotShow(f"Your {self._what} returned None. Is a `return` missing?")
            if result.shape != (shape := np.shape(ours(*args))):
                raise CannotShow(f"Your {self._what} has shape {result.shape}, not {shape}.")
            if np.isnan(result).any():
                raise CannotShow(f"Your {self._what} returned NaN.")
            return result

        return call
