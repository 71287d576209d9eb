"""Grade one notebook from start to finish. This is all that a worker does, local or remote."""

import hashlib
import json
import pickle
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import helpers
from grader.grading.marks import Grader
from grader.model.errors import CourseError
from grader.model.master import student_notebook
from grader.model.result import Result
from grader.model.submission import Submission
from grader.sandbox.faults import Fault
from grader.sandbox.launch import Isolation
from grader.sandbox.selftest import try_sandbox

# A process has one zygote and one stdout, however many threads a cluster gives it.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Order:
    """What all of a class's notebooks are graded by."""

    pickled_master: bytes
    isolation: Isolation
    # The sender's `code_digest()`, if the worker is on another machine.
    code: str = ""


def grade_notebook(order: Order, submission: Submission, picked: str) -> tuple[Result, str]:
    """The result, and the text of the autograded notebook."""
    with _one_at_a_time:
        grader = _tested_grader(order)
        try:
            result, notebook = grader.grade(submission, picked)
        except CourseError:
            raise
        except Exception as error:
            # No submission may stop the batch, not even by finding a fault in the grader.
            result, notebook = grader.failed_on(error)
    return result, json.dumps(notebook)


@cache
def code_digest() -> str:
    """Of the code that decides marks. Two installs with one version number may differ."""
    digest = hashlib.sha256()
    for folder in (Path(__file__).parents[1], Path(helpers.__file__).parent):
        for name in sorted(path.relative_to(folder).parts for path in folder.rglob("*.py")):
            if name[0] != "template":
                digest.update(folder.joinpath(*name).read_text("utf-8").encode())
    return digest.hexdigest()


@lru_cache(maxsize=8)
def _tested_grader(order: Order) -> Grader:
    """Nobody is graded on a machine where the sandbox, or the master's own answers, fail."""
    if order.code and order.code != code_digest():
        raise CourseError("A worker has another version of mlcourse. Install this one on them all.")
    grader = Grader(master := pickle.loads(order.pickled_master), order.isolation)
    try:
        if order.isolation.confined:
            try_sandbox(order.isolation)
    except Fault as fault:
        raise CourseError(f"Grading cannot start, as a trial run {fault}.") from None
    model = student_notebook(master, master.model_answers)
    result, _ = grader.grade(Submission({f"{master.name}.ipynb": model}))
    # A plain nbgrader master's model may earn part of the points on purpose.
    failed = [
        f"{name}: {m.message}" for name, m in result.marks.items() if master.outside and m.message
    ]
    if cause := next(filter(None, [result.problem, *result.causes, *failed]), ""):
        raise CourseError(
            f"Grading cannot start, as the model answers of {master.name} fail here, and so would "
            f"right work. {cause}\n`mlcourse release {master.assignment}` checks the master."
        )
    return grader
