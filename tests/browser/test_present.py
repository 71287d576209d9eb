"""`mlcourse present`, at the address that it opens."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import psutil
import pytest
from axe_playwright_python.base import AXE_SCRIPT
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from grader.publish.deck.page import Deck
from tests.browser.lab import browser_page, find_chromium
from tests.browser.presenter import faults_of, live_demo, presenting, stage_faults, wait_until

ROOT = Path(__file__).parents[2]
LECTURES = [path for path in sorted(ROOT.glob("course/[0-9]*.ipynb")) if path.name[:2] != "00"]
CELLS = [
    new_markdown_cell("# 14 · A test\n\nA model has a loss. **Is it low?**"),
    new_code_cell(
        "from helpers.demos import lecture04 as demos\n"
        "from helpers.practice import lecture04 as practice"
    ),
    new_markdown_cell("## Slopes\n\nIts **slope** is $2w$. Only the speaker reads this."),
    new_code_cell("total = 1 / 0"),
    new_markdown_cell("### Your turn: one step\n\nReturn the next $w$."),
    new_code_cell("def step(w, slope, alpha):\n    return w + alpha * slope\npractice.step(step)"),
    new_markdown_cell("## A ball\n\n**Predict.** A ball rolls. Where will it stop?"),
    new_code_cell("display(demos.ball(step))"),
    new_markdown_cell(
        "### Check yourself\n\n<details><summary>1. Is it so?</summary>\n\nIt is.\n\n</details>"
    ),
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for folder in ("course", "source", "docs/teaching"):
        (root / folder).mkdir(parents=True)
    (root / "nbgrader_config.py").write_bytes((ROOT / "nbgrader_config.py").read_bytes())
    (root / "docs/teaching/14.md").write_text("|Demo|Settings|\n|-|-|\n|`ball`|Go slowly|\n")
    nbformat.write(nbformat.v4.new_notebook(cells=CELLS), root / "course/14_test.ipynb")
    return root


@pytest.fixture(scope="module")
def served(course):
    with presenting(course, "14") as address_and_server:
        yield address_and_server


def kernels_of(server):
    children = psutil.Process(server.pid).children()
    return [child for child in children if "ipykernel_launcher" in arguments_of(child)]


def arguments_of(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def opened(page, address):
    page.goto(address)
    page.wait_for_function("window.Reveal?.isReady()")
    return page.locator("section.present")


def click_on_to(page, words):
    while words not in page.locator("section.present .slide").inner_text():
        assert not page.evaluate("Reveal.isLastSlide()"), f"no slide says {words}"
        page.keyboard.press("PageDown")


def on_the_demo(page, address):
    opened(page, address)
    click_on_to(page, "Predict. Where will it stop?")
    return live_demo(page)


def tab_to(page, control):
    for _ in range(20):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError("Tab does not reach it")


def serious_faults(frame):
    frame.evaluate(AXE_SCRIPT)
    found = frame.evaluate("axe.run({exclude: ['#stage']}, {iframes: false})")["violations"]
    return [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")]


def test_it_opens_on_the_lecture_and_a_stranger_gets_a_login_page(page, served):
    address, _ = served
    assert address.startswith("http://127.0.0.1:")
    for path in ("", "stage", "pulse/"):
        page.goto(address.partition("?")[0] + path)
        assert "/login" in page.url
    expect(opened(page, address)).to_contain_text("14 · A test")


def test_a_clicker_gives_the_whole_lecture_offline(page, served):
    elsewhere = []
    page.route(
        lambda url: not url.startswith(("http://127.0.0.1:", "blob:")),
        lambda route: (elsewhere.append(route.request.url), route.abort()),
    )
    slide = opened(page, served[0])
    for words in [
        "Is it low?",
        'Cell 4 ("total = 1 / 0") raised ZeroDivisionError',
        "The saved answer is wrong",
        "A ball rolls",
        "Predict. Where will it stop?",
    ]:
        click_on_to(page, words)
        assert serious_faults(page) == [], words
    expect(live_demo(page)).to_contain_text("not right yet")
    assert stage_faults(page) == []
    click_on_to(page, "Is it so?")
    expect(slide.locator(".slide").get_by_text("It is.")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(slide.locator(".slide").get_by_text("It is.")).to_be_visible()
    assert elsewhere == []


def test_the_keyboard_works_a_demo_and_the_clicker_always_turns_the_slide(page, served):
    demo, slide = on_the_demo(page, served[0]), page.locator("section.present")
    handle, readout = demo.locator(".noUi-handle").last, demo.locator(".demo-readout")
    tab_to(page, handle)
    assert handle.evaluate("handle => getComputedStyle(handle).outlineStyle") == "solid"
    before = readout.text_content()
    page.keyboard.press("ArrowRight")
    expect(readout).not_to_have_text(before)
    expect(slide).to_have_attribute("data-kind", "demo")
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("Is it so?")

    for part in (handle, demo.locator(".widget-readout").first):
        page.keyboard.press("ArrowLeft")
        part.click()
        page.keyboard.press("ArrowRight")
        expect(slide).to_contain_text("Is it so?")

    page.keyboard.press("PageUp")
    before = readout.text_content()
    page.keyboard.press("Space")
    expect(readout).not_to_have_text(before)
    expect(slide).to_have_attribute("data-kind", "demo")


def test_the_place_survives_a_reload_and_a_killed_kernel_and_no_kernel_leaks(page, served):
    address, server = served
    on_the_demo(page, address)
    newest = max(kernels_of(server), key=psutil.Process.create_time)
    page.reload()
    live_demo(page)
    wait_until(lambda: not newest.is_running(), seconds=20)

    max(kernels_of(server), key=psutil.Process.create_time).kill()
    expect(page.get_by_role("status").first).to_contain_text("lost their kernel")
    demo = live_demo(page)
    before = demo.locator(".demo-readout").text_content()
    demo.locator(".demo-play").click()
    expect(demo.locator(".demo-readout")).not_to_have_text(before)


def test_the_speakers_window_has_the_prose_and_the_teaching_notes(page, served):
    opened(page, served[0])
    click_on_to(page, "Its slope is")
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Only the speaker reads this.")
    preview = popup.value.frame_locator("#current-slide iframe")
    expect(preview.locator("section.present")).to_contain_text("Its slope is")
    click_on_to(page, "Predict. Where will it stop?")
    expect(notes).to_contain_text("Settings: Go slowly")
    expect(preview.locator("section.present img")).to_be_visible()
    assert preview.locator("#stage").count() == 0


def test_a_reload_keeps_the_line(page, served):
    slide = opened(page, served[0])
    click_on_to(page, "Is it low?")
    page.reload()
    expect(slide.locator(".slide").get_by_text("Is it low?")).to_be_visible()


@pytest.mark.slow
def test_demos_alone_and_words_on_the_screen_when_the_server_stops(page, course):
    with presenting(course, "14", "--demos") as (address, server):
        opened(page, address)
        assert "Is it low?" not in page.content()
        click_on_to(page, "Predict. A ball rolls. Where will it stop?")
        live_demo(page)
        (kernel,) = kernels_of(server)
    expect(page.locator("#status")).to_contain_text("The server has stopped")
    expect(page.locator("#stage")).to_be_hidden()
    expect(page.locator("section.present img")).to_be_visible()
    assert not kernel.is_running()


@pytest.mark.slow
def test_a_pdf_has_a_page_for_each_slide_or_says_what_it_lacks(course):
    def present(browser):
        command = [sys.executable, "-m", "grader", "present", "14", "--pdf"]
        env = os.environ | {"CHROMIUM": browser}
        return subprocess.run(command, cwd=course, env=env, capture_output=True, text=True)

    assert "CHROMIUM names nowhere, which is not a program" in present("nowhere").stderr
    assert "Cell 4" in present(find_chromium()).stderr
    pdf = (course / "14_test.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 8
    assert b"/Subtype /Image" in pdf


@pytest.mark.slow
@pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)
def test_no_slide_overflows_or_is_a_wall_of_text(lecture):
    html = Deck(lecture).page()
    with browser_page(1280, 720) as page:
        page.set_content(html)
        assert faults_of(page) == []
