"""From one written answer to the next: `mlcourse mark` beside the formgrader, in Chromium.

    python -m benchmarks.marking [300 3000 ...]

Both mark the first written question of one simulated class's ps1, in the same gradebook. The clock
starts at the real key press that saves and moves on (Enter; Ctrl-. in the formgrader). It stops
after the first frame that shows the next answer ready to mark. The formgrader is spared its
MathJax, which needs the network, and its first page is not timed. Exits with 1 if a goal is missed.
"""

import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

from nbgrader.api import Gradebook

from benchmarks.harness import MLCOURSE, header, row, scratch_course, seconds
from grader.course.course import Course
from grader.simulation.students import write_class
from tests.browser.lab import browser_page, running_lab
from tests.grader.marking_page import start_server

SEED, QUESTION = 2027, "bridge_and_tunnel"
OUR_STEPS, FORMGRADER_STEPS = 60, 8
GOAL_MS, GOAL_RATIO = 100, 10
# The formgrader loads a new page, so a key's time is kept where that page can read it.
WATCH = """
addEventListener("keydown", event => {
    sessionStorage.pressed = performance.timeOrigin + event.timeStamp;
}, true);
window.paintedOnce = isReady => new Promise((done, fail) => {
    setTimeout(fail, 120000, "The next answer never came.");
    const frame = () => {
        if (!isReady()) return requestAnimationFrame(frame);
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () =>
            done(performance.timeOrigin + performance.now() - sessionStorage.pressed);
        port2.postMessage(0);
    };
    requestAnimationFrame(frame);
});
if (location.pathname.includes("formgrader/submissions")) {
    // With no MathJax at all, the formgrader's keys do not work.
    window.MathJax = {Hub: {Startup: {signal: {Interest: tell => tell("End")}}}};
    window.painted = paintedOnce(() => window.formgrader?.grades?.loaded);
}
"""
WATCH_THE_ANSWER = """() => {
    const shown = document.getElementById("answer");
    window.painted = paintedOnce(() => !shown.isConnected);
}"""


def ours(page: Any, root: Path) -> tuple[float, list[float]]:
    """Seconds until the server is ready, and milliseconds for each step."""
    started = time.perf_counter()
    server, links = start_server(root, "--port", 0)
    ready = time.perf_counter() - started
    steps: list[float] = []
    try:
        page.goto(links["Instructor"])
        page.locator(".queues a").first.click()
        page.wait_for_load_state()
        while len(steps) < OUR_STEPS and page.locator("#score").count():
            page.keyboard.press("1")
            page.keyboard.press("3")
            page.wait_for_timeout(200)
            page.evaluate(WATCH_THE_ANSWER)
            page.keyboard.press("Enter")
            steps.append(page.evaluate("painted"))
            if not page.inner_text("#done").startswith("Saved 2 / 4"):
                sys.exit("A mark was not saved.")
    finally:
        server.terminate()
        server.communicate()
    return ready, steps


def formgraders(page: Any, root: Path) -> list[float]:
    with Gradebook(f"sqlite:///{root}/gradebook.db", "linear-models") as book:
        keys = sorted(each.id for each in book.notebook_submissions("ps1", "ps1"))
    steps = []
    with running_lab(root) as address:
        # This page sets the cookies that the others need.
        page.goto(address("formgrader/gradebook"))
        page.goto(address(f"formgrader/submissions/{keys[0]}/"))
        page.evaluate("painted")
        for _ in range(min(FORMGRADER_STEPS, len(keys) - 1)):
            page.locator(f"input#{QUESTION}").fill("1.5")
            page.evaluate("window.painted = null")
            page.keyboard.press("Control+.")
            steps.append(page.wait_for_function("window.painted", polling=200).json_value())
    return steps


def main(sizes: list[int]) -> None:
    header("Students", "Start, s", "Median, ms", "Slowest", "Formgrader's median", "Ratio")
    missed = False
    for size in sizes:
        with scratch_course() as root:
            write_class(Course.at(root), "ps1", size, SEED)
            seconds(root, [*MLCOURSE, "grade", "ps1"])
            with browser_page(1366, 768) as page:
                page.add_init_script(WATCH)
                ready, our_steps = ours(page, root)
                page.route("https://**", lambda route: route.abort())
                our_ms, their_ms = median(our_steps), median(formgraders(page, root))
        times = (f"{ms:,.0f}" for ms in (our_ms, max(our_steps), their_ms, their_ms / our_ms))
        row(f"{size:,}", f"{ready:.1f}", *times)
        missed |= max(our_steps) > GOAL_MS or their_ms < GOAL_RATIO * our_ms
    sys.exit(missed)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [300, 3000])
