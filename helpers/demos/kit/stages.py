"""How a demo calls the functions that it was given."""

import inspect
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

import numpy as np

Values = Mapping[str, Any]


def call(function: Callable[..., Any], values: Values, *first: Any) -> Any:
    """Call with `first`, and then with the value that each other parameter is named after."""
    names = list(inspect.signature(function).parameters)[len(first) :]
    return function(*first, *(values[name] for name in names))


def same(a: Any, b: Any) -> bool:
    return a is b or (not isinstance(a, np.ndarray) and bool(a == b))


class Stage:
    """A function whose parameters are named after controls, rerun only when one of those moves."""

    def __init__(self, function: Callable[..., Any] | None) -> None:
        self._function = function or (lambda: None)
        self.names = list(inspect.signature(self._function).parameters)
        self.settings: tuple[Any, ...] | None = None

    def __call__(self, values: Values) -> Any:
        settings = tuple(values[name] for name in self.names)
        if self.settings is None or not all(map(same, settings, self.settings)):
            self._result = self._function(*settings)
            self.settings = settings
        return self._result


class Snapshot:
    """Gives a notebook's functions their globals as they are now.

    A later cell may then use the name `line` again, without taking over an earlier demo's.
    """

    def __init__(self) -> None:
        self._copies: dict[int, dict[str, Any]] = {}

    def __call__(self, function: Any) -> Any:
        if not isinstance(function, FunctionType) or function.__globals__.get("__spec__"):
            return function
        names = function.__globals__
        if id(names) not in self._copies:
            copy = self._copies[id(names)] = dict(names)
            copy.update({name: self(value) for name, value in copy.items()})
        parts = (function.__name__, function.__defaults__, function.__closure__)
        bound = FunctionType(function.__code__, self._copies[id(names)], *parts)
        bound.__kwdefaults__ = function.__kwdefaults__
        bound.__dict__.update(function.__dict__)
        return bound
