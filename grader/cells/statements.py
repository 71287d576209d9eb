"""Cut a cell into its top-level statements, so that one can fail without the others."""

import ast
import re
import warnings
from functools import lru_cache
from itertools import pairwise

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


@lru_cache(maxsize=512)
def statements_in(source: str) -> list[str] | None:
    """Those that share a line stay together. None unless the cell is plain, sound Python."""
    if (tree := _parsed(source)) is None:
        return None
    starts = [
        min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) - 1
        for above, node in pairwise(tree.body)
        if node.lineno > (above.end_lineno or 0)
    ]
    return _cut(source, [0, *starts])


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
