"""Markdown as HTML, cut at its headings, with formulas as MathML."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from html import escape, unescape
from typing import Any

import cmarkgfm
from bs4 import BeautifulSoup, Tag
from cmarkgfm.cmark import Options
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from grader.markup.formulas import Formula, formulas_in
from grader.markup.tex import BUILT_IN, BadFormula, Typesetter
from grader.publish.site.contents import safe_anchor

# What a formula leaves behind while the markdown is read, and any punctuation after it.
_STAND_IN = re.compile(r"\ue000(\d+)\ue001([.,;:?)]*)")
_OWN_FONT = re.compile(r'(?<=<math) style="[^"]*"')
_PRIME = re.compile("<mo>(?=[′″‴]</mo>)")


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    anchor: str


# A page is a list of these: headings, and the HTML between them.
Block = Heading | str


def plain_text(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))


def highlighted(source: str, language: str = "python") -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    return highlight(source, lexer, HtmlFormatter()).replace("<pre>", '<pre tabindex="0">', 1)


class Prose:
    """One page's markdown. `address` gives a link's place on the site, or None if it has none."""

    def __init__(self, address: Callable[[str], str | None]) -> None:
        self._address, self._macros = address, dict(BUILT_IN)
        self._formulas: list[tuple[Formula, str]] = []

    def blocks(self, text: str, attachments: Mapping[str, Any] | None = None) -> Iterator[Block]:
        html = cmarkgfm.markdown_to_html_with_extensions(
            self._without_formulas(text),
            Options.CMARK_OPT_UNSAFE,
            ["table", "strikethrough", "autolink", "tasklist"],
        )
        soup = BeautifulSoup(html, "html.parser")
        self._mend_pictures(soup, attachments or {})
        self._mend_links(soup)
        _dress(soup)
        for part in soup.children:
            if isinstance(part, Tag) and re.fullmatch("h[1-6]", part.name):
                yield self._heading(part)
            elif isinstance(part, Tag):
                yield self._typeset(part.decode())
            elif words := part.get_text().strip():
                yield self._typeset(escape(words))

    def html(self, text: str) -> str:
        parts = self.blocks(text)
        return "".join(
            p if isinstance(p, str) else f"<p><b>{escape(p.text)}</b></p>" for p in parts
        )

    def _without_formulas(self, text: str) -> str:
        parts, done = [], 0
        for formula in formulas_in(text):
            parts += [text[done : formula.start], f"\ue000{len(self._formulas)}\ue001"]
            self._formulas.append((formula, text[formula.start : formula.end]))
            done = formula.end
        return "".join([*parts, text[done:]])

    def _heading(self, tag: Tag) -> Heading:
        # JupyterLab spells an anchor from the words as they were typed.
        typed = _STAND_IN.sub(lambda at: self._formulas[int(at[1])][1] + at[2], tag.get_text())
        shown = plain_text(self._typeset(escape(tag.get_text())))
        words = re.sub(r"[\U0001d400-\U0001d7ff]", lambda letter: _upright(letter[0]), shown)
        return Heading(int(tag.name[1]), words, safe_anchor(typed.replace(" ", "-")))

    def _typeset(self, html: str) -> str:
        def mathml(found: re.Match[str]) -> str:
            formula, typed = self._formulas[int(found[1])]
            try:
                tex = _with_plain_brackets(formula.tex)
                shown = Typesetter(self._macros, 20_000).mathml(tex, formula.is_displayed)
            except BadFormula:
                return f'<code class="bad-formula">{escape(typed)}</code>{found[2]}'
            shown = _PRIME.sub('<mo class="prime">', _OWN_FONT.sub("", shown))
            kind = "displayed" if formula.is_displayed else "inline"
            return f'<span class="{kind}-formula">{shown}{found[2]}</span>'

        return _STAND_IN.sub(mathml, html)

    def _mend_links(self, soup: BeautifulSoup) -> None:
        for link in soup.select("a[href]"):
            if (address := self._address(str(link["href"]))) is None:
                link.unwrap()
            else:
                link["href"] = address

    def _mend_pictures(self, soup: BeautifulSoup, attachments: Mapping[str, Any]) -> None:
        for picture in soup.select("img[src]"):
            source = str(picture["src"])
            if attached := attachments.get(source.removeprefix("attachment:")):
                picture["src"] = "data:{};base64,{}".format(*next(iter(attached.items())))
            elif re.match("(https?:)?//", source) or self._address(source) is None:
                # A page asks nothing of another host.
                words = f"Picture: {picture.get('alt') or source}"
                picture.replace_with(soup.new_tag("a", href=source, string=words))


def _with_plain_brackets(tex: str) -> str:
    """Chromium sets \\big( too wide, and drops any sized bracket that carries a power."""
    sizes = "[bB]igg?" if re.search(r"\\[bB]igg?[)\]][_^]", tex) else "big"
    return re.sub(rf"\\{sizes}(?=[()\[\]])", "", tex)


def _upright(letter: str) -> str:
    return unicodedata.normalize("NFKC", letter)


def _dress(soup: BeautifulSoup) -> None:
    for code in soup.select("pre > code"):
        language = " ".join(code.get_attribute_list("class")).removeprefix("language-")
        coloured = BeautifulSoup(highlighted(code.get_text(), language), "html.parser")
        code.find_parents("pre")[0].replace_with(coloured)
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "scrolls", "tabindex": "0"}))
    for words in soup.find_all(string=re.compile(r"\\\$")):
        if not words.find_parent(["code", "pre"]):
            # MathJax shows this as a dollar sign.
            words.replace_with(words.replace(r"\$", "$"))
