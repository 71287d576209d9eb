"""A problem's text, maths and plot as HTML that needs no script and no network."""

import base64
import io
import re
from functools import cache
from html import escape
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any

from markdown_it import MarkdownIt
from math_core import LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from helpers.pencil.problem import Choice, Plot, Problem

STATIC = Path(__file__).with_name("static")
PANEL_INCHES = (4.2, 3.1)

_converter = LatexToMathML(allow_unreliable_rendering=True)


def _mathml(tex: str, options: dict[str, Any]) -> str:
    mathml = _converter.convert_with_local_state(tex, displaystyle=options["display_mode"])
    return mathml.replace("<mo>′", '<mo class="prime">′')


_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_markdown.use(dollarmath_plugin, renderer=_mathml, double_inline=True, allow_labels=False)


def _unbroken(html: str) -> str:
    """Punctuation joins the formula before it, or a line could begin with a full stop."""
    return re.sub(r"(?<=</math>)</span>([.,;:?)]+)", r"\1</span>", html)


def paragraphs(text: str) -> str:
    return _unbroken(_markdown.render(text))


def phrase(text: str) -> str:
    return _unbroken(_markdown.renderInline(text))


def letters(problem: Problem) -> list[str]:
    """(a), (b), ... A problem with one part needs none."""
    many = len(problem.parts) > 1
    return [f"({letter})" * many for letter in ascii_lowercase[: len(problem.parts)]]


def options(choice: Choice, problem: Problem) -> list[str]:
    """In an order that differs between versions, and is always the same for one."""
    found = sorted([choice.right, *choice.wrong])
    if not choice.in_order:
        Random(f"{problem.given} {found}").shuffle(found)
    return found


def picture(plot: Plot) -> str:
    from helpers.demos import kit

    width, height = PANEL_INCHES
    figure, axes = kit.panels(plot.panels, height)
    figure.set_figwidth(min(width * plot.panels, 10) + (plot.panels == 1))
    plot.draw(*axes)
    figure.savefig(svg := io.BytesIO(), format="svg", metadata={"Date": None})
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
    return f'<img class="pencil-plot" src="{source}" alt="{escape(plot.description)}">'


def question(problem: Problem) -> str:
    return paragraphs(problem.question) + (picture(problem.plot) if problem.plot else "")


@cache
def style() -> str:
    """What a screen and a printed page share, with the maths font inside it."""
    font = base64.b64encode((STATIC / "maths.woff2").read_bytes()).decode()
    return (STATIC / "problem.css").read_text("utf-8").replace("MATHS_FONT", font)
