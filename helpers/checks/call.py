"""Call a student's function so that only what it returns can matter."""

import copy
import io
import linecache
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

import numpy as np

from helpers.checks.changes import change_to, snapshot
from helpers.checks.plain import NotPlain, decode, encode

Function = Callable[..., Any]
# From the student's function or class to what a check should call.
Through = Callable[[Any], Function]
Call = tuple[Sequence[Any], Mapping[str, Any], Through | None]
MAX_PRINTED = 2000


class Line(NamedTuple):
    """A line of the student's function, whose `def` is line 1."""

    number: int
    function: str
    code: str


class Unusable(Exception):
    """The call gave no answer to compare. The message says why, and quotes no input."""

    def __init__(
        self, reason: str, detail: str = "", raised: Sequence[str] = (), line: Line | None = None
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        # Of the student's own exception: its text, which may quote an input, the names of its
        # class and that class's bases, and where it came about.
        self.detail, self.raised, self.line = detail, raised, line


class Elsewhere:
    """A function in another process, which does the copying and the checking."""

    def result(
        self, args: Sequence[Any], keywords: Mapping[str, Any], through: Through | None
    ) -> Any:
        raise NotImplementedError

    def foresee(self, calls: Sequence[Call]) -> None:
        """These come next, up to the first that gives no value, and may be made together."""

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.result(args, keywords, None)


class Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MAX_PRINTED:
            self.text += text[: MAX_PRINTED + 1]
        return len(text)

    def __str__(self) -> str:
        is_cut = len(self.text) > MAX_PRINTED
        return self.text[:MAX_PRINTED].rstrip() + "\n[The rest is left out.]" * is_cut


def plain_result(
    function: Function,
    args: Sequence[Any],
    keywords: Mapping[str, Any] | None = None,
    through: Through | None = None,
    printed: Printed | None = None,
) -> Any:
    """`function(*args)` as plain data, called in silence on a copy of the arguments.

    Raises NotImplementedError for an untouched stub and Unusable for anything else that is amiss.
    """
    if isinstance(function, Elsewhere):
        return function.result(args, keywords or {}, through)
    copies = [copy.deepcopy(arg) for arg in args]
    named = {name: copy.deepcopy(arg) for name, arg in (keywords or {}).items()}
    return decode(encoded_result(function, copies, named, through, printed))


def encoded_result(
    function: Function,
    args: Sequence[Any],
    keywords: Mapping[str, Any],
    through: Through | None = None,
    printed: Printed | None = None,
) -> Any:
    """As `plain_result`, but encoded, and on these very arguments."""
    given = [*enumerate(args, start=1), *((f"`{name}`", arg) for name, arg in keywords.items())]
    before = [snapshot(arg) for _, arg in given]
    printed = printed or Printed()
    try:
        with (
            redirect_stdout(printed),
            redirect_stderr(printed),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            value = (through(function) if through else function)(*args, **keywords)
    except (NotImplementedError, Unusable):
        raise
    except (Exception, SystemExit) as error:
        kinds = [kind.__name__ for kind in type(error).__mro__]
        line = _line_of(error, function)
        raise Unusable(f"It raised {kinds[0]}.", str(error), kinds, line) from error
    for (name, arg), old in zip(given, before, strict=True):
        if advice := change_to(arg, old):
            raise Unusable(f"It changed argument {name}, which belongs to the caller. {advice}")
    try:
        return encode(value)
    except NotPlain as error:
        raise Unusable(f"It returned {error}, not numbers, text, an array or a table.") from None


def _line_of(error: BaseException, answer: Function) -> Line | None:
    """The last line of the function, or of one of the class's methods, that the error passed."""
    name, line, first = getattr(answer, "__qualname__", ""), None, 0
    for frame, number in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if not f"{code.co_qualname}.".startswith(f"{name}."):
            continue
        text = linecache.getline(code.co_filename, number).strip()
        if line and "<locals>" in code.co_qualname.removeprefix(name):
            line = Line(number - first + 1, line.function, text)
        else:
            first = code.co_firstlineno
            line = Line(number - first + 1, code.co_qualname.rpartition("<locals>.")[2], text)
    return line
