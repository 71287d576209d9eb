"""What stands on a slide: each kind of line as HTML, with the room and the words that it takes."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape

from nbformat import NotebookNode

from grader.markup.code import coloured
from grader.markup.pictures import picture_in
from grader.markup.renderer import Renderer
from grader.publish.deck.derivations import rows_of
from grader.publish.deck.passages import Passage, masked, word_count

# Estimates, in pixels of a 1280x720 slide. The page shrinks the type where they fall short.
TEXT_ROW, CODE_ROW, FORMULA_ROW, TALL_FORMULA_ROW, TABLE_ROW = 43, 31, 56, 96, 54
GAP, FIGURE = 24, 340
CHARACTERS_IN_A_ROW = 76
# A longer table goes on over the next slide.
TABLE_WORDS = 85


@dataclass
class Line:
    kind: str
    html: str
    height: int
    words: int = 0
    # It makes no sense without the line after it.
    leads_on: bool = False
    # Markdown, for the speaker.
    notes: list[str] = field(default_factory=list)
    number: str = ""


def html_of(markdown: str) -> str:
    if re.search(r"\\[bB]igg?[)\]][_^]", markdown):
        # Chromium drops a sized bracket that carries a power below the line.
        markdown = re.sub(r"\\[bB]igg?(?=[()\[\]])", "", markdown)
    return _unboxed(Renderer().markdown(markdown))


def _unboxed(html: str) -> str:
    """The renderer's HTML without its box, which would clip and scroll."""
    return html.partition(">")[2].removesuffix("</div>")


def text_line(text: str, kind: str = "sentence") -> Line:
    seen = re.sub(r"\]\([^)]*\)|\\[a-zA-Z]{2,}|[*${}_^`]", "", text)
    height = math.ceil(len(seen) / CHARACTERS_IN_A_ROW) * TEXT_ROW + GAP
    leads_on = not re.search(r"[.?!][*\"”)]*$", text) and kind == "sentence"
    # A browser would otherwise break a line between a formula and its full stop.
    html = re.sub(r"<math(?:(?!</math>).)*</math>[.,;:?)]+", r"<nobr>\g<0></nobr>", html_of(text))
    return Line(kind, html, height, word_count(text), leads_on)


def code_line(source: str) -> Line:
    return _preformatted("code", coloured(source).rstrip())


def _preformatted(kind: str, html: str) -> Line:
    return Line(kind, f"<pre>{html}</pre>", (html.count("\n") + 1) * CODE_ROW + 2 * GAP)


def alarm_line(text: str) -> Line:
    return Line("alarm", f"<p>{escape(text)}</p>", 2 * TEXT_ROW + GAP)


def lines_of(passage: Passage, cell: NotebookNode) -> list[Line]:
    match passage.kind:
        case "formula":
            return [_formula(passage.text)]
        case "table":
            return list(_tables(passage.text))
        case "code":
            return [code_line("\n".join(passage.text.splitlines()[1:-1]))]
        case "picture":
            html = Renderer().markdown(passage.text, cell.get("attachments"))
            return [Line("figure", "".join(re.findall("<img[^>]*>", html)) or html, FIGURE)]
        case "item":
            return [replace(text_line(passage.text, "item"), number=passage.number)]
    if passage.under == "Hint":
        return [text_line(passage.text, "hint")]
    # The rest of a sentence that a formula interrupted.
    return [text_line(passage.text, "rest" if passage.text[0].islower() else "sentence")]


def _formula(displayed: str) -> Line:
    html, height = "", GAP
    for number, (left, right) in enumerate(rows_of(displayed)):
        parts = (left, f"{{}}{right}") if right else (left,)
        cells = "".join(html_of(rf"$\displaystyle {' '.join(tex.split())} $") for tex in parts)
        html += f'<div class="row{" fragment" if number else ""}">{cells}</div>'
        is_tall = re.search(r"\\(frac|sum|prod|begin|underbrace)", left + right)
        height += TALL_FORMULA_ROW if is_tall else FORMULA_ROW
    return Line("formula", html, height)


def _tables(table: str) -> Iterator[Line]:
    """A table in as few even parts as will do, each under the header and a row to a key."""
    header, _, rest = table.partition("\n")
    rule, *rows = rest.split("\n")
    size = math.ceil(len(rows) / max(1, math.ceil(word_count(table) / TABLE_WORDS))) or 1
    for start in range(0, len(rows) or 1, size):
        part = [header, rule, *rows[start : start + size]]
        pieces = html_of("\n".join(part)).split("<tr>")
        html = '<tr class="fragment">'.join(["<tr>".join(pieces[:3]), *pieces[3:]])
        widths = (len(re.sub("\ue002+", "xxxx", masked(row))) for row in part if row != rule)
        height = sum(TABLE_ROW + 32 * (width // 90) for width in widths) + GAP
        # A table's words are read more quickly than a sentence's.
        yield Line("table", html, height, word_count("\n".join(part)) * 2 // 3)


def output_line(output: NotebookNode) -> Line | None:
    data = output.get("data", {})
    if picture := picture_in(data):
        address = Renderer().album.inlined(picture)
        described = re.search(r'alt="([^"]+)"', data.get("text/html", ""))
        alt = described[1] if described else escape(data.get("text/plain", ""))
        return Line("figure", f'<img src="{address}" alt="{alt}">', FIGURE)
    if html := data.get("text/html"):
        shown = _unboxed(Renderer().html(html))
        if "<img" in shown:
            return Line("figure", "".join(re.findall("<img[^>]*>", shown)), FIGURE)
        return Line("table frame", shown, max(1, html.count("<tr")) * 42 + GAP)
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return text_line(markdown)
    text = data.get("text/plain") or (output.get("name") == "stdout" and output.text)
    return _preformatted("printed", escape(text.strip("\n"))) if text else None
