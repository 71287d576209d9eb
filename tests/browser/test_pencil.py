"""A student works a pencil problem in JupyterLab."""

import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from helpers.pencil import workshop03
from helpers.pencil.notebook import interactive
from helpers.pencil.problem import Number, Part, Problem, Step
from tests.browser.lab import open_notebook, run_all, running_lab

ROOT = Path(__file__).parents[2]
TYPED = {
    0.75: ["0.75", " .75 ", "0,75", "3/4", "3 / 4", "75%", "+0.750", "7.5e-1"],
    -1 / 3: ["-1/3", "−0.33", "–0,333", "1/-3", "- 0.3333"],
    1500: ["1500", "1,500", "1,500.0"],
    1.5: ["1,500", "1,5"],
}
REPLIES = {
    "-0.75": "Check the sign",
    "0.76": "close",
    "4/3": "Upside down",
    "7": "Not yet",
    **dict.fromkeys(["", "abc", "1/0", "1 1/2", "<img src=x>"], "Type a number"),
}


def test_a_number_is_read_as_people_type_it(page):
    def reply(typed):
        page.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        return page.locator("output").inner_text()

    def show(value):
        part = Part(
            "Find $x$.", [Number("$x =$", value, {"Upside down.": 1 / value})], [Step("So.")]
        )
        page.set_content(interactive("A title", "calculate", 1, [Problem("", [part], {})]))

    for value, spellings in TYPED.items():
        show(value)
        assert {typed: reply(typed) for typed in spellings} == dict.fromkeys(spellings, "✓ Right.")
    show(0.75)
    for typed, words in REPLIES.items():
        assert words in reply(typed) and "✓" not in reply(typed), typed


@pytest.mark.slow
def test_a_problem_checks_unfolds_and_renews_itself_with_no_kernel(page, tmp_path):
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    shutil.copy(ROOT / "course/workshops/03_fitting_a_line.ipynb", tmp_path / "workshop.ipynb")
    page.set_viewport_size({"width": 1280, "height": 7000})
    with running_lab(tmp_path) as address:
        open_notebook(page, address("lab/tree/workshop.ipynb"))
        run_all(page)
        page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
        open_notebook(page, address("lab/tree/workshop.ipynb"))
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")

        problem = page.locator("pencil-problem", has_text="Which line is better?")
        first, second = (problem.locator("form:visible").nth(place) for place in range(2))
        a, b, best = workshop03.better_line(0).blanks
        # JupyterLab must not take these keys for its own shortcuts.
        first.get_by_role("textbox").first.click()
        for typed, key in [(a.value, "Tab"), (4 * b.value, "Enter")]:
            page.keyboard.type(str(typed))
            page.keyboard.press(key)
        expect(first.locator("output")).to_contain_text(["✓ Right.", "sum of the squares"])
        second.get_by_label(best.right).check()
        second.get_by_role("button", name="Check").click()
        expect(second.locator("output")).to_have_text("✓ Right.")

        for shown in (1, 2):
            first.locator(".pencil-step").press("Enter")
            expect(first.locator("li:visible")).to_have_count(shown)
        found = Axe().run(page, context="pencil-problem").response["violations"]
        assert [each["help"] for each in found if each["impact"] != "minor"] == []

        before = problem.locator(".pencil-version:visible table").first.inner_text()
        problem.get_by_role("button", name="Another version").click()
        assert problem.locator(".pencil-version:visible table").first.inner_text() != before
        expect(first.locator("li:visible")).to_have_count(0)
