"""What goes wrong on the grader's side is retried, then held, and never costs a final mark."""

import pickle
import signal
import subprocess
import time
import tracemalloc
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

import helpers
from grader.course.course import Course
from grader.grading.worker import Order, grade_notebook
from grader.model.errors import CourseError
from grader.model.submission import Submission
from grader.sandbox.launch import Isolation
from helpers.checks.compare import difference
from tests.grader.small_course import (
    as_bytes,
    cell,
    find,
    insert,
    master,
    needs_confinement,
    tests,
)
from tests.grader.test_interruptions import wait_until

pytestmark = needs_confinement
# It says where it is by a file, and waits there until that has gone.
WAITS = """
def spread(x):
    import os, time
    if x[0] == 0:
        open("here", "w").close()
        while os.path.exists("here"): time.sleep(0.01)
    return np.ptp(x)
"""


def with_limits(**limits):
    source = master()
    source.metadata.mlcourse.limits |= limits
    return source


def outcome(course, student="ada"):
    standing = course.standings()[student]
    return standing.status, standing.score, " ".join(standing.holds)


class Grading:
    """`mlcourse grade` on work that WAITS, in a process of its own."""

    def __init__(self, course, scratch):
        self.scratch = scratch
        self.process = course.start("grader", "grade", "ps1", env={"TMPDIR": str(scratch)})

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def shell(self):
        """Waits for the student's shell to reach its wait."""
        found = []

        def is_waiting():
            assert self.process.poll() is None, self.process.communicate()[0]
            for process in self.family():
                with suppress(psutil.Error):
                    found.extend([process] * Path(process.cwd(), "here").exists())
            return found

        wait_until(is_waiting)
        return found[0]

    def kill(self, whom):
        shell = self.shell()
        (shell.parent() if whom == "zygote" else shell).kill()
        wait_until(lambda: not shell.is_running() or shell.status() == psutil.STATUS_ZOMBIE)

    def let_it_go_on(self):
        Path(self.shell().cwd(), "here").unlink()

    def summary(self):
        summary = self.process.communicate()[0]
        assert self.process.returncode == 0, summary
        return summary


@pytest.fixture
def waiting(small, tmp_path):
    small.hand_in("ada", small.work(spread=WAITS))
    (tmp_path / "scratch").mkdir()
    return lambda: Grading(small, tmp_path / "scratch")


@pytest.mark.parametrize("whom", ["shell", "zygote"])
def test_a_kill_from_outside_is_retried_then_held_and_never_cached(small, waiting, whom):
    grading = waiting()
    grading.kill(whom)
    grading.kill(whom)
    assert "ada: It was killed from outside, on two tries." in grading.summary()
    assert outcome(small)[:2] == ("held", None)

    grading = waiting()
    grading.kill(whom)
    grading.let_it_go_on()
    assert "Ran 1 notebook" in grading.summary()
    assert outcome(small) == ("final", 10, "")
    assert not list(grading.scratch.iterdir())


def test_a_killed_root_zygote_costs_nothing(small, waiting):
    grading = waiting()
    shell = grading.shell()
    here, zygote = Path(shell.cwd(), "here"), shell.parent()
    for process in (zygote.parent(), zygote, shell):
        process.kill()
    wait_until(lambda: not here.exists())
    grading.let_it_go_on()
    grading.summary()
    assert outcome(small) == ("final", 10, "")


@pytest.mark.slow
def test_a_pause_of_the_whole_grader_is_not_the_works_time(small, waiting):
    small.set_master(with_limits(cell_seconds=1))
    grading = waiting()
    here, everyone = Path(grading.shell().cwd(), "here"), grading.family()
    everyone.insert(0, psutil.Process(grading.process.pid))
    for number, seconds in [(signal.SIGSTOP, 6), (signal.SIGCONT, 0.3)]:
        for process in everyone:
            process.send_signal(number)
        time.sleep(seconds)
    here.unlink()
    assert "1 graded." in grading.summary()
    assert outcome(small) == ("final", 10, "")


@pytest.mark.slow
def test_sleeping_has_a_clock_of_its_own_and_its_hold_can_be_accepted(small):
    small.set_master(with_limits(cell_seconds=0.4))
    for student, seconds in [("ada", 60), ("bob", 0.5)]:
        sleepy = f"def spread(x): import time; time.sleep({seconds}); return np.ptp(x)"
        small.hand_in(student, small.work(spread=sleepy))
    small.run("grade", "ps1", "--jobs", 1)
    assert outcome(small) == (
        "held",
        None,
        "It slept or waited for more than 2 seconds, on two tries.",
    )
    assert outcome(small, "bob") == ("final", 10, "")
    small.run("accept", "ps1", "ada")
    assert outcome(small) == ("final", 7, "")
    assert "Ran 0 notebooks" in small.run("grade", "ps1")


