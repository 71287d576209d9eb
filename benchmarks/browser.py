"""Each demo in JupyterLab and Chromium, beside `interact` on the same figure.

    python -m benchmarks.browser [lecture04 ...]

A move's clock starts at a real key press or click on the slider, and stops once the browser has
painted the new picture. Keys go to neighbouring values, and clicks jump across the whole range.
A drag sweeps the slider, and then the picture's first gesture, at 60 moves a second. Each move
asks for a new picture: a slow sweep first drops the places that lie on the same stop. The floor is
a widget that sends back a number and draws nothing. Exits with 1 if a goal is missed.
"""

import sys
import time
from itertools import cycle, islice
from statistics import median
from typing import Any

import nbformat
import numpy as np

from benchmarks.harness import header, row, scratch_course
from helpers.demos import catalogue
from helpers.demos.kit import Demo
from tests.browser.lab import browser_page, open_notebook, running_lab

KEYS = ["ArrowRight", "ArrowLeft"] * 3
# As shares of the slider's length.
JUMPS = [0.98, 0.02, 0.6, 0.2, 0.8, 0.4]
DRAG_MOVES, PLAY_SECONDS = 45, 1.5
RUN = """source => {
    jupyterapp.shell.currentWidget.content.model.cells.get(0).sharedModel.setSource(source);
    return jupyterapp.commands.execute("notebook:run-all-cells").then(() => null);
}"""
# `paints` gets the time after each frame of the screen that had a new picture in it.
WATCH = """() => {
    let due = false;
    const painted = () => {
        if (due) return;
        due = true;
        requestAnimationFrame(() => {
            due = false;
            const {port1, port2} = new MessageChannel();
            port1.onmessage = () => { paints.push(performance.now()); window.onpainted?.(); };
            port2.postMessage(0);
        });
    };
    window.paints = [];
    for (const type of ["keydown", "mousedown", "mousemove"])
        addEventListener(type, event => window.began = event.timeStamp, true);
    addEventListener("demo-painted", painted);
    // The timeline's clock moves once a frame, so this counts the frames that had a new picture.
    window.shown = new Set();
    addEventListener("demo-painted", () => shown.add(document.timeline.currentTime));
    document.addEventListener("load", ({target}) => {
        if (target.matches(".bench .jp-RenderedImage img")) target.decode().then(painted);
    }, true);
    window.watchNumber = box => new MutationObserver(painted)
        .observe(box.querySelector(".number"), {subtree: true, childList: true});
}"""
WAIT = """() => new Promise(done => {
    window.onpainted = () => paints.at(-1) > began && done(paints.find(t => t > began) - began);
    onpainted();
    setTimeout(done, 1500, null);
})"""


def start(page: Any, call: str) -> None:
    page.evaluate(RUN, f"from benchmarks import twins\ntwins.{call}")
    page.locator(".bench img[src], .bench .number").wait_for()
    page.wait_for_timeout(200)


def milliseconds(page: Any) -> tuple[float, float]:
    """The median time to paint after a key, and after a jump. A menu has only its keys."""

    def timed(action: Any, *arguments: Any) -> float | None:
        page.wait_for_timeout(50)
        action(*arguments)
        return page.evaluate(WAIT)

    def middle(times: list[float | None]) -> float:
        # A move that changes nothing, as at the end of a slider, paints nothing.
        return median(time for time in times if time is not None)

    control = page.locator(".timed .noUi-handle, .timed select")
    # JupyterLab would take the arrow keys from the twin's menu.
    control.evaluate("control => { control.dataset.lmSuppressShortcuts = true; control.focus(); }")
    keys = middle([timed(page.keyboard.press, key) for key in KEYS])
    if not (track := page.locator(".timed .noUi-base")).count():
        return keys, keys
    box = track.bounding_box()
    places = [(box["x"] + share * box["width"], box["y"] + box["height"] / 2) for share in JUMPS]
    return keys, middle([timed(page.mouse.click, *place) for place in places])


def rate(page: Any) -> float:
    paints = page.evaluate("[...shown]")
    return 1000 * (len(paints) - 1) / (paints[-1] - paints[0]) if len(paints) > 1 else 0


