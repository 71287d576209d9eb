"""Find the formulas in markdown where JupyterLab finds them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""
    (?P<gap> ^[ ]{0,3}(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n (?s:.*?) (?:^[ ]{0,3}(?P=fence)|\Z)
           | \n[ \t]*+(?=\n) )
    | (?<!`)(?P<ticks>`++) .+? (?<!`)(?P=ticks)(?!`)
    | \\(?:begin|end)\{[a-zA-Z]++\*?\} | \\\\[()\[\]$] | \\[\\{}$`] | [{}$]
    """,
    re.VERBOSE | re.MULTILINE,
)
_CLOSERS = {"$": "$", "$$": "$$", r"\\(": r"\\)", r"\\[": r"\\]"}


@dataclass(frozen=True)
class Formula:
    # Where it lies in the text, with its delimiters.
    start: int
    end: int
    tex: str
    is_displayed: bool


def formulas_in(text: str) -> Iterator[Formula]:
    """A formula lies outside code, within one paragraph, and has balanced braces."""
    paragraph: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        if token["gap"]:
            yield from _paired(text, paragraph)
            paragraph = []
        else:
            paragraph.append(token)
    yield from _paired(text, paragraph)


def _paired(text: str, tokens: list[re.Match[str]]) -> Iterator[Formula]:
    # Where each delimiter stands, by how many braces are open there.
    places: dict[tuple[str, int], list[int]] = defaultdict(list)
    openers, depth = [], 0
    for token in tokens:
        depth += (token[0] == "{") - (token[0] == "}")
        mark = "$$" if text.startswith("$$", token.start()) else token[0]
        for name in {mark, token[0]}:
            places[name, depth].append(token.start())
        if token[0] == r"\\$":
            # Outside a formula this is a dollar sign. Inside, it is a line's end and a delimiter.
            places["$$" if text.startswith("$", token.end()) else "$", depth] += [token.end() - 1]
        if mark in _CLOSERS or mark.startswith(r"\begin"):
            openers.append((token.start(), mark, depth))

    done = 0
    for start, opener, depth in openers:
        closer = _CLOSERS.get(opener) or opener.replace("begin", "end", 1)
        stops, inside = places[closer, depth], start + len(opener)
        if start >= done and (nearest := bisect_left(stops, inside)) < len(stops):
            done = stops[nearest] + len(closer)
            tex = text[inside : stops[nearest]] if opener in _CLOSERS else text[start:done]
            yield Formula(start, done, tex, opener not in ("$", r"\\("))
