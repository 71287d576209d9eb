"""Removing a student, and archiving a term."""

import os
import shutil
import tomllib
import zipfile
from contextlib import chdir, suppress
from itertools import count
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from grader.cli import app
from grader.course.course import Course
from grader.course.editing import without_dates_and_students, without_student
from grader.gradebook import tables
from grader.gradebook.book import open_gradebook
from grader.gradebook.secret import course_secret
from tests.grader.lms_files import collect, placed, saved, zipped
from tests.grader.small_course import SmallCourse
from tests.grader.term_course import TermCourse, every_byte

ROSTER = """username,name,email,lms id
ada,Ada Ex,ada@example.org,101
zq77,Zenobia Quill,zq77@example.org,102
"""
RULES = ["# Mine.", 'ps2.excused = ["ZQ77", "ada"]', "ps1.extensions.zq77 = 2"]
RULES += ["[term]", "late_days = 2", "[term.extensions]", "zq77 = 1  # Zenobia's letter"]
RULES += ["[exam]", 'marks = "marks/exam.xlsx"', "out_of = 60", "weight = 3"]
CANVAS = {"exada_101_1_ps1.ipynb": b"{}", "quillzenobia_102_2_ps1.ipynb": b"{ }"}
MOODLE = "{}_assignsubmission_file/ps1.ipynb"


def exam(course, *marks):
    book = openpyxl.Workbook()
    for row in [["Name", "Mark"], *zip(["Quill, Zenobia", "Ex, Ada"], marks, strict=True)]:
        book.active.append(row)
    (course.root / "marks").mkdir(exist_ok=True)
    book.save(course.root / "marks/exam.xlsx")


@pytest.fixture(scope="module")
def whole_term(tmp_path_factory):
    course = TermCourse(tmp_path_factory.mktemp("term") / "course")
    course.rules(*RULES)
    saved(course, "roster.csv", ROSTER)
    exam(course, 12, 45)
    collect(course, CANVAS)
    for name in ("ps1", "ps2", "ps3"):
        course.marked(name, ada=8, zq77=3)
    course.mark("zq77", "why", 3, "Think again, Zenobia.")
    with open_gradebook(Course.at(course.root)) as book:
        course_secret(book)
        rubric = {"rubric_items": [], "scheme": [], "shows_missed": False, "comments": ["Why?"]}
        place = {"assignment": "ps1", "notebook": "ps1", "cell": "why"}
        book.db.execute(tables.rubrics.insert(), rubric | place)
        book.db.execute(tables.markers.insert(), {"name": "tutor", "link_key": "key"})
        work = book.find_submission_notebook("ps1", "ps1", "zq77").id
        change = {"number": 1, "id": work, "action": "marked", "marker": "tutor", "undone": False}
        change |= {"time": book.find_submission("ps1", "ada").timestamp, "later": []}
        book.db.execute(tables.changes.insert(), change | place | {"earlier": ["No, Zenobia."]})
        book.commit()
    for command in ("feedback ps1", "report ps1", "report", "export"):
        course.run(*command.split())
    saved(course, "lms.csv", 'Student;ID;ps1 (7)\n"Ex, Ada";101;\n"Quill, Zenobia";102;\n')
    course.run("export", "ps1", "--lms-template", "lms.csv", "--to", "upload.csv")
    shutil.copy(course.root / "gradebook.db", course.root / "backup.db")
    saved(course, "autograded/README.md", "A note.")
    return course


@pytest.fixture
def term(whole_term, tmp_path):
    course = TermCourse(tmp_path / "course")
    shutil.copytree(whole_term.root, course.root, dirs_exist_ok=True)
    return course


def naming(course, *traces):
    traces = traces or (b"zq77", b"zenobia", b"quill")
    return {
        name for name, data in every_byte(course.root).items() if any(t in data for t in traces)
    }


def answered(course, answer, *args):
    with chdir(course.root):
        return CliRunner().invoke(app, list(args), input=answer)


