"""The decorators for mistakes/ps1.py, whose wrong solutions have their hints as docstrings."""

from collections.abc import Callable
from typing import TypeVar

F = TypeVar("F")


def mistake(of: str, demo: str = "") -> Callable[[F], F]:
    """Marks a wrong solution of the exercise `of`. `demo` names a demo that addresses it."""
    return lambda function: function


def also_right(of: str) -> Callable[[F], F]:
    """Marks a right solution, written unlike the model's, that must earn full marks."""
    return lambda function: function
