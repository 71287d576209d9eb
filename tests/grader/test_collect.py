"""From each LMS's download to grades, and downloads that are not what they should be."""

import csv
import stat
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.lms import download
from grader.lms.identify import identify
from grader.lms.system import Label
from grader.lms.systems import all_systems
from grader.model import submission
from grader.model.person import Person
from tests.grader.lms_files import CANVAS, MOODLE, collect, exported, placed, zipped
from tests.grader.small_course import as_bytes, needs_confinement

# For each system: where the work of two namesakes and of one other student lies, and their keys.
DOWNLOADS = {
    "Canvas": {
        "doejane_101_9001_ps1.ipynb": "101",
        "doejane_102_9002_ps1-1.ipynb": "102",
        "de_la_peñajosé_103_9003_my_2_1_work.ipynb": "103",
    },
    "Moodle": {
        "Jane Doe_101_assignsubmission_file/ps1.ipynb": "101",
        "Jane Doe_102_assignsubmission_file_/ps1.ipynb": "102",
        "José de la Peña_103_assignsubmission_file_ps1.ipynb": "103",
    },
    "Blackboard": {
        "Problem_Set 1_jdoe_attempt_2027-01-20-10-00-00_ps1.ipynb": "jdoe",
        "Problem_Set 1_jdoe2_attempt_2027-01-20-11-00-00_ps1.ipynb": "jdoe2",
        "Problem_Set 1_j_pena_attempt_2027-01-20-12-00-00_my_work.ipynb": "j_pena",
    },
    "Brightspace": {
        "101-500001 - Jane Doe - Jan 20, 2027 1022 AM/ps1.ipynb": "101",
        "102-500001 - Jane Doe - Jan 20, 2027 905 PM/ps1.ipynb": "102",
        "103-500001 - José de la Peña - Jan 20, 2027 1200 AM/ps1.ipynb": "103",
    },
    "a plain folder": {
        "week 1/Jane Doe/ps1.ipynb": "Jane Doe",
        "week 1/PS1 - jane doe.ipynb": "jane doe",
        "week 1/josé/ps1/ps1.ipynb": "josé",
    },
}


def three_works(course):
    return [course.work(), course.work(double="double = 1"), course.work(slope="slope = 1")]


def deadline(course, more=""):
    text = 'timezone = "America/New_York"\npenalty_per_day = 10\n[ps1]\ndue = "2027-01-21 23:59"\n'
    (course.root / "deadlines.toml").write_text(text + more)


@needs_confinement
@pytest.mark.parametrize("system", DOWNLOADS)
def test_round_trip_from_download_to_grades(small, system):
    (small.root / "deadlines.toml").write_text('timezone = "Europe/Paris"')
    files = dict(zip(DOWNLOADS[system], three_works(small), strict=True))
    name = zipped(small, files | {"__MACOSX/._x": b""})
    assert f"from {system}: 3 students, 3 new attempts" in small.run("collect", "ps1", name)
    assert "3 students, 0 new attempts" in small.run("collect", "ps1", name)
    small.run("grade", "ps1")
    scores = {row["ps1 LMS id"]: row["ps1 score"] for row in small.exported()}
    assert scores == dict(zip(DOWNLOADS[system].values(), ["10", "7", "6"], strict=True))

    if template := {"Canvas": CANVAS, "Moodle": MOODLE}.get(system):
        (small.root / "lms.csv").write_text(template, encoding="utf-8")
        rows = small.exported("--lms-template", "lms.csv")
        column = "ps1 (77)" if system == "Canvas" else "Grade"
        assert [row.pop(column) for row in rows][-3:] == ["20", "14", "12"]
        # The last student has no mark, and so no row.
        *before, _ = csv.DictReader(template.splitlines())
        sent = [title for title in before[0] if title not in (column, "ps10 (78)")]
        assert rows == [{title: row[title].strip() for title in sent} for row in before]


