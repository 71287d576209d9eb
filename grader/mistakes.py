"""What a file such as mistakes/ps1.py is written with: other answers, and generators of inputs."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F")


def mistake(of: str, demo: str = "") -> Callable[[F], F]:
    """Marks a wrong solution of the exercise `of`. `demo` names a demo that addresses it."""
    return lambda function: function


def also_right(of: str) -> Callable[[F], F]:
    """Marks a right solution, written unlike the model's, that must earn full marks."""
    return lambda function: function


def inputs(
    test: str, draws: int = 3, rtol: float | None = None, atol: float | None = None
) -> Callable[[F], F]:
    """Marks a function `(rng)` or `(rng, given)` that makes inputs for the test cell `test`.

    `given` has what the setup cells define, as attributes. The function returns a tuple of
    arguments, or a `case`.
    """
    return lambda function: function


def case(*args: Any, **options: Any) -> dict[str, Any]:
    """Arguments, with any of `check_hidden`'s options.

    `gives` is a function here: from the model's result to what is expected, such as a `Score`
    with a target a little below the model's. `through` is a function from the answer to what
    should be called, such as `drawn`.
    """
    return {"args": args, **options}
