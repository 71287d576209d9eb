"""Open the course in JupyterLab."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

START_PAGE = "course/00_start_here.ipynb"


def open_lab(root: Path, options: Sequence[str]) -> None:
    # Otherwise a `python3` kernel that the user once installed wins over this environment's.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # The formgrader reads nbgrader_config.py from the folder that the server starts in.
    os.chdir(root)

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            f"--LabApp.default_url=/lab/tree/{START_PAGE}",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *options,
        ]
    )
