"""The web edition: build times, page weights, and each demo's answer to a key in Chromium.

    python -m benchmarks.site              build a fresh course with every set, and measure it
    python -m benchmarks.site FOLDER [04]  measure a site that is built, or only some of its pages

The site is served from a sub-folder on loopback, with no compression and no cache. A move's clock
starts at a real key press, and stops once the browser has painted the new picture. The floor is a
bare page whose slider paints one square on a canvas. Each is timed twice: idle, when headless
Chromium paints the moment that it can, and paced, when it waits for the next of 60 frames a second
as a screen does. The goal is for the paced time. Exits with 1 if a goal is missed.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import nbformat

from benchmarks.browser import WAIT, WATCH
from benchmarks.harness import MLCOURSE, header, row, scratch_course, seconds
from grader.course.course import Course
from tests.browser.lab import browser_page
from tests.browser.site import pages_of, served, started, watch

FIRST_BUILD_SECONDS, REBUILD_SECONDS, PAGE_MB, SITE_MB, TIMES_THE_FLOOR = 600, 60, 1.5, 150, 2
# It has the most demos.
EDITED = "course/04_gradient_descent.ipynb"
KEYS = ["ArrowRight", "ArrowLeft"] * 6
FLOOR = """<input type="range" oninput="
    const canvas = document.querySelector('canvas');
    canvas.getContext('2d').fillRect(this.value, 0, 9, 9);
    canvas.dispatchEvent(new Event('demo-painted', {bubbles: true}));
"><canvas></canvas>"""
PACE = """paced => {
    cancelAnimationFrame(window.pacer);
    const tick = () => window.pacer = requestAnimationFrame(tick);
    if (paced) tick();
}"""


def builds_in_time(root: Path) -> bool:
    def edited(cell: Any) -> None:
        notebook = nbformat.read(root / EDITED, as_version=4)
        notebook.cells.append(cell)
        nbformat.write(notebook, root / EDITED)

    command = [*MLCOURSE, "site", *Course.at(root).assignments()]
    header("Build", "Seconds")
    row("The first", f"{(first := seconds(root, command)):.0f}")
    edited(nbformat.v4.new_markdown_cell("One more sentence."))
    row("After an edit of lecture 04's prose", f"{(prose := seconds(root, command)):.0f}")
    edited(nbformat.v4.new_code_cell("1 + 1"))
    row("After an edit of its code", f"{(code := seconds(root, command)):.0f}")
    return first < FIRST_BUILD_SECONDS and max(prose, code) < REBUILD_SECONDS


def milliseconds(page: Any, control: Any, paced: bool) -> float:
    """The median time to paint after a key. A move past the control's end paints nothing."""
    page.evaluate(PACE, paced)
    control.focus()
    times: list[float | None] = []
    for key in KEYS:
        # Uneven, so that the presses fall all over the screen's frame.
        page.wait_for_timeout(40 + 3 * len(times))
        page.keyboard.press(key)
        times.append(page.evaluate(WAIT))
    return median([time for time in times if time is not None] or [float("inf")])


def slowest_controls(page: Any) -> Iterator[tuple[str, float, float]]:
    """The name, idle time and paced time of each demo's slowest slider, or else of its menu."""
    page.evaluate(WATCH)
    for demo in map(started, page.locator(".demo").all()):
        controls = demo.locator("input[type=range]").all() or demo.locator("select").all()
        if timed := [(milliseconds(page, control, paced=False), control) for control in controls]:
            idle, slowest = max(timed, key=lambda pair: pair[0])
            name = slowest.get_attribute("aria-label") or "menu"
            yield name, idle, milliseconds(page, slowest, paced=True)


def first_load_mb(page: Any, address: str, sent: Counter[str]) -> float:
    sent.clear()
    page.goto(address, wait_until="networkidle")
    return sent.total() / 1e6


def is_light_and_quick(site: Path, only: str = "") -> bool:
    weights, times = {}, []
    with served(site) as (address, sent), browser_page() as page:
        faults = watch(page, address)
        page.set_content(FLOOR)
        page.evaluate(WATCH)
        least, floor = (milliseconds(page, page.locator("input"), paced) for paced in (False, True))
        print(f"\nThe floor is {least:.1f} ms idle, and {floor:.1f} ms paced.\n")
        header("Demo, and its slowest control", "Idle, ms", "Paced, ms", "× the paced floor")
        for name in (name for name in pages_of(site) if only in name):
            weights[name] = first_load_mb(page, address + name, sent)
            for number, (label, idle, time) in enumerate(slowest_controls(page), start=1):
                times.append(time)
                figures = f"{idle:.1f}", f"{time:.1f}", f"{time / floor:.2f}"
                row(f"{Path(name).stem} {number}, {label}", *figures)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) / 1e6
    heaviest = max(weights, key=weights.__getitem__)
    print(f"\n{len(times)} demos, paced: median {median(times):.1f} ms, slowest {max(times):.1f}.")
    print(f"{len(weights)} pages: a first load's median is {median(weights.values()):.2f} MB.")
    print(f"The heaviest is {heaviest}, at {weights[heaviest]:.2f} MB. The site is {size:.0f} MB.")
    print(*faults, f"{len(faults)} errors or outside requests.", sep="\n")
    is_light = weights[heaviest] < PAGE_MB and size < SITE_MB
    return is_light and max(times) <= TIMES_THE_FLOOR * floor and not faults


def main(folder: str = "", only: str = "") -> int:
    if folder:
        return int(not is_light_and_quick(Path(folder), only))
    with scratch_course() as root:
        return int(not all([builds_in_time(root), is_light_and_quick(root / "site")]))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
