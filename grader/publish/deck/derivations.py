"""Break a displayed formula into the rows that a lecturer would write one after another."""

import re
from collections.abc import Iterator
from itertools import pairwise

from grader.markup.formulas import formulas_in

# In symbols. A formula or a chain of equalities shorter than this stays on one row.
LONG_FORMULA, LONG_CHAIN = 48, 24
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_OPENERS, _CLOSERS = ("{", "(", "[", r"\begin"), ("}", ")", "]", r"\end")
_RELATIONS = ("=", r"\approx")
_ALIGNED = re.compile(r"\\begin\{(align(?:ed|\*)?)\}(.*)\\end\{\1\}[.,]?", re.DOTALL)

# The TeX to the left and to the right of where the rows line up.
Row = tuple[str, str]


def rows_of(displayed: str) -> list[Row]:
    tex = next(formulas_in(displayed)).tex.strip()
    if aligned := _ALIGNED.fullmatch(tex):
        rows = _cut(aligned[2], (r"\\",), keep=False)
        columns = (_cut(row, ("&",), keep=False) for row in rows if row.strip())
        return [(left, " ".join(right)) for left, *right in columns]
    statements = list(_statements(tex)) if _length(tex) > LONG_FORMULA else [tex]
    return [row for statement in statements for row in _chain(statement)]


def _length(tex: str) -> int:
    return sum(token not in " {}_^" for token in _TOKEN.findall(tex))


def _cut(tex: str, separators: tuple[str, ...], keep: bool) -> list[str]:
    """Cut before each separator that lies outside all brackets."""
    depth, places = 0, [(0, 0)]
    for token in _TOKEN.finditer(tex):
        depth += (token[0] in _OPENERS) - (token[0] in _CLOSERS)
        if depth == 0 and token[0] in separators:
            places.append((token.start(), token.start() if keep else token.end()))
    return [tex[start:end] for (_, start), (end, _) in pairwise([*places, (len(tex), 0)])]


def _statements(tex: str) -> Iterator[str]:
    """What \\qquad sets apart. A word between two statements goes with the second."""
    word = ""
    for part in _cut(tex, (r"\qquad",), keep=False):
        if re.fullmatch(r"\s*(\\text\{[^{}]*\}|\\\w*arrow|\\iff|\\implies)\s*", part):
            word += rf"{part}\quad "
        else:
            yield word + part
            word = ""
    if word:
        yield word


def _chain(statement: str) -> list[Row]:
    left, *links = _cut(statement, _RELATIONS, keep=True)
    is_list = len(_cut(statement.rstrip(" ,."), (",", r"\quad", r"\qquad"), keep=True)) > 1
    if len(links) < 2 or is_list or _length(statement) < LONG_CHAIN:
        return [(statement, "")]
    return [(left, links[0]), *(("", link) for link in links[1:])]
