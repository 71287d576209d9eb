"""`mlcourse site` on an instructor's own small course, read in Chromium from a sub-folder."""

import json
import shutil
import zipfile

import nbformat
import pytest
from axe_playwright_python.base import AXE_SCRIPT
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect
from pypdf import PdfReader

from grader.model.errors import CourseError
from grader.publish.site import running
from tests.browser.lab import browser_page
from tests.browser.site import DESKTOP, PHONE, dead_links, pages_of, served, started, watch
from tests.grader.small_course import SmallCourse, notebook

pytestmark = pytest.mark.slow
LECTURE, PAGE = "course/14_own.ipynb", "course/14_own.html"
# A small budget, so that the stops are coarse on any machine.
SET_UP = """import numpy as np
from grader.publish.site.ahead import reel
from helpers.demos import kit
reel.MOST_FRAMES, reel.MOST_CPU_SECONDS = 150, 1e9
print("shrink by", open("factor.txt").read())"""
DESCENT = """figure, (axes,) = kit.panels(height=2)
axes.set(xlim=(0, 6), ylim=(-1, 1))
(line,) = axes.plot([], [], "o-", animated=True)
def compute(alpha, start):
    return start * (1 - 2 * alpha) ** np.arange(5)
def draw(result, step, alpha, start):
    line.set_data(np.arange(step + 1), result[: step + 1])
    return kit.Readout({"α": alpha, "start": start, "step": step, "left": result[step]})
controls = {"alpha": kit.slider("rate", 0, 1, 0.1, 0.001), "start": kit.Number(-1, 1, 0.5)}
controls["step"] = kit.player(4, interval=60)
touch = [kit.Handle(axes, "the start", 1, "start")]
kit.Demo(figure, controls, draw, compute, touch=touch, covered=True)"""
POINTS = """figure, (axes,) = kit.panels(height=2)
def scene(unit):
    axes.set_xlabel(unit)
def draw(unit, grid):
    return kit.Readout({"unit": unit, "grid": str(grid)})
controls = {"unit": kit.choice("unit", ["km", "<miles>"]), "grid": kit.toggle("grid")}
kit.Demo(figure, controls | {"points": kit.Points(axes, [[0, 0]])}, draw, scene=scene)"""
LESSON = [
    new_markdown_cell(
        "# 14 · Mine\n\nA [zeugma](glossary.ipynb#Odd-zeugma), [set 1](../release/ps1/ps1.ipynb), "
        "[set 2](../release/ps2/ps2.ipynb) and [code](../helpers/losses.py): $\\hat y = wx$.\n\n"
        + "Filler.\n\n"
        * 60
    ),
    new_code_cell(SET_UP),
    new_code_cell(DESCENT),
    new_markdown_cell(
        "**Try.** $0.337$.\n\n<details><summary>Why</summary>\n\nFolded words.\n\n</details>"
    ),
    new_code_cell(POINTS),
    new_code_cell("import ipywidgets\nipywidgets.IntSlider()"),
    new_code_cell("from helpers.pencil import workshop03 as problems\nproblems.better_line"),
    new_code_cell("problems.better_line"),
]


def write(course, name, cells):
    (course.root / name).parent.mkdir(exist_ok=True)
    nbformat.write(notebook(cells), course.root / name)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("site") / "café course")
    write(course, LECTURE, LESSON)
    write(
        course, "course/glossary.ipynb", [new_markdown_cell("# Terms\n\n## Odd zeugma\n\nA yoke.")]
    )
    (course.root / "course/factor.txt").write_text("half")
    course.run("site", "ps1")
    return course


@pytest.fixture(scope="module")
def browser(course):
    with served(course.root / "site") as (address, sent), browser_page() as page:
        yield page, address, sent, watch(page, address)


@pytest.fixture
def lecture(browser):
    page, address, sent, faults = browser
    sent.clear()
    page.set_viewport_size(DESKTOP)
    page.goto("about:blank")
    page.goto(address + PAGE)
    yield page
    assert faults == []


def reads(demo, words):
    expect(demo.locator(".demo-readout")).to_contain_text(words)


def test_every_page_loads_on_a_phone_with_no_dead_link(course, browser, lecture):
    site = course.root / "site"
    assert list(dead_links(site)) == []
    assert {"release/ps1/ps1.html", "helpers/losses.html", PAGE} < set(pages_of(site))
    lecture.set_viewport_size(PHONE)
    for name in pages_of(site):
        lecture.goto(browser[1] + name)
        assert lecture.evaluate("document.documentElement.scrollWidth") == PHONE["width"], name


