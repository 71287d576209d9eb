"""Cut code and prose into short overlapping pieces, which are what two answers can share."""

import ast
import re
import warnings
from collections.abc import Sequence
from functools import lru_cache

TOKENS_IN_A_PIECE, WORDS_IN_A_PIECE = 4, 6
# No real answer is longer, and only this much of one is compared.
MAX_CHARACTERS = 50_000
# A string, an attribute or a keyword argument is one token, and is never taken for a chosen name.
_TOKEN = re.compile(r"'[^']*'|\.\w+|\w+=(?!=)|\w+|\S")
WORD = re.compile(r"\w+")
_REMARK = re.compile(r'#(.*)|"""([^"]*)"""')


def _runs(items: Sequence[str], length: int) -> list[str]:
    return [" ".join(items[start : start + length]) for start in range(len(items) - length + 1)]


def word_pieces(text: str) -> list[str]:
    """Piece i starts at word i. Case and punctuation are ignored."""
    return _runs(
        [word.casefold() for word in WORD.findall(text[:MAX_CHARACTERS])], WORDS_IN_A_PIECE
    )


def remarks_in(source: str) -> str:
    """Its comments and docstrings."""
    return "\n".join("".join(found) for found in _REMARK.findall(source[:MAX_CHARACTERS]))


@lru_cache(maxsize=4096)
def tidied(source: str) -> tuple[str, frozenset[str]]:
    """The code in one layout with no remarks, and the names that its author chose."""
    source = re.sub(r"(?m)^[ \t]*[%!].*", "", source[:MAX_CHARACTERS])
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        chosen = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                chosen.add(node.id)
            elif isinstance(node, ast.arg):
                chosen.add(node.arg)
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                chosen.add(node.name)
                node.body = node.body[ast.get_docstring(node) is not None :] or [ast.Pass()]
        return ast.unparse(tree), frozenset(chosen)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _REMARK.sub("", source), frozenset()


@lru_cache(maxsize=4096)
def code_pieces(source: str) -> frozenset[str]:
    """The same for code that is renamed, reformatted, or has its lines in another order."""
    code, chosen = tidied(source)
    pieces = set()
    for line in code.splitlines():
        tokens = ["name" if token in chosen else token for token in _TOKEN.findall(line)]
        if tokens and tokens[0] not in ("import", "from", "def", "print"):
            pieces |= set(_runs(["^", *tokens, "$"], TOKENS_IN_A_PIECE))
    return frozenset(pieces)
