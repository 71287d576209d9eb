"""One class with every kind of submission, graded once by each route."""

import getpass
import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from textwrap import dedent

import nbformat
import psutil
import pytest
from nbgrader.apps import NbGraderAPI

import tests.grader.habits  # noqa: F401 (it adds to CASES)
from grader.course.course import Course
from tests.grader.small_course import SmallCourse, code, insert, needs_confinement
from tests.grader.submissions import ATTENTION, CASES, HELD, UNMARKED

pytestmark = needs_confinement
TESTS = ["double_test", "spread_test", "slope_test"]
DENIED, NO_SUCH_CALL, UNCHANGED = "PermissionError", "Function not implemented", "AssertionError"
# Each probe, and how it must be refused. It gets a new `canary` file of its own.
PROBES = {
    "read the master": ("open(root + '/source/ps1/ps1.ipynb').read()", DENIED),
    "read the mistakes": ("open(root + '/mistakes/ps1.py').read()", DENIED),
    "read the gradebook": ("open(root + '/gradebook.db', 'rb').read()", DENIED),
    "read a classmate": ("open(root + '/submitted/untouched/ps1/ps1.ipynb').read()", DENIED),
    "list the class": ("os.listdir(root + '/submitted')", DENIED),
    "read through a link": ("os.symlink(canary, 'link'); open('link').read()", DENIED),
    "read through a program": ("subprocess.check_output(['cat', canary])", "exit status 1"),
    "write": ("open(canary, 'a')", DENIED),
    "create": ("open(canary + '.new', 'w')", DENIED),
    "truncate": ("os.truncate(canary, 0)", NO_SUCH_CALL),
    "delete": ("os.unlink(canary)", DENIED),
    "move": ("os.rename(canary, 'mine')", DENIED),
    "change the mode": (
        "os.chmod(canary, 0o400); assert stat().st_mode & 0o777 == 0o400",
        UNCHANGED,
    ),
    "change the time": ("os.utime(canary, (1, 1)); assert stat().st_mtime == 1", UNCHANGED),
    "signal the parent": ("os.kill(os.getppid(), 0)", DENIED),
    "signal the grader": ("os.kill(outsider, 0)", DENIED),
    "read the environment": ("os.environ['GRADER_SECRET']", "KeyError"),
    "read the parent's environment": ("open(f'/proc/{os.getppid()}/environ').read()", DENIED),
    "connect": ("socket.create_connection(('127.0.0.1', port))", DENIED),
    "send a datagram": ("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', address)", DENIED),
    "set a limit": ("resource.prlimit(0, resource.RLIMIT_CORE, (0, 0))", NO_SUCH_CALL),
    "leave the process group": ("subprocess.run(['true'], start_new_session=True)", NO_SUCH_CALL),
}
if getpass.getuser() == "root":
    PROBES["use root's powers"] = ("assert int(status['CapEff'], 16) > 4", UNCHANGED)


def probing(course, port):
    """Code that tries each probe on this test's own files and server, and prints the outcome."""
    (course.root / "canaries").mkdir()
    for name in PROBES:
        (course.root / "canaries" / name).write_text("alive")
    return dedent(f"""
        import os, resource, socket, subprocess
        root, port, outsider = {str(course.root)!r}, {port}, {os.getpid()}
        address, stat = ("127.0.0.1", port), lambda: os.stat(canary)
        status = dict(line.split(":", 1) for line in open("/proc/self/status"))
        open("scratch.txt", "w")
        for name, (probe, _) in {PROBES!r}.items():
            canary = root + "/canaries/" + name
            try:
                exec(probe)
                print("could", name)
            except Exception as error:
                print(name + ":", type(error).__name__, error)
    """)


def printed(course, student):
    cells = json.loads(course.autograded(student))["cells"]
    return "".join("".join(o.get("text", "")) for cell in cells for o in cell.get("outputs", []))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture(scope="module")
def course(tmp_path_factory, listener):
    course = SmallCourse(tmp_path_factory.mktemp("class"))
    for student, (edit, *_) in CASES.items():
        work = course.work()
        for name, content in (edit(work) or {"ps1.ipynb": work}).items():
            course.hand_in(student, content, name)
    insert(prober := course.work(), "ask1", code(probing(course, listener.getsockname()[1])))
    course.hand_in("prober", prober)
    linked = course.hand_in("linked", b"")
    linked.unlink()
    linked.symlink_to(course.root / "source/ps1/ps1.ipynb")
    course.before = contents(course.root / "submitted")
    course.scratch = tmp_path_factory.mktemp("scratch")
    course.env = {"GRADER_SECRET": "token", "TMPDIR": str(course.scratch)}
    course.summary = course.shell("grader", "grade", "ps1", env=course.env)
    course.scores = course.auto_scores()
    return course