def test_frames_load_in_view_and_stay_covered_until_revealed(browser, lecture):
    assert not any(name.endswith(".reel") for name in browser[2])
    demo = started(lecture.locator(".demo").first)
    expect(demo.locator(".demo-readout")).to_be_empty()
    demo.get_by_role("button", name="Reveal").click()
    reads(demo, "α 0.1 start 0.5 step 0 left 0.5")
    assert demo.locator("canvas").evaluate(
        "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    )


def test_the_keys_reach_the_named_rate_and_show_the_whole_path(lecture):
    demo = started(lecture.locator(".demo").first)
    slider, seen = demo.get_by_role("slider", name="rate"), []
    while not seen or float(seen[-1]) < 0.337:
        slider.press("ArrowRight")
        seen.append(slider.get_attribute("aria-valuetext"))
        assert len(set(seen)) == len(seen) < 60
    reads(demo, f"α 0.337 start 0.5 step 4 left {0.5 * (1 - 2 * 0.337) ** 4:.4g}")
    demo.get_by_role("button", name="Reset").click()
    reads(demo, "α 0.1 start 0.5 step 0")


def test_play_runs_to_the_end_and_the_buttons_step(lecture):
    demo = started(lecture.locator(".demo").first)
    demo.get_by_role("button", name="Play").click()
    reads(demo, "step 4 left 0.2048")
    expect(demo.locator(".demo-play")).to_have_text("Play")
    expect(demo.get_by_role("slider", name="step")).to_have_value("4")
    demo.get_by_role("button", name="One stop back").click()
    reads(demo, "step 3 left 0.256")


def test_a_ring_follows_a_drag_and_says_what_else_moved(lecture):
    demo = started(lecture.locator(".demo").first)
    demo.get_by_role("slider", name="rate").press("End")
    reads(demo, "α 1 ")
    demo.locator(".demo-knob").hover()
    box = demo.locator(".demo-stage").bounding_box()
    lecture.mouse.down()
    lecture.mouse.move(box["x"], box["y"] + box["height"], steps=3)
    lecture.mouse.up()
    reads(demo, "α 0.337 start −1 step 4")
    expect(demo.locator(".demo-moved")).to_contain_text("rate to 0.337")
    demo.locator(".demo-knob").press("ArrowUp")
    expect(demo.locator(".demo-readout")).not_to_contain_text("start −1 ")


def test_a_menu_changes_the_scene_and_what_needs_python_says_so(lecture):
    demo = started(lecture.locator(".demo").last)
    before = demo.locator(".demo-stage img").get_attribute("src")
    demo.get_by_role("combobox").select_option(label="<miles>")
    demo.get_by_role("checkbox").check()
    reads(demo, "unit <miles> grid True")
    assert demo.locator(".demo-stage img").get_attribute("src") != before
    assert demo.locator(".demo-area").count() == 0
    expect(demo).to_contain_text("Changing the points needs Python")
    expect(lecture.locator("article")).to_contain_text("This widget needs Python")


def test_pencil_problems_work_and_share_one_script(lecture):
    assert lecture.locator("article script").count() == 1
    problem = lecture.locator("pencil-problem").last
    problem.locator("input[type=text]").first.fill("987654")
    problem.get_by_role("button", name="Check").first.click()
    expect(problem.locator("output").first).to_contain_text("Not yet")
    problem.get_by_role("button", name="Another version").click()
    expect(problem.locator(".pencil-foot")).to_contain_text("2 of")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_lecture_passes_axe(lecture, theme):
    lecture.emulate_media(color_scheme=theme)
    started(lecture.locator(".demo").first)
    lecture.evaluate(AXE_SCRIPT)
    found = lecture.evaluate("axe.run('article', {runOnly: ['wcag2a', 'wcag2aa']})")["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []


def test_search_finds_a_term(browser, lecture):
    lecture.goto(f"{browser[1]}search.html?q=yoke")
    lecture.locator("#search-results").get_by_role("link", name="Terms").click()
    expect(lecture.locator("h2")).to_contain_text("Odd zeugma")


def test_a_download_installs_from_wherever_the_site_is_served(course, browser, lecture):
    link = lecture.locator("a.notebook[href^=blob]").first
    with lecture.expect_download() as saving:
        link.click()
    (wheel,) = (course.root / "site").glob("*.whl")
    text = saving.value.path().read_text("utf-8")
    assert saving.value.suggested_filename == "14_own.ipynb" and ".invalid/" not in text
    assert f'"{browser[1]}{wheel.name}"' in json.loads(text)["cells"][0]["source"]


def test_the_notes_have_each_chapter_with_its_answers_unfolded(course):
    notes = PdfReader(course.root / "site/notes.pdf")
    text = " ".join(page.extract_text() for page in notes.pages)
    assert "Folded words" in text and "yoke" in text and any(page.images for page in notes.pages)
    assert b"file://" not in (course.root / "site/notes.pdf").read_bytes()


def test_no_file_holds_an_answer(course):
    site = course.root / "site"
    with zipfile.ZipFile(next(site.glob("*.whl"))) as wheel:
        assert not any(name.startswith("grader") for name in wheel.namelist())
    for path in (path for path in site.rglob("*") if path.suffix in (".html", ".ipynb", ".js")):
        assert not any(word in path.read_text("utf-8") for word in ("aardvark", "secret one")), path


def test_only_what_has_changed_runs_again(course, monkeypatch):
    class Ran(Exception):
        pass

    def run(*_):
        raise Ran

    def runs(cells):
        try:
            running.executed(notebook(cells), LECTURE, running.Cache(course.root))
        except Ran:
            shutil.copytree(kept, course.root / ".site-cache", dirs_exist_ok=True)
            return True
        return False

    monkeypatch.setattr(running, "_run", run)
    kept = shutil.copytree(course.root / ".site-cache", course.root.with_name("kept"))
    assert not runs([new_markdown_cell("# A new title, with 7 in it"), *LESSON[1:]])
    assert runs([*LESSON[:3], new_markdown_cell("**Try.** $0.338$."), *LESSON[4:]])
    assert runs([*LESSON, new_code_cell("1")])
    (course.root / "course/factor.txt").write_text("a third")
    assert runs(LESSON)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1 / 0", r"15_bad.ipynb does not run. Cell 1 .* ZeroDivisionError"),
        ("print(open('../source/ps1/ps1.ipynb').read().replace('\\\\n\",', '').replace('\"', ''))",
         "The site would give something away"),
    ],
)  # fmt: skip
def test_a_lecture_that_fails_or_prints_an_answer_is_refused(tmp_path, monkeypatch, code, words):
    monkeypatch.setenv("CHROMIUM", "no PDF is needed")
    course = SmallCourse(tmp_path)
    write(course, "course/15_bad.ipynb", [new_code_cell(code)])
    with pytest.raises(CourseError, match=words):
        course.run("site")
    assert not (tmp_path / "site").exists()