@contextmanager
def small_disk(folder, size):
    folder.mkdir(exist_ok=True)
    if subprocess.call(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", folder]):
        pytest.skip("only root can mount a small disk")
    try:
        yield folder
    finally:
        subprocess.check_call(["umount", "--lazy", folder])


def test_a_full_scratch_disk_holds_the_mark(small, tmp_path):
    saves = "def spread(x): np.save('x', np.ones(500_000)); return np.ptp(x)"
    small.hand_in("ada", small.work(spread=saves))
    small.hand_in("bob", small.work())
    small.hand_in("bob", bytes(4_000_000), "data.bin")
    with small_disk(tmp_path / "disk", "3m") as disk:
        small.shell("grader", "grade", "ps1", "--jobs", 1, env={"TMPDIR": str(disk)})
    assert outcome(small)[:2] == outcome(small, "bob")[:2] == ("held", None)
    assert "disk for temporary files was full" in outcome(small)[2]
    assert "No space left on device" in outcome(small, "bob")[2]
    assert "did not run" in small.refusal("accept", "ps1", "bob")
    assert "Ran 2 notebooks" in small.run("grade", "ps1", "--jobs", 1)
    assert [s.earned for s in small.standings().values()] == [10, 10]


def test_a_full_disk_when_the_gradebook_is_first_made_is_one_message(small, tmp_path):
    with small_disk(tmp_path / "disk", "16k") as disk:
        with (small.root / "nbgrader_config.py").open("a") as config:
            config.write(f"c.CourseDirectory.db_url = 'sqlite:///{disk}/gradebook.db'")
        assert "disk is full" in small.refusal("release")
        assert not (disk / "gradebook.db").exists()


def test_nobody_is_graded_where_the_sandbox_cannot_read_helpers(small, monkeypatch):
    """As on a 9p mount, where Landlock's grants do not hold."""
    small.hand_in("ada", small.work())
    hidden = Isolation(confined=True, private=tuple(helpers.__path__))
    monkeypatch.setattr(Course, "isolation", lambda course, confined: hidden)
    assert "could not read the files of `helpers`" in small.refusal("grade", "ps1")
    assert outcome(small)[0] == "not graded"


def test_nobody_is_graded_where_the_model_answers_fail(small):
    source = master()
    find(source, "setup").source = f"open({__file__!r}).close()\n{find(source, 'setup').source}"
    small.set_master(source)
    small.hand_in("ada", small.work())
    assert "without the setup cell setup (PermissionError" in small.refusal("grade", "ps1")
    assert outcome(small)[0] == "not graded"


def test_a_setup_cell_that_fails_for_one_student_holds_their_mark(small):
    source = master()
    find(source, "setup").source = f"import wave\n{find(source, 'setup').source}"
    small.set_master(source)
    small.hand_in("ada", small.work())
    small.hand_in("ada", b"1 / 0", "wave.py")
    small.run("grade", "ps1")
    assert outcome(small)[0] == "held"
    assert "without the setup cell setup (ZeroDivisionError" in outcome(small)[2]


@pytest.mark.parametrize(
    "chance",
    [
        "rng = np.random.default_rng(1)\ndraw = lambda: rng.integers(10**6)",
        "def draw(rng=np.random.default_rng()): return rng.integers(10**6)",
        "draw = lambda: np.random.randint(10**6)",
        "draw = (n for n in range(10**6)).__next__",
    ],
)
def test_equal_work_gets_equal_inputs_from_a_setup_cell_that_draws(small, chance):
    source = master()
    insert(source, "ask1", cell("setup", "chance", chance))
    drawn = 'n = draw() + 100\ncheck(double, n, gives=2 * n, case="drawn")'
    insert(source, "ask2", tests("drawn", 1, drawn, "pass"))
    small.set_master(source)
    for number in range(3):
        small.hand_in(f"s{number}", small.work(double="def double(x): return 0"))
    small.run("grade", "ps1", "--jobs", 1)
    (message,) = {s.marks["ps1", "drawn"].message for s in small.standings().values()}
    assert "Called:   double(" in message


@pytest.mark.slow
def test_without_fork_starting_up_is_not_the_works_time(small, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text("import os\ndel os.fork\n")
    source = with_limits(cell_seconds=0.2)
    find(source, "setup").source += "\nimport pandas, matplotlib.pyplot, scipy.stats"
    small.set_master(source)
    assert "Released" in small.shell(
        "grader", "release", env={"PYTHONPATH": str(tmp_path / "site")}
    )


@pytest.mark.parametrize("expected", [7, ["a"] * 10001, [0.0] * 10001])
def test_comparing_a_reply_takes_memory_in_proportion_to_it(expected):
    tracemalloc.start()
    assert difference(["x" * 25000] + ["a"] * 10000, expected)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * 2**20


def test_a_worker_with_other_code_refuses_and_an_order_holds_no_path(small):
    course = Course.at(small.root)
    order = Order(pickle.dumps(course.masters("ps1")[0]), course.isolation(True), "another")
    with pytest.raises(CourseError, match="another version of mlcourse"):
        grade_notebook(order, Submission({"ps1.ipynb": as_bytes(small.work())}), "")
    # A Windows client's paths would not unpickle on a Linux worker.
    assert b"pathlib" not in pickle.dumps(order)
