"""The course as a student and a marker meet it, in a real JupyterLab."""

import json
import sys

import pytest
from playwright.sync_api import expect

from grader.course.course import Course
from grader.model.master import student_notebook
from grader.publish.bundled import init
from tests.browser.lab import open_notebook, run_all, running_lab

LECTURE = "lab/tree/course/04_gradient_descent.ipynb"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    init(root := tmp_path_factory.mktemp("course"))
    return root


@pytest.fixture(scope="module")
def lab(root, tmp_path_factory):
    # A kernel of the same name, left over from some other project, must not be the one that opens.
    stale = tmp_path_factory.mktemp("data") / "kernels/python3"
    stale.mkdir(parents=True)
    spec = {"argv": ["false"], "display_name": "Stale", "language": "python"}
    (stale / "kernel.json").write_text(json.dumps(spec))
    with running_lab(root, env={"JUPYTER_DATA_DIR": str(stale.parents[1])}) as address:
        yield address


def type_and_run(page, containing, source):
    cell = page.locator(".jp-CodeCell", has_text=containing).first
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").fill(source)
    page.keyboard.press("Control+Enter")


def test_it_opens_at_the_start_page_with_the_right_kernel(page, lab):
    open_notebook(page, lab(""))
    assert "00_start_here" in page.url
    type_and_run(page, "import numpy", "import sys, helpers; print('<', sys.prefix, '>')")
    expect(page.locator(".jp-OutputArea").get_by_text(f"< {sys.prefix} >")).to_be_visible()


def test_a_wrong_practice_answer_shows_its_hint(page, lab):
    open_notebook(page, lab(LECTURE))
    run_all(page)
    type_and_run(page, "practice.step(", "practice.step(lambda w, slope, alpha: w + alpha * slope)")
    expect(page.locator(".jp-OutputArea").get_by_text("uphill").first).to_be_visible()


@pytest.mark.parametrize(("name", "says"), [("model", "Success!"), ("ps1", "Not attempted")])
def test_validate_passes_the_model_and_fails_the_blank(page, lab, root, name, says):
    (master,) = Course.at(root).masters("ps1")
    answers = {cell.name: cell.source for cell in master.cells if cell.is_answer}
    (root / "release/ps1/model.ipynb").write_bytes(student_notebook(master, answers))
    open_notebook(page, lab(f"lab/tree/release/ps1/{name}.ipynb"))
    page.locator(".jp-NotebookPanel-toolbar").get_by_text("Validate").click()
    expect(page.locator(".jp-Dialog")).to_contain_text(says)
