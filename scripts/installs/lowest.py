"""Run `demo` and every notebook of course/ with the lowest versions that pyproject.toml admits.

python -m scripts.installs.lowest SCRATCH [PART_OF_A_NAME ...]        needs uv
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.publish.bundled import init
from scripts.installs.shared import ROOT, environment, notebooks, report, run

EXECUTE = Path(__file__).with_name("execute.py")


def results(scratch: Path, named: list[str]) -> Iterator[tuple[str, list[str]]]:
    lowest = ["--resolution=lowest-direct", "--requirements", ROOT / "pyproject.toml"]
    python = environment(scratch / "env", "3.11", *lowest)
    environment(scratch / "env", "3.11", "--no-deps", "--editable", ROOT)
    shutil.rmtree(course := scratch / "course", ignore_errors=True)
    init(course)
    env = os.environ | {"JUPYTER_PREFER_ENV_PATH": "1", "OMP_NUM_THREADS": "1"}
    if not named or "demo" in named:
        said = run(python, "-m", "grader", "demo", "--students", 4, cwd=course, env=env)
        yield "demo", [] if "All 4 scores equal" in said else [said]
    for path in notebooks(course / "course", named):
        yield str(path.relative_to(course)), json.loads(run(python, EXECUTE, path, env=env))


if __name__ == "__main__":
    report(results(Path(sys.argv[1]).resolve(), sys.argv[2:]))
