"""The student's install: `helpers` alone, with no grader and no answers."""

import tempfile
from pathlib import Path

import helpers
from grader.files.saving import save_file, save_folder
from grader.publish.bundled import bundled
from grader.publish.public import files_in

STUDENTS_PROJECT = Path(__file__).with_name("student-pyproject.toml")


def students_project() -> dict[str, bytes]:
    """The files that the wheel is built from, and that a handout installs."""
    code = files_in(Path(helpers.__file__).parent)
    return {
        "pyproject.toml": STUDENTS_PROJECT.read_bytes(),
        "LICENSE": (bundled() / "LICENSE").read_bytes(),
        **{f"helpers/{name}": data for name, data in code.items()},
    }


def student_wheel(folder: Path) -> Path:
    """Build the wheel into `folder`, offline. The same code gives the same bytes."""
    # Only here, as every nbgrader command imports this module.
    from hatchling.builders.wheel import WheelBuilder

    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        save_folder(project, students_project())
        (built,) = map(Path, WheelBuilder(str(project)).build(directory=scratch))
        save_file(folder / built.name, built.read_bytes())
    return folder / built.name