def stopped_at(step, monkeypatch, course, *args):
    """Run the command until just before its `step`th rename. Returns whether it got so far."""
    steps = count(1)

    def stopping(rename):
        def renamed(*paths):
            if next(steps) == step:
                raise SystemError
            return rename(*paths)

        return renamed

    with monkeypatch.context() as patch, suppress(SystemError):
        patch.setattr(os, "rename", stopping(os.rename))
        patch.setattr(os, "replace", stopping(os.replace))
        course.run(*args)
        return False
    return True


def test_no_byte_of_a_removed_student_is_left_and_the_others_lose_nothing(term):
    (ada, _) = term.exported()
    held = {"download.zip", "feedback/ps1.zip", "backup.db", "upload.csv", "marks/exam.xlsx"}
    assert naming(term) > held | {"reports/term.html", "deadlines.toml", "grades.csv"}
    assert "still seem to name" not in term.run("remove", "ZQ77", "--yes")
    assert naming(term) == set()
    assert naming(term, b"ada") > held
    assert "# Mine." in (term.root / "deadlines.toml").read_text()
    assert term.exported() == [ada]
    term.hand_in("zq77", b"{}")
    assert "zq77 was removed, but has work" in term.refusal("export")


@pytest.mark.slow
def test_a_released_course_and_its_backups_forget_a_student(tmp_path):
    course = SmallCourse(tmp_path)
    shutil.unpack_archive(Path(__file__).parents[1] / "released/format-1.zip", tmp_path)
    others = [row for row in course.exported() if row["student"] != "hal"]
    traces = (b"hal@", b"halsimulated", b"simulatedhal", b"simulated, hal", b"/hal", b"ps1hal")
    assert "gradebook.db.format-1" in naming(course, *traces)
    course.run("remove", "hal", "--yes")
    assert naming(course, *traces) == set()
    assert "Ran 0 notebooks" in course.run("grade", "ps1")
    assert course.exported() == others


def test_nothing_is_destroyed_without_a_yes(term):
    before = every_byte(term.root)
    for answer, command in [("\n", "remove zq77"), ("", "remove zq77"), ("n\n", "archive old")]:
        assert answered(term, answer, *command.split()).exit_code == 1
    assert "Is it zq77 (Zenobia Quill)?" in term.refusal("remove", "zenobia", "--yes")
    assert "No student has the id .." in term.refusal("remove", "..", "--yes")
    assert every_byte(term.root) == before
    assert "submitted/zq77" in answered(term, "y\n", "remove", "zq77").output
    assert not naming(term)


def test_what_cannot_be_changed_safely_is_listed_and_left(term):
    exam(term, "=6+6", 45)
    saved(term, "submitted/ada/ps1/partner.txt", "With Zenobia Quill.")
    listed = term.run("remove", "zq77", "--yes").partition("yours to change (2):")[2]
    assert (
        set(listed.split()) == naming(term) == {"marks/exam.xlsx", "submitted/ada/ps1/partner.txt"}
    )


@pytest.mark.parametrize(
    "files",
    [CANVAS, {MOODLE.format("Zenobia Quill_9"): b"{}"}, {"ZQ77.ipynb": b"{}", "ada.ipynb": b"{}"}],
)
def test_a_download_or_an_old_roster_brings_nobody_back_until_they_are_readmitted(term, files):
    term.run("remove", "zq77", "--yes")
    assert "as the student was removed (1)" in collect(term, files)
    saved(term, "roster.csv", ROSTER)
    assert "zq77, on the roster" in collect(term, files)
    assert naming(term) <= {"download.zip", "roster.csv"}
    assert list(term.totals()) == ["ada"]
    term.run("readmit", "zq77")
    collect(term, files)
    assert "zq77" in placed(term)


@pytest.mark.slow
def test_a_namesake_stays_and_an_old_download_stays_old(small):
    one, other = MOODLE.format("Jane Doe_1"), MOODLE.format("Jane Doe_2")
    first = {one: b"gone", other: b"first"}
    small.run("collect", "ps1", zipped(small, first, "first.zip"))
    collect(small, {other: b"second"})
    small.run("remove", "jane-doe-1", "--yes")
    with zipfile.ZipFile(small.root / "first.zip") as archive:
        assert archive.namelist() == [other]
    for download in ("first.zip", zipped(small, first)):
        assert "0 new attempts" in small.run("collect", "ps1", download)
        assert placed(small) == {"jane-doe-2": b"second"}


