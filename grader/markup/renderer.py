"""One notebook's markdown as boxes of HTML, which nothing inside can draw outside of."""

import re
import secrets
from collections.abc import Mapping
from html import escape
from typing import Any

import cmarkgfm
from cmarkgfm.cmark import Options

from grader.markup.formulas import Formula, formulas_in
from grader.markup.pictures import Album, NotShown
from grader.markup.safe import TooComplex, not_shown, safe_html
from grader.markup.tex import BUILT_IN, BadFormula, Macros, Typesetter

# Longer text, not counting its pictures, is shown as it was typed.
MAX_STYLED = 100_000
MAX_HTML = 500_000

# The class keeps the formgrader's MathJax, where that loads, from reading the text again.
_BOX = (
    '<div class="markup tex2jax_ignore" style="contain:paint inline-size;overflow:auto;'
    'max-height:1000em;padding:.2em 0;overflow-wrap:break-word">'
)
_DISPLAYED = '<span style="display:block;overflow:auto hidden;padding:.5em 0">{}</span>'
# On one line and with no bracket, a box passes through the formgrader's own markdown unchanged.
_ENTITIES = {"\n": "&#10;", "\r": "", "[": "&#91;"}
_PASTED = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{100,}")
# What is set aside leaves a key behind. It is random, so that no text can imitate it.
_STAND_IN = re.compile(r"(?:\ue000|%EE%80%80)([0-9a-f]{16})(?:\ue001|%EE%80%81)")


def box(html: str) -> str:
    """HTML that is already safe, in a box."""
    for character, entity in _ENTITIES.items():
        html = html.replace(character, entity)
    return f"{_BOX}{html}</div>"


def is_box(html: str) -> bool:
    return html.startswith(_BOX)


class Renderer:
    """Renders a notebook's cells in order. They share its macros and its limit on pictures."""

    def __init__(self, files: Mapping[str, bytes] | None = None, macros: Macros = BUILT_IN) -> None:
        self.album, self.macros = Album(files or {}), dict(macros)

    def markdown(self, text: str, attachments: Mapping[str, Any] | None = None) -> str:
        aside = _Aside(text)
        try:
            html = cmarkgfm.markdown_to_html_with_extensions(
                aside.without_formulas(),
                Options.CMARK_OPT_UNSAFE,
                ["table", "strikethrough", "autolink", "tasklist"],
            )
            html = self._safe(html, aside, attachments or {})
        except TooComplex:
            return aside.plain()
        return box(aside.typeset(html, Typesetter(self.macros, room=2000 + 4 * len(aside.text))))

    def html(self, html: str) -> str:
        aside = _Aside(html)
        try:
            return box(_STAND_IN.sub("…", self._safe(aside.text, aside, {})))
        except TooComplex:
            return aside.plain()

    def picture(self, name: str, data: bytes) -> str:
        try:
            image = f'<img src="{self.album.inlined(data)}" alt="{escape(name)}">'
        except NotShown as why:
            return box(not_shown(name, why))
        return box(safe_html(image, picture=str, as_typed=str))

    def _safe(self, html: str, aside: "_Aside", attachments: Mapping[str, Any]) -> str:
        if len(html) > MAX_HTML:
            raise TooComplex
        return safe_html(html, lambda src: self.album.address(src, attachments), aside.as_typed)


class _Aside:
    """A text's pasted pictures and formulas, kept out of markdown's way. Each goes back once."""

    def __init__(self, text: str) -> None:
        self._pieces: dict[str, tuple[str, Formula | None]] = {}
        self.text = _PASTED.sub(lambda pasted: self._stand_in(pasted[0]), text)

    def _stand_in(self, typed: str, formula: Formula | None = None) -> str:
        key = secrets.token_hex(8)
        self._pieces[key] = (typed, formula)
        return f"\ue000{key}\ue001"

    def _take(self, stand_in: re.Match[str]) -> tuple[str, Formula | None]:
        return self._pieces.pop(stand_in[1], ("…", None))

    def without_formulas(self) -> str:
        if len(self.text) > MAX_STYLED:
            raise TooComplex
        parts, done = [], 0
        for formula in formulas_in(self.text):
            typed = self.text[formula.start : formula.end]
            parts += [self.text[done : formula.start], self._stand_in(typed, formula)]
            done = formula.end
        return "".join([*parts, self.text[done:]])

    def as_typed(self, text: str) -> str:
        return _STAND_IN.sub(lambda found: self._take(found)[0], text)

    def typeset(self, html: str, typesetter: Typesetter) -> str:
        def mathml(found: re.Match[str]) -> str:
            typed, formula = self._take(found)
            if formula is None:
                return "…"
            try:
                shown = typesetter.mathml(formula.tex, formula.is_displayed)
            except BadFormula:
                shown = f"<code>{escape(typed)}</code>"
            return _DISPLAYED.format(shown) if formula.is_displayed else shown

        return _STAND_IN.sub(mathml, html)

    def plain(self) -> str:
        text = escape(_STAND_IN.sub("…", self.text))
        return box(f'<pre style="white-space:pre-wrap">{text}</pre>')
