"""Markdown, maths and code as HTML that needs no network and can run no script."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import jinja2
import mistune
import nh3
from latex2mathml.converter import convert
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from grader.files.spreadsheets import number
from grader.grading.harmless import pictures_in
from grader.model.status import Status
from helpers.checks.practice import with_code

_MATHML = """
    math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover
    mtable mtr mtd mstyle mpadded mphantom
""".split()  # noqa: SIM905
_MATH_ATTRIBUTES = {"display", "mathvariant", "stretchy", "width", "accent", "columnalign", "form"}
_cleaner = nh3.Cleaner(tags=set(_MATHML), attributes={"*": _MATH_ATTRIBUTES})
_lexer, _formatter = PythonLexer(), HtmlFormatter(nowrap=True)
# Longer text than any real answer is shown plain, as parsing it could take very long.
MAX_STYLED = 20_000


def _maths(tex: str, display: str) -> str:
    try:
        return _cleaner.clean(convert(tex, display=display))
    except Exception:
        return f"<code>{escape(tex)}</code>"


class _Renderer(mistune.HTMLRenderer):
    def link(self, text: str, url: str, title: str | None = None) -> str:
        """The page travels alone, so a link into the course would lead nowhere."""
        return f"<b>{text}</b>"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f"[{text or 'picture'}]"

    def inline_math(self, text: str) -> str:
        return _maths(text, "inline")

    def block_math(self, text: str) -> str:
        return _maths(text, "block")


_markdown = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["math", "table"])


@lru_cache(maxsize=512)
def markdown(text: str) -> Markup:
    if len(text) > MAX_STYLED:
        return Markup("<pre>{}</pre>").format(text)
    # mistune sees displayed maths only when the dollars have lines of their own.
    text = re.sub(r"\$\$\s*([^$]+?)\s*\$\$", r"\n\n$$\n\1\n$$\n\n", text)
    return Markup(_markdown(text))


def code(source: str) -> Markup:
    if len(source) > MAX_STYLED:
        return escape(source)
    return Markup(highlight(source, _lexer, _formatter))


def pictures(bundles: list[Mapping[str, Any]]) -> list[str]:
    found = [next(iter(pictures_in(bundle).items()), None) for bundle in bundles]
    return [f"data:{kind};base64,{data}" for kind, data in filter(None, found)]


def title_of(prompt: str, fallback: str) -> str:
    """An exercise's heading, without the points in brackets."""
    heading = re.match(r"#+ +(.+?)(?: \(\d.*\))? *$", prompt, re.MULTILINE)
    return heading[1] if heading else fallback


templates = jinja2.Environment(
    loader=jinja2.PackageLoader("grader.pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {"markdown": markdown, "code": code, "number": number}
templates.filters["with_code"] = lambda text: Markup(with_code(text))
templates.globals["Status"] = Status
