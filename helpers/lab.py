"""Open the course in JupyterLab. In a handout, first take in the notebooks that are new."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

START_PAGE = "course/00_start_here.ipynb"
CONNECTION = "helpers.demos.connection.Prompt"


def use_this_environment() -> None:
    """Set up this process and its children, whether or not the environment was activated."""
    # The course's sums are small, and NumPy's threads make a slider stutter.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Otherwise a `python3` kernel that the user once installed wins over this environment's.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # nbgrader looks for `alembic` there whenever it makes a gradebook.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])


def _without_announcements(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """That plug-in asks about Jupyter's news, and looks on the network for it and for updates."""
    disabled = [*page["disabledExtensions"], "@jupyterlab/apputils-extension:announcements"]
    return page | {"disabledExtensions": disabled}


def open_lab(root: Path, options: Sequence[str]) -> None:
    use_this_environment()
    # The formgrader reads nbgrader_config.py from the folder that the server starts in.
    os.chdir(root)

    from jupyterlab.labapp import LabApp

    server = LabApp.initialize_server(
        [
            f"--LabApp.default_url=/lab/tree/{START_PAGE}",
            f"--ServerApp.kernel_websocket_connection_class={CONNECTION}",
            *options,
        ]
    )
    server.web_app.settings.setdefault("page_config_hook", _without_announcements)
    server.start()


if __name__ == "__main__":
    from helpers.handout.update import update

    here = Path(__file__).parents[1]
    if (home := update(here)) != here:
        # This very code has just been moved there.
        sys.exit(subprocess.call([sys.executable, "-m", "helpers.lab", *sys.argv[1:]], cwd=home))
    open_lab(home, sys.argv[1:])
