"""What a student waits for, beside importing the scientific stack in a new process.

    python -m benchmarks.waits

Run All is the time from the first cell's start to the last cell's end in a new kernel, imports
included, with the settings of `mlcourse lab`. Each figure is the median of three runs.
"""

import sys
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from timeit import timeit

import nbformat
from nbclient import NotebookClient

from benchmarks.harness import MLCOURSE, header, row, seconds
from grader.course.course import Course
from grader.grading.judge import Judge
from grader.grading.symptoms import marks_for
from helpers.lab import use_this_environment

ROOT = Path(__file__).parents[1]
STACK = "import numpy, pandas, matplotlib.pyplot, statsmodels.api"
RUNS = 3


def command_seconds(*command: str) -> float:
    return median(seconds(ROOT, command) for _ in range(RUNS))


def run_all_seconds(path: Path) -> float:
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    stamps = [
        datetime.fromisoformat(stamp)
        for cell in notebook.cells
        for stamp in cell.metadata.get("execution", {}).values()
    ]
    return (max(stamps) - min(stamps)).total_seconds()


def check_milliseconds() -> dict[str, list[float]]:
    practice, graded = [], []
    for path in sorted((ROOT / "helpers/practice").glob("lecture*.py")):
        module = import_module(f"helpers.practice.{path.stem}")
        for check in (getattr(module, name) for name in module.__all__):
            practice.append(1e3 * timeit(partial(check, check.solution), number=RUNS) / RUNS)
    course = Course.at(ROOT)
    for master in (master for name in course.assignments() for master in course.masters(name)):
        judge = Judge(master)
        for exercise in master.exercises:
            if exercise.tests and exercise.answer:
                mark = partial(marks_for, judge, exercise, exercise.answer.source)
                graded.append(1e3 * median(timeit(mark, number=1) for _ in range(RUNS)))
    return {"A practice check": practice, "An exercise's tests": graded}


def main() -> None:
    use_this_environment()
    stack = command_seconds(sys.executable, "-c", STACK)
    header("Wait", "Seconds", "× the stack")
    waits = {f"`{STACK}`": stack}
    for code in ("import pandas", "import helpers", "import helpers.linear"):
        waits[f"`{code}`"] = command_seconds(sys.executable, "-c", code)
    waits["`mlcourse --help`"] = command_seconds(*MLCOURSE, "--help")
    for path in sorted(ROOT.glob("course/[0-9]*.ipynb")):
        waits[f"Run All, {path.name[:2]}"] = median(run_all_seconds(path) for _ in range(RUNS))
    for name, wait in waits.items():
        row(name, f"{wait:.2f}", f"{wait / stack:.1f}")
    print()
    header("Check", "Count", "Median ms", "Slowest ms")
    for name, times in check_milliseconds().items():
        row(name, len(times), f"{median(times):.1f}", f"{max(times):.1f}")


if __name__ == "__main__":
    main()
