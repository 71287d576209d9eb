"""Have Sphinx bind the pages into a book, with its contents, search and dark theme."""

import io
import json
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser
from sphinx.util.docutils import docutils_namespace

import helpers
from grader.files.saving import save_folder
from grader.publish.site.contents import PARTS, TITLE, part_of
from grader.publish.site.pages import Page
from grader.publish.site.templating import HERE

HELPERS = Path(helpers.__file__).parent
BORROWED = ["demos/kit/view.js", "demos/kit/view.css", "pencil/static/maths.woff2"]
STATIC = [*sorted((HERE / "static").iterdir()), *(HELPERS / name for name in BORROWED)]
LIGHT, DARK = "#00639c", "#6cc0f0"
SETTINGS = {
    "project": TITLE,
    "extensions": [__name__, "sphinx.ext.githubpages"],
    "source_suffix": {".page": "page"},
    "smartquotes": False,
    "html_theme": "furo",
    "html_title": "Linear models",
    "html_static_path": [str(path) for path in STATIC],
    "html_favicon": str(HERE / "static/icon.svg"),
    "html_css_files": ["view.css", "text.css", "screen.css"],
    "html_js_files": [
        "unserved.js",
        *((name, {"type": "module"}) for name in ("demos.js", "download.js")),
    ],
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    "html_theme_options": {
        "top_of_page_buttons": [],
        **{
            f"{theme}_css_variables": {
                f"color-brand-{use}": colour for use in ("primary", "content", "visited")
            }
            for theme, colour in (("light", LIGHT), ("dark", DARK))
        },
    },
    "pygments_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-dark",
}


def book(front: Page, pages: Sequence[Page]) -> dict[str, bytes]:
    """The book's files. Pages that belong to no part are reached only by links and search."""
    parts = {part: [_name(p) for p in pages if part_of(p.path) == part] for part in PARTS}
    sources = {f"{_name(page)}.page": _source(page, {}) for page in pages}
    with TemporaryDirectory() as scratch, docutils_namespace():
        source, built, trees = (Path(scratch, name) for name in ("source", "built", "trees"))
        save_folder(source, sources | {"index.page": _source(front, parts)})
        Sphinx(source, None, built, trees, "html", SETTINGS, None, io.StringIO()).build()
        files = (path for path in built.rglob("*") if path.is_file() and path.suffix != ".map")
        return {path.relative_to(built).as_posix(): path.read_bytes() for path in files}


def _name(page: Page) -> str:
    return posixpath.splitext(page.path)[0]


def _source(page: Page, parts: Mapping[str, list[str]]) -> bytes:
    return json.dumps(asdict(page) | {"parts": parts}).encode()


class PageParser(Parser):
    """Makes a section of each heading. The HTML between them passes through."""

    supported = ("page",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        page, anchors = json.loads(inputstring), set[str]()
        open_sections = [(1, _section(page["title"], anchors))]
        document += open_sections[0][1]
        for block in page["blocks"]:
            if isinstance(block, str):
                open_sections[-1][1].append(nodes.raw("", block, format="html"))
                continue
            while len(open_sections) > 1 and open_sections[-1][0] >= block["level"]:
                open_sections.pop()
            open_sections[-1][1].append(section := _section(block, anchors))
            open_sections.append((block["level"], section))
        open_sections[0][1].extend(_contents(page["parts"]))


def _section(heading: Mapping[str, Any], taken: set[str]) -> nodes.section:
    """A heading that comes again gets a numbered anchor."""
    spellings = (heading["anchor"] + (f"-{n}" if n > 1 else "") for n in count(1))
    taken.add(anchor := next(spelling for spelling in spellings if spelling not in taken))
    return nodes.section("", nodes.title("", heading["text"]), ids=[anchor])


def _contents(parts: Mapping[str, list[str]]) -> Iterator[addnodes.toctree]:
    for caption, names in parts.items():
        if names:
            listed = {"entries": [(None, name) for name in names], "includefiles": names}
            yield addnodes.toctree(
                **listed, parent="index", caption=caption, hidden=True, glob=False, maxdepth=1
            )


def setup(app: Sphinx) -> None:
    app.add_source_parser(PageParser)