@pytest.mark.slow
def test_a_removal_that_was_stopped_is_finished_by_the_same_command(term, monkeypatch):
    assert stopped_at(5, monkeypatch, term, "remove", "zq77", "--yes")
    term.run("remove", "zq77", "--yes")
    assert not naming(term)


@pytest.mark.parametrize(
    "text",
    [
        '[ps1]\ndue = 1\nweight = 2\nexcused = ["a.b", "c"]\n[ps1.extensions]\n"A.B" = 1\nc = 2\n',
        'ps1.due = 1\nps1.extensions."a.b" = 1\nps1.weight = 2\nps1.extensions.c = 2\n'
        'ps1.excused = "c"\n',
        '[ps1]\nweight = 2\ndue = 1\nextensions = {"a.b" = 1, c = 2}\nexcused = ["c"]\n',
        '[ps1.extensions]\n"a.b" = 1\nc = 2\n[ps2]\n[ps1]\nDue = 1\nweight = 2\nexcused = ["c"]\n',
    ],
)
def test_every_way_to_write_the_deadlines_can_be_edited(tmp_path, text):
    (path := tmp_path / "deadlines.toml").write_text(text)
    left = tomllib.loads(without_student(path, "a.b").decode())["ps1"]
    assert (left["extensions"], list(left["excused"]), left["weight"]) == ({"c": 2}, ["c"], 2)
    assert tomllib.loads(without_dates_and_students(path).decode())["ps1"] == {"weight": 2}


def kept(course):
    with open_gradebook(Course.at(course.root)) as book:
        rubrics, markers = (
            book.db.execute(t.select()).all() for t in (tables.rubrics, tables.markers)
        )
        return course_secret(book), rubrics, markers


def assert_archived(term, before, grades):
    archive = term.root / "archive/old"
    moved = every_byte(archive)
    students = [name for name in before if "ada" in name or name.startswith(("marks", "roster"))]
    assert [moved[name] for name in students] == [before[name] for name in students]
    assert (archive / "final-grades.csv").read_bytes() == grades
    own_files = {"download.zip", "lms.csv", "upload.csv", "backup.db"}
    assert {name for name in naming(term) if not name.startswith("archive")} == own_files


def test_the_archive_is_a_whole_course_and_the_next_term_keeps_only_the_edits(term):
    with (term.root / "nbgrader_config.py").open("a") as config:
        print(f"c.CourseDirectory.root = {str(term.root)!r}", file=config)
    before, grades = every_byte(term.root), (term.root / "grades.csv").read_bytes()
    secret, rubrics, _ = kept(term)
    assert "may be last term's (3)" in term.run("archive", "old", "--yes")
    assert_archived(term, before, grades)
    assert kept(term)[0] != secret and kept(term)[1:] == (rubrics, [])
    after = every_byte(term.root)
    for name in ("source/ps1/ps1.ipynb", "nbgrader_config.py", "autograded/README.md"):
        assert after[name] == before[name]
    rules = tomllib.loads((term.root / "deadlines.toml").read_text())
    assert (rules["term"], rules["exam"]["weight"], "ps1" in rules) == ({"late_days": 2}, 3, False)
    assert "exists already" in term.refusal("archive", "old", "--yes")
    assert "nothing to archive" in term.refusal("archive", "older", "--yes")

    shutil.rmtree(term.root / "source")
    term.root /= "archive/old"
    term.run("export", "--to", "again.csv")
    assert (term.root / "again.csv").read_bytes() == grades


@pytest.mark.parametrize(
    "step", [6, *(pytest.param(n, marks=pytest.mark.slow) for n in (3, 4, 12, 14))]
)
def test_an_archive_that_is_stopped_anywhere_loses_nothing(term, monkeypatch, step):
    before, grades = every_byte(term.root), (term.root / "grades.csv").read_bytes()
    assert stopped_at(step, monkeypatch, term, "archive", "old", "--yes")
    if step > 3:
        assert "Finish with `mlcourse archive old`" in term.refusal("export")
    term.run("archive", "old", "--yes")
    assert_archived(term, before, grades)
    assert kept(term)[1]
