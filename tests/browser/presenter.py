"""`mlcourse present` as a lecturer starts it, with a BROWSER that notes the address it is given."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 120
BROWSER = '#!/bin/sh\nprintf %s "$1" > "$0.draft" && mv "$0.draft" "$0.address"\n'


def wait_until(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.1)


@contextmanager
def presenting(course, *arguments):
    """Yields the address that the command opens, and its process."""
    with tempfile.TemporaryDirectory() as home:
        browser, opened = Path(home, "browser"), Path(home, "browser.address")
        browser.write_text(BROWSER)
        browser.chmod(0o700)
        own = {"BROWSER": str(browser), "JUPYTER_CONFIG_DIR": home, "JUPYTER_RUNTIME_DIR": home}
        command = [sys.executable, "-m", "grader", "present", *arguments]
        server = subprocess.Popen(command, cwd=course, env=os.environ | own)
        try:
            wait_until(lambda: opened.exists() or server.poll() is not None)
            assert opened.exists(), "the server stopped while starting"
            yield opened.read_text(), server
        finally:
            server.terminate()
            server.wait()


# The most words on a slide, in one of its lines, and in a table. A formula counts as one.
SLIDE_WORDS, LINE_WORDS, TABLE_WORDS = 65, 36, 90
MEASURE = """() => [...document.querySelectorAll("section")].map((section, number) => {
    window.Reveal?.slide(number);
    fit(section);
    const words = line => {
        const copy = line.cloneNode(true);
        copy.querySelectorAll("math").forEach(formula => formula.replaceWith("x"));
        return copy.textContent.match(/\\S*[\\p{L}\\d]\\S*/gu)?.length ?? 0;
    };
    const all = selector => [...section.querySelectorAll(selector)];
    const scale = box => Number(box.style.getPropertyValue("--scale"));
    return {
        cell: Number(section.dataset.cell) + 1,
        title: section.querySelector(".heading").textContent.trim(),
        spills: all(".lines, .cue").some(spills),
        scale: scale(section.querySelector(".lines")),
        prose: all(".sentence, .item, .rest, .hint, .question").map(words),
        cues: all(".cue").map(words),
        tables: all(".table:not(.frame)").map(words),
        alarms: all(".alarm").map(alarm => alarm.textContent),
        untypeset: all(".lines p, .lines td")
            .some(text =>
                /\\\\[a-z]{2}|\\*\\*/.test(text.innerHTML.replace(/<code>[^$].*?code>/g, ""))),
        kinds: all(".line").map(line => line.classList[1]),
    };
})"""
OFF_STAGE = """demo => [...demo.querySelectorAll(".demo > *, .demo-row > *, .demo-view > *")]
    .map(part => part.getBoundingClientRect())
    .some(box => box.width && (box.right > innerWidth + 1 || box.bottom > innerHeight + 1))"""


def faults_of(page):
    """What is wrong with each slide of the deck that a page shows."""
    return [
        f"slide {number} (cell {slide['cell']}, {slide['title']}): {fault}"
        for number, slide in enumerate(page.evaluate(MEASURE), start=1)
        for fault in _faults_of_slide(slide)
    ]


def _faults_of_slide(slide):
    yield from slide["alarms"]
    if slide["spills"]:
        yield "overflows"
    elif slide["scale"] < 0.83:
        yield f"fits only at {slide['scale']:.0%} of the size"
    if (words := sum(slide["prose"])) > SLIDE_WORDS:
        yield f"{words} words"
    if (words := max(slide["prose"] + slide["cues"], default=0)) > LINE_WORDS:
        yield f"a line of {words} words"
    if (words := sum(slide["tables"])) > TABLE_WORDS:
        yield f"a table of {words} words"
    if set(slide["kinds"]) == {"formula"}:
        yield "a formula with no words"
    if slide["untypeset"]:
        yield "raw TeX or markdown"


def live_demo(page):
    """The current slide's demo, once it is live."""
    page.wait_for_selector("#stage.shown")
    demo = page.frame_locator("#stage").locator(".on-stage .demo")
    demo.wait_for()
    return demo


def stage_faults(page):
    return ["its demo overflows"] if live_demo(page).evaluate(OFF_STAGE) else []
