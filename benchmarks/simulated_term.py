"""A whole simulated term. Its marks are drawn at random and stored, as grading it takes hours."""

import random
from datetime import datetime, timedelta

from grader.course.course import Course
from grader.files.saving import save_file
from grader.files.spreadsheets import write_table
from grader.gradebook.attempts import Attempts, timestamp_txt_for
from grader.gradebook.book import open_gradebook
from grader.gradebook.people import enrol
from grader.gradebook.tables import GRADES
from grader.gradebook.write import Graded, Writer
from grader.model import times
from grader.model.attempt import Attempt
from grader.model.master import student_notebook
from grader.model.person import Person
from grader.model.result import Mark, Result
from grader.model.submission import TIMESTAMP, Submission
from helpers.lab import use_this_environment

RULES = """timezone = "UTC"
penalty_per_day = 10
max_penalty = 50

[term]
drop_lowest = 1
late_days = 3

[exam]
marks = "marks/exam.csv"
out_of = 60
weight = 4
"""


def simulate_term(course: Course, size: int, seed: int = 2027) -> list[Person]:
    """Every assignment is past its due date, and marked."""
    use_this_environment()
    rng, names = random.Random(seed), course.assignments()
    ids = [f"student{number:04}" for number in range(1, size + 1)]
    people = [
        Person(each, "Simulated", f"Student {each[7:]}", f"{each}@example.org") for each in ids
    ]
    skill = {student: rng.betavariate(7, 1.8) for student in ids}
    roster = [["username", "name", "email"], *([p.id, p.name, p.email] for p in people)]
    exam = [["username", "mark"], *([s, f"{60 * skill[s] ** 1.3:.0f}"] for s in ids)]
    save_file(course.root / "roster.csv", write_table(roster))
    save_file(course.root / "marks/exam.csv", write_table(exam))
    first = times.now().replace(hour=17, minute=0, second=0) - timedelta(weeks=len(names))
    due = {name: first + timedelta(weeks=week) for week, name in enumerate(names)}
    rules = [
        f'\n[{name}]\ndue = "{time:%Y-%m-%d %H:%M}"\nexcused = ["{rng.choice(ids)}"]\n'
        for name, time in due.items()
    ]
    save_file(course.root / "deadlines.toml", "".join([RULES, *rules]).encode())
    with open_gradebook(course) as book:
        enrol(book, people)
        book.commit()
    for name in names:
        _store(course, name, due[name], skill, rng)
    return people


def _store(
    course: Course, name: str, due: datetime, skill: dict[str, float], rng: random.Random
) -> None:
    (master,) = course.graded_masters(name)
    notebook, graded = student_notebook(master, master.model_answers), []
    with open_gradebook(course) as book:
        attempts, writer = Attempts(course, book, name), Writer(book, master)
        for student in (student for student in skill if rng.random() > (1 - skill[student]) / 6):
            time = due + timedelta(days=rng.choice([0] * 20 + [1, 2, 4]), hours=-1)
            files = {f"{master.name}.ipynb": notebook, TIMESTAMP: timestamp_txt_for(time)}
            work = Submission(files)
            attempts.record(student, Attempt(work.digest, time, time, timestamp_txt=time), work)
            for file, data in files.items():
                save_file(course.folder("submitted", name, student) / file, data)
            marks = {
                test.name: Mark.for_score(
                    test.points * (rng.random() < skill[student]), test.points
                )
                for test in master.with_role("test")
            }
            result = Result(marks, [], "", master.model_answers, False, {}, False)
            graded.append(Graded(student, work.digest, time, result))
        writer.save(graded)
        by_hand = GRADES.update().where(GRADES.c.needs_manual_grade)
        book.db.execute(by_hand.values(manual_score=2, needs_manual_grade=False))
        book.commit()
