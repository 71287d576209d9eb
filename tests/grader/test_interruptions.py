"""Graders that are interrupted, killed, started twice or spread over a cluster."""

import os
import shutil
import signal
import socket
import sqlite3
import time
from contextlib import closing, suppress

import psutil
import pytest

from tests.grader.small_course import RIGHT, SmallCourse, needs_confinement

pytestmark = needs_confinement
SIZE = 16


@pytest.fixture
def class_of(small):
    """A class slow enough to be caught in the act. Returns the right scores."""
    for number in range(SIZE):
        slow = f"import time; time.sleep(0.25)\n{RIGHT['double']} + {number % 2}"
        small.hand_in(f"s{number:02}", small.work(double=slow))
    return {
        f"s{n:02}": {"double_test": 0 if n % 2 else 3, "spread_test": 3, "slope_test": 4}
        for n in range(SIZE)
    }


def wait_until(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def graded_so_far(course):
    return len(list(course.root.glob("autograded/*/ps1/ps1.ipynb")))


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


MOMENTS = {
    "making the gradebook": lambda course, grader: any(course.root.glob("gradebook.db*")),
    "starting workers": lambda course, grader: len(grader.children(recursive=True)) > 2,
    "writing marks": lambda course, grader: graded_so_far(course) > 0,
}


@pytest.mark.parametrize(
    ("moment", "how"),
    [
        *((moment, "kill") for moment in MOMENTS),
        ("writing marks", "ctrl-c"),
        ("starting workers", "ctrl-c"),
    ],
)
@pytest.mark.slow
def test_a_stopped_run_leaves_nothing_behind_and_a_rerun_finishes(small, class_of, moment, how):
    process = small.start("grader", "grade", "ps1", "--jobs", 2, start_new_session=True)
    grader = psutil.Process(process.pid)
    wait_until(lambda: is_gone(grader) or MOMENTS[moment](small, grader))
    assert not is_gone(grader), process.communicate()[0]
    family = grader.children(recursive=True)
    if how == "kill":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    process.communicate()
    assert process.returncode != 0
    wait_until(lambda: all(map(is_gone, family)))
    assert graded_so_far(small) < SIZE

    small.run("grade", "ps1")
    assert small.auto_scores() == class_of
    with closing(sqlite3.connect(small.root / "gradebook.db")) as db:
        assert db.execute("pragma integrity_check").fetchall() == [("ok",)]


def test_two_graders_at_once_do_the_work_once(small, class_of):
    both = [small.start("grader", "grade", "ps1") for _ in range(2)]
    summaries = "".join(process.communicate()[0] for process in both)
    assert [process.returncode for process in both] == [0, 0], summaries
    assert f"Ran {SIZE} notebooks" in summaries
    assert "Ran 0 notebooks" in summaries
    assert small.auto_scores() == class_of


def test_a_cluster_finishes_although_a_worker_is_killed(small, class_of, tmp_path):
    from distributed import Client, LocalCluster

    elsewhere = SmallCourse(tmp_path / "elsewhere")
    path = str(elsewhere.root / "source/ps1/ps1.ipynb")
    peek = f"key = open({path!r})\ndef double(x): return key and 2 * np.asarray(x)"
    small.hand_in("s99", small.work(double=peek))
    class_of["s99"] = class_of["s01"]
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        address = cluster.scheduler_address
        assert "has no workers" in small.refusal("grade", "ps1", "--scheduler", address)
        options = ["--nthreads", 1, "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        workers = [elsewhere.start("dask", "worker", address, *options) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            grader = small.start("grader", "grade", "ps1", "--scheduler", address)
            wait_until(lambda: graded_so_far(small) > 0)
            family = psutil.Process(workers[0].pid).children(recursive=True)
            workers[0].kill()
            assert graded_so_far(small) < SIZE
            summary = grader.communicate()[0]
            assert grader.returncode == 0, summary
            wait_until(lambda: all(map(is_gone, family)))
        finally:
            for worker in workers:
                worker.kill()
                worker.communicate()
    assert small.auto_scores() == class_of
    assert "PermissionError" in small.autograded("s99")


def test_a_lost_scheduler_is_one_message(small, class_of):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address, quiet = f"tcp://127.0.0.1:{port}", ["--no-dashboard", "--host", "127.0.0.1"]
    scheduler = small.start(
        "dask", "scheduler", "--port", port, "--dashboard-address", "127.0.0.1:0", *quiet
    )
    worker = small.start("dask", "worker", address, "--nthreads", 1, "--no-nanny", *quiet)
    try:
        wait_until(lambda: "Registered to" in worker.stdout.readline())
        grader = small.start("grader", "grade", "ps1", "--scheduler", address)
        wait_until(lambda: graded_so_far(small) > 0)
        scheduler.kill()
        summary = grader.communicate()[0]
    finally:
        for process in (scheduler, worker):
            process.kill()
            process.communicate()
    assert (grader.returncode, summary) == (
        1,
        f"The scheduler at {address} was lost. Run again to carry on.\n",
    )
    small.run("grade", "ps1")
    assert small.auto_scores() == class_of


def test_without_fork_grading_stops_but_the_demo_and_release_work(small, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text("import os\ndel os.fork\n")
    env = {"PYTHONPATH": str(tmp_path / "site")}
    small.hand_in("ada", small.work())
    refusal = small.shell("grader", "grade", "ps1", env=env, code=1)
    assert "cannot be confined" in refusal
    assert "--unconfined" in refusal
    assert "Traceback" not in refusal
    assert small.auto_scores() == {}

    small.shell("grader", "grade", "ps1", "--unconfined", env=env)
    assert small.standings()["ada"].score == 10
    shutil.rmtree(small.root / "submitted")
    assert "All 2 scores equal" in small.shell("grader", "demo", "--students", 2, env=env)
