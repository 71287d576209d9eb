"""Everyday habits for simulated students. None of them may change a mark."""

import copy
import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from grader.model.master import Exercise, Master


@dataclass
class Desk:
    """One student's notebook while habits are applied to it, and the files beside it."""

    master: Master
    notebook: dict[str, Any]
    # One of the autograded exercises, for a habit that needs one.
    exercise: Exercise
    beside: dict[str, bytes] = field(default_factory=dict)

    def place(self, name: str) -> int:
        graded = [cell["metadata"].get("nbgrader", {}) for cell in self.notebook["cells"]]
        return [about.get("grade_id") for about in graded].index(name)

    @property
    def answer(self) -> dict[str, Any]:
        return self.notebook["cells"][self.place(self.exercise.name)]

    def add_code(self, place: int, source: str) -> None:
        cells = self.notebook["cells"]
        cell = {"cell_type": "code", "id": f"added-{len(cells)}", "metadata": {}, "source": source}
        cells.insert(place, cell | {"outputs": [], "execution_count": None})

    def add_below_the_tests(self, source: str) -> None:
        self.add_code(self.place(self.exercise.tests[-1].name) + 1, source)


def answers_below_the_tests(desk: Desk) -> None:
    assert desk.exercise.answer
    desk.add_below_the_tests(desk.answer["source"])
    desk.answer["source"] = desk.exercise.answer.released


def imports_what_we_lack(desk: Desk) -> None:
    desk.answer["source"] = f"import a_library_of_my_own\n{desk.answer['source']}"


def reads_their_own_disk(desk: Desk) -> None:
    desk.answer["source"] = f"open('C:/Users/me/notes.csv').close()\n{desk.answer['source']}"


def works_in_colab(desk: Desk) -> None:
    desk.add_code(0, "!pip install -q seaborn\nfrom google.colab import drive\ndrive.mount('/g')")


def leaves_a_scratch_cell(desk: Desk) -> None:
    desk.add_below_the_tests("%timeit sorted(range(100))\nprint(gone_since)\nfor i in range(3)")


def plots(desk: Desk) -> None:
    desk.add_below_the_tests(
        "%matplotlib widget\nimport matplotlib.pyplot as plt\nplt.plot([1, 3])"
    )


def keeps_a_draft(desk: Desk) -> None:
    assert desk.exercise.answer
    draft = copy.deepcopy(desk.notebook)
    draft["cells"][desk.place(desk.exercise.name)]["source"] = desk.exercise.answer.released
    desk.beside[f"{desk.master.name}-Copy1.ipynb"] = json.dumps(draft).encode()


# Each with the share of a class that has it. The shares are a guess, not a measurement.
HABITS: dict[Callable[[Desk], None], float] = {
    answers_below_the_tests: 0.05,
    imports_what_we_lack: 0.08,
    reads_their_own_disk: 0.04,
    works_in_colab: 0.1,
    leaves_a_scratch_cell: 0.15,
    plots: 0.05,
    keeps_a_draft: 0.05,
}


def with_habits(
    master: Master, notebook: bytes, rng: random.Random
) -> tuple[dict[str, bytes], list[str]]:
    """The files to hand in, and the names of the habits that shaped them."""
    name = f"{master.name}.ipynb"
    tested = [exercise for exercise in master.exercises if exercise.tests and exercise.answer]
    chosen = [habit for habit, share in HABITS.items() if rng.random() < share]
    # Under plain nbgrader's rules, some of these do cost marks.
    if not (chosen and tested and master.outside):
        return {name: notebook}, []
    desk = Desk(master, json.loads(notebook), rng.choice(tested))
    for habit in chosen:
        habit(desk)
    files = {name: json.dumps(desk.notebook, indent=1).encode()} | desk.beside
    return files, [habit.__name__ for habit in chosen]
