"""What holds for every workshop and primer: it runs, and it sets each of its problems."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from helpers.pencil import catalogue

COURSE = Path(__file__).parents[2] / "course"
NOTEBOOKS = [*sorted(COURSE.glob("primers/*.ipynb")), *sorted(COURSE.glob("workshops/*.ipynb"))]


def problems_of(path):
    is_workshop = path.parent.name == "workshops"
    module = f"workshop{path.name[:2]}" if is_workshop else f"primer_{path.stem}"
    return [each for name, each in catalogue().items() if name.startswith(f"{module}.")]


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_runs_and_shows_each_of_its_problems(path):
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    bundles = [output.get("data", {}) for output in outputs]
    shown = [each["text/plain"] for each in bundles if "<pencil-" in each.get("text/html", "")]
    assert sorted(shown) == sorted(map(repr, problems_of(path)))
    assert any("image/png" in each for each in bundles)


@pytest.mark.parametrize("lecture", sorted(COURSE.glob("[01]*.ipynb"))[1:], ids=lambda p: p.stem)
def test_each_lecture_leads_to_a_workshop_with_two_examples_and_five_problems(lecture):
    workshop = COURSE / "workshops" / lecture.name
    assert f"(workshops/{lecture.name})" in lecture.read_text("utf-8")
    text = workshop.read_text("utf-8")
    assert "## Example 1" in text and "## Example 2" in text
    problems = problems_of(workshop)
    assert len(problems) >= 5
    assert {each.kind for each in problems} == {
        "calculate",
        "derive",
        "read a plot",
        "find the flaw",
    }
