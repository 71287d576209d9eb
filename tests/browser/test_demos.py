"""Demos in a real JupyterLab: the pointer, a finger, the keyboard alone, a reload, no kernel."""

import re
from pathlib import Path

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import browser_page, open_notebook, run_all, running_lab

ROOT = Path(__file__).parents[2]
CELLS = [
    "from helpers.demos import lecture03, lecture04\nlecture04.ball()",
    "display(lecture03.slide_the_line())",
    "from tests.kits.gestures import playground\nplayground(covered=True)",
    "lecture04.which_way()",
]
BALL, LINE, PLAYGROUND = range(3)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demos")
    (folder / "course").mkdir()
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, CELLS)), metadata=kernel
    )
    nbformat.write(notebook, folder / "course/00_start_here.ipynb")
    (folder / "nbgrader_config.py").write_bytes((ROOT / "nbgrader_config.py").read_bytes())
    lab = running_lab(folder, env={"PYTHONPATH": str(ROOT)})
    with lab as address, browser_page(height=1000, touch=True) as page:
        open_notebook(page, address())
        run_all(page)
        yield page


def fresh(page, number):
    demo = page.locator(".demo").nth(number)
    demo.evaluate("demo => demo.scrollIntoView({block: 'center'})")
    demo.get_by_role("button", name="Reset").click()
    page.wait_for_timeout(200)
    return demo


def shows(demo, text):
    expect(demo.locator(".demo-readout")).to_contain_text(text)


def number(demo, label):
    return demo.get_by_role("textbox", name=label)


def spot(element, across=0.5, up=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=12)
    page.mouse.up()


def swipe(page, start, end):
    chromium = page.context.new_cdp_session(page)
    for kind, places in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        points = [{"x": x, "y": y} for x, y in places]
        chromium.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_play_pauses_steps_and_resets(page):
    demo = fresh(page, BALL)
    step = number(demo, "step")
    demo.get_by_role("button", name="Play").click()
    expect(step).to_have_text(re.compile(r"[2-9]"))
    demo.get_by_role("button", name="Pause").click()
    expect(demo.get_by_role("button", name="Play")).to_be_visible()
    paused = int(step.inner_text())
    demo.get_by_title("One step back").click()
    expect(step).to_have_text(str(paused - 1))
    shows(demo, f"w {1 - 3 * 0.8 ** (paused - 1):.4g} ".replace("-", "−"))

    demo.get_by_role("button", name="Play").click()
    expect(step).to_have_text(re.compile(rf"^({paused + 1}|{paused + 2}|{paused + 3})$"))
    demo.get_by_role("button", name="Reset").click()
    expect(step).to_have_text("0")
    shows(demo, "w −2 ")


def test_a_typed_rate_shows_its_whole_path_and_is_announced(page):
    demo = fresh(page, BALL)
    number(demo, "rate").fill("0.51")
    press(page, "Enter")
    expect(number(demo, "rate")).to_have_text("0.5")
    expect(demo.get_by_role("status")).to_contain_text("Bouncing")
    expect(number(fresh(page, BALL), "rate")).to_have_text("0.05")


@pytest.mark.parametrize("pull", [drag, swipe])
def test_the_dot_and_the_line_follow_a_drag(page, pull):
    demo = fresh(page, LINE)
    dot = demo.get_by_role("application", name="the dot")
    pull(page, spot(dot), spot(demo.locator(".demo-area").last))
    shows(demo, "at the bottom")
    x, y = spot(demo.get_by_role("application", name="the line."))
    slope = number(demo, "slope").inner_text()
    pull(page, (x, y), (x, y - 60))
    shows(demo, "mean residual −0.")
    expect(number(demo, "slope")).to_have_text(slope)


def test_the_keyboard_alone_reveals_turns_edits_and_draws(page):
    demo = fresh(page, PLAYGROUND)
    expect(demo.locator(".demo-readout")).to_be_empty()
    press(page, "Tab", "Enter")
    shows(demo, "points 2")
    press(page, *["Shift+Tab"] * 3, "ArrowLeft")
    shows(demo, "azimuth 5")
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    press(page, "Tab", "Enter", *["Shift+ArrowRight"] * 4)
    shows(demo, "points 3 last x 6")
    press(page, "n", "Enter")
    shows(demo, "points 2 last x 6")
    press(page, "Tab", "Shift+ArrowUp", "Shift+ArrowUp")
    shows(demo, "inked 3")


def test_the_arrow_keys_work_a_menu(page):
    menu = fresh(page, PLAYGROUND).locator("select").last
    menu.focus()
    press(page, "ArrowDown")
    expect(menu).to_have_value("erase", timeout=5000)
    press(page, "ArrowUp")
    expect(menu).to_have_value("draw", timeout=5000)


@pytest.mark.parametrize("pull", [drag, swipe])
def test_a_pointer_turns_edits_and_draws(page, pull):
    demo = fresh(page, PLAYGROUND)
    if (reveal := demo.get_by_role("button", name="Reveal")).count():
        reveal.click()
    shows(demo, "points 2")
    space, plane, grid = demo.locator(".demo-area").all()
    pull(page, spot(plane, 0.8, 0.8), spot(plane, 0.4, 0.8))
    shows(demo, "points 2 last x 4")
    page.touchscreen.tap(*spot(plane, 0.9, 0.1))
    shows(demo, "points 3 last x 9")
    pull(page, spot(grid, 1 / 16, 5 / 16), spot(grid, 15 / 16, 5 / 16))
    shows(demo, "inked 8")
    pull(page, spot(space, 0.75), spot(space, 0.25))
    shows(demo, "azimuth 90")


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_nothing_serious(page, theme):
    page.evaluate(
        "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})",
        f"JupyterLab {theme}",
    )
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    fresh(page, BALL)
    found = Axe().run(page, context=".demo, .jp-OutputArea img").response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []
    expect(page.get_by_alt_text("A bowl with its minimum")).to_have_count(1)


def test_a_reload_keeps_a_demo_and_a_lost_kernel_leaves_its_still(page):
    fresh(page, BALL).get_by_title("One step on").click()
    expect(page.locator(".demo-saved").first).to_be_hidden()
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    open_notebook(page, page.url)
    demo = page.locator(".demo").first
    shows(demo, "w −1.4 ")
    demo.get_by_role("application").press("ArrowRight")
    expect(number(demo, "start")).to_have_text(re.compile("1.9"))

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.restart()")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    open_notebook(page, page.url)
    error = page.get_by_text("model not found").first
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    expect(page.locator(".demo-saved img").first).to_be_visible()
    expect(page.locator(".demo-saved").first).to_contain_text("Run All Cells")
    run_all(page)
    shows(page.locator(".demo").first, "w −2 ")
    expect(page.locator(".demo-saved").first).to_be_hidden()
