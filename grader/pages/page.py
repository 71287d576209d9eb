"""One student's feedback page."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from grader.markup.renderer import Renderer
from grader.model.master import Master
from grader.model.standing import Sheet, Standing
from grader.model.submission import joined
from grader.pages.figures import Figures, cells_to_draw
from grader.pages.questions import owners, questions
from grader.pages.render import displays, templates, title_of
from grader.pages.stamps import page_stamp
from grader.pages.told import told

Cells = list[dict[str, Any]]


@dataclass(frozen=True)
class Work:
    """One cell that the student wrote: its code, if it is code, and its text or outputs."""

    code: str | None
    shown: list[Markup]
    errors: list[str]


class FeedbackWriter:
    def __init__(self, sheet: Sheet, master: Master, figures: Figures) -> None:
        self._sheet, self._master, self._owner = sheet, master, owners(master)
        self._questions = questions(master, figures)
        given = {c.name for c in master.with_role("setup", "given") if c.cell_type == "code"}
        self._run_in_grading = given - {cell.name for cell in cells_to_draw(master)}
        opening = next((c.released for c in master.cells if c.cell_type == "markdown"), "")
        self._title = title_of(opening, master.name)

    def page(self, standing: Standing, notebook: Mapping[str, Any]) -> str:
        cells = notebook["cells"]
        work, marks = self._work(cells), told(self._sheet, standing)
        drawn = {
            name: displays(cell.get("outputs", []))
            for cell in cells
            if (name := _about(cell).get("original")) in self._run_in_grading
        }
        sections = [
            (question, question.shown(drawn), work[question.exercise.name], row)
            for question, row in zip(self._questions, marks.rows[self._master.name], strict=True)
        ]
        return templates.get_template("feedback.html").render(
            title=self._title,
            stamp=page_stamp(self._sheet, standing),
            told=marks,
            sections=sections,
            beside=[Markup(joined(cell["source"])) for cell in cells if "beside" in _about(cell)],
        )

    def _work(self, cells: Cells) -> dict[str, list[Work]]:
        found, owner = defaultdict(list), self._master.exercises[0].name
        renderer = Renderer(self._master.files)
        for cell in cells:
            about = _about(cell)
            owner = self._owner.get(about.get("original", ""), owner)
            if about.get("students") and "beside" not in about:
                found[owner].append(_work_in(cell, renderer))
        return found


def _about(cell: Mapping[str, Any]) -> Mapping[str, Any]:
    return cell["metadata"].get("mlcourse", {})


def _work_in(cell: Mapping[str, Any], renderer: Renderer) -> Work:
    source, outputs = joined(cell["source"]), cell.get("outputs", [])
    if cell["cell_type"] == "code":
        errors = [f"{o['ename']}: {o['evalue']}" for o in outputs if "ename" in o]
        return Work(source, displays(outputs), errors)
    # An older grader stored the markdown itself.
    html = (
        source if "source" in _about(cell) else renderer.markdown(source, cell.get("attachments"))
    )
    return Work(None, [Markup(html)], [])
