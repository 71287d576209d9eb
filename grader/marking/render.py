"""The marking page's templates, and the filters by which work enters them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache

import jinja2
from markupsafe import Markup

from grader.marking.assignment import HELD, title
from grader.marking.forms import as_seen
from grader.marking.papers import RawCell
from grader.marking.progress import FORMGRADER
from grader.markup.code import coloured
from grader.markup.renderer import Renderer
from grader.model.marking import INSTRUCTOR, MarkedCell
from grader.model.submission import joined
from grader.pages import render
from grader.pages.work import WrittenCell, written_cell


def shown(cells: Sequence[RawCell]) -> list[WrittenCell]:
    renderer = Renderer()
    return [_with_printing(cell, written_cell(cell, renderer)) for cell in cells]


def _with_printing(cell: RawCell, written: WrittenCell) -> WrittenCell:
    """Feedback leaves out what code prints, but a marker may have to check those numbers."""
    plain = [output for output in cell.get("outputs", []) if not render.displays([output])]
    texts = (output.get("text") or output.get("data", {}).get("text/plain") for output in plain)
    printed = [Markup('<pre class="printed">{}</pre>').format(joined(t)) for t in texts if t]
    return WrittenCell([*written.shown[:1], *printed, *written.shown[1:]], written.errors)


def drawn(cells: Sequence[RawCell]) -> list[Markup]:
    return [html for cell in cells for html in render.displays(cell["outputs"])]


@lru_cache(maxsize=64)
def from_master(text: str, marked: MarkedCell, is_code: bool = False) -> Markup:
    """Part of a master's cell, which may show the master's pictures and use its macros."""
    if is_code:
        return Markup(f"<pre>{coloured(text)}</pre>")
    renderer = Renderer(marked.master.files)
    for cell in marked.master.cells:
        if cell.cell_type == "markdown" and re.search(r"\\(def|newcommand|Declare)", cell.released):
            renderer.markdown(cell.released)
    return Markup(renderer.markdown(text, marked.cell.attachments))


def when(time: datetime) -> str:
    return f"{time.replace(tzinfo=UTC).astimezone():%Y-%m-%d %H:%M %Z}"


templates = render.templates.overlay(loader=jinja2.PackageLoader("grader.marking"))
templates.filters = templates.filters | {
    "shown": shown,
    "drawn": drawn,
    "from_master": from_master,
    "when": when,
    "as_seen": as_seen,
    "heading": title,
}
templates.globals = templates.globals | {
    "HELD": HELD,
    "INSTRUCTOR": INSTRUCTOR,
    "FORMGRADER": FORMGRADER,
}
