"""A check's `through` function runs in the student's process, so it may carry no data there."""

import dis
from collections.abc import Iterator
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from helpers.checks.plots import Plotted


class CarriesData(TypeError):
    pass


def require_only_code(through: Any, name: str = "through", seen: tuple[Any, ...] = ()) -> None:
    """Raise CarriesData if `through` holds anything but modules and functions, however deep."""
    if isinstance(through, ModuleType | BuiltinFunctionType | np.ufunc | Plotted):
        return
    is_named = hasattr(through, "__qualname__") and not hasattr(through, "__self__")
    # What a library defines is sent by its name alone.
    if is_named and through.__module__ != "__main__" and "<" not in through.__qualname__:
        return
    if not isinstance(through, FunctionType):
        raise CarriesData(
            f"`{name}` would be sent to the student's process. A `through` function may use only "
            "its arguments, modules and other such functions: pass data as arguments."
        )
    if through not in seen:
        for inner, value in _held_by(through):
            require_only_code(value, inner, (*seen, through))


def _held_by(function: FunctionType) -> Iterator[tuple[str, Any]]:
    code, known = function.__code__, function.__globals__
    yield from ((name, known[name]) for name in _globals_in(code) if name in known)
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    yield from zip(code.co_freevars, cells, strict=True)
    yield from (("a default", value) for value in function.__defaults__ or ())
    yield from ((function.__kwdefaults__ or {}) | vars(function)).items()


def _globals_in(code: CodeType) -> Iterator[str]:
    steps = dis.get_instructions(code)
    yield from (step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_in(constant)
