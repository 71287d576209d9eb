"""An exception in a student's shell, as a notebook shows it and as the judge is told of it."""

import traceback
from types import ModuleType
from typing import Any

from IPython.core.error import UsageError


def facts_of(error: BaseException | None) -> dict[str, Any] | None:
    """What the judge needs to tell whose fault an error may be."""
    if error is None:
        return None
    lines = [frame.line for frame in _frames(error)]
    return {
        "name": type(error).__name__,
        "text": f"{type(error).__name__}: {error}"[:200],
        "line": lines[0] if lines else "",
        # A library, a version of one, a file, a magic or a right that the student's machine had.
        "lacking": isinstance(error, ImportError | OSError | UsageError) or _is_renamed(error),
    }


def _is_renamed(error: BaseException) -> bool:
    """Whether a library has no such name as the code uses, as another version of it may."""
    if not isinstance(error, AttributeError):
        return False
    raised_in = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
    return isinstance(error.obj, ModuleType) or raised_in[-1:] == ["__getattr__"]


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("<")]


def error_output(error: BaseException) -> dict[str, Any]:
    lines = [*traceback.format_list(_frames(error)[-10:]), *traceback.format_exception_only(error)]
    return {
        "output_type": "error",
        "ename": type(error).__name__,
        "evalue": str(error)[:1000],
        "traceback": [line.rstrip()[:1000] for line in lines[:50]],
    }
