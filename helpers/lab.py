"""Open the course in JupyterLab. In a handout, first take in the notebooks that are new."""

import hashlib
import json
import os
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

START_PAGE = "course/00_start_here.ipynb"
# A handout keeps its notebooks here, so that unpacking it cannot land on a student's own.
ORIGINALS = "originals"
RECORD = ".taken-in.json"


def take_in(root: Path) -> list[str]:
    """Copy out each original that is new or updated. Returns those held back by a changed copy."""
    record = root / RECORD
    taken = json.loads(record.read_bytes()) if record.exists() else {}
    held_back = []
    for original in sorted(path for path in (root / ORIGINALS).rglob("*") if path.is_file()):
        name = original.relative_to(root / ORIGINALS).as_posix()
        own = root / name
        if not own.exists() or _digest(own) == taken.get(name):
            own.parent.mkdir(parents=True, exist_ok=True)
            own.write_bytes(original.read_bytes())
            taken[name] = _digest(original)
        elif _digest(original) not in (taken.get(name), _digest(own)):
            held_back.append(name)
    record.write_text(json.dumps(taken, indent=1))
    return held_back


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def use_this_environment() -> None:
    """Set up this process and its children, whether or not the environment was activated."""
    # The course's sums are small, and NumPy's threads make a slider stutter.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Otherwise a `python3` kernel that the user once installed wins over this environment's.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # nbgrader looks for `alembic` there whenever it makes a gradebook.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])


def open_lab(root: Path, options: Sequence[str]) -> None:
    use_this_environment()
    # The formgrader reads nbgrader_config.py from the folder that the server starts in.
    os.chdir(root)

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            f"--LabApp.default_url=/lab/tree/{START_PAGE}",
            "--LabApp.news_url=None",
            "--ServerApp.kernel_websocket_connection_class=helpers.demos.connection.Prompt",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *options,
        ]
    )


if __name__ == "__main__":
    top = Path(__file__).parents[1]
    for kept in take_in(top):
        print(f"Kept your {kept}. A newer version is in {ORIGINALS}/{kept}.")
    open_lab(top, sys.argv[1:])
