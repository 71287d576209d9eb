"""Wrong answers that match no known mistake, grouped by what they return."""

import json
from collections import defaultdict
from dataclasses import dataclass

from markupsafe import Markup

from grader.course.course import Course
from grader.markup.code import coloured
from grader.model.master import Exercise, Master
from grader.model.standing import Sheet, Standing
from grader.model.submission import joined
from grader.pages.render import title_of

# Each group costs the reading of one notebook, and a longer list would not be read.
MOST_SHOWN = 20


@dataclass(frozen=True)
class SharedMistake:
    title: str
    students: list[Standing]
    # Of the first of them: the answer cell, one call that goes wrong, and the hint, if any.
    code: Markup
    example: str
    hint: str


def shared_mistakes(course: Course, sheet: Sheet, graded: list[Standing]) -> list[SharedMistake]:
    groups = [
        (master, exercise, students)
        for master, exercise in sheet.exercises
        for students in _alike(master, exercise, graded)
    ]
    largest = sorted(groups, key=lambda group: -len(group[2]))[:MOST_SHOWN]
    return [_described(course, *group) for group in largest]


def _alike(master: Master, exercise: Exercise, graded: list[Standing]) -> list[list[Standing]]:
    groups = defaultdict(list)
    for standing in graded:
        marks = standing.marks_on(master, exercise)
        if any(mark.behaviour for mark in marks) and not any(mark.mistake for mark in marks):
            groups[tuple(mark.behaviour for mark in marks)].append(standing)
    return [students for students in groups.values() if len(students) > 1]


def _described(
    course: Course, master: Master, exercise: Exercise, students: list[Standing]
) -> SharedMistake:
    mark = next(mark for mark in students[0].marks_on(master, exercise) if mark.behaviour)
    code = Markup(coloured(_answer(course, master, exercise, students[0].student)))
    title, hint = title_of(exercise.prompt, exercise.name), mark.message.partition("\nHint: ")[2]
    return SharedMistake(title, students, code, mark.example, hint)


def _answer(course: Course, master: Master, exercise: Exercise, student: str) -> str:
    path = course.folder("autograded", master.assignment, student) / f"{master.name}.ipynb"
    try:
        cells = json.loads(path.read_bytes())["cells"]
    except (OSError, ValueError):
        return ""
    own = (c for c in cells if c["metadata"].get("mlcourse", {}).get("original") == exercise.name)
    return "\n".join(joined(cell["source"]) for cell in own)[:3000]
