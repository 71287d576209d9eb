"""A page for each student. Of the master, it draws on the student version only."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.files.saving import save_file
from grader.model.master import Exercise, Master
from grader.model.standing import CellMark, Sheet, Standing
from grader.model.status import OUT_OF_DATE
from grader.model.submission import SECRET, TIMESTAMP, joined
from grader.pages.render import pictures, templates, title_of

_REREAD = re.compile(r"^\*Reread: (.+)\*\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Work:
    """One cell that the student wrote."""

    is_code: bool
    source: str
    errors: list[str]
    pictures: list[str]


@dataclass(frozen=True)
class Section:
    exercise: Exercise
    title: str
    question: str
    reread: str
    score: float | None
    marks: list[CellMark]
    work: list[Work]
    comment: str


class FeedbackWriter:
    def __init__(self, sheet: Sheet, master: Master) -> None:
        self._sheet, self._master = sheet, master
        self._template = templates.get_template("feedback.html")
        # Each of the master's cells belongs to the exercise that it is part of or leads up to.
        owner = {c.name: e.name for e in master.exercises for c in (e.answer, *e.marked) if c}
        self._owner, following = {}, master.exercises[-1].name
        for cell in reversed(master.cells):
            following = self._owner[cell.name] = owner.get(cell.name, following)

    def page(self, standing: Standing, notebook: Mapping[str, Any]) -> str:
        work = self._work(notebook) if standing.status not in OUT_OF_DATE else {}
        sections = [
            Section(
                exercise,
                title_of(exercise.prompt, exercise.name),
                re.sub(r"\A#.*", "", _REREAD.sub("", exercise.prompt)).strip(),
                " ".join(_REREAD.findall(exercise.prompt)),
                standing.score_on(self._master, exercise),
                standing.marks_on(self._master, exercise),
                work.get(exercise.name, []),
                standing.comments.get((self._master.name, exercise.name), ""),
            )
            for exercise in self._master.exercises
        ]
        opening = next((c.released for c in self._master.cells if c.cell_type == "markdown"), "")
        title = title_of(opening, self._master.name)
        return self._template.render(
            title=title, sheet=self._sheet, standing=standing, sections=sections
        )

    def _work(self, notebook: Mapping[str, Any]) -> dict[str, list[Work]]:
        found, owner = defaultdict(list), self._master.exercises[0].name
        for cell in notebook["cells"]:
            about = cell["metadata"].get("mlcourse", {})
            owner = self._owner.get(about.get("original"), owner)
            if about.get("students"):
                outputs = cell.get("outputs", [])
                errors = [f"{o['ename']}: {o['evalue']}" for o in outputs if "ename" in o]
                bundles = [*(o.get("data") for o in outputs), *cell.get("attachments", {}).values()]
                is_code = cell["cell_type"] == "code"
                found[owner].append(
                    Work(is_code, joined(cell["source"]), errors, pictures(bundles))
                )
        return found


def write_feedback(
    course: Course, sheet: Sheet, progress: Callable[[int, int], None] = lambda done, total: None
) -> tuple[list[Path], Path]:
    """A page for everyone whose marks are up to date, and a zip of them all."""
    writers = {master.name: FeedbackWriter(sheet, master) for master in sheet.masters}
    pages, packed = [], io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for done, standing in enumerate(sheet.standings, start=1):
            submitted, autograded, folder = (
                course.folder(step, sheet.assignment, standing.student)
                for step in ("submitted", "autograded", "feedback")
            )
            for name, writer in writers.items():
                page, notebook = folder / f"{name}.html", autograded / f"{name}.ipynb"
                if standing.status in OUT_OF_DATE or not notebook.exists():
                    page.unlink(missing_ok=True)
                    continue
                html = writer.page(standing, json.loads(notebook.read_bytes())).encode()
                save_file(page, html)
                archive.writestr(f"{standing.student}/{page.name}", html)
                pages.append(page)
                # nbgrader's exchange addresses feedback by these.
                for receipt in (submitted / TIMESTAMP, submitted / SECRET):
                    if receipt.is_file() and not receipt.is_symlink():
                        save_file(folder / receipt.name, receipt.read_bytes())
            progress(done, len(sheet.standings))
    zipped = course.root / course.directory.feedback_directory / f"{sheet.assignment}.zip"
    save_file(zipped, packed.getvalue())
    return pages, zipped
