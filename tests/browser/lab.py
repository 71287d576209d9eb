"""JupyterLab with its default settings, started by `mlcourse`, and Chromium to drive it."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000
MLCOURSE = (sys.executable, "-m", "grader")
expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def browser_page(width=1280, height=900, scale=1, touch=False):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
        )
        viewport = {"width": width, "height": height}
        page = browser.new_page(viewport=viewport, device_scale_factor=scale, has_touch=touch)
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()


@contextmanager
def running_lab(course, command=(*MLCOURSE, "lab"), env=None):
    """Yields a function from a path on the server to its address.

    With no path, it gives the very address that the command asked a browser to open.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--allow-root", f"--port={port}", "--LabApp.expose_app_in_browser=True"]
    with tempfile.TemporaryDirectory() as home:
        asked, browser = Path(home, "asked"), Path(home, "browser.py")
        browser.write_text(f"import sys; print(sys.argv[1], file=open({str(asked)!r}, 'w'))")
        own = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_RUNTIME_DIR": home}
        own["BROWSER"] = shlex.join([sys.executable, str(browser), "%s"])
        server = subprocess.Popen(
            [*command, *options, "--ip=127.0.0.1"],
            cwd=course,
            env=os.environ | own | (env or {}),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            opened = _wait_for(asked, server)
            (record,) = Path(home).glob("jpserver-*.json")
            url, token = itemgetter("url", "token")(json.loads(record.read_bytes()))
            yield lambda path="": f"{url}{path}?token={token}&reset" if path else opened
        finally:
            server.terminate()
            server.wait()


def _wait_for(asked, server):
    for _ in range(PATIENCE_MS // 100):
        assert server.poll() is None, "the server stopped while starting"
        if asked.exists() and (address := asked.read_text().strip()):
            return address
        time.sleep(0.1)
    raise TimeoutError("the server opened no browser")


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
