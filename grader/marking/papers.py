"""Find, in a graded notebook, what a marker must see of one question."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from grader.course.course import Course
from grader.grading.elsewhere import is_prose
from grader.model.marking import MarkedCell, version_of
from grader.model.master import Exercise, Master
from grader.model.submission import StudentCell, joined, without_pictures
from grader.pages.questions import owners
from grader.similarity.pieces import MAX_CHARACTERS, WORD

RawCell = dict[str, Any]
# Another answer may hold a blank one's text if it has this many of that question's own words.
TELLING_WORDS = 4


@dataclass(frozen=True)
class Paper:
    """One student's cells, and what given cells drew from their code, by exercise."""

    master: Master
    own: dict[str, list[RawCell]]
    drawn: dict[str, list[RawCell]]
    beside: list[RawCell]
    is_missing: bool = False


@dataclass(frozen=True)
class Excerpt:
    answer: list[RawCell]
    # Text and pictures that stand somewhere else, and may be part of the answer.
    elsewhere: list[RawCell]
    drawn: list[RawCell]

    @property
    def words(self) -> str:
        return " ".join(_typed(cell) for cell in self.answer or self.elsewhere)[:MAX_CHARACTERS]

    @property
    def identity(self) -> str:
        """The same for two excerpts that look the same."""
        parts = (self.answer, self.elsewhere, self.drawn)
        return version_of([[_looks(cell) for cell in part] for part in parts])


def read_paper(course: Course, master: Master, student: str) -> Paper:
    path = course.folder("autograded", master.assignment, student) / f"{master.name}.ipynb"
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (OSError, ValueError):
        return Paper(master, defaultdict(list), defaultdict(list), [], is_missing=True)
    paper = Paper(master, defaultdict(list), defaultdict(list), [])
    owner, exercise = owners(master), master.exercises[0].name
    unlocked = {cell.released for cell in master.with_role("free")}
    given = {cell.name for cell in master.with_role("setup", "given")}
    for cell in cells:
        about = _about(cell)
        exercise = owner.get(about.get("original", ""), exercise)
        if "beside" in about:
            paper.beside.append(cell)
        elif about.get("students") and _source(cell) not in unlocked:
            paper.own[exercise].append(cell)
        elif about.get("original") in given and cell.get("outputs"):
            paper.drawn[exercise].append(cell)
    return paper


def excerpt_of(paper: Paper, marked: MarkedCell, is_blank: bool) -> Excerpt:
    name = marked.exercise.name
    if marked.is_test:
        return Excerpt(paper.own[name], [], [])
    others = [each for each in paper.master.exercises if each.name != name]
    elsewhere = [
        cell
        for other in others
        for cell in paper.own[other.name]
        if _is_added_text(cell) or (is_blank and _may_answer(cell, marked.exercise, other))
    ]
    # A blank answer's cell holds only the words that invite an answer.
    answer = [cell for cell in paper.own[name] if not (is_blank and _about(cell)["original"])]
    return Excerpt(answer, elsewhere + paper.beside, paper.drawn[name])


def _about(cell: RawCell) -> dict[str, Any]:
    return cell["metadata"].get("mlcourse", {})


def _source(cell: RawCell) -> str:
    return _about(cell).get("source", joined(cell["source"]))


def _typed(cell: RawCell) -> str:
    return without_pictures(_source(cell))


def _looks(cell: RawCell) -> object:
    if cell["cell_type"] == "code":
        outputs = [output | {"execution_count": None} for output in cell.get("outputs", [])]
        return joined(cell["source"]).strip(), outputs
    return re.split(r"(?:\s|&#10;)+", joined(cell["source"])), cell.get("attachments")


def _is_added_text(cell: RawCell) -> bool:
    return not _about(cell)["original"] and is_prose(StudentCell(cell["cell_type"], _source(cell)))


def _may_answer(cell: RawCell, asked: Exercise, own: Exercise) -> bool:
    """Whether the written answer to `own` speaks about as much of what `asked` does."""
    if not (own.answer and own.answer.role == "written"):
        return False
    here, there, words = _vocabulary(asked), _vocabulary(own), _long_words([_typed(cell)])
    telling = len(words & (here - there))
    return telling >= TELLING_WORDS and 3 * telling >= len(words & (there - here))


def _vocabulary(exercise: Exercise) -> set[str]:
    return _long_words([exercise.prompt, *(cell.source for cell in exercise.marked)])


def _long_words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in WORD.findall(text.casefold()) if len(word) > 4}
