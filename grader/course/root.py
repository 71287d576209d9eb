"""Find the course folder. This module is quick to import, for commands that need nothing more."""

from pathlib import Path

from grader.model.errors import CourseError

CONFIG = "nbgrader_config.py"


def find_root(start: Path) -> Path:
    for folder in [start.resolve(), *start.resolve().parents]:
        if (folder / CONFIG).is_file():
            return folder
    raise CourseError(f"No course here: neither {start} nor a folder above it holds {CONFIG}.")
