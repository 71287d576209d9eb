"""Run a lecture once, for the figures, numbers and stills that its slides show."""

import re
from functools import lru_cache
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from grader.model.errors import CourseError

WIDGET = "application/vnd.jupyter.widget-view+json"
# On paper, nobody can press Reveal.
UNCOVER = """
from helpers.demos.kit import Demo
get_ipython().display_formatter.ipython_display_formatter.for_type(
    Demo, lambda demo: (demo.reveal(), demo._ipython_display_())
)
"""


def run(lecture: Path, uncovered: bool = False) -> NotebookNode:
    """The notebook with fresh outputs. It runs again only when its code has changed."""
    try:
        notebook = nbformat.read(lecture, as_version=4)
    except (ValueError, OSError, nbformat.ValidationError) as error:
        raise CourseError(f"{lecture.name} cannot be read as a notebook: {error}") from None
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    sources = (UNCOVER if uncovered else "", *(cell.source for cell in code))
    _, *outputs = _outputs_of(sources, lecture.parent)
    for cell, fresh in zip(code, outputs, strict=True):
        cell.outputs = fresh
    return notebook


@lru_cache(maxsize=1)
def _outputs_of(sources: tuple[str, ...], folder: Path) -> list[list[NotebookNode]]:
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": folder}},
        # The kernel's own warnings say nothing to a lecturer.
        extra_arguments=["--log-level=ERROR"],
        allow_errors=True,
        coalesce_streams=True,
        store_widget_state=False,
    ).execute()
    return [cell.outputs for cell in notebook.cells]


def is_demo(cell: NotebookNode) -> bool:
    return any(WIDGET in output.get("data", {}) for output in cell.get("outputs", []))


def name_of(cell: NotebookNode, number: int) -> str:
    """How a message names a cell, given its place in the notebook from 0."""
    opening = re.sub(r"[`$*#]", "", cell.source.strip().partition("\n")[0]).strip()
    return f'Cell {number + 1} ("{opening[:40]}")'


def failure_of(cell: NotebookNode, number: int) -> str:
    errors = (output for output in cell.get("outputs", []) if output.output_type == "error")
    return next((f"{name_of(cell, number)} raised {e.ename}: {e.evalue}" for e in errors), "")
