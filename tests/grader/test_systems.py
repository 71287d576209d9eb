"""Each system's names are told apart, and no student is made up or merged."""

import os
import sys

import pytest

from grader.commands import lms
from grader.course.course import Course
from grader.lms import systems
from grader.lms.systems import exchange
from grader.model.errors import CourseError
from tests.grader.lms_files import CANVAS, collect, due, exported, placed, saved, zipped

NEW_SYSTEM = """
from grader.lms.system import Label, System

class Pigeon(System):
    name = "Pigeon post"
    key_is_login = True

    def label(self, path, assignment):
        login, _, file = path.partition("~")
        return Label(login, file, time="2020-01-23 09:00 UTC") if file else None
"""


def test_a_new_system_is_one_new_file(small, tmp_path, monkeypatch):
    (tmp_path / "pigeon.py").write_text(NEW_SYSTEM)
    monkeypatch.setattr(systems, "__path__", [*systems.__path__, str(tmp_path)])
    due(small)
    summary = collect(small, {"ada~ps1.ipynb": b"{}"})
    del sys.modules["grader.lms.systems.pigeon"]
    assert "from Pigeon post: 1 student" in summary
    ada = small.standings()["ada"]
    assert (ada.lms_keys, ada.days_late) == (["Pigeon post:ada"], 2)


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        ("ada_2027_01_29.ipynb bob_2027_01_29.ipynb", "ada bob"),
        ("ada_29_11_2027_ps1.ipynb bob_28_11_2027_ps1.ipynb", "ada bob"),
        ("ada_7_3_ps1.ipynb bob_7_3_ps1.ipynb", "ada_7_3 bob_7_3"),
        ("ada/ps_1_2_final.ipynb bob/ps_1_2_final.ipynb", "ada bob"),
        ("ada/ps1.ipynb bob/ps1.ipynb bob/f_1_2_a.png bob/f_1_3_a.png bob/g_2_4_a.png", "ada bob"),
    ],
)
def test_numbers_in_peoples_own_file_names_are_not_canvas_ids(small, names, ids):
    files = {name: name.encode() for name in names.split()}
    assert "from a plain folder: 2 students" in collect(small, files)
    assert placed(small) == dict(zip(ids.split(), files.values(), strict=False))


def test_different_names_never_merge_in_silence(small):
    files = {f"{name}_assignsubmission_file/ps1.ipynb": b"{}" for name in ["A B_7", "C D_7", "E_8"]}
    assert collect(small, files).count("A B and C D share the id 7") == 2
    assert list(placed(small)) == ["e-8"]
    collect(small, {"Team Red_8_assignsubmission_file/ps1.ipynb": b"red"})
    assert placed(small) == {"e-8": b"{}", "team-red-8": b"red"}

    collect(small, {"doejane_101_5_ps1.ipynb": b"1"})
    summary = collect(small, {"roejane_101_6_ps1.ipynb": b"2"})
    assert "under another name (1):\n  doejane-101: roejane" in summary


def test_strays_are_listed_or_refused_and_never_make_it_a_plain_folder(small):
    moodle = {"Ada Ex_1_assignsubmission_file/ps1.ipynb": b"A", "index.html": b"", "x.ipynb": b""}
    refusal = small.refusal("collect", "ps1", zipped(small, moodle | {"notes/a.txt": b""}))
    assert "mixes files named by Moodle" in refusal and "notes/a.txt" in refusal
    assert "Could not place (1):\n  x.ipynb" in collect(small, moodle)
    assert list(placed(small)) == ["ada-ex-1"]


@pytest.mark.parametrize(
    "form",
    [
        "101-500001 - Ada Example - {day} January 2020 1022 AM/ps1.ipynb",
        "101-500001 - Ada Example - Jan {day}, 2020 10:22 AM/ps1.ipynb",
        "101-500001 - Ada Example - 2020-01-{day} 1022/ps1.ipynb",
        "101-500001 - N0123451 - Ada Example- {day} January, 2020 1022 AM - ps1.ipynb",
    ],
)
def test_each_brightspace_form_gives_one_student_with_times(small, form):
    due(small, 'attempt = "last"')
    summary = collect(small, {form.format(day=day): b"%d" % day for day in (19, 23)})
    assert "from Brightspace: 1 student, 2 new attempts" in summary
    (ada,) = small.standings().values()
    assert (ada.name, str(ada.attempt.handed_in)) == ("Ada Example", "2020-01-23 15:22:00")
    assert (ada.days_late, placed(small)) == (2, {"ada-example-101": b"23"})


def test_a_brightspace_time_that_cannot_be_read_is_refused(small):
    due(small)
    name = zipped(small, {"101-5 - Ada Example - 20 janvier 2020 10 h 22/ps1.ipynb": b"{}"})
    assert "is not a clear time" in small.refusal("collect", "ps1", name)


