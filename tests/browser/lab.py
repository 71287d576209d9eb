"""JupyterLab or Voila, started by `mlcourse` on loopback, and Chromium to drive them."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000
MLCOURSE = (sys.executable, "-m", "grader")
LAB_SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',
    "docmanager-extension/plugin": '{"autosave": false}',
    "apputils-extension/notification": '{"fetchNews": "false"}',
}
expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def browser_page(width=1280, height=900, scale=1):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
        )
        viewport = {"width": width, "height": height}
        page = browser.new_page(viewport=viewport, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()


@contextmanager
def running_lab(course, command=(*MLCOURSE, "lab"), env=None):
    """Yields a function from a path on the server to its address."""
    options = ["--allow-root", "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"]
    with _serving(course, [*command, *options], "--IdentityProvider.token", env) as address:
        yield lambda path: f"{address(path)}&reset"


def presenting(course, lecture):
    return _serving(course, [*MLCOURSE, "present", lecture], "--token")


@contextmanager
def _serving(course, command, token_option, env=None):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = f"t{secrets.token_hex(8)}"
    with tempfile.TemporaryDirectory() as home:
        for plugin, text in LAB_SETTINGS.items():
            file = Path(home, f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings")
            file.parent.mkdir(parents=True)
            file.write_text(text)
        own = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_RUNTIME_DIR": home}
        server = subprocess.Popen(
            [*command, "--no-browser", f"--port={port}", f"{token_option}={token}"],
            cwd=course,
            env=os.environ | own | (env or {}),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            _wait_for(port, server)
            yield lambda path: f"http://127.0.0.1:{port}/{path}?token={token}"
        finally:
            server.terminate()
            server.wait()


def _wait_for(port, server):
    for _ in range(PATIENCE_MS // 200):
        assert server.poll() is None, "the server stopped while starting"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise TimeoutError("the server did not start")


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