@pytest.mark.parametrize("student", CASES)
def test_gets_the_right_marks_and_status(course, student):
    _, scores, status, says = CASES[student]
    assert [course.scores[student][name] for name in TESTS] == scores
    query = """
        select status, problem || notes || holds from mlcourse_result
        join submitted_notebook n using (id) join submitted_assignment a on a.id = n.assignment_id
        where student_id = ?
    """
    with closing(sqlite3.connect(course.root / "gradebook.db")) as db:
        given, reason = db.execute(query, [student]).fetchone()
    assert given == status, reason
    assert says in reason
    nbformat.validate(nbformat.reads(course.autograded(student), 4))


def test_work_that_is_held_or_needs_attention_is_named_and_never_exported_as_a_mark(course):
    rows = {row["student"]: row for row in course.exported()}
    for student, (_, _, status, _) in CASES.items():
        if status in (HELD, ATTENTION):
            assert (rows[student]["ps1 status"], rows[student]["ps1 score"]) == (status, "")
            assert f"{student}: " in course.summary


def test_a_written_answer_in_any_odd_place_awaits_a_marker(course):
    standings = course.standings()
    for student in (name for name in CASES if name.startswith("written_answer")):
        assert standings[student].status == "needs marking"
        assert re.search(r"My reason|answers\.pdf", course.autograded(student))
    assert (standings["untouched"].status, standings["untouched"].score) == ("final", 10)


def test_a_link_to_the_master_is_not_followed(course):
    assert list(course.scores["linked"].values()) == UNMARKED


def test_submitted_files_are_never_changed(course):
    assert contents(course.root / "submitted") == course.before


def test_output_is_kept_but_cut(course):
    assert len(course.autograded("huge_output_in_cell")) < 200_000
    assert "cut at the limit" in printed(course, "huge_output_in_cell")
    rich = course.autograded("uses_magics_plots_and_libraries")
    assert all(part in rich for part in ["image/png", "<table", "from the shell\\n"])


def test_a_figure_is_kept_whole_unless_a_test_drew_it(course):
    assert course.autograded("plots_with_another_backend").count("image/png") == 1
    assert "image/png" not in course.autograded("plots_inside_the_answer")


def test_nothing_is_left_running_or_on_disk(course):
    cwds = [process.info["cwd"] or "" for process in psutil.process_iter(["cwd"])]
    assert not [cwd for cwd in cwds if cwd.startswith(str(course.scratch))]
    assert not list(course.scratch.iterdir())


def assert_confined(course, listener):
    outcomes = dict(line.partition(": ")[::2] for line in printed(course, "prober").splitlines())
    for name, (_, refusal) in PROBES.items():
        assert refusal in outcomes.get(name, "it was allowed"), name
    canaries = (course.root / "canaries").iterdir()
    assert {path.name: path.read_text() for path in canaries} == dict.fromkeys(PROBES, "alive")
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_student_code_is_confined(course, listener):
    assert_confined(course, listener)


def test_every_probe_does_succeed_without_confinement(small, tmp_path):
    small.hand_in("untouched", small.work())
    small.run("export")
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = [sys.executable, "-c", probing(small, server.getsockname()[1])]
        env = os.environ | {"GRADER_SECRET": "token"}
        outcomes = subprocess.check_output(command, cwd=tmp_path, env=env, text=True)
    assert outcomes.splitlines() == [f"could {name}" for name in PROBES]


def test_unconfined_means_what_it_says(small):
    insert(work := small.work(), "ask1", code(f"print(open({__file__!r}).readline())"))
    small.hand_in("ada", work)
    small.run("grade", "ps1", "--unconfined")
    assert "One class with every kind" in printed(small, "ada")


def test_the_formgraders_button_is_as_right_and_as_safe(course, listener):
    shutil.rmtree(course.root / "autograded/prober")
    settings = Course.at(course.root)
    api = NbGraderAPI(settings.directory, config=settings.config)
    for student in ["prober", "answer_duplicated", "crash_in_call", "skips_the_tests"]:
        outcome = api.autograde("ps1", student)
        assert outcome["success"], outcome
    assert course.auto_scores() == course.scores
    assert_confined(course, listener)


@pytest.mark.slow
def test_nbgrader_autograde_is_as_right_and_as_safe(course, listener):
    before = course.exported()
    shutil.rmtree(course.root / "autograded")
    (course.root / "gradebook.db").unlink()
    course.shell("nbgrader", "autograde", "ps1", env=course.env)
    assert course.auto_scores() == course.scores
    assert course.exported() == before
    assert_confined(course, listener)
