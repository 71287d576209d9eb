"""From a slider's move to the painted frame, in JupyterLab and Chromium, beside `interact`.

    python -m benchmarks.browser [lecture04]

The clock starts at the key press on the slider, and stops after the new picture has been decoded
and the browser has painted. The floor is a widget that sends back a number and draws nothing.
"""

import sys
from statistics import median
from typing import Any

import nbformat

from benchmarks.harness import header, row, scratch_course
from helpers.demos import catalogue
from helpers.demos.kit import Demo
from tests.browser.lab import browser_page, open_notebook, running_lab

MOVES = 16
RUN = """source => {
    jupyterapp.shell.currentWidget.content.model.cells.get(0).sharedModel.setSource(source);
    return jupyterapp.commands.execute("notebook:run-all-cells").then(() => null);
}"""
TIME_MOVES = """async (box, moves) => {
    const shown = () => box.querySelector("img")?.src ?? box.querySelector(".number")?.innerText;
    const [handle, menu] = [".noUi-handle", "select"].map(s => box.querySelector(`.timed ${s}`));
    const times = [];
    for (let move = 0; move < moves; move++) {
        await new Promise(done => setTimeout(done, 120));
        const before = shown();
        const changed = new Promise(done => new MutationObserver((_, observer) => {
            if (shown() && shown() !== before) { observer.disconnect(); done(); }
        }).observe(box, {subtree: true, childList: true, attributes: true}));
        const start = performance.now();
        if (handle) {
            const key = move % 2 ? "ArrowLeft" : "ArrowRight";
            handle.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        } else {
            menu.selectedIndex = menu.selectedIndex ? 0 : 1;
            menu.dispatchEvent(new Event("change", {bubbles: true}));
        }
        await Promise.race([changed, new Promise((_, fail) => setTimeout(fail, 9000, "no frame"))]);
        await box.querySelector("img")?.decode();
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        times.push(performance.now() - start);
    }
    return times;
}"""


def milliseconds(page: Any, call: str) -> float:
    page.evaluate(RUN, f"from benchmarks import twins\ntwins.{call}")
    page.locator(".bench img, .bench .number").wait_for()
    return float(median(page.locator(".bench").evaluate(TIME_MOVES, MOVES)))


def main(prefix: str = "") -> None:
    names = [name for name, make in catalogue(prefix).items() if isinstance(make(), Demo)]
    ratios = []
    with scratch_course() as root, running_lab(root) as address, browser_page() as page:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
        nbformat.write(notebook, root / "bench.ipynb")
        open_notebook(page, address("lab/tree/bench.ipynb"))
        print(f"The floor is {milliseconds(page, 'floor()'):.0f} ms.\n")
        header("Demo", "Ours, ms", "`interact`, ms", "Ratio")
        for name in names:
            ours, theirs = (milliseconds(page, f"{f}({name!r})") for f in ("ours", "with_interact"))
            ratios.append(theirs / ours)
            row(name, f"{ours:.0f}", f"{theirs:.0f}", f"{ratios[-1]:.1f}")
    print(f"\nMedian ratio {median(ratios):.1f}, lowest {min(ratios):.1f}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