@pytest.mark.parametrize(
    ("system", "roster", "ids"),
    [
        ("Canvas", CANVAS, ["jdoe", "jdoe2", "jpena", "mking"]),
        ("Moodle", MOODLE, [f"{s}@example.org" for s in ["jdoe", "jdoe2", "jpena", "mking"]]),
    ],
)
def test_a_roster_gives_ids_and_says_who_is_missing(small, system, roster, ids):
    (small.root / "roster.csv").write_text(roster, encoding="utf-8")
    files = dict(zip(DOWNLOADS[system], three_works(small), strict=True))
    summary = small.run("collect", "ps1", zipped(small, files | {"stray.ipynb": b"{}"}))
    assert f"Missing (1):\n  {ids[3]}" in summary
    assert "stray.ipynb: its name does not say whose it is" in summary
    for student, work in zip(ids, files.values(), strict=False):
        (path,) = small.root.glob(f"submitted/{student}/ps1/*.ipynb")
        assert path.read_bytes() == as_bytes(work)


def test_a_name_that_two_people_share_is_matched_to_neither(small):
    (small.root / "roster.csv").write_text("id,name\na1,Jane Doe\na2,Jane Doe\n101,José Peña")
    files = {f"{n}_assignsubmission_file/ps1.ipynb": b"{}" for n in ["Jane Doe_101", "Jose Pena_7"]}
    summary = small.run("collect", "ps1", zipped(small, files))
    assert "Missing (2):\n  a1\n  a2" in summary
    assert "new ids (1):\n  jane-doe-101" in summary


@given(
    st.dictionaries(
        st.text(min_size=1), st.sampled_from(["Jane Doe", "doe jane", "", "李", "../x"])
    ),
    st.sampled_from(all_systems()),
)
def test_different_keys_are_always_different_students_with_safe_ids(names, system):
    labels = {key: Label(key, "ps1.ipynb", name) for key, name in names.items()}
    found = identify(system, labels, [Person("jane-doe", "Jane", "Doe")], {})
    ids = [person.id for person in found.values()]
    assert len({each.casefold() for each in ids}) == len(names)
    assert not any(set(each) & set('/\\<>"\0*') or each[0] == "." for each in ids)


@needs_confinement
def test_a_late_attempt_is_kept_but_displaces_nothing_until_the_policy_says_so(small):
    deadline(small)
    on_time, late = small.work(double="double = 1"), small.work()
    files = {
        "ps1_ada_l_attempt_2027-01-21-23-00-00_ps1.ipynb": on_time,
        "ps1_ada_l_attempt_2027-01-21-23-00-00.txt": b"Name: Ada Example (ada_l)\nAssignment: ps1",
        "ps1_ada_l_attempt_2027-01-23-09-00-00_ps1.ipynb": late,
    }
    small.run("collect", "ps1", zipped(small, files))
    assert len(list(small.root.glob("attempts/ada_l/ps1/*/ps1.ipynb"))) == 2
    small.run("grade", "ps1")
    assert (small.standings()["ada_l"].name, small.standings()["ada_l"].score) == ("Ada Example", 7)

    deadline(small, 'attempt = "last"')
    assert small.standings()["ada_l"].status == "resubmitted"
    small.run("grade", "ps1")
    assert small.standings()["ada_l"].score == 8
    deadline(small, "[ps1.extensions]\nAda_L = 2")
    assert small.standings()["ada_l"].score == 10

    # The instructor's own repair stands, and outlives the next download too.
    repaired = small.hand_in("ada_l", small.work(slope="slope = 1")).read_bytes()
    small.run("grade", "ps1")
    assert small.standings()["ada_l"].score == 6
    newer = {"ps1_ada_l_attempt_2027-01-23-10-00-00_ps1.ipynb": late}
    small.run("collect", "ps1", zipped(small, files | newer))
    assert repaired in [path.read_bytes() for path in small.root.glob("attempts/*/ps1/*/ps1.ipynb")]


