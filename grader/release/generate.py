"""Have nbgrader make the student version, and put it in release/ only once it is whole."""

import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path

from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import capture_log

from grader.course import Course
from grader.release.verify import verify
from grader.root import CourseError
from grader.saving import save_folder


def student_version(course: Course, assignment: str) -> Mapping[str, bytes]:
    verify(course, assignment)
    with course.gradebook(), tempfile.TemporaryDirectory(dir=course.root) as draft:
        directory = CourseDirectory(
            config=course.config,
            assignment_id=assignment,
            release_directory=Path(draft).name,
            ignore=course.directory.ignore,
        )
        quiet = logging.Logger("release", logging.WARNING)
        outcome = capture_log(GenerateAssignment(directory, config=course.config, log=quiet))
        if not outcome["success"]:
            raise CourseError(f"nbgrader could not generate {assignment}:\n{outcome['log']}")
        folder = Course(course.config, directory).folder("release", assignment)
        files = [path for path in folder.rglob("*") if path.is_file()]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def release(course: Course, assignment: str) -> list[Path]:
    """Returns where it moved any notebook that someone had been working in."""
    files, folder = student_version(course, assignment), course.folder("release", assignment)
    moved = [_set_aside(course, path) for path in folder.glob("*.ipynb") if _has_been_run(path)]
    save_folder(folder, files)
    return moved


def _has_been_run(path: Path) -> bool:
    return b'"output_type"' in path.read_bytes()


def _set_aside(course: Course, path: Path) -> Path:
    folder = course.root / "attempts" / "from-release"
    folder.mkdir(parents=True, exist_ok=True)
    return path.rename(Path(tempfile.mkdtemp(prefix=f"{path.stem}-", dir=folder), path.name))
