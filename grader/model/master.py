"""A master notebook, as plain values that a worker can be sent."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from grader.model.result import Mark
from helpers.checks.verdict import Case, Symptoms

# answer: code that tests mark. written: marked by hand, as is a task. setup: given code that the
# judge needs too. demo: given code that grading skips. given: any other locked cell. free: a cell
# that nbgrader knows nothing of, and that is therefore the student's to change.
Role = Literal["answer", "written", "test", "task", "setup", "demo", "given", "free"]


@dataclass(frozen=True)
class Limits:
    """What one submission may use. A master raises these in its metadata."""

    cell_seconds: float = 30
    total_seconds: float = 600
    memory_mb: int = 2048
    disk_mb: int = 100
    output_kb: int = 5000
    processes: int = 32


@dataclass(frozen=True)
class Cell:
    id: str
    name: str
    role: Role
    cell_type: str
    source: str
    # The source as students get it: no answer, hidden test or mark scheme.
    released: str
    metadata: Mapping[str, Any]
    points: float = 0
    attachments: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_answer(self) -> bool:
        return self.role in ("answer", "written")

    @property
    def is_marked(self) -> bool:
        return self.role in ("test", "written", "task")

    @property
    def shows_all(self) -> bool:
        return self.source.split() == self.released.split()

    def shows(self, line: str) -> bool:
        """Whether students get this line of the source."""
        return bool(line.strip()) and line.strip() in map(str.strip, self.released.splitlines())


@dataclass(frozen=True)
class Exercise:
    """An answer, the text that asks for it, and the cells that carry its marks."""

    name: str
    prompt: str
    answer: Cell | None
    marked: tuple[Cell, ...]

    @property
    def points(self) -> float:
        return sum(cell.points for cell in self.marked)

    @property
    def tests(self) -> list[Cell]:
        return [cell for cell in self.marked if cell.role == "test"]


@dataclass(frozen=True)
class Master:
    assignment: str
    name: str
    cells: tuple[Cell, ...]
    metadata: Mapping[str, Any]
    # Whether the tests run outside the student's process.
    outside: bool
    limits: Limits
    # The name of every file beside the master, and the contents of those that students get.
    side_files: tuple[str, ...]
    files: Mapping[str, bytes]
    # Changes whenever anything that could change a mark or a hint does.
    digest: str
    # The file names of the assignment's other notebooks.
    siblings: frozenset[str]
    # These two are filled in for grading. The drawn cases are by test cell.
    drawn: Mapping[str, Sequence[Case]] = field(default_factory=dict)
    symptoms: Symptoms = field(default_factory=dict)

    def with_role(self, *roles: Role) -> list[Cell]:
        return [cell for cell in self.cells if cell.role in roles]

    def is_models_mark(self, test: str, mark: Mark) -> bool:
        """Whether a right answer may get this mark: all the points, or some where that is meant."""
        meant = test in self.metadata["mlcourse"].get("partial_credit", [])
        return not mark.message or (meant and mark.score > 0)

    @property
    def model_answers(self) -> dict[str, str]:
        return {cell.name: cell.source for cell in self.cells if cell.is_answer}

    @cached_property
    def exercises(self) -> list[Exercise]:
        """A test belongs to the code answer before it. A written answer or task stands alone."""
        groups: list[tuple[str, Cell, list[Cell]]] = []
        tests: list[Cell] | None = None
        prompt, asked = "", False
        for cell in self.cells:
            if cell.role == "test" and tests is not None:
                tests.append(cell)
            elif cell.role == "answer":
                groups.append((prompt, cell, tests := []))
            elif cell.is_marked:
                groups.append((cell.released if cell.role == "task" else prompt, cell, [cell]))
            elif cell.cell_type == "markdown":
                # A question runs from its heading, and may have a picture in the middle.
                is_new = cell.released.startswith("#") or asked
                prompt = cell.released if is_new else f"{prompt}\n\n{cell.released}".strip()
            asked = cell.is_answer or cell.is_marked or (asked and cell.cell_type == "code")
        return [
            Exercise(first.name, prompt, first if first.is_answer else None, tuple(marked))
            for prompt, first, marked in groups
        ]


def student_notebook(master: Master, answers: Mapping[str, str]) -> bytes:
    """The student version, with the given source in each answer cell that is named."""
    cells: list[dict[str, Any]] = [
        {
            "cell_type": cell.cell_type,
            "id": cell.id or f"cell-{number}",
            "metadata": cell.metadata,
            "source": answers.get(cell.name, cell.released),
        }
        | ({"outputs": [], "execution_count": None} if cell.cell_type == "code" else {})
        for number, cell in enumerate(master.cells)
    ]
    notebook = {"cells": cells, "metadata": master.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1).encode()
