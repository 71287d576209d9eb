"""What holds for every lecture: it runs, its exercises check, and it has the course's parts."""

import re
import shutil
import subprocess
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from helpers.checks import Practice

COURSE = Path(__file__).parents[2] / "course"
NOTEBOOKS = sorted(COURSE.glob("[0-9]*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
SOLUTION = re.compile(r"<summary>Solution</summary>\s*```python\n(.*?)```", re.DOTALL)
RELEASE = "ee79028"
every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def run(notebook):
    NotebookClient(notebook, resources={"metadata": {"path": COURSE}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return outputs


def outcomes(outputs):
    texts = [output.get("data", {}).get("text/plain", "") for output in outputs]
    return [text for text in texts if text[:1] in ("✓", "✗", "○")]


def is_exercise(cell):
    return cell.cell_type == "code" and "raise NotImplementedError" in cell.source


@every_notebook
def test_runs_with_no_exercise_done(path):
    notebook = nbformat.read(path, 4)
    outputs = run(notebook)
    assert [text[0] for text in outcomes(outputs)] == ["○"] * sum(map(is_exercise, notebook.cells))
    if not path.name.startswith("00"):
        assert len(outcomes(outputs)) >= 3
        demos = [
            index
            for index, cell in enumerate(notebook.cells)
            if any(WIDGET in output.get("data", {}) for output in cell.get("outputs", []))
        ]
        assert len(demos) >= 2
        for index in demos:
            assert notebook.cells[index - 1].source.startswith("**Predict.**")
            assert notebook.cells[index + 1].source.startswith("**Try.**")
            assert "What to notice" in notebook.cells[index + 1].source


def from_git(*arguments):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    done = subprocess.run(["git", *arguments], cwd=COURSE.parent, capture_output=True)
    if done.returncode:
        pytest.skip(f"commit {RELEASE} is not in this checkout")
    return done.stdout.decode()


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("number", [f"{number:02}" for number in range(14)])
@pytest.mark.slow
def test_the_released_lecture_runs_unchanged(number):
    names = from_git("ls-tree", "--name-only", f"{RELEASE}:course").split()
    (name,) = [name for name in names if name.startswith(number)]
    released = nbformat.reads(from_git("show", f"{RELEASE}:course/{name}"), 4)
    assert COURSE / name in NOTEBOOKS, "a released lecture keeps its file name"
    # Code that is the same today is run by the test above.
    if code_of(released) != code_of(nbformat.read(COURSE / name, 4)):
        exercises = sum(map(is_exercise, released.cells))
        assert [text[0] for text in outcomes(run(released))] == ["○"] * exercises


@every_notebook
def test_folded_solutions_pass_their_checks(path):
    notebook = nbformat.read(path, 4)
    exercises = 0
    for cell, below in zip(notebook.cells, notebook.cells[1:], strict=False):
        if is_exercise(cell):
            exercises += 1
            cell.source = SOLUTION.search(below.source)[1] + cell.source.splitlines()[-1]
    assert exercises
    found = outcomes(run(notebook))
    assert [text[0] for text in found] == ["✓"] * exercises, found


@every_notebook
def test_each_known_mistake_gets_its_own_hint(path):
    module = import_module(f"helpers.practice.lecture{path.name[:2]}")
    for name in module.__all__:
        practice = getattr(module, name)
        assert isinstance(practice, Practice)
        assert len(practice.mistakes) >= 2, name
        for hint, mistake in practice.mistakes.items():
            assert practice(mistake).hint == hint, name


@pytest.mark.parametrize(
    "path", [path for path in NOTEBOOKS if path.name[:2] != "00"], ids=lambda path: path.stem
)
def test_has_a_failure_case_a_library_comparison_and_a_recap(path):
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    for part in ["## Break it", "## With a library", "## Recap", "### Check yourself"]:
        assert part in text
