"""Cut a cell into its top-level statements, so that one can fail without the others."""

import ast
import re
import warnings
from functools import lru_cache
from itertools import pairwise
from typing import Literal

# Only functions and imports; any other plain Python; or code with magics or syntax errors.
Form = Literal["definitions", "python", "other"]
_DEFINITIONS = ast.FunctionDef | ast.Import | ast.ImportFrom
# A line at the margin that is not a comment and does not carry on from the line above.
_MAY_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
# In a cell that does not parse, a statement may hold this many more such lines.
MAX_LINES_AT_THE_MARGIN = 50


def _parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def statements_in(source: str) -> list[str] | None:
    """Those that share a line stay together. None unless the cell is plain, sound Python."""
    return _outline(source)[0]


def form_of(source: str) -> Form:
    return _outline(source)[1]


@lru_cache(maxsize=512)
def _outline(source: str) -> tuple[list[str] | None, Form]:
    if (tree := _parsed(source)) is None:
        return None, "other"
    starts = [
        min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) - 1
        for above, node in pairwise(tree.body)
        if node.lineno > (above.end_lineno or 0)
    ]
    only_defines = all(isinstance(node, _DEFINITIONS) for node in tree.body)
    return _cut(source, [0, *starts]), "definitions" if only_defines else "python"


def salvaged_statements(source: str) -> list[str]:
    """The statements of a cell with syntax errors. What does not parse is left in one piece."""
    lines = source.split("\n")
    blocks = _cut(source, [0, *(i for i, line in enumerate(lines) if i and _MAY_START.match(line))])
    found, first = [], 0
    while first < len(blocks):
        ends = range(first + 1, min(first + MAX_LINES_AT_THE_MARGIN, len(blocks)) + 1)
        end = next((end for end in ends if _parsed("\n".join(blocks[first:end]))), first + 1)
        found.append("\n".join(blocks[first:end]))
        first = end
    return found


def _cut(source: str, starts: list[int]) -> list[str]:
    lines = source.split("\n")
    return ["\n".join(lines[first:end]) for first, end in pairwise([*starts, len(lines)])]
