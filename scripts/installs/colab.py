"""Run each lone notebook of a built site in a browser, on a kernel with Colab's versions.

python -m scripts.installs.colab SCRATCH SITE [PART_OF_A_NAME ...]      needs uv and Chromium

Each starts in an empty folder without `helpers`, and installs it from SITE, served on loopback.
The page is Jupyter Notebook 6, which shows ipywidgets 7. It is not Colab's own.
"""

import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Locator, Page

from scripts.installs.shared import environment, free_port, notebooks, report, run, wait_for
from tests.browser.lab import browser_page

VERSIONS = Path(__file__).with_name("colab.txt")
WHEEL_IN_THE_FIRST_CELL = r'(?<=wheel = \\")[^"]+\.whl'
# What a blank problem set raises.
EXPECTED = ("NotImplementedError", "CheckFailed")
LOOK = """demo => demo.querySelector('canvas').toDataURL() + demo.querySelector('img').src
    + demo.querySelector('.demo-readout').textContent"""
RUN_ALL = """async () => {
    for (const cell of Jupyter.notebook.get_cells().filter(cell => cell.cell_type === 'code')) {
        cell.execute(false);
    }
    await new Promise(reply => Jupyter.notebook.kernel.execute('', {shell: {reply}}));
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served(site: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def notebook_server(python: Path, folder: Path) -> Iterator[str]:
    port = free_port()
    options = ["--ip=127.0.0.1", f"--port={port}", "--NotebookApp.token=colab", "--allow-root"]
    env = os.environ | {"JUPYTER_PREFER_ENV_PATH": "1", "OMP_NUM_THREADS": "1"}
    command = [str(python), "-m", "notebook", "--no-browser", *options]
    quiet = subprocess.DEVNULL
    server = subprocess.Popen(command, cwd=folder, env=env, stdout=quiet, stderr=quiet)
    try:
        wait_for(server, port)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def nudges(demo: Locator) -> list[Callable[[], None]]:
    """A way to work each of a demo's controls."""
    keyed = demo.locator(".ui-slider-handle, .demo-stage [role=application]").all()
    return [
        *(button.click for button in demo.locator(".demo-on").all()),
        *(partial(each.press, key) for each in keyed for key in ("ArrowRight", "ArrowLeft")),
        *(partial(menu.press, "ArrowDown") for menu in demo.locator("select").all()),
        *(box.click for box in demo.locator("[type=checkbox]").all()),
    ]


def moves(demo: Locator) -> bool:
    def answers(nudge: Callable[[], None]) -> bool:
        nudge()
        for _ in range(30):
            if demo.evaluate(LOOK) != before:
                return True
            demo.page.wait_for_timeout(100)
        return False

    demo.scroll_into_view_if_needed()
    demo.locator(".demo-readout span, .demo-reveal").first.wait_for(state="attached")
    for reveal in demo.locator(".demo-reveal").all():
        reveal.click()
        reveal.wait_for(state="detached")
    demo.page.wait_for_timeout(300)
    before = demo.evaluate(LOOK)
    return any(map(answers, nudges(demo)))


def faults_of(page: Page, address: str, picture: Path) -> tuple[int, list[str]]:
    """Returns how many demos it has, too."""
    page.goto(f"{address}?token=colab")
    page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status === 'ok'")
    page.evaluate(RUN_ALL)
    page.wait_for_timeout(1000)
    cells = page.evaluate("Jupyter.notebook.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    faults = [f"{o['ename']}: {o['evalue']}" for o in outputs if "ename" in o]
    faults = [fault for fault in faults if not fault.startswith(EXPECTED)]
    faults += [output["text"] for output in outputs if output.get("name") == "stderr"]
    count = sum("demo-saved" in o.get("data", {}).get("text/html", "") for o in outputs)
    for number in range(count):
        if not moves(page.locator(".demo").nth(number)):
            faults.append(f"Demo {number + 1} does not move.")
    page.screenshot(path=picture)
    page.evaluate("new Promise(done => Jupyter.notebook.session.delete(done))")
    return count, faults


def results(scratch: Path, site: Path, named: list[str]) -> Iterator[tuple[str, list[str]]]:
    python = environment(scratch / "env", "3.13", "--requirements", VERSIONS, "notebook==6.5.7")
    pip, (wheel,) = [python, "-m", "pip"], site.rglob("*.whl")
    versions = {line for line in VERSIONS.read_text().splitlines() if not line.startswith("#")}
    with (
        tempfile.TemporaryDirectory() as folder,
        served(site) as copy,
        notebook_server(python, Path(folder)) as server,
        browser_page() as page,
    ):
        page.on("dialog", lambda dialog: dialog.accept())
        wheel_address = f"{copy}/{wheel.relative_to(site)}"
        for path in notebooks(site, named):
            run(*pip, "uninstall", "--yes", "mlcourse-helpers", "math-core", cwd=folder)
            Path(folder, path.stem).mkdir(exist_ok=True)
            text = re.sub(WHEEL_IN_THE_FIRST_CELL, wheel_address, path.read_text("utf-8"))
            Path(folder, path.stem, path.name).write_text(text, "utf-8")
            address = f"{server}/notebooks/{path.stem}/{path.name}"
            count, faults = faults_of(page, address, scratch / f"{path.stem}.png")
            yield f"{path.relative_to(site)}, {count} demos", faults
        now = set(run(*pip, "list", "--format=freeze", cwd=folder).lower().split())
        yield "nothing was upgraded", sorted(versions - now)


if __name__ == "__main__":
    report(results(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3:]))
