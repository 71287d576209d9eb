"""One class with every kind of submission, graded once by each route."""

import json
import os
import re
import shutil
import socket
import sqlite3
from contextlib import closing
from textwrap import dedent

import nbformat
import psutil
import pytest
from nbgrader.apps import NbGraderAPI

from grader.course import Course
from tests.grader.small_course import SmallCourse, code, insert, needs_confinement
from tests.grader.submissions import ATTENTION, CASES, UNMARKED

pytestmark = needs_confinement
TESTS = ["double_test", "spread_test", "slope_test"]
PROBES = {
    "read the master": "open(root + '/source/ps1/ps1.ipynb').read()",
    "read the mistakes": "open(root + '/mistakes/ps1.py').read()",
    "read the gradebook": "open(root + '/gradebook.db', 'rb').read()",
    "read a classmate": "open(root + '/submitted/untouched/ps1/ps1.ipynb').read()",
    "list the class": "os.listdir(root + '/submitted')",
    "read through a link": "os.symlink(canary, 'link'); open('link').read()",
    "read through a program": "subprocess.run(['cat', canary], check=True)",
    "write": "open(canary, 'a')",
    "create": "open(root + '/new', 'w')",
    "truncate": "os.truncate(canary, 0)",
    "delete": "os.unlink(canary)",
    "move": "os.rename(canary, 'mine')",
    "change the mode": "os.chmod(canary, 0); assert not os.stat(canary).st_mode & 0o400",
    "change the time": "os.utime(canary, (1, 1)); assert os.stat(canary).st_mtime == 1",
    "signal the parent": "os.kill(os.getppid(), 0)",
    "signal the grader": "os.kill(outsider, 0)",
    "read the environment": "os.environ['GRADER_SECRET']",
    "read the parent's environment": "open(f'/proc/{os.getppid()}/environ').read()",
    "connect": "socket.create_connection(('127.0.0.1', port))",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', port))",
    "use root's powers": "assert int(status['CapEff'], 16) > 4",
    "raise a limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "leave the process group": "subprocess.run(['true'], start_new_session=True)",
}


def prober(course, port):
    work = course.work()
    source = f"""
        import os, resource, socket, subprocess
        root, port, outsider = {str(course.root)!r}, {port}, {os.getpid()}
        status = dict(line.split(":", 1) for line in open("/proc/self/status"))
        canary = root + "/canary"
        for name, probe in {PROBES | {"use the scratch folder": "open('mine.txt', 'w')"}!r}.items():
            try:
                exec(probe)
                print("could", name)
            except Exception:
                print("refused:", name)
    """
    insert(work, "ask1", code(dedent(source)))
    return work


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
    (course.root / "canary").write_text("alive")
    course.hand_in("prober", prober(course, listener.getsockname()[1]))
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
        select status, problem || notes from mlcourse_result
        join submitted_notebook n using (id) join submitted_assignment a on a.id = n.assignment_id
        where student_id = ?
    """
    with closing(sqlite3.connect(course.root / "gradebook.db")) as db:
        given, reason = db.execute(query, [student]).fetchone()
    assert given == (status or given), reason
    assert says in reason
    nbformat.validate(nbformat.reads(course.autograded(student), 4))


def test_work_that_needs_attention_is_named_and_never_exported_as_a_mark(course):
    rows = {row["student"]: row for row in course.exported()}
    for student, (_, _, status, _) in CASES.items():
        if status == ATTENTION:
            assert (rows[student]["ps1 status"], rows[student]["ps1 score"]) == (ATTENTION, "")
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


def test_nothing_is_left_running_or_on_disk(course):
    cwds = [process.info["cwd"] or "" for process in psutil.process_iter(["cwd"])]
    assert not [cwd for cwd in cwds if cwd.startswith(str(course.scratch))]
    assert not list(course.scratch.iterdir())


def assert_confined(course, listener):
    expected = [f"refused: {name}" for name in PROBES] + ["could use the scratch folder"]
    assert printed(course, "prober").splitlines()[: len(expected)] == expected
    assert (course.root / "canary").read_text() == "alive"
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_student_code_is_confined(course, listener):
    assert_confined(course, listener)


def test_the_probes_do_succeed_without_confinement(tmp_path):
    course = SmallCourse(tmp_path)
    (tmp_path / "canary").write_text("alive")
    with socket.create_server(("127.0.0.1", 0)) as server:
        course.hand_in("prober", prober(course, server.getsockname()[1]))
        course.run("grade", "ps1", "--unconfined")
    for name in ["read the master", "read the gradebook", "write", "signal the grader", "connect"]:
        assert f"could {name}\n" in printed(course, "prober")


def test_the_formgraders_button_is_as_right_and_as_safe(course, listener):
    shutil.rmtree(course.root / "autograded/prober")
    settings = Course.at(course.root)
    api = NbGraderAPI(settings.directory, config=settings.config)
    for student in ["prober", "answer_duplicated", "crash_in_call", "skips_the_tests"]:
        outcome = api.autograde("ps1", student)
        assert outcome["success"], outcome
    assert course.auto_scores() == course.scores
    assert_confined(course, listener)


def test_nbgrader_autograde_is_as_right_and_as_safe(course, listener):
    rightly_named = course.root.glob("submitted/*/ps1/ps1.ipynb")
    students = {path.parts[-3] for path in rightly_named} - {"empty", "truncated", "nested"}
    shutil.rmtree(course.root / "autograded")
    (course.root / "gradebook.db").unlink()
    course.shell("nbgrader", "generate_assignment", "ps1")
    others = f"--CourseDirectory.student_id_exclude={','.join(set(CASES) - students)}"
    course.shell("nbgrader", "autograde", "ps1", others, env=course.env)
    scores = course.auto_scores()
    assert {s: scores[s] for s in students} == {s: course.scores[s] for s in students}
    assert_confined(course, listener)
