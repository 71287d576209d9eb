"""A course that ee79028 stored opens whole, and gives the same marks."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import nbformat
import pytest

from grader.gradebook.migrations import latest_format
from tests.grader.small_course import SmallCourse, needs_confinement


@pytest.fixture
def course(tmp_path):
    course = SmallCourse(tmp_path)
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path)
    return course


def assert_same_exports(course):
    course.run("export")
    course.run("export", "ps1", "--lms-template", "canvas.csv", "--to", "upload.csv")
    grades, upload, old_grades, old_upload = (
        (course.root / folder / name).read_bytes().splitlines()
        for folder in (".", "expected")
        for name in ("grades.csv", "upload.csv")
    )
    # The total's columns come after the released ones, and a row with no mark is not sent.
    assert grades[0] == old_grades[0] + b",course total,course notes"
    assert all(new.startswith(old + b",") for new, old in zip(grades, old_grades, strict=True))
    assert upload == [row for row in old_upload if not row.endswith(b",")]


def test_it_exports_the_same_and_has_nothing_to_regrade(course):
    assert_same_exports(course)
    assert "Ran 0 notebooks" in course.run("grade", "ps1")
    assert_same_exports(course)


def test_its_graded_notebooks_and_comments_make_feedback(course):
    course.run("feedback", "ps1")
    page = (course.root / "feedback/ada/ps1/ps1.html").read_text(encoding="utf-8")
    for part in ["<b>8.5</b> out of 12", "Say <em>why</em> it is smaller", "Since <math"]:
        assert part in page


@needs_confinement
def test_a_regrade_keeps_every_final_mark(course):
    before = {name: s.score for name, s in course.standings().items() if s.score is not None}
    assert "Ran 12 notebooks" in course.run("grade", "ps1", "--force")
    assert len(before) == 8
    assert {name: course.standings()[name].score for name in before} == before


@needs_confinement
def test_its_shelved_mark_and_its_other_attempts_are_still_there(course):
    course.set_master(nbformat.read(course.root / "master-before-a-question-was-dropped.ipynb", 4))
    policy = course.root / "deadlines.toml"
    policy.write_text('attempt = "last"\n' + policy.read_text())
    course.run("grade", "ps1")
    ada, di = (course.standings()[name] for name in ("ada", "di"))
    assert (ada.days_late, ada.marks["ps1", "double_test"].score) == (3, 3)
    assert di.marks["ps1", "then"].score == 1.5
    assert di.comments["ps1", "then"] == "A mark that will be shelved."


EXPORT_WITH_ONE_MORE_STEP = """
import os, sys
from grader import cli
from grader.gradebook import migrations

ending = sys.argv.pop()

def step(connection):
    connection.exec_driver_sql("create table added (id integer)")
    connection.exec_driver_sql("update mlcourse_result set total = total + 100")
    if ending == "killed":
        os.kill(os.getpid(), 9)

migrations.STEPS.append(step)
cli.main()
"""


def state(path):
    """The format, whether the step's table exists, and how often its update has happened."""
    with closing(sqlite3.connect(path)) as db:
        return db.execute(
            "select version, (select count(*) from sqlite_master where name = 'added'), "
            "(select min(total) / 100 from mlcourse_result) from mlcourse_format"
        ).fetchall()


def test_a_migration_backs_up_first_and_survives_a_kill(course):
    def export(ending):
        command = [sys.executable, "-c", EXPORT_WITH_ONE_MORE_STEP, "export", ending]
        return subprocess.run(command, cwd=course.root, capture_output=True).returncode

    book, today = course.root / "gradebook.db", latest_format()
    assert export("killed") != 0
    assert state(book) == state(f"{book}.format-{today}") == [(today, 0, 0)]
    assert_same_exports(course)

    assert (export("left alone"), export("left alone")) == (0, 0)
    assert state(book) == [(today + 1, 1, 1)]
    assert [state(f"{book}.format-{n}") for n in (1, today)] == [[(1, 0, 0)], [(today, 0, 0)]]
