"""Runs in Voila's kernel: a slide for each demo of a lecture, under its Predict question."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.inputtransformer2 import TransformerManager
from IPython.display import HTML, Markdown, display
from IPython.utils.capture import capture_output
from matplotlib import pyplot

from grader.cells.execute import execute
from grader.model.submission import joined
from helpers.demos.kit import Demo, figures

PREDICT = "**Predict.**"
# Two pixels for each of the 1,280 across a small projector.
DPI = 267


def demos_of(lecture: Path) -> Iterator[tuple[str, Demo]]:
    """Run the lecture as far as its last demo, showing nothing."""
    cells = json.loads(lecture.read_bytes())["cells"]
    sources = [joined(cell["source"]) for cell in cells]
    last = max(i for i, source in enumerate(sources) if source.startswith(PREDICT)) + 1
    namespace: dict[str, Any] = {"__name__": "__main__"}
    for cell, source, above in zip(cells[: last + 1], sources, ["", *sources], strict=False):
        if cell["cell_type"] == "code":
            with capture_output():
                value = execute(TransformerManager().transform_cell(source), namespace)
            pyplot.close("all")
            if isinstance(value, Demo):
                yield (above if above.startswith(PREDICT) else ""), value


def show(lecture: str) -> None:
    os.chdir(Path(lecture).parent)
    figures.DPI = DPI
    found = list(demos_of(Path(lecture)))
    here = Path(__file__).parent
    style, script = ((here / name).read_text("utf-8") for name in ("slides.css", "slides.js"))
    display(HTML(f"<style>{style}</style><script>{script}</script>"))
    for number, (question, demo) in enumerate(found, start=1):
        heading = widgets.Output().add_class("question")
        heading.append_display_data(Markdown(question))
        count = widgets.Label(f"{number} / {len(found)}").add_class("count")
        display(widgets.VBox([heading, demo, count]).add_class("slide"))
