"""Call a student's function so that only what it returns can matter."""

import copy
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

import numpy as np

from helpers.checks.plain import NotPlain, decode, encode


class Unusable(Exception):
    """The call gave no answer to compare. The message says why, and quotes no input."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        # The text of the student's own exception, which may quote an input.
        self.detail = detail


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def _contents(args: Sequence[Any]) -> list[str]:
    """Each argument as text, in which NaN equals NaN. A function has no contents."""
    contents = [""] * len(args)
    for position, arg in enumerate(args):
        with suppress(NotPlain):
            contents[position] = repr(encode(arg))
    return contents


def plain_result(
    function: Callable[..., Any], args: Sequence[Any], keywords: Mapping[str, Any] | None = None
) -> Any:
    """`function(*args)` as plain data, called in silence on a copy of the arguments.

    Raises NotImplementedError for an untouched stub and Unusable for anything else that is amiss.
    """
    copies = [copy.deepcopy(arg) for arg in args]
    before = _contents(copies)
    try:
        with (
            redirect_stdout(_Discard()),
            redirect_stderr(_Discard()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            value = function(*copies, **copy.deepcopy(keywords or {}))
    except (NotImplementedError, Unusable):
        raise
    except (Exception, SystemExit) as error:
        raise Unusable(f"It raised {type(error).__name__}.", str(error)) from error
    for position, (old, new) in enumerate(zip(before, _contents(copies), strict=True), start=1):
        if old != new:
            raise Unusable(
                f"It changed argument {position}, which belongs to the caller. Work on a copy: "
                "`a -= b` and `a[i] = ...` change an array in place, and `a = a - b` does not."
            )
    try:
        return decode(encode(value))
    except NotPlain as error:
        raise Unusable(f"It returned {error}, not numbers, text, an array or a table.") from None
