"""The zip that students get: lectures, problem sets, `helpers` and a way to start."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from nbformat import v4

from grader.course.course import Course
from grader.course.deadlines import read_policy
from grader.publish.bundled import bundled
from grader.publish.public import files_in, refuse_leaks
from grader.publish.wheel import students_project
from grader.release.generate import student_version
from helpers.handout.pack import LATER, PACK, Pack, zipped

# A lecture has no graded cell, so Validate would pass it whatever its checks said.
STUDENTS_CONFIG = '{"Validator": {"validate_all": true}}'
KERNEL = {"name": "python3", "language": "python", "display_name": "Python 3 (ipykernel)"}
READ_ME = """# Linear models, from loss functions to the kernel trick

With Python 3.11 or later, run this in this folder:

    python run.py

The first time, it installs what the course needs into `.venv`. Then it puts the notebooks in
`course/` and `release/`, and opens JupyterLab. In VS Code, open `course/set_up.ipynb` instead.

**Is this a later handout?** Move this folder into the one that you work in, and run the command
above here, once. Corrections go into your notebooks, and your answers stay.

[The student's guide](docs/students.md) has the rest, from getting Python to handing in.
"""
SET_UP_TEXT = """# Set up the course

If the lectures are not beside this file, or you have a later handout, run the cell below with any
Python 3.11 or later. It installs what the course needs, and brings the notebooks up to date. The
first run takes a few minutes. `python run.py` does the same, so in JupyterLab it is done already.

Then open `00_start_here.ipynb`. In VS Code, press **Select Kernel** and choose `.venv`.

Keep no work in this file: each handout replaces it."""
SET_UP_CODE = """import os
import subprocess
import sys

command, env = [sys.executable, "../run.py", "install"], {**os.environ, "PYTHONIOENCODING": "utf-8"}
done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", errors="replace")
print(done.stdout, done.stderr)"""


def handout_zip(course: Course, assignments: Sequence[str]) -> bytes:
    originals = {f"course/{name}": data for name, data in files_in(course.root / "course").items()}
    for assignment in assignments:
        # Made afresh, since anyone may have typed answers into release/.
        for name, data in student_version(course, assignment).items():
            originals[f"release/{assignment}/{name}"] = data
    files, name = _ways_to_start() | students_project(), course.directory.course_id or "course"
    refuse_leaks(course, files | originals, "The handout")
    made = datetime.now(UTC).isoformat(timespec="microseconds")
    files[PACK] = Pack(name, made, list(files), originals, _later(course, originals)).as_bytes()
    return zipped({f"{name}/{path}": data for path, data in files.items()})


def _ways_to_start() -> dict[str, bytes]:
    names = ("run.py", "environment.yml", "docs/students.md", "docs/data.md")
    files = {name: (bundled() / name).read_bytes() for name in names}
    set_up = [v4.new_markdown_cell(SET_UP_TEXT, id="why"), v4.new_code_cell(SET_UP_CODE, id="how")]
    return files | {
        "environment.yml": files["environment.yml"].replace(b"--editable .", b"--editable .[lab]"),
        "README.md": READ_ME.encode(),
        "nbgrader_config.json": STUDENTS_CONFIG.encode(),
        "course/set_up.ipynb": _notebook(set_up),
    }


def _later(course: Course, originals: Mapping[str, bytes]) -> dict[str, bytes]:
    """A placeholder for each set's notebook that is linked to, but not handed out yet."""
    text = b"\n".join(data for name, data in originals.items() if name.endswith(".ipynb"))
    linked = set(re.findall(r"\]\([./]*(?:release/)?([^\s)#]+)", text.decode()))
    return {
        f"release/{path}": _notebook([v4.new_markdown_cell(_when(course, assignment), id=LATER)])
        for assignment in course.assignments()
        for master in course.masters(assignment)
        if (path := f"{assignment}/{master.name}.ipynb") in linked
        and f"release/{path}" not in originals
    }


def _when(course: Course, assignment: str) -> str:
    policy = read_policy(course.root, assignment, course.assignments())
    due = policy.due and policy.due.replace(tzinfo=UTC).astimezone(policy.zone or UTC)
    text = "\n".join(cell.released for m in course.masters(assignment) for cell in m.cells)
    lectures = re.findall(r"\]\([./]*course/(\d+)_", text)
    return (
        f"# {assignment} comes in a later handout\n\nYour instructor will hand it out. "
        + (f"You will be ready for it after lecture {max(lectures)}. " if lectures else "")
        + (f"It is due on {due:%A} {due.day} {due:%B %Y, at %H:%M %Z}. " if due else "")
        + "Once you [add that handout](../../docs/students.md#A-later-handout) to this folder, "
        "it takes this page's place."
    )


def _notebook(cells: Sequence[object]) -> bytes:
    return v4.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})).encode()
