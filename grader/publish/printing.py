"""Print a page to PDF with a browser that is already on the machine."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from grader.model.errors import CourseError

BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge"),
    # Their installers put these on no PATH.
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser() -> str:
    named = os.environ.get("CHROMIUM")
    if found := next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None):
        return found
    if named:
        raise CourseError(f"CHROMIUM names {named}, which is not a program.")
    raise CourseError(
        "A PDF needs Chromium, Chrome or Edge, and none is on PATH. "
        "Install one, or set CHROMIUM to its path."
    )


def printed(html: str, browser: str) -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        page.write_text(html, "utf-8")
        options = ["--headless", "--no-pdf-header-footer", "--disable-background-networking"]
        options += [f"--user-data-dir={folder}/profile", f"--print-to-pdf={pdf}"]
        if os.name == "posix" and os.geteuid() == 0:
            # Chromium will not start as root otherwise.
            options.append("--no-sandbox")
        done = subprocess.run([browser, *options, page.as_uri()], capture_output=True, text=True)
        if not pdf.exists():
            raise CourseError(f"{browser} made no PDF. {done.stderr[-500:]}".strip())
        return pdf.read_bytes()
