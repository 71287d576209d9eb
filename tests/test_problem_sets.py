"""What holds for every problem set in the course."""

import inspect
import json
import shutil
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

import helpers
from grader.course.course import Course
from grader.grading.intake import find_notebook
from grader.grading.judge import Judge
from grader.model.master import student_notebook
from grader.model.submission import Submission
from helpers.checks.graded import symptoms_from_json
from helpers.demos import catalogue
from tests.grader.small_course import SmallCourse

ROOT = Path(__file__).parents[1]
COURSE = Course.at(ROOT)
every_set = pytest.mark.parametrize("name", COURSE.assignments())
# The README's command tries the first, and CI all.
first_set_quickly = pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[] if n == "ps1" else pytest.mark.slow) for n in COURSE.assignments()],
)


def master_of(name):
    (master,) = COURSE.masters(name)
    return master


def model_of(master):
    return student_notebook(master, master.model_answers)


def copy_of(name, root, config=None):
    course = SmallCourse(root, config=config)
    for folder in ("source", "mistakes"):
        shutil.rmtree(root / folder)
    shutil.copytree(ROOT / "source" / name, root / "source" / name)
    shutil.copytree(ROOT / "mistakes", root / "mistakes")
    return course


@every_set
def test_has_the_parts_that_the_course_promises(name):
    master = master_of(name)
    variants, demos = COURSE.variants(master), catalogue()
    autograded = [exercise for exercise in master.exercises if exercise.tests]
    counts = len(autograded), len(master.exercises) - len(autograded)
    assert counts == (1, 5) if name == "project" else counts[0] >= 8 and counts[1] in (2, 3)
    for number, exercise in enumerate(master.exercises, start=1):
        heading = exercise.prompt.splitlines()[0]
        assert heading.startswith(f"## {number}. "), exercise.name
        assert f"({exercise.points:g} points" in heading
        assert "*Reread: " in exercise.prompt
        own = [variant.right for variant in variants if variant.exercise == exercise.name]
        if exercise.tests:
            assert own.count(False) >= 2 and own.count(True) >= 1, exercise.name
        else:
            assert "**Mark scheme.**" in exercise.answer.source
    assert {variant.demo for variant in variants} <= {"", *demos}


@first_set_quickly
def test_the_demo_grades_as_simulated_and_release_is_in_step(name, tmp_path):
    summary = copy_of(name, tmp_path).run("demo", name, "--students", 12)
    assert "All 10 scores equal" in summary
    fresh, committed = tmp_path / "demo-course/release" / name, ROOT / "release" / name
    assert sorted(p.name for p in fresh.iterdir()) == ["hints.json", f"{name}.ipynb"]
    stale = f"run `mlcourse release {name}`"
    notebooks = [
        json.loads((folder / f"{name}.ipynb").read_bytes()) for folder in (fresh, committed)
    ]
    assert notebooks[0] == notebooks[1], stale
    # The last digits of a mistake's output may differ from one machine to the next.
    new, old = (
        symptoms_from_json((folder / "hints.json").read_text()) for folder in (fresh, committed)
    )
    assert {case: [s.hint for s in found] for case, found in new.items()} == {
        case: [s.hint for s in found] for case, found in old.items()
    }, stale


@first_set_quickly
def test_plain_nbgrader_gives_the_model_full_marks_and_the_blank_none(name, tmp_path):
    master, stock = master_of(name), copy_of(name, tmp_path, config="")
    for student, work in {
        "model": model_of(master),
        "blank": (ROOT / f"release/{name}/{name}.ipynb").read_bytes(),
    }.items():
        (tmp_path / f"submitted/{student}/{name}").mkdir(parents=True)
        (tmp_path / f"submitted/{student}/{name}/{name}.ipynb").write_bytes(work)
    stock.shell("nbgrader", "generate_assignment", name)
    stock.shell("nbgrader", "autograde", name)
    full = {test.name: test.points for test in master.with_role("test")}
    scores = stock.auto_scores(name)
    on_tests = {student: {test: scores[student][test] for test in full} for student in scores}
    assert on_tests == {"model": full, "blank": dict.fromkeys(full, 0)}
    ran = nbformat.read(tmp_path / f"autograded/model/{name}/{name}.ipynb", 4)
    outputs = [output for cell in ran.cells for output in cell.get("outputs", [])]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]


def maths_functions():
    paths = sorted(Path(helpers.__file__).parent.glob("*.py"))
    modules = [import_module(f"helpers.{p.stem}") for p in paths if not p.stem.startswith("_")]
    # The formulas all take arrays. The other modules start programs.
    found = [
        function
        for module in modules
        if hasattr(module, "Array") or hasattr(module, "ArrayLike")
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    ]
    assert len(found) > 50
    return found


@every_set
def test_no_bare_call_to_helpers_earns_an_exercise(name):
    master = master_of(name)
    judge = Judge(master)
    for exercise in (exercise for exercise in master.exercises if exercise.tests):
        for function in maths_functions():
            for count in range(1, len(inspect.signature(function).parameters) + 1):

                def bare(*args, function=function, count=count):
                    return function(*args[:count])

                earned = all(judge.mark(test, lambda _: bare).score for test in exercise.tests)
                assert not earned, (exercise.name, function.__name__)


@every_set
def test_no_other_set_passes_for_this_one(name):
    for other in COURSE.assignments():
        handed_in = Submission({f"{name}.ipynb": model_of(master_of(other))})
        assert bool(find_notebook(master_of(name), handed_in).problem) == (other != name)
