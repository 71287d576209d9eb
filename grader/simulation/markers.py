"""Simulated markers, who tick rubric items at random."""

import random
from collections import defaultdict
from collections.abc import Collection
from contextlib import closing

from grader.course.course import Course
from grader.gradebook.marking.answers import read_answers
from grader.gradebook.marking.marks import save_mark
from grader.gradebook.marking.rubrics import fix_rubric, read_rubric
from grader.gradebook.marking.store import Db, Store
from grader.model import times
from grader.model.marking import Given, MarkedCell, marked_cells
from grader.model.rubric import Choice

# Each with the chance that they give an item.
MARKERS = {"Simulated marker A": 0.85, "Simulated marker B": 0.65}
COMMENT = "A simulated mark, drawn at random."


def mark_written_answers(
    course: Course, assignment: str, students: Collection[str], seed: int
) -> int:
    """Returns how many were marked."""
    rng, masters = random.Random(seed), course.graded_masters(assignment)
    questions = [each for master in masters for each in marked_cells(master) if not each.is_test]
    with closing(Store(course)) as store, store.writing() as db:
        return sum(_mark(db, question, students, rng) for question in questions)


def _mark(db: Db, question: MarkedCell, students: Collection[str], rng: random.Random) -> int:
    fix_rubric(db, question)
    rubric = read_rubric(db, question).rubric
    alike: dict[tuple[str, Choice], dict[str, tuple[str, str]]] = defaultdict(dict)
    for answer in sorted(read_answers(db, question), key=lambda answer: answer.student):
        if answer.student in students and answer.given.waits:
            marker = rng.choice(list(MARKERS))
            ticked = frozenset(item.id for item in rubric.items if rng.random() < MARKERS[marker])
            blank, drawn = Choice(adjustment=-rubric.start), Choice(ticked, 0, COMMENT)
            alike[marker, blank if answer.is_blank else drawn][answer.id] = answer.version
    for (marker, choice), seen in alike.items():
        given = Given(rubric.score(choice), False, choice, marker, times.now())
        save_mark(db, question, seen, given)
    return sum(map(len, alike.values()))
