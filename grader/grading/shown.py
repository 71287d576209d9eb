"""The cells of a graded notebook, as the formgrader shows them to a marker.

A markdown cell holds finished HTML, so that it needs no MathJax and no network. What was typed is
under `source` in its `mlcourse` metadata, and the files whose pictures it shows under `pictures`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from grader.markup.renderer import Renderer, box
from grader.model.master import Cell, Master
from grader.model.submission import StudentCell

# A phone's HEIC cannot be shown, but the marker should see that it is there.
_PICTURE_FILES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".heic")
_FOR_THE_MARKER = '<div style="border-left:5px solid #e69f00;background:#fdf7e8;padding:.5em 1em">'


def notebook_cells(
    master: Master, files: Mapping[str, bytes], original: Cell | None, cell: StudentCell | None
) -> list[dict[str, Any]]:
    shown = original or cell
    assert shown
    metadata = dict(original.metadata) if original else {}
    metadata["mlcourse"] = {"original": original.name if original else "", "students": bool(cell)}
    source = cell.source if cell else _given_source(original)
    built: dict[str, Any] = {"cell_type": shown.cell_type, "source": source, "metadata": metadata}
    if shown.cell_type == "code":
        return [built | {"outputs": [], "execution_count": None}]
    rendered = _rendered(master)
    if cell:
        text = _render(_students_renderer(master, files), source, cell.attachments)
    else:
        assert original
        text = rendered.given[original.name]
    # The formgrader would leave a raw cell out.
    built |= {"cell_type": "markdown", "source": text.html}
    metadata["mlcourse"] |= {"source": source, "pictures": list(text.pictures)}
    if original and original.name in rendered.model_answers:
        return [built, _markers_cell(*rendered.model_answers[original.name])]
    return [built]


def picture_cells(files: Mapping[str, bytes], cells: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A cell for each picture among `files` that none of `cells` shows."""
    shown = {name for cell in cells for name in cell["metadata"]["mlcourse"].get("pictures", [])}
    renderer, built = Renderer(), []
    for name in sorted(files.keys() - shown):
        if name.lower().endswith(_PICTURE_FILES) and not _was_handed_out(name, files[name]):
            caption = box(f"<p>Also handed in: <code>{escape(name)}</code></p>")
            about = {"original": "", "students": True, "source": "", "beside": name}
            html = caption + renderer.picture(name, files[name])
            built.append({"cell_type": "markdown", "source": html, "metadata": {"mlcourse": about}})
    return built


def for_the_marker(text: str) -> dict[str, Any]:
    """A cell that the formgrader shows, and that feedback leaves out. Any text is safe in it."""
    return _markers_cell(text, Renderer().markdown(text))


def _markers_cell(text: str, html: str) -> dict[str, Any]:
    about = {"original": "", "students": False, "source": text}
    source = f"{_FOR_THE_MARKER}{html}</div>"
    return {"cell_type": "markdown", "source": source, "metadata": {"mlcourse": about}}


def _given_source(original: Cell | None) -> str:
    assert original
    if original.role == "answer":
        # The blank's stub could overwrite a function that the student wrote elsewhere.
        return "# This answer was missing from the submission."
    return original.released if original.is_answer else original.source


@dataclass(frozen=True)
class _Text:
    html: str
    pictures: list[str]


def _render(renderer: Renderer, source: str, attachments: Mapping[str, Any]) -> _Text:
    before = len(renderer.album.asked)
    return _Text(renderer.markdown(source, attachments), renderer.album.asked[before:])


class _RenderedMaster:
    """A master's own text, which is the same for every student."""

    def __init__(self, master: Master) -> None:
        self.master, renderer = master, Renderer(master.files)
        texts = [cell for cell in master.cells if cell.cell_type != "code"]
        self.given = {c.name: _render(renderer, _given_source(c), c.attachments) for c in texts}
        # Students' formulas may use what the questions define.
        released = Renderer()
        for cell in (cell for cell in texts if "\\" in cell.released):
            released.markdown(cell.released)
        self.macros = released.macros
        self.model_answers = {}
        for cell in (cell for cell in texts if cell.role == "written"):
            lines = [line for line in cell.source.splitlines() if not line.startswith("### ")]
            text = "\n".join(["**Model answer.**\n", *lines])
            self.model_answers[cell.name] = (text, renderer.markdown(text, cell.attachments))


_masters: dict[tuple[str, str], _RenderedMaster] = {}
# A notebook's cells arrive one by one, each with the very same `files`.
_latest: list[tuple[Mapping[str, bytes], Renderer]] = []


def _rendered(master: Master) -> _RenderedMaster:
    key = (master.assignment, master.name)
    if key not in _masters or _masters[key].master.cells is not master.cells:
        _masters[key] = _RenderedMaster(master)
    return _masters[key]


def _was_handed_out(name: str, data: bytes) -> bool:
    return any(rendered.master.files.get(name) == data for rendered in _masters.values())


def _students_renderer(master: Master, files: Mapping[str, bytes]) -> Renderer:
    """One renderer serves a whole notebook, so that its limits are the notebook's."""
    if not _latest or _latest[0][0] is not files:
        _latest[:] = [(files, Renderer({**master.files, **files}, _rendered(master).macros))]
    return _latest[0][1]
