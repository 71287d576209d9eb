"""Right work with everyday habits, written blind, on the real problem sets and a busy machine."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from textwrap import indent

import pytest

from grader.batch.executors import cores
from grader.course.course import Course
from grader.gradebook.standings import read_sheet
from grader.model.master import student_notebook
from grader.simulation.students import simulated_class
from tests.grader.small_course import ROOT, SmallCourse, needs_confinement

pytestmark = needs_confinement
SETS = ["ps1", "ps2", "ps3", "ps6"]


def real_course(root):
    course = SmallCourse(root)
    for folder in ("source", "mistakes"):
        shutil.copytree(ROOT / folder, root / folder, dirs_exist_ok=True)
    return course


@pytest.fixture(scope="module")
def blind(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blind")
    shutil.unpack_archive(Path(__file__).parent / "data/everyday-habits.zip", folder)
    return folder


def outcomes(course, name):
    """By student: the status, and the score on each test."""
    sheet = read_sheet(Course.at(course.root), name)
    tests = sheet.masters[0].with_role("test")
    return {
        s.student: (s.status, [s.marks[name, test.name].score for test in tests])
        for s in sheet.standings
        if s.attempt
    }


@pytest.mark.slow
def test_no_right_work_ends_below_full_marks_and_few_are_held(blind, tmp_path):
    course, statuses = real_course(tmp_path), []
    for work in blind.glob("ps*/*"):
        shutil.copytree(work, tmp_path / "submitted" / work.name / work.parent.name)
    for name in SETS:
        course.run("grade", name, "--jobs", 1)
        full = [test.points for test in Course.at(tmp_path).masters(name)[0].with_role("test")]
        for student, (status, scores) in outcomes(course, name).items():
            assert scores == full or status == "held", student
            statuses.append(status)
    assert len(statuses) == 40
    assert statuses.count("held") <= 4


@contextmanager
def busy_loops():
    spin = "import time\nend = time.time() + 600\nwhile time.time() < end: pass"
    loops = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(cores())]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


SECONDS_OF_CPU = """import time
start = time.process_time()
while time.process_time() < start + {}: pass
"""


def sixty_submissions(blind):
    course = Course.at(ROOT)
    (master,) = course.masters("ps1")
    works = [
        {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
        for folder in sorted(blind.glob("ps1/*"))
    ]
    works += [student.files for student in simulated_class(course, "ps1", 34, seed=60)]
    first = master.exercises[0].answer
    slow = f"\nright = {first.name}\n{first.name} = lambda *args: exec({{!r}}) or right(*args)"
    for source in [
        f"if True:\n    exec({SECONDS_OF_CPU.format(7)!r})\n{indent(first.source, '    ')}",
        first.source + slow.format(SECONDS_OF_CPU.format(0.8)),
        first.source
        + slow.format("import numpy; assert numpy.random.default_rng().random() < 0.8"),
        f"while True: pass\n{first.source}",
    ]:
        answers = master.model_answers | {first.name: source}
        works.append({"ps1.ipynb": student_notebook(master, answers)})
    return works


@pytest.mark.slow
def test_marks_do_not_depend_on_jobs_order_or_load(blind, tmp_path):
    works = sixty_submissions(blind)

    def marks(folder, jobs, order=1):
        course = real_course(tmp_path / folder)
        for number, files in enumerate(works[::order]):
            for name, data in files.items():
                course.hand_in(f"s{number:02}", data, name)
        course.shell("grader", "grade", "ps1", "--jobs", jobs)
        return list(outcomes(course, "ps1").values())[::order]

    alone = marks("alone", 1)
    assert len(alone) == 60
    assert [sum(scores) for _, scores in (alone[56], alone[57], alone[59])] == [39] * 3
    assert marks("sixteen", 16) == alone
    with busy_loops():
        assert marks("busy and reversed", 4, order=-1) == alone
