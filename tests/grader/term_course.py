"""A term of three assignments for the tests, each of ten points that are marked by hand."""

import zipfile
from datetime import datetime, timedelta

import nbformat

from grader.course.course import Course
from grader.gradebook.attempts import Attempts
from grader.gradebook.book import open_gradebook
from grader.gradebook.write import Graded, Writer
from grader.model.master import student_notebook
from grader.model.result import Result
from tests.grader.lms_files import saved
from tests.grader.small_course import SmallCourse, cell, notebook

DUE = {f"ps{n}": datetime(2020, n, 10, 12) for n in (1, 2, 3)}
MASTER = notebook([cell("text", "ask", "# Why?"), cell("written", "why", "Because.", 10)])


class TermCourse(SmallCourse):
    def __init__(self, root):
        super().__init__(root, MASTER, mistakes="")
        for name in DUE:
            for step in ("source", "release"):
                (self.root / step / name).mkdir(parents=True, exist_ok=True)
            nbformat.write(MASTER, self.root / f"source/{name}/{name}.ipynb")
        self.rules()

    def rules(self, *lines, due=DUE):
        dates = [f'{name}.due = "{time}"' for name, time in due.items()]
        top = ['timezone = "UTC"', "penalty_per_day = 10"]
        saved(self, "deadlines.toml", "\n".join([*top, *dates, *lines, ""]))

    def marked(self, name, **students):
        """Each is a score, or a score and the days late. None stands for either one unknown.

        No notebook is run: the marks are stored as grading and a marker would store them.
        """
        course = Course.at(self.root)
        (master,) = course.masters(name)
        work = student_notebook(master, {"why": "Mine."})
        with open_gradebook(course) as book:
            attempts, writer = Attempts(course, book, name), Writer(book, master)
            for student, given in students.items():
                score, days = given if isinstance(given, tuple) else (given, 0)
                for step in ("submitted", "autograded"):
                    course.folder(step, name, student).mkdir(parents=True, exist_ok=True)
                    (course.folder(step, name, student) / f"{name}.ipynb").write_bytes(work)
                if days is not None:
                    time = DUE[name] + timedelta(days=days, hours=-1)
                    saved(self, f"submitted/{student}/{name}/timestamp.txt", f"{time} UTC")
                attempt = attempts.settle(student)[1]
                result = Result({}, [], "", {"why": "mine"}, False, {}, False)
                writer.save([Graded(student, attempt.digest, attempt.handed_in, result)])
                if score is not None:
                    grade = book.find_grade("why", name, name, student)
                    grade.manual_score, grade.needs_manual_grade = score, False
            book.commit()

    def column(self, title):
        return {row["student"]: row[title] for row in self.exported()}

    def totals(self):
        return self.column("course total")


def every_byte(root):
    """The name and the bytes of each file, and of each file in a zip, in lower case."""
    found = {}
    for path in root.rglob("*"):
        name = path.relative_to(root).as_posix()
        found[name] = name.encode() + (path.read_bytes() if path.is_file() else b"")
        if path.is_file() and zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                found[name] += b"".join(map(archive.read, archive.namelist()))
    return {name: data.lower() for name, data in found.items()}