def places_that_differ(page: Any, box: dict[str, float]) -> list[tuple[float, float]]:
    """Of 16 places along the box's diagonal, those that show a picture unlike the one before."""
    places: list[tuple[float, float]] = []
    for share in np.linspace(0.05, 0.95, 16).tolist():
        place = box["x"] + share * box["width"], box["y"] + share * box["height"]
        page.evaluate("shown.clear()")
        page.mouse.move(*place)
        page.wait_for_timeout(70)
        if page.evaluate("shown.size") or not places:
            places.append(place)
    return places


def drag_rate(page: Any, grip: Any, within: Any = None) -> float:
    """Frames a second while `grip` is dragged to and fro across most of `within`, or nearby."""
    # A slider that was just clicked ignores the pointer for a moment.
    page.wait_for_timeout(300)
    held = grip.bounding_box()
    nearby = {"x": held["x"] - 60, "y": held["y"] - 60, "width": 140, "height": 140}
    box = within.bounding_box() if within else nearby
    page.mouse.move(held["x"] + held["width"] / 2, held["y"] + held["height"] / 2)
    page.mouse.down()
    places = places_that_differ(page, box)
    page.evaluate("shown.clear()")
    began = time.perf_counter()
    for move, place in enumerate(islice(cycle(places[-2::-1] + places[1:]), DRAG_MOVES)):
        page.mouse.move(*place)
        time.sleep(max(0, began + (move + 1) / 60 - time.perf_counter()))
    page.mouse.up()
    return rate(page)


def rates(page: Any) -> list[float]:
    """Frames a second for a slider's drag, a drag in the picture, and Play. NaN if it has none."""
    found = [np.nan] * 3
    if (handle := page.locator(".timed .noUi-handle")).count():
        found[0] = drag_rate(page, handle, page.locator(".timed .noUi-base"))
    if (areas := page.locator(".bench .demo-area")).count():
        found[1] = drag_rate(page, areas.first, areas.first)
    elif (knobs := page.locator(".bench .demo-knob")).count():
        found[1] = drag_rate(page, knobs.first)
    if (play := page.locator(".bench .demo-play")).count():
        play.click()
        page.evaluate("shown.clear()")
        page.wait_for_timeout(1000 * PLAY_SECONDS)
        found[2] = rate(page)
    return found


def measure(page: Any, name: str) -> list[float]:
    start(page, f"ours({name!r})")
    ours, fluency = milliseconds(page), rates(page)
    start(page, f"with_interact({name!r})")
    theirs = milliseconds(page)
    return [*ours, *theirs, *np.divide(theirs, ours), *fluency]


def main(*prefixes: str) -> int:
    made = {name: make for prefix in prefixes or [""] for name, make in catalogue(prefix).items()}
    names = [name for name, make in made.items() if isinstance(make(), Demo)]
    titles = ["Key, ms", "Jump, ms", "`interact` key", "`interact` jump", "Key ratio", "Jump ratio"]
    titles += ["Slider drag, fps", "Picture drag, fps", "Play, fps"]
    table = []
    with scratch_course() as root, running_lab(root) as address, browser_page() as page:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
        nbformat.write(notebook, root / "bench.ipynb")
        open_notebook(page, address("lab/tree/bench.ipynb"))
        page.evaluate(WATCH)
        start(page, "floor()")
        page.locator(".bench").evaluate("box => watchNumber(box)")
        print(
            "The floor is {:.0f} ms for a key and {:.0f} for a jump.\n".format(*milliseconds(page))
        )
        header("Demo", *titles)
        for name in names:
            table.append(measure(page, name))
            row(name, *(f"{figure:.1f}".replace("nan", "") for figure in table[-1]))
    columns = [column[~np.isnan(column)] for column in np.transpose(table)]
    for label, share in [("Median", 0.5), ("Lowest", 0), ("Highest", 1)]:
        row(
            label,
            *(f"{np.quantile(column, share):.1f}" if len(column) else "" for column in columns),
        )
    reached = [np.median(ratios) >= 4 for ratios in columns[4:6]]
    reached += [(c >= goal).all() for c, goal in zip(columns[4:], [2, 2, 25, 25, 30], strict=True)]
    return int(not all(reached))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
