"""What a graded notebook holds for its student's page."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from grader.markup.code import coloured
from grader.markup.renderer import Renderer
from grader.model.master import Master
from grader.model.submission import joined
from grader.pages.figures import cells_to_draw
from grader.pages.questions import owners
from grader.pages.render import displays


@dataclass(frozen=True)
class WrittenCell:
    # Its text, or its code and outputs.
    shown: list[Markup]
    errors: list[str]


@dataclass
class Work:
    # The student's own cells, by exercise.
    cells: dict[str, list[WrittenCell]] = field(default_factory=lambda: defaultdict(list))
    # What each given cell drew during grading.
    drawn: dict[str, list[Markup]] = field(default_factory=dict)
    # The pictures handed in beside the notebook.
    beside: list[Markup] = field(default_factory=list)


def work_in(notebook: Mapping[str, Any], master: Master) -> Work:
    given = {c.name for c in master.with_role("setup", "given") if c.cell_type == "code"}
    given -= {cell.name for cell in cells_to_draw(master)}
    work, renderer = Work(), Renderer(master.files)
    owner, exercise = owners(master), master.exercises[0].name
    for cell in notebook["cells"]:
        about = cell["metadata"].get("mlcourse", {})
        exercise = owner.get(original := about.get("original", ""), exercise)
        if "beside" in about:
            work.beside.append(Markup(joined(cell["source"])))
        elif about.get("students"):
            work.cells[exercise].append(written_cell(cell, renderer))
        elif original in given:
            work.drawn[original] = displays(cell.get("outputs", []))
    return work


def written_cell(cell: Mapping[str, Any], renderer: Renderer) -> WrittenCell:
    source, outputs = joined(cell["source"]), cell.get("outputs", [])
    if cell["cell_type"] == "code":
        errors = [f"{o['ename']}: {o['evalue']}" for o in outputs if "ename" in o]
        return WrittenCell([Markup(f"<pre>{coloured(source)}</pre>"), *displays(outputs)], errors)
    if "source" not in cell["metadata"]["mlcourse"]:
        # An older grader stored the markdown itself.
        source = renderer.markdown(source, cell.get("attachments"))
    return WrittenCell([Markup(source)], [])