@needs_confinement
def test_canvas_says_late_but_not_how_late_so_the_mark_waits(small):
    (small.root / "deadlines.toml").write_text(
        policy := 'penalty_per_day = 25\n[ps1]\ndue = "2020-01-21 23:59 UTC"\n'
    )
    files = {
        "ada_1_5_ps1.ipynb": small.work(why="Mine."),
        "bob_LATE_2_6_ps1.ipynb": small.work(why="Mine."),
    }
    files["bob_LATE_2_7_timestamp.txt"] = b"2019-01-01 00:00:00 UTC"
    assert "Late (1):\n  bob-2" in small.run("collect", "ps1", zipped(small, files))
    small.run("grade", "ps1")
    for student in ("ada-1", "bob-2"):
        small.mark(student, "why", 2)
    assert [(r["ps1 status"], r["ps1 score"]) for r in small.exported()] == [
        ("final", "12"),
        ("hand-in time unknown", ""),
    ]
    (small.root / "deadlines.toml").write_text(policy + 'submitted.bob = "2020-01-22 08:00 UTC"')
    assert "names bob, but no student has that id" in small.refusal("export")
    (small.root / "deadlines.toml").write_text(policy + 'submitted.bob-2 = "2020-01-22 08:00 UTC"')
    assert small.exported()[1]["ps1 score"] == "9"


@needs_confinement
def test_a_repaired_file_keeps_its_owner_and_its_punctuality(small):
    policy = 'penalty_per_day = 25\nps1.due = "2020-01-21 23:59 UTC"'
    (small.root / "deadlines.toml").write_text(policy)
    small.run("collect", "ps1", zipped(small, {"doejane_101_5_ps1.ipynb": b"{"}))
    small.hand_in("doejane-101", small.work())
    small.run("grade", "ps1")
    (small.root / "lms.csv").write_text(CANVAS, encoding="utf-8")
    assert small.exported("--lms-template", "lms.csv")[1]["ps1 (77)"] == "20"


def test_a_number_that_is_someone_elses_on_the_roster_matches_by_name(small):
    (small.root / "roster.csv").write_text("id,name,lms id\nada,Ada Ex,101\nbob,Bob Ey,102")
    files = {"Ada Ex_102_assignsubmission_file/a.ipynb": b"A"}
    files["Bob Ey_103_assignsubmission_file/b.ipynb"] = b"B"
    small.run("collect", "ps1", zipped(small, files))
    assert placed(small) == {"ada": b"A", "bob": b"B"}


def test_an_old_download_changes_nothing_but_a_new_one_can_go_back(small):
    for version in (b"1", b"2", b"1"):
        small.run("collect", "ps1", zipped(small, {"ada.ipynb": version}))
    assert placed(small)["ada"] == b"2"
    small.run("collect", "ps1", zipped(small, {"ps1 - Ada.ipynb": b"1"}))
    assert placed(small)["ada"] == b"1"
    assert list(small.standings()) == ["ada"]


def test_lateness_follows_a_corrected_zone_and_survives_a_repair(small):
    deadline(small)
    name = zipped(small, {"ps1_bob_attempt_2027-01-22-01-30-00_ps1.ipynb": b"{"})
    small.run("collect", "ps1", name)
    policy = small.root / "deadlines.toml"
    policy.write_text(policy.read_text().replace("New_York", "Los_Angeles"))
    assert small.standings()["bob"].days_late == 1
    assert "0 new attempts" in small.run("collect", "ps1", name)
    (small.root / "submitted/bob/ps1/timestamp.txt").unlink()
    small.hand_in("bob", small.work())
    assert small.standings()["bob"].days_late == 1


def test_an_archive_cannot_write_outside_the_course(small, tmp_path):
    outside = [
        "../../out/ps1.ipynb",
        f"{tmp_path}/out/ps1.ipynb",
        "ada\\..\\..\\out.ipynb",
        "C:/out.ipynb",
    ]
    name = zipped(
        small,
        dict.fromkeys(outside, b"{}") | {"ada/ps1.ipynb": b"{}", "bob/x": b"1", "bob/x/y": b"2"},
    )
    with zipfile.ZipFile(small.root / name, "a") as archive:
        link = zipfile.ZipInfo("eve/ps1.ipynb")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, "../../../source/ps1/ps1.ipynb")
    summary = small.run("collect", "ps1", name)
    assert "Could not place (4)" in summary
    assert "eve: eve/ps1.ipynb was not collected: it is a link." in summary
    assert not list(tmp_path.rglob("out*"))
    assert (list(small.standings()), list(placed(small))) == (["ada", "bob", "eve"], ["ada"])


