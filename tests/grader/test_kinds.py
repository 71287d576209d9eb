"""The guide's kinds of exercise, and what the judge and the report make of wrong answers."""

import json
import re
import sqlite3

import pytest

from grader.course.course import Course
from grader.model.master import student_notebook
from tests.grader.small_course import ROOT, SmallCourse, cell, notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    guide = (ROOT / "docs/authoring.md").read_text("utf-8")
    section = guide.split("### More kinds of exercise")[1].split("\n### A master's")[0]
    setup, *blocks = re.findall(r"```python\n(.*?)\n```", section, re.DOTALL)
    cells = [cell("setup", "setup", setup)]
    for answer, test in zip(blocks[::3], blocks[1::3], strict=True):
        name = re.match(r"\w+ (\w+)", answer)[1]
        cells += [cell("answer", name, answer), cell("test", f"{name}_test", test, 1)]
    root = tmp_path_factory.mktemp("kinds")
    course = SmallCourse(root, notebook(cells), "\n\n".join(blocks[2::3]))
    course.run("release", "ps1")
    (master,) = Course.at(root).masters("ps1")
    wrong = {variant.exercise: variant.source for variant in Course.at(root).variants(master)}
    for student, answers in {"model": master.model_answers, "blank": {}, "wrong": wrong}.items():
        course.hand_in(student, student_notebook(master, answers))
    return course


def totals(course):
    return {student: sum(scores.values()) for student, scores in course.auto_scores().items()}


def test_each_kind_is_released_and_graded_with_its_known_mistake(course):
    course.run("grade", "ps1")
    assert totals(course) == {"model": 5, "blank": 0, "wrong": 0}
    marks = course.standings()["wrong"].marks
    assert [m.mistake.split(".")[0] + "_test" for m in marks.values()] == [n for _, n in marks]


@pytest.mark.slow
def test_each_kind_is_graded_by_a_plain_nbgrader(course, tmp_path):
    stock = SmallCourse(tmp_path, config="")
    (tmp_path / "source/ps1/ps1.ipynb").write_bytes(
        (course.root / "source/ps1/ps1.ipynb").read_bytes()
    )
    for path in course.root.glob("submitted/*/ps1/ps1.ipynb"):
        stock.hand_in(path.parts[-3], path.read_bytes())
    stock.shell("nbgrader", "generate_assignment", "ps1")
    stock.shell("nbgrader", "autograde", "ps1")
    assert totals(stock) == {"model": 5, "blank": 0, "wrong": 0}


def test_wrong_answers_are_diagnosed_and_grouped_by_behaviour(small):
    for student, answers in {
        "ada": {"double": "def double(x):\n    return 6 * np.asarray(x)"},
        "bob": {"double": "def double(x):\n    return [v * 6.0 for v in x]"},
        "cy": {"double": "def double(x):\n    y = 1\n    return y[0]"},
        "dee": {"spread": "def spread(x):\n    return max(x) + min(x)"},
        "eve": {"slope": "def slope(f, at):\n    return 6"},
    }.items():
        small.hand_in(student, small.work(**answers))
    small.run("grade", "ps1")
    told = {s: " ".join(m.message for m in v.marks.values()) for s, v in small.standings().items()}
    assert "Every entry is 3 times too large" in told["ada"]
    assert "Line 3 of `double` raised it: return y[0]" in told["cy"]
    assert "where it should subtract" in told["dee"] and "611" not in told["dee"]
    assert "It never uses `f` or `at`" in told["eve"]

    small.run("report", "ps1")
    report = (small.root / "reports/ps1.html").read_text("utf-8")
    assert re.findall(r"(\d+) students share this mistake", report) == ["2"]
    assert "Returned: array([ 6, 18])" in report and "asarray" in report

    with sqlite3.connect(small.root / "gradebook.db") as book:
        (table,) = book.execute("SELECT name FROM sqlite_master WHERE sql LIKE '%diagnoses%'")
        older = json.dumps({"double_test": ["✗ Wrong.", ""]})
        book.execute(f"UPDATE {table[0]} SET diagnoses = ?", [older])
    book.close()
    small.run("report", "ps1")
    assert "share this mistake" not in (small.root / "reports/ps1.html").read_text("utf-8")
