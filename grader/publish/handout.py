"""The zip that students get: lectures, problem sets, `helpers` and a way to start."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import helpers
from grader.course.course import Course
from grader.model.errors import CourseError
from grader.model.submission import is_clutter, joined
from grader.publish.bundled import bundled
from grader.release.generate import student_version
from grader.release.leaks import copied_secrets
from helpers.lab import ORIGINALS

STUDENTS_PROJECT = Path(__file__).with_name("student-pyproject.toml")
# A lecture has no graded cell, so Validate would pass it whatever its checks said.
STUDENTS_CONFIG = json.dumps({"Validator": {"validate_all": True}})
READ_ME = """# Linear models, from loss functions to the kernel trick

With Python 3.11 or later, run this in this folder:

    python run.py

The first time, it installs what the course needs into `.venv`. Then it opens JupyterLab.
With conda instead: `conda env create`, `conda activate mlcourse`, `python -m helpers.lab`.

Your own notebooks are in `course/` and `release/`. When you get a later handout, unpack it over
this folder. It only replaces `originals/` and the course's code, and a notebook that you have
changed is never overwritten. To start one afresh, rename yours.
"""


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if path.is_file() and not any(is_clutter(p) or p == "private" for p in relative.parts):
            yield relative.as_posix(), path.read_bytes()


def _without_outputs(data: bytes) -> bytes:
    notebook = json.loads(data)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1).encode()


def handout_zip(course: Course, assignments: Sequence[str]) -> bytes:
    files = {"README.md": READ_ME.encode(), "pyproject.toml": STUDENTS_PROJECT.read_bytes()}
    files["nbgrader_config.json"] = STUDENTS_CONFIG.encode()
    for name in ("run.py", "environment.yml", "LICENSE", "docs/data.md"):
        files[name] = (bundled() / name).read_bytes()
    files |= {f"helpers/{name}": data for name, data in _files_in(Path(helpers.__file__).parent)}
    for name, data in _files_in(course.root / "course"):
        cleared = _without_outputs(data) if name.endswith(".ipynb") else data
        files[f"{ORIGINALS}/course/{name}"] = cleared
    for assignment in assignments:
        # Made afresh, since anyone may have typed answers into release/.
        for name, data in student_version(course, assignment).items():
            files[f"{ORIGINALS}/release/{assignment}/{name}"] = data

    masters = [master for name in course.assignments() for master in course.masters(name)]
    if found := list(copied_secrets(masters, {n: _text(n, data) for n, data in files.items()})):
        raise CourseError("The handout would give something away.\n- " + "\n- ".join(found))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(f"{course.directory.course_id or 'course'}/{name}", data)
    return packed.getvalue()


def _text(name: str, data: bytes) -> str:
    if name.endswith(".ipynb"):
        return "\n".join(joined(cell["source"]) for cell in json.loads(data)["cells"])
    return data.decode(errors="replace")