def test_anonymous_canvas_keeps_its_students_apart_and_its_late_flag(small):
    due(small)
    files = {"LATE_anon_b7TzM_9002_ps1.ipynb": b"1", "anon_B7tzm_9003_ps1.ipynb": b"2"}
    assert "from Canvas: 3 students" in collect(small, files | {"anon_12345_text.html": b"3"})
    late = {key: s.days_late for s in small.standings().values() for key in s.lms_keys}
    assert late == {"Canvas:anon_b7TzM": None, "Canvas:anon_B7tzm": 0, "Canvas:anon_12345": 0}


GRADESCOPE = b"""---
submission_9001:
  :submitters:
  - :name: Ada Example
    :sid: 007
    :email: a.example@example.org
  - :name: Bob Example
    :sid:
    :email: Bob@example.org
  :created_at: 2020-01-22 04:58:00.123456000 Z
...
submission_9002:
  :submitters:
  - :name: Cy Example
    :email: cy@example.org
  :created_at: 2020-01-22 05:01:00
"""


def test_gradescope_gives_names_times_and_groups(small):
    due(small)
    saved(small, "roster.csv", "id,name,email\n007,Ada Example,\nbob,Rob Ex,bob@example.org\n")
    files = {f"export/submission_{n}/ps1.ipynb": b"%d" % n for n in (9001, 9002, 9003)}
    assert "no submission_metadata.yml" in small.refusal("collect", "ps1", zipped(small, files))
    summary = collect(small, files | {"export/submission_metadata.yml": GRADESCOPE})
    assert "Could not place (1):\n  export/submission_9003/ps1.ipynb" in summary
    assert placed(small) == {"007": b"9001", "bob": b"9001", "cy@example.org": b"9002"}
    assert exported(small, "days late") == {"007": "0", "bob": "0", "cy@example.org": "1"}
    assert small.standings()["cy@example.org"].name == "Cy Example"


@pytest.mark.parametrize("text", [b"a: [", b"- a", b"\xff", b"[" * 100_000], ids=len)
def test_gradescope_metadata_that_cannot_be_read_is_refused(small, text):
    files = {"submission_1/ps1.ipynb": b"{}", "submission_metadata.yml": text}
    assert "yml cannot be read" in small.refusal("collect", "ps1", zipped(small, files))


@pytest.fixture
def inbox(small, tmp_path):
    with (small.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = {str(tmp_path)!r}\n")
    (folder := tmp_path / "linear-models/inbound").mkdir(parents=True)
    return folder


def submit(inbox, student, assignment="ps1"):
    (folder := inbox / f"{student}+{assignment}+2020-01-20 10:00:00.000000 UTC+x").mkdir()
    (folder / "ps1.ipynb").write_text(student)
    return folder


@pytest.mark.skipif(os.name == "nt", reason="nbgrader has no exchange on Windows")
def test_an_exchange_submission_is_checked_against_its_owner(small, inbox, monkeypatch):
    owners = {"ada": "ada", "bob": "jupyter-bob", "cy": "shared", "di": "ada"}
    by_folder = {submit(inbox, student): owner for student, owner in owners.items()}
    # Only root can give a folder to another user.
    monkeypatch.setattr(exchange, "_owner", (by_folder | {inbox: "shared"}).get)
    assert "it says it is di's, but the user ada owns it" in small.run("collect", "ps1")
    assert sorted(placed(small)) == list(small.standings()) == ["ada", "bob", "cy"]

    with (small.root / "nbgrader_config.py").open("a") as config:
        config.write("c.ExchangeCollect.check_owner = False\n")
    assert "4 students, 1 new attempt" in small.run("collect", "ps1")


@pytest.mark.skipif(os.name == "nt", reason="nbgrader has no exchange on Windows")
def test_the_exchange_can_be_collected_for_one_student(small, inbox):
    (inbox / "stray.ipynb").touch()
    submit(inbox, "ada", "ps2")
    assert "no student's work on ps1" in small.refusal("collect", "ps1")
    submit(inbox, "ada"), submit(inbox, "Bob")
    lms.collect(Course.at(small.root), "ps1", None, None, only="Bob")
    assert (placed(small), list(small.standings())) == ({"Bob": b"Bob"}, ["Bob"])
    with pytest.raises(CourseError, match="no work by cy"):
        lms.collect(Course.at(small.root), "ps1", None, None, only="cy")


def test_canvas_downloads_in_two_folders_are_collected_together(small):
    saved(small, "roster.csv", CANVAS)
    names = ["a/doejane_101_1", "a/kingjrmartin_104_2", "b/doejane_101_3", "b/kingjrmartin_104_2"]
    collect(small, {f"{name}_ps1.ipynb": name[-1].encode() for name in names})
    assert placed(small)["jdoe"] == b"3"
