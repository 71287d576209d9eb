"""A notebook, a guide or a module as a page."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import quote

from markupsafe import Markup
from nbformat import NotebookNode

from grader.publish.site.assets import DEMO, FOLDER, Assets
from grader.publish.site.contents import SETS, Links, part_of, up_from
from grader.publish.site.outputs import Outputs
from grader.publish.site.prose import Block, Heading, Prose, highlighted
from grader.publish.site.templating import rendered

# What the reader is to write. Its check has nothing to say until they do.
_BLANK = re.compile(r"^\s*raise NotImplementedError", re.MULTILINE)


@dataclass(frozen=True)
class Page:
    """`path` is where its source lies in the course. `picture` is the asset that shows it best."""

    path: str
    title: Heading
    blocks: list[Block] = field(default_factory=list)
    picture: str = ""

    @property
    def html(self) -> str:
        return "\n".join(block for block in self.blocks if isinstance(block, str))


def notebook_page(
    path: str, notebook: NotebookNode, links: Links, assets: Assets, on_paper: bool = False
) -> Page:
    """On paper, it names its assets as though they lay beside it."""
    prose, file = Prose(partial(links.address, path)), quote(posixpath.basename(path))
    download = Markup('<a class="notebook" download href="{}">the notebook</a>').format(file)
    folder = "" if on_paper else f"{up_from(path)}{FOLDER}/"
    outputs = Outputs(assets, folder, download, prose, on_paper)
    blocks: list[Block] = []
    is_run = part_of(path) != SETS
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            blocks += prose.blocks(cell.source, cell.get("attachments"))
        elif cell.cell_type == "code" and cell.source.strip():
            blocks += _code_cell(cell, outputs, is_run)
    page = _titled(path, blocks)
    has_code = any(cell.cell_type == "code" for cell in notebook.cells)
    ways_in = (
        rendered("ways_in", file=file, top=up_from(path), is_run=is_run)
        if has_code and not on_paper
        else ""
    )
    picture = next(iter([*outputs.stills, *outputs.figures]), "")
    return replace(page, blocks=[ways_in, *page.blocks], picture=picture)


def guide_page(path: str, text: str, links: Links) -> Page:
    blocks = Prose(partial(links.address, path)).blocks(text)
    return _titled(path, [each for block in blocks for each in _with_github_anchor(block)])


def module_page(path: str, source: str) -> Page:
    return Page(path, Heading(1, path, "source"), [highlighted(source)])


def _code_cell(cell: NotebookNode, outputs: Outputs, is_run: bool) -> Iterator[str]:
    if not (is_run and _only_shows(cell)):
        yield highlighted(cell.source)
    if not is_run:
        return
    if not _BLANK.search(cell.source):
        yield from map(outputs.html, cell.outputs)
        return
    yield outputs.needs_python("Checking your code needs Python.")
    yield from map(outputs.html, filter(_is_exhibit, cell.outputs))


def _only_shows(cell: NotebookNode) -> bool:
    """Whether it is one line that shows an exhibit, and so has nothing to teach as code."""
    return "\n" not in cell.source.strip() and any(map(_is_exhibit, cell.outputs))


def _is_exhibit(output: NotebookNode) -> bool:
    """A demo, a figure or a pencil problem."""
    data = output.get("data", {})
    return DEMO in data or "image/png" in data or "<pencil-problem" in data.get("text/html", "")


def _titled(path: str, blocks: Sequence[Block]) -> Page:
    """Its title is its first top heading, or failing that, the file's name."""
    name = posixpath.splitext(posixpath.basename(path))[0]
    tops = (block for block in blocks if isinstance(block, Heading) and block.level == 1)
    title = next(tops, Heading(1, name, name))
    return Page(path, title, [block for block in blocks if block is not title])


def _with_github_anchor(block: Block) -> list[Block]:
    """Links to a guide spell its anchors as JupyterLab does, or as GitHub does."""
    if isinstance(block, str):
        return [block]
    anchor = re.sub(r"[^\w-]", "", block.anchor.lower())
    return [block] if anchor == block.anchor else [f'<span id="{anchor}"></span>', block]