@needs_confinement
def test_an_attempt_over_the_limit_needs_attention_in_one_line(small):
    many = {f"ada/data/{number}.csv": b"1" for number in range(submission.MAX_FILES)}
    summary = collect(small, many | {"ada/ps1.ipynb": small.work(), "bob/ps1.ipynb": small.work()})
    cause = "The attempt is over the limit of 100 MB or 1,000 files."
    assert summary.splitlines()[1:] == ["Needs attention (1):", f"  ada: {cause}"]
    small.run("grade", "ps1")
    assert exported(small, "status") == {"ada": "needs attention", "bob": "final"}
    assert cause in exported(small, "notes")["ada"]

    small.hand_in("ada", small.work())
    assert "0 new attempts" in small.run("collect", "ps1", "download.zip")
    assert not small.standings()["ada"].attempt.kept
    assert "1 new attempt" in collect(small, {"ada/ps1.ipynb": b"smaller"})


def test_a_damaged_notebook_needs_attention_but_displaces_no_good_copy(small):
    def collect_damaged(files):
        path = small.root / zipped(small, files)
        path.write_bytes(path.read_bytes().replace(b"the work", b"the w0rk"))
        return small.run("collect", "ps1", path)

    files = {"ada_1_5_draft.ipynb": b"a draft", "ada_1_6_ps1.ipynb": b"the work"}
    assert "ada-1: ada_1_6_ps1.ipynb was not collected: it cannot be read" in collect_damaged(files)
    assert (placed(small), exported(small, "status")) == ({}, {"ada-1": "not graded"})
    collect(small, files)
    assert "0 new attempts" in collect_damaged(files)
    assert (small.root / "submitted/ada-1/ps1/ps1.ipynb").read_bytes() == b"the work"


def test_a_linked_folder_needs_attention(small, tmp_path):
    (tmp_path / "in/ada").mkdir(parents=True)
    (tmp_path / "in/ada/ps1.ipynb").write_text("{}")
    (tmp_path / "in/eve").symlink_to(small.root / "source/ps1")
    assert "Needs attention (1):\n  eve" in small.run("collect", "ps1", tmp_path / "in")
    assert list(placed(small)) == ["ada"]


def test_an_archive_past_the_limit_is_refused_before_anything_is_read(small, monkeypatch):
    monkeypatch.setattr(download, "MAX_BYTES", 1000)
    name = zipped(small, {"ada.ipynb": b"{}", "bob.ipynb": bytes(1001)})
    assert "more than the limit" in small.refusal("collect", "ps1", name)
    assert not (small.root / "submitted").exists()


def test_a_source_that_cannot_be_used_is_named(small):
    assert "does not exist" in small.refusal("collect", "ps1", "nothing.zip")
    assert "not a folder or a whole zip" in small.refusal("collect", "ps1", "nbgrader_config.py")
    assert "no student's work" in small.refusal(
        "collect", "ps1", zipped(small, {"ps1.ipynb": b"{}"})
    )
    dated = zipped(small, dict.fromkeys(DOWNLOADS["Blackboard"], b"{}"))
    assert "has no time zone" in small.refusal("collect", "ps1", dated)


def test_simulated_and_real_students_never_mix(small):
    small.hand_in("ada", small.work())
    assert "real students, such as ada" in small.refusal("simulate", "ps1")
    (small.root / "submitted").rename(small.root / "real")
    small.run("simulate", "ps1", "--students", 2)
    assert "simulated class" in small.refusal("collect", "ps1", "real")
