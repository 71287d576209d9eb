"""The templates, and the filters by which text and code enter them."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import jinja2
from markupsafe import Markup

from grader.files.spreadsheets import number
from grader.grading.harmless import pictures_in
from grader.markup.renderer import Renderer, is_box
from grader.model.status import Status
from grader.model.submission import joined
from helpers.checks.practice import with_code


@lru_cache(maxsize=512)
def markdown(text: str) -> Markup:
    return Markup(Renderer().markdown(text))


def displays(outputs: Iterable[Mapping[str, Any]]) -> list[Markup]:
    """The pictures, tables and formulas among a graded cell's outputs."""
    found = []
    for bundle in (output.get("data", {}) for output in outputs):
        if html := joined(bundle.get("text/html")):
            # An older grader stored HTML that may fetch from the network.
            found.append(Markup(html if is_box(html) else Renderer().html(html)))
        elif picture := next(iter(pictures_in(bundle).items()), None):
            found.append(Markup('<img alt="A figure" src="data:{};base64,{}">').format(*picture))
    return found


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
templates.filters |= {"markdown": markdown, "number": number}
templates.filters["with_code"] = lambda text: Markup(with_code(text))
templates.globals["Status"] = Status
