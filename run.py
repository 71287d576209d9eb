"""Install the course into .venv, if that is not done yet, and then run it.

python run.py             open JupyterLab
python run.py install     only install, for VS Code or another editor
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
SIGNPOST = '''"""Written by run.py. It loads the package from the course's folder."""
import importlib.util
import sys

spec = importlib.util.spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
'''


def install(target: str) -> None:
    # Installing again is needed only when the folder has moved or its needs have changed.
    stamp = VENV / f"installed{target}txt"
    wanted = os.fsencode(ROOT) + SIGNPOST.encode() + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This takes a minute or two, the first time only.", flush=True)
    remove_path_files()
    if Path(sys.prefix).resolve() != VENV:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT):
        sys.exit("The install failed; pip's reason is above.")
    put_up_signposts()
    remove_path_files()
    stamp.write_bytes(wanted)


def site_packages() -> list[Path]:
    return [*VENV.glob("Lib/site-packages"), *VENV.glob("lib/python*/site-packages")]


def remove_path_files() -> None:
    """Windows misreads an accent in a .pth file, and Python skips one that iCloud has hidden."""
    for folder in site_packages():
        for path in folder.glob("*mlcourse*.pth"):
            path.unlink()


def put_up_signposts() -> None:
    for folder in site_packages():
        for path in filter(Path.exists, [ROOT / "helpers", ROOT / "grader"]):
            (folder / path.name).mkdir(exist_ok=True)
            signpost = SIGNPOST.format(path=str(path / "__init__.py"))
            (folder / path.name / "__init__.py").write_text(signpost)


def become(*command: str) -> None:
    sys.stdout.flush()
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def update_handout(args: list[str]) -> None:
    from helpers.handout.nested import home_of, move_up
    from helpers.handout.update import update

    home = home_of(ROOT)
    if move_up(home) or home != ROOT:
        # This file, and the list of what to install, may just have been replaced.
        os.chdir(home)
        become(sys.executable, str(home / "run.py"), *args)
    update(home)


def main(args: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks that)
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not (ROOT / "helpers").exists():
        sys.exit("Unpack the whole zip first, and then run this file in the unpacked folder.")
    if not (ROOT / "grader").exists():
        update_handout(args)
        target, command = ".[lab]", ["helpers.lab", *args]
    elif args[:1] == ["test"]:
        target, command = (
            ".[test]",
            ["pytest", "--numprocesses=auto", "--maxprocesses=4", *args[1:]],
        )
    else:
        target, command = ".", ["grader", *(args or ["lab"])]
    install(target)
    if args == ["install"]:
        return print(f"Ready. Open {ROOT} in your editor, and choose .venv as the kernel.")
    if not Path.cwd().is_relative_to(ROOT):
        os.chdir(ROOT)
    become(str(PYTHON), "-m", *command)


if __name__ == "__main__":
    main(sys.argv[1:])
