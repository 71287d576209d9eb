"""The course as it ships, and a fresh copy of it for an instructor."""

import shutil
from contextlib import suppress
from pathlib import Path

import helpers
from grader.course.root import CONFIG
from grader.model.errors import CourseError

PARTS = ["course", "source", "mistakes", "release", "autograded/README.md", "docs"]
PARTS += [CONFIG, "deadlines.toml", ".gitignore", "LICENSE"]


def bundled() -> Path:
    """A checkout's top folder, or the copy that pyproject.toml puts inside the package."""
    package = Path(__file__).parents[1]
    return package / "template" if (package / "template").exists() else package.parent


def init(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise CourseError(f"{folder} is not empty. Name a new folder.")
    clutter = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints")
    for part in PARTS:
        (folder / part).parent.mkdir(parents=True, exist_ok=True)
        if (source := bundled() / part).is_dir():
            shutil.copytree(source, folder / part, ignore=clutter)
        else:
            shutil.copy(source, folder / part)
    # For the lectures' links to the code that they import. Windows may not allow a link.
    with suppress(OSError):
        (folder / "helpers").symlink_to(Path(helpers.__file__).parent, target_is_directory=True)
