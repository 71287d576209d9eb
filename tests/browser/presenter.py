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


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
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
