"""The snippets of ee79028's docs/authoring.md work as written, with that commit's own files."""

import json
import re
import subprocess

import nbformat
import pytest

from grader.cells.execute import execute
from tests.grader.small_course import ROOT, SmallCourse, cell


def released(path):
    shown = subprocess.run(["git", "show", f"ee79028:{path}"], cwd=ROOT, capture_output=True)
    if shown.returncode:
        pytest.skip("this copy lacks the repository's history")
    return shown.stdout.decode()


@pytest.fixture(scope="module")
def snippets():
    blocks = re.findall(r"```\w+\n(.*?)\n```", released("docs/authoring.md"), re.DOTALL)
    names = ["demo", "practice", "question", "answer", "tests", "mistake", "metadata"]
    return dict(zip(names, blocks, strict=True))


def test_the_demo_moves(snippets):
    demo = execute(snippets["demo"], {})
    first = demo.view.frame
    demo.set(step=2)
    assert demo.view.frame != first
    assert "0.64" in demo.readout.html()


def test_the_practice_check_gives_its_hint(snippets):
    namespace = {}
    assert execute(snippets["practice"], namespace).hint == "`//` rounds down. Use `/`."
    assert namespace["check_halve"](lambda x: x * 0.5).outcome == "right"


def test_the_graded_exercise_is_released_and_graded(snippets, tmp_path):
    master = nbformat.reads(released("source/ps1/ps1.ipynb"), 4)
    master.cells += [
        cell("text", "worst_delay_question", snippets["question"]),
        cell("answer", "worst_delay", snippets["answer"]),
        cell("test", "worst_delay_test", snippets["tests"], 2),
    ]
    master.metadata.update(json.loads(f"{{{snippets['metadata']}}}"))
    mistakes = f"{released('mistakes/ps1.py')}\n\n{snippets['mistake']}\n"
    course = SmallCourse(tmp_path, master, mistakes, released("nbgrader_config.py"))
    (tmp_path / "source/ps1/trips.csv").write_text("km,minutes\n")

    course.run("release", "ps1")
    assert (tmp_path / "release/ps1/trips.csv").exists()
    assert "An early trip is not late" in (tmp_path / "release/ps1/hints.json").read_text()
    assert "All 4 scores equal" in course.run("demo", "ps1", "--students", 4)
    assert "12. The worst trip" in (tmp_path / "demo-course/reports/ps1.html").read_text("utf-8")
