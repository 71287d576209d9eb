"""Cut a markdown cell into the pieces that a slide can show: sentences, formulas, tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from grader.markup.formulas import formulas_in

Kind = Literal[
    "heading", "summary", "sentence", "item", "formula", "table", "code", "picture", "output"
]

_BLOCK = re.compile(
    r"""
      (?P<code> ^```.*?^``` )
    | ^(?P<heading> \#+[ ][^\n]+ )
    | <details>\s*<summary>(?P<summary> .*? )</summary>
    | (?P<close> </details> )
    | (?P<table> (?:^\|[^\n]*\n?)+ )
    | ^(?P<picture> (?:!\[|<img)[^\n]+ )
    | ^[ ]*(?:[-*+]|(?P<number>\d+)\.)[ ]+
      (?P<item> [^\n]+ (?:\n[ ]+(?![-*+][ ]|\d+\.[ ])\S[^\n]*)* )
    | (?P<sentence> \S[^\n]* (?:\n(?![-*+#]+[ ]|1\.[ ]|\||```|</?details)[ ]*\S[^\n]*)* )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
# What stands in for a formula while the text around it is read. Neither is ever typed.
_INLINE, _DISPLAYED = "\ue002", "\ue003"
_SENTENCE = re.compile(
    rf"""
      (?P<formula> {_DISPLAYED}+ )
    | \S .*? (?: (?<!\be\.g)(?<!\bi\.e)(?<!\bi\.i\.d)(?<!\bvs)(?<!\bal)[.?!][*_"”)]*(?=\s+[^a-z\s])
               | (?=\s*{_DISPLAYED}) | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Passage:
    kind: Kind
    text: str
    # Where it starts in the cell, and where its paragraph, list item or table does.
    start: int
    block: int
    # The summary of the <details> that it lies in.
    under: str = ""
    # Its place in a numbered list.
    number: str = ""


def masked(text: str) -> str:
    """The text at its own length, with no formula or inline code to mislead a pattern."""
    for formula in formulas_in(text):
        filler = _DISPLAYED if formula.is_displayed else _INLINE
        text = text[: formula.start] + filler * (formula.end - formula.start) + text[formula.end :]
    return re.sub(r"`[^`\n]+`", lambda code: _INLINE * len(code[0]), text)


def word_count(text: str) -> int:
    """A formula counts as one word."""
    return len(re.findall(rf"\S*[\w{_INLINE}{_DISPLAYED}]\S*", masked(text)))


def passages_in(text: str) -> list[Passage]:
    found: list[Passage] = []
    under = ""
    for block in _BLOCK.finditer(masked(text)):
        if block["close"]:
            under = ""
            continue
        kind: Kind = block.lastgroup  # type: ignore[assignment]
        start, end = block.span(kind)
        if kind == "summary":
            under = text[start:end]
        whole = Passage(kind, text[start:end].strip(), start, start, under, block["number"] or "")
        found += sentences_of(whole) if kind == "sentence" else [whole]
    return found


def sentences_of(paragraph: Passage) -> Iterator[Passage]:
    # Bold words stay together, even across the end of a sentence.
    text = re.sub(r"\*\*.+?\*\*", lambda bold: bold[0].replace(" ", "_"), masked(paragraph.text))
    for found in _SENTENCE.finditer(text):
        yield replace(
            paragraph,
            kind="formula" if found["formula"] else "sentence",
            text=paragraph.text[found.start() : found.end()],
            start=paragraph.start + found.start(),
        )
