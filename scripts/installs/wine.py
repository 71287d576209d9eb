"""Run a handout and `demo` with Windows' Python under Wine, from a path with an accent.

python -m scripts.installs.wine SCRATCH

It needs micromamba, Chromium, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
Wine is not Windows.
"""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from scripts.installs.shared import ROOT, free_port, report, run, wait_for
from tests.browser.lab import browser_page, open_notebook, run_all

LECTURE = "course/04_gradient_descent.ipynb"
# Wheels built from Rust call this, and Wine 8 lacks it.
RANDOM_NUMBERS = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def windows_path(path: Path | str) -> str:
    return "Z:" + str(path).replace("/", "\\")


def set_up_wine(scratch: Path) -> Path:
    """Returns python.exe. Python 3.12 needs functions that Wine 8 lacks."""
    python, prefix = scratch / "python", scratch / "prefix"
    if not python.exists():
        wanted = ["--platform=win-64", "--channel=conda-forge", "python=3.11", "pip"]
        run("micromamba", "create", "--yes", "--prefix", python, *wanted)
    os.environ |= {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d",
        "WINEPATH": ";".join(map(windows_path, [python, python / "Library/bin"])),
        "LC_ALL": "C.UTF-8",
    }
    os.environ.pop("PIP_FIND_LINKS", None)
    if "PIP_CERT" in os.environ:
        os.environ["PIP_CERT"] = windows_path(os.environ["PIP_CERT"])
    if not (library := prefix / "drive_c/windows/system32/bcryptprimitives.dll").exists():
        run("wineboot", "-i")
        run("wine", "winecfg", "-v", "win10")
        (scratch / "random.def").write_text(RANDOM_NUMBERS)
        run("x86_64-w64-mingw32-as", "-o", "empty.o", cwd=scratch)
        link = ["--shared", "-e", 0, "-o", library, "empty.o", "random.def"]
        run("x86_64-w64-mingw32-ld", *link, cwd=scratch)
    return python / "python.exe"


def faults_of_a_lecture(python: Path, home: Path, picture: Path) -> list[str]:
    """Start the handout as a student does, run a lecture in a browser, and step a demo."""
    port = free_port()
    options = [f"--port={port}", "--ip=127.0.0.1", "--IdentityProvider.token=wine", "--no-browser"]
    options.append("--LabApp.expose_app_in_browser=True")
    # Wine's Python needs pipes for its input and output.
    piped = ["sh", "-c", ': | wine "$@" 2>&1 | cat > server.log', "-", str(python), "run.py"]
    server = subprocess.Popen([*piped, *options], cwd=home)
    wait_for(server, port)
    with browser_page() as page:
        open_notebook(page, f"http://127.0.0.1:{port}/lab/tree/{LECTURE}?token=wine")
        run_all(page)
        demo = page.locator(".demo", has=page.locator(".demo-on")).first
        demo.locator(".demo-on").dispatch_event("click")
        demo.evaluate("demo => demo.scrollIntoView()")
        demo.locator(".demo-readout b").first.wait_for(state="attached")
        page.screenshot(path=picture)
        cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [json.dumps(o) for o in outputs if "ename" in o or o.get("name") == "stderr"]


def results(scratch: Path) -> Iterator[tuple[str, list[str]]]:
    python = set_up_wine(scratch)
    documents = scratch / "prefix/drive_c/Zoë Example"
    clone = documents / "clone"
    # What is committed, over an earlier run's .venv.
    run("git", "archive", "--output", scratch / "clone.zip", "HEAD", cwd=ROOT)
    shutil.unpack_archive(scratch / "clone.zip", clone)
    try:
        said = run("wine", python, "run.py", "demo", "--students", 4, cwd=clone)
        yield "demo", [] if "All 4 scores equal" in said else [said]
        run("wine", python, "run.py", "handout", "ps1", cwd=clone)
        with zipfile.ZipFile(clone / "handout.zip") as handout:
            handout.extractall(documents)
        home = documents / "linear-models"
        yield LECTURE, faults_of_a_lecture(python, home, scratch / "lecture.png")
    finally:
        # This ends the programs of our own prefix, and no others.
        subprocess.run(["wineserver", "--kill"])


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    report(results(Path(sys.argv[1]).resolve()))
