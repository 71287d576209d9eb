"""A ten-point course for the grader's tests, and ways to hand work in to it."""

import copy
import csv
import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook
from typer.testing import CliRunner

from grader.cli import app
from grader.course.course import Course
from grader.gradebook.standings import read_sheet
from grader.model.errors import CourseError
from grader.model.master import student_notebook
from grader.sandbox.selftest import can_confine

ROOT = Path(__file__).parents[2]
needs_confinement = pytest.mark.skipif(
    not can_confine(), reason="this system cannot confine student code"
)

RIGHT = {
    "double": "def double(x):\n    return 2 * np.asarray(x)",
    "spread": "def spread(x):\n    return np.max(x) - np.min(x)",
    "slope": "def slope(f, at):\n    return (f(at + 1e-6) - f(at - 1e-6)) / 2e-6",
}
MISTAKES = '''
import numpy as np

@mistake("double", demo="lecture04.ball")
def squares(x):
    """Doubling is not squaring."""
    return np.asarray(x) ** 2

@mistake("spread")
def largest_only(x):
    """Subtract the smallest."""
    return np.max(x)

@also_right("spread")
def with_ptp(x):
    return np.ptp(x)
'''


def cell(kind, name, source, points=None):
    is_text = kind in ("text", "written")
    made = (nbformat.v4.new_markdown_cell if is_text else nbformat.v4.new_code_cell)(
        source, id=name
    )
    made.metadata["nbgrader"] = {
        "grade_id": name,
        "grade": kind in ("test", "written"),
        "solution": kind in ("answer", "written"),
        "locked": kind not in ("answer", "written"),
        "task": False,
        "schema_version": 3,
    } | ({} if points is None else {"points": points})
    if kind in ("setup", "demo"):
        made.metadata["tags"] = [kind]
    return made


def answer(name):
    first, body = RIGHT[name].split("\n")
    return cell("answer", name, f"{first}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION")


def tests(name, points, visible, hidden):
    source = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return cell("test", name, source, points)


tests.__test__ = False


def master():
    cells = [
        cell("text", "intro", "# A small set\n\nThree functions."),
        cell(
            "setup", "setup", "import numpy as np\nfrom helpers.checks import check, check_hidden"
        ),
        cell(
            "text", "ask1", "## 1. Double (3 points)\n\nFind $2x$.\n\n*Reread: [Twice](x.ipynb).*"
        ),
        answer("double"),
        tests(
            "double_test",
            3,
            'check(double, [1, 3], gives=np.array([2, 6]), case="two numbers")',
            'check_hidden(double, [4017, 5], gives=np.array([8034, 10]), case="secret one")',
        ),
        cell("text", "ask2", "## 2. Spread (3 points)"),
        cell("demo", "picture", "sample = np.array([3, 9, 4])"),
        answer("spread"),
        tests(
            "spread_test",
            3,
            'data = np.array([0, 7])\ncheck(spread, data, gives=7, case="from zero")',
            'check_hidden(spread, np.array([-6113, 2]), gives=6115, case="secret two")',
        ),
        cell("text", "ask3", "## 3. Slope (4 points)"),
        answer("slope"),
        tests(
            "slope_test",
            4,
            'check(slope, lambda w: w**2, 3, gives=6, case="a parabola", rtol=1e-4)',
            'check_hidden(slope, lambda w: np.sin(w), 0, gives=1, case="secret three", rtol=1e-4)',
        ),
        cell("text", "ask4", "## 4. Why? (2 points, written)"),
        cell(
            "written", "why", "Because of the aardvark theorem.\n\n**Mark scheme.** 2: says so.", 2
        ),
    ]
    limits = {"cell_seconds": 4, "memory_mb": 400, "disk_mb": 20}
    return notebook(cells, mlcourse={"judge": "outside", "limits": limits})


def notebook(cells, **metadata):
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel, **metadata})


def find(work, name):
    return next(each for each in work["cells"] if each.get("id") == name)


def code(source):
    return {
        "cell_type": "code",
        "source": source,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }


def text(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


def insert(work, before, *cells):
    place = work["cells"].index(find(work, before)) if before else len(work["cells"])
    work["cells"][place:place] = map(copy.deepcopy, cells)


def remove(work, name):
    work["cells"].remove(find(work, name))


class SmallCourse:
    def __init__(self, root, source=None, mistakes=MISTAKES, config=None):
        self.root = Path(root)
        (self.root / "mistakes").mkdir(parents=True)
        (self.root / "mistakes/ps1.py").write_text(mistakes)
        shutil.copy(ROOT / "nbgrader_config.py", self.root)
        if config is not None:
            (self.root / "nbgrader_config.py").write_text(config)
        self.set_master(source or master())

    def set_master(self, source, name="ps1"):
        (self.root / "source/ps1").mkdir(parents=True, exist_ok=True)
        nbformat.write(source, self.root / f"source/ps1/{name}.ipynb")
        self._master = None

    def work(self, **answers):
        """The student version with right answers, apart from those given."""
        self._master = self._master or Course.at(self.root).masters("ps1")[0]
        return json.loads(student_notebook(self._master, RIGHT | answers))

    def blank(self):
        self.work()
        return json.loads(student_notebook(self._master, {}))

    def hand_in(self, student, work, name="ps1.ipynb"):
        path = self.root / "submitted" / student / "ps1" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(work))
        return path

    def run(self, *args):
        """`mlcourse ARGS` in this process. Raises the CourseError that the command would print."""
        # Other workers would each take seconds to start. `shell` runs the command with them.
        if args[0] == "grade" and not {"--jobs", "--scheduler"} & set(args):
            args += ("--jobs", 1)
        with chdir(self.root):
            result = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    def refusal(self, *args):
        with pytest.raises(CourseError) as refused:
            self.run(*args)
        return str(refused.value)

    def start(self, program, *args, env=None, **options):
        return subprocess.Popen(
            [sys.executable, "-m", program, *map(str, args)],
            cwd=self.root,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **options,
        )

    def shell(self, program, *args, env=None, code=0):
        """`python -m PROGRAM ARGS` in a process of its own."""
        process = self.start(program, *args, env=env)
        output = process.communicate()[0]
        assert process.returncode == code, output[-2000:]
        return output

    def book(self):
        return Gradebook(f"sqlite:///{self.root}/gradebook.db", "linear-models")

    def auto_scores(self, assignment="ps1"):
        """Each student's score on each test cell, as nbgrader's own API reports it."""
        with self.book() as book:
            return {
                submission.student_id: {
                    grade.name: grade.auto_score
                    for part in submission.notebooks
                    for grade in part.grades
                    if grade.cell_type == "code"
                }
                for submission in book.assignment_submissions(assignment)
            }

    def mark(self, student, name, score, comment=None):
        """What the formgrader does."""
        with self.book() as book:
            grade = book.find_grade(name, "ps1", "ps1", student)
            grade.manual_score, grade.needs_manual_grade = score, False
            if comment:
                book.find_comment(name, "ps1", "ps1", student).manual_comment = comment
            book.db.commit()

    def standings(self):
        return {s.student: s for s in read_sheet(Course.at(self.root), "ps1").standings}

    def exported(self, *args):
        self.run("export", *args)
        with (self.root / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def autograded(self, student):
        return (self.root / "autograded" / student / "ps1/ps1.ipynb").read_text()


def as_bytes(work):
    return work if isinstance(work, bytes) else json.dumps(work).encode()
