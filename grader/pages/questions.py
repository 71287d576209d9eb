"""Each exercise's question as feedback shows it. Of the master, it draws on the student version."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from grader.grading.harmless import OutputBudget
from grader.markup.renderer import Renderer
from grader.model.master import Cell, Exercise, Master
from grader.pages.figures import Figures
from grader.pages.render import displays, title_of

_REREAD = re.compile(r"^\*Reread: (.+)\*\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Question:
    exercise: Exercise
    title: str
    reread: str
    # The text or figures of each cell that leads up to it, by the cell's name.
    parts: dict[str, list[Markup]]

    def shown(self, drawn_in_grading: Mapping[str, list[Markup]]) -> list[Markup]:
        parts = (drawn_in_grading.get(name, own) for name, own in self.parts.items())
        return [html for part in parts for html in part]


def owners(master: Master) -> dict[str, str]:
    """For each of the master's cells, the exercise that it is part of or leads up to."""
    own = {c.name: e.name for e in master.exercises for c in (e.answer, *e.marked) if c}
    found, following = {}, master.exercises[-1].name
    for cell in reversed(master.cells):
        following = found[cell.name] = own.get(cell.name, following)
    return found


def questions(master: Master, figures: Figures) -> list[Question]:
    renderer, owner = Renderer(master.files), owners(master)
    budget = OutputBudget(master.limits.output_kb * 1000)
    prompts = {exercise.name: exercise.prompt for exercise in master.exercises}
    parts: dict[str, dict[str, list[Markup]]] = defaultdict(dict)
    for cell in (cell for cell in master.cells if not cell.is_answer):
        exercise = owner[cell.name]
        if cell.cell_type == "code":
            parts[exercise][cell.name] = displays(budget.take(figures.get(cell.name)))
        else:
            parts[exercise][cell.name] = _text(renderer, cell, prompts[exercise])
    return [
        Question(e, title_of(e.prompt, e.name), " ".join(_REREAD.findall(e.prompt)), parts[e.name])
        for e in master.exercises
    ]


def _text(renderer: Renderer, cell: Cell, prompt: str) -> list[Markup]:
    """A cell of the question, without its heading; or an earlier one, if it holds a picture."""
    text = _REREAD.sub("", cell.released).strip()
    if prompt.startswith(cell.released.strip()):
        text = re.sub(r"\A#.*", "", text).strip()
    html = renderer.markdown(text, cell.attachments)
    return [Markup(html)] if text and (cell.released.strip() in prompt or "<img" in html) else []
