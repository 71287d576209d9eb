"""Have nbgrader make the student version, and put it in release/ only once it is whole."""

import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import capture_log, compute_checksum, is_solution

from grader.course.course import Course
from grader.files.saving import save_folder
from grader.gradebook.book import open_gradebook
from grader.model.errors import CourseError
from grader.model.submission import is_clutter
from grader.release.verify import verify


class _Draft(GenerateAssignment):
    """nbgrader's own steps. The plug-ins take over its converter, but not this one."""


def student_version(course: Course, assignment: str) -> Mapping[str, bytes]:
    verify(course, assignment)
    with open_gradebook(course), tempfile.TemporaryDirectory(dir=course.root) as draft:
        directory = CourseDirectory(
            config=course.config,
            root=str(course.root),
            assignment_id=assignment,
            release_directory=Path(draft).name,
            ignore=course.directory.ignore,
        )
        quiet = logging.Logger("release", logging.WARNING)
        outcome = capture_log(_Draft(directory, config=course.config, log=quiet))
        if not outcome["success"]:
            raise CourseError(f"nbgrader could not generate {assignment}:\n{outcome['log']}")
        folder = Course(course.config, directory).folder("release", assignment)
        files = [path for path in folder.rglob("*") if path.is_file()]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def release(course: Course, assignment: str) -> list[Path]:
    """Returns where it moved any file that someone had worked in or added."""
    files, folder = student_version(course, assignment), course.folder("release", assignment)
    moved = [_set_aside(course, path) for path in folder.rglob("*") if _holds_work(path, files)]
    save_folder(folder, files)
    return moved


def _holds_work(path: Path, files: Mapping[str, bytes]) -> bool:
    """Whoever studies from a clone of the course does their problem sets inside release/."""
    if not path.is_file() or any(map(is_clutter, path.parts)):
        return False
    if path.name not in {Path(name).name for name in files}:
        return True
    try:
        cells = nbformat.read(path, as_version=4).cells if path.suffix == ".ipynb" else []
    except ValueError:
        return True
    # Each answer cell was released with the checksum of its blank.
    return any(
        is_solution(cell) and cell.metadata.nbgrader.get("checksum") != compute_checksum(cell)
        for cell in cells
    )


def _set_aside(course: Course, path: Path) -> Path:
    folder = course.root / "attempts" / "from-release"
    folder.mkdir(parents=True, exist_ok=True)
    return path.rename(Path(tempfile.mkdtemp(prefix=f"{path.stem}-", dir=folder), path.name))
