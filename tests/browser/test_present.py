"""Every screen of `mlcourse present`. Set SCREENSHOTS to a folder to keep a picture of each."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import presenter
from tests.browser.lab import browser_page, presenting

ROOT = Path(__file__).parents[2]
LECTURES = [path for path in sorted(ROOT.glob("course/*.ipynb")) if path.name[:2] != "00"]
MEASURE = """slide => {
    const image = slide.querySelector(".demo > img"), box = image.getBoundingClientRect();
    const width = Math.min(box.width, box.height * image.naturalWidth / image.naturalHeight);
    const parts = slide.querySelectorAll(".question p, .widget-inline-hbox, button, .demo-readout");
    const outside = [...parts].map(part => part.getBoundingClientRect())
        .filter(r => r.left < 0 || r.top < 0 || r.right > innerWidth || r.bottom > innerHeight);
    const scrolls = [slide, ...slide.querySelectorAll(".widget-box")]
        .some(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1);
    return {width, density: image.naturalWidth / width, outside: outside.length, scrolls};
}"""


@pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)
def test_each_demo_fits_the_screen_under_its_question(lecture):
    cells = json.loads(lecture.read_bytes())["cells"]
    count = sum("".join(cell["source"]).startswith("**Predict.**") for cell in cells)
    with presenting(ROOT, lecture.name[:2]) as address, browser_page(1280, 720, 2) as page:
        elsewhere = []
        page.route(
            lambda url: not url.startswith("http://127.0.0.1:"),
            lambda route: (elsewhere.append(route.request.url), route.abort()),
        )
        page.goto(address(""))
        expect(page.locator(".slide .demo > img")).to_have_count(count)
        slide = page.locator(".slide.current")
        for number in range(1, count + 1):
            expect(slide.locator(".count")).to_have_text(f"{number} / {count}")
            expect(slide.locator(".question")).to_contain_text("Predict.")
            expect(slide.locator(".question")).not_to_contain_text("$")
            image = slide.locator(".demo > img")
            image.evaluate("image => image.decode()")
            found = slide.evaluate(MEASURE)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{lecture.name[:2]}-{number}.png", scale="css")
            assert (found["outside"], found["scrolls"]) == (0, False), number
            assert found["width"] >= 850, number
            assert found["density"] >= 2, number
            if slide.locator(".widget-play").count():
                still = image.get_attribute("src")
                page.keyboard.press("Space")
                expect(image).not_to_have_attribute("src", still)
            page.keyboard.press("PageDown" if number % 2 else "ArrowRight")
        page.keyboard.press("ArrowLeft")
        expect(slide.locator(".count")).to_have_text(f"{count - 1} / {count}")
        assert page.locator(".jp-InputArea:visible").count() == 0
        assert elsewhere == []


def test_the_browser_opens_on_the_lecture_and_a_stranger_gets_a_login_page(page):
    with presenter.presenting(ROOT, "02") as (address, _):
        assert address.startswith("http://127.0.0.1:")
        page.goto(address.partition("?")[0])
        assert "/login" in page.url
        page.goto(address)
        expect(page.locator(".slide.current")).to_contain_text("Predict.")
