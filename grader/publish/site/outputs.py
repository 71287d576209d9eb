"""A code cell's outputs as HTML, for the screen or for paper."""

import re
from base64 import b64decode
from dataclasses import dataclass, field
from html import escape

from markupsafe import Markup
from nbformat import NotebookNode

from grader.publish.deck.outputs import WIDGET
from grader.publish.site.assets import DEMO, Assets, Picture
from grader.publish.site.prose import Prose
from grader.publish.site.templating import rendered

# A style or a script longer than this goes into a file, which every page then shares.
_LONG_CODE = re.compile(r"<(style|script)>((?:(?!</\1>).){1000,})</\1>", re.DOTALL)
_INLINE_PICTURE = re.compile(r'(<img [^>]*?)src="data:image/(png|svg)(?:\+xml)?;base64,([^"]+)"')
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
# A warning starts with a path on the builder's machine.
_WARNINGS_PATH = re.compile(r"^\S.*?\.py:\d+: ", re.MULTILINE)


@dataclass
class Outputs:
    """One page's outputs. `folder` leads to the assets, and `notebook` links to its download."""

    assets: Assets
    folder: str
    notebook: Markup
    prose: Prose
    on_paper: bool
    # The pictures of its demos, and of its other figures.
    stills: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    _shared: set[str] = field(default_factory=set)

    def html(self, output: NotebookNode) -> str:
        if output.output_type == "stream":
            is_warning = output.name == "stderr"
            return _printed(_WARNINGS_PATH.sub("", output.text) if is_warning else output.text)
        if output.output_type == "error":
            return _printed(f"{output.ename}: {output.evalue}")
        data = output.data
        if DEMO in data:
            self.stills.append(data[DEMO]["paper"]["name"])
            template = "demo_on_paper" if self.on_paper else "demo"
            return rendered(template, **data[DEMO], assets=self.folder, notebook=self.notebook)
        if WIDGET in data:
            return self.needs_python("This widget needs Python.")
        if kind := next((kind for kind in ("image/png", "image/jpeg") if kind in data), None):
            alt = output.metadata.get(kind, {}).get("alt", "A figure")
            return self._figure(self.assets.picture(b64decode(data[kind])), alt)
        if html := data.get("text/html") or data.get("image/svg+xml"):
            html = _LONG_CODE.sub(self._in_a_file, html)
            html = html if self.on_paper else _INLINE_PICTURE.sub(self._loaded_late, html)
            return f'<div class="output">{html}</div>'
        if markdown := data.get("text/markdown") or data.get("text/latex"):
            return f'<div class="output">{self.prose.html(markdown)}</div>'
        return _printed(data.get("text/plain", ""))

    def needs_python(self, why: str) -> str:
        return "" if self.on_paper else f'<p class="needs-python">{why} Open {self.notebook}.</p>'

    def _figure(self, picture: Picture, alt: str) -> str:
        self.figures.append(picture.name)
        address = self.folder + picture.name
        return rendered("figure", picture=picture, address=address, alt=alt, on_paper=self.on_paper)

    def _loaded_late(self, found: re.Match[str]) -> str:
        """So that a pencil problem's other versions add no picture to the page's first load."""
        name = self.assets.add(b64decode(found[3]), f".{found[2]}")
        return f'{found[1]}loading="lazy" src="{self.folder}{name}"'

    def _in_a_file(self, found: re.Match[str]) -> str:
        is_style = found[1] == "style"
        address = self.folder + self.assets.add(found[2].encode(), ".css" if is_style else ".js")
        if address in self._shared:
            return ""
        self._shared.add(address)
        if is_style:
            return f'<link rel="stylesheet" href="{address}">'
        return f'<script src="{address}"></script>'


def _printed(text: str) -> str:
    plain = escape(_COLOURS.sub("", text).rstrip())
    return plain and f'<pre class="printed" tabindex="0">{plain}</pre>'
