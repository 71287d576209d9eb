"""A simulated class, put together from a master's model answers and its known mistakes."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.batch.ready import with_own_inputs
from grader.course.course import Course
from grader.files.saving import save_folder
from grader.gradebook.book import open_gradebook
from grader.gradebook.people import everyone
from grader.grading.judge import Judge
from grader.grading.symptoms import marks_for
from grader.model.errors import CourseError
from grader.model.master import Exercise, Master, student_notebook
from grader.model.person import SIMULATED
from grader.simulation.habits import with_habits
from grader.simulation.prose import written_answer

MAX_STUDENTS = 100_000


@dataclass(frozen=True)
class Answer:
    source: str
    score: float
    mistake: str = ""


@dataclass(frozen=True)
class Student:
    id: str
    files: dict[str, bytes]
    # What the tests should give: each answer's score on its own, added up.
    score: float
    mistakes: list[str]
    habits: list[str]


@dataclass(frozen=True)
class _Choices:
    exercise: Exercise
    right: list[Answer]
    wrong: list[Answer]


def _choices(course: Course, master: Master) -> list[_Choices]:
    judge = Judge(with_own_inputs(course, master)) if master.outside else None
    variants = course.variants(master)
    found = []
    for exercise in (exercise for exercise in master.exercises if exercise.answer):
        assert exercise.answer
        model = re.sub(r".*(BEGIN|END) SOLUTION.*\n?", "", exercise.answer.source)
        right = [Answer(model, sum(test.points for test in exercise.tests))]
        wrong: list[Answer] = []
        for variant in variants:
            if judge and variant.exercise == exercise.name:
                score = sum(mark.score for mark in marks_for(judge, exercise, variant.source))
                answer = Answer(variant.source, score, "" if variant.right else variant.id)
                (right if variant.right else wrong).append(answer)
        found.append(_Choices(exercise, right, wrong))
    return found


def simulated_class(course: Course, assignment: str, size: int, seed: int) -> Iterator[Student]:
    if not 1 <= size <= MAX_STUDENTS:
        raise CourseError(f"A class has from 1 to {MAX_STUDENTS:,} students, not {size}.")
    notebooks = [(master, _choices(course, master)) for master in course.graded_masters(assignment)]
    rng, habit_rng = random.Random(seed), random.Random(f"habits {seed}")
    prose_rng = random.Random(f"prose {seed}")
    for number in range(1, size + 1):
        student, ability = f"{SIMULATED}{number:04}", rng.betavariate(5, 1.6)
        files: dict[str, bytes] = {}
        given, habits = [], []
        for master, choices in notebooks:
            sources = {}
            for place, choice in enumerate(choices):
                # Later exercises are harder, and a class favours some mistakes over others.
                if rng.random() < ability ** (0.6 + 1.2 * place / len(choices)):
                    answer = rng.choice(choice.right)
                elif choice.wrong and rng.random() < 0.85:
                    weights = [1 / (rank + 1) for rank in range(len(choice.wrong))]
                    answer = rng.choices(choice.wrong, weights)[0]
                else:
                    continue
                given.append(answer)
                # No two students' code is the same text.
                signed = f"# {student}, seed {seed}\n" if choice.exercise.tests else ""
                sources[choice.exercise.name] = signed + answer.source
                if (cell := choice.exercise.answer) and cell.role == "written":
                    sources[cell.name] = written_answer(cell, ability, prose_rng)
            handed_in, had = with_habits(master, student_notebook(master, sources), habit_rng)
            files |= handed_in
            habits += had
        mistakes = [answer.mistake for answer in given if answer.mistake]
        yield Student(student, files, sum(answer.score for answer in given), mistakes, habits)


def write_class(course: Course, assignment: str, size: int, seed: int) -> list[Student]:
    """Write a class to submitted/, and return it, less the files."""
    with open_gradebook(course) as book:
        if real := [
            student for student in everyone(course, book) if not student.startswith(SIMULATED)
        ]:
            raise CourseError(
                f"This course has real students, such as {real[0]}. Simulate in a copy of it, "
                "or use `mlcourse demo`."
            )
        written = []
        for student in simulated_class(course, assignment, size, seed):
            save_folder(course.folder("submitted", assignment, student.id), student.files)
            written.append(replace(student, files={}))
        return written
