"""A student's folder as the first release's handout left it."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RELEASE = "ee79028"


def make_released_folder(home):
    """With ps1 and ps2, taken in by that release's own code."""
    parts = ["helpers", "run.py", "course", "release/ps1", "release/ps2"]
    command = ["git", "archive", "--format=zip", RELEASE, *parts]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    if done.returncode:
        pytest.skip(f"commit {RELEASE} is not in this checkout")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(home)
    (home / "originals").mkdir()
    for name in ("course", "release"):
        (home / name).rename(home / "originals" / name)
    take_in = "from helpers.lab import *; take_in(Path.cwd())"
    subprocess.run([sys.executable, "-c", take_in], cwd=home, check=True)
