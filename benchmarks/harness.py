"""Scratch courses, and timing a whole command with all the processes that it starts."""

import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from grader.publish.bundled import init

MLCOURSE = [sys.executable, "-m", "grader"]
NBGRADER = [sys.executable, "-m", "nbgrader"]


@contextmanager
def scratch_course(stock: bool = False) -> Iterator[Path]:
    """A fresh course. A `stock` one has an empty config, so nbgrader runs with its defaults."""
    with tempfile.TemporaryDirectory() as parent:
        init(root := Path(parent, "course"))
        if stock:
            (root / "nbgrader_config.py").write_text("")
            shutil.rmtree(root / "release")
        yield root


def seconds(folder: Path, *commands: Sequence[object]) -> float:
    """Wall time for the commands, started side by side."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as log:
        running = [
            subprocess.Popen(list(map(str, command)), cwd=folder, stdout=log, stderr=log)
            for command in commands
        ]
        if any([process.wait() for process in running]):  # noqa: C419 (wait for them all)
            log.seek(0)
            raise RuntimeError(log.read()[-2000:].decode(errors="replace"))
    return time.perf_counter() - started


def seconds_and_peak_mb(folder: Path, command: Sequence[object]) -> tuple[float, float]:
    """The peak is of the summed proportional set size, which counts shared pages once."""
    peak, done = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.5):
            total = 0
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    total += process.memory_full_info().pss
            peak = max(peak, total)

    threading.Thread(target=watch, daemon=True).start()
    try:
        return seconds(folder, command), peak / 2**20
    finally:
        done.set()


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles: str) -> None:
    row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))
