"""Install the course into .venv, if that is not done yet, and then run it.

python run.py             open JupyterLab
python run.py test        run the tests
python run.py COMMAND     run `mlcourse COMMAND`
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(target: str) -> None:
    # Installing again is needed only when the folder has moved or its needs have changed.
    stamp = VENV / f"installed{target}txt"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a minute or two, the first time only.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT):
        sys.exit("The install failed; pip's reason is above.")
    stamp.write_bytes(wanted)


def main(args: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks that)
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not (ROOT / "grader").exists():
        target, command = ".", ["helpers.lab", *args]
    elif args[:1] == ["test"]:
        target, command = (
            ".[test]",
            ["pytest", "--numprocesses=auto", "--maxprocesses=4", *args[1:]],
        )
    else:
        target, command = ".", ["grader", *(args or ["lab"])]
    install(target)
    if not Path.cwd().is_relative_to(ROOT):
        os.chdir(ROOT)
    if os.name == "nt":
        sys.exit(subprocess.call([PYTHON, "-m", *command]))
    os.execv(PYTHON, [str(PYTHON), "-m", *command])


if __name__ == "__main__":
    main(sys.argv[1:])
