"""Run the course's own code in this process."""

import ast
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import lru_cache
from types import CodeType
from typing import Any

# The file name that such code has in a traceback.
CELL = "<cell>"


@lru_cache(maxsize=1024)
def _compiled(source: str) -> tuple[CodeType, CodeType]:
    """A cell's statements, and its last expression."""
    tree = ast.parse(source, CELL)
    last: ast.expr = ast.Constant(None)
    if tree.body and isinstance(statement := tree.body[-1], ast.Expr):
        last = statement.value
        tree.body.pop()
    value = compile(ast.fix_missing_locations(ast.Expression(last)), CELL, "eval")
    return compile(tree, CELL, "exec"), value


def execute(source: str, namespace: dict[str, Any]) -> Any:
    """Run the course's own code in silence, and return its last expression."""
    statements, last = _compiled(source)
    with silence():
        exec(statements, namespace)
        return eval(last, namespace)


@contextmanager
def silence() -> Iterator[None]:
    with (
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        yield
