"""A group's work counts for each member, and never for a student who shares its number."""

from tests.grader.lms_files import CANVAS, collect, due, exported, placed, saved, upload
from tests.grader.small_course import needs_confinement

WORKSHEET = """Identifier,Full name,Email address,Group,Grade,Maximum Grade,\
Last modified (submission),Last modified (grade)
Participant 5,Ada Ex,ada@example.org,Team Red,,12.00,"Thursday, 23 January 2020, 10:22 AM",-
Participant 6,Bob Ey,bob@example.org,Team Red,,12.00,"Thursday, 23 January 2020, 10:22 AM",-
Participant 7,Cy Ez,cy@example.org,Team Blue,,12.00,-,-
Participant 8,Di Ew,di@example.org,Default group,,12.00,"Monday, 20 January 2020, 9:00 AM",-
"""
RED = "Team Red_7_assignsubmission_file/ps1.ipynb"
GROUP_SET = """name,canvas_user_id,user_id,login_id,sections,group_name
"Doe, Jane",101,s1,jdoe,A,Team Red
"de la Peña, José",103,s3,jpena,A,Team Red
"Doe, Jane",102,s2,jdoe2,A,Team Blue
"""


@needs_confinement
def test_a_moodle_group_is_its_members_on_the_worksheet(small):
    due(small)
    saved(small, "roster.csv", WORKSHEET)
    default = {"Default group_assignsubmission_file/ps1.ipynb": small.work(slope="slope = 1")}
    summary = collect(small, {RED: small.work()} | default)
    assert "Team Red: ada@example.org, bob@example.org" in summary
    assert "Missing (1):\n  cy@example.org" in summary
    small.run("grade", "ps1")
    assert [row[4] for row in upload(small, WORKSHEET)[1][1:]] == ["8", "8", "6"]


@needs_confinement
def test_a_moodle_group_collected_with_no_roster_reaches_its_members_at_export(small):
    collect(small, {RED: small.work()})
    small.run("grade", "ps1")
    assert [row[4] for row in upload(small, WORKSHEET)[1][1:]] == ["10", "10"]
    saved(small, "lms.csv", WORKSHEET.replace(",Group,", ",Notes,"))
    assert "No row" in small.refusal("export", "ps1", "--lms-template", "lms.csv")


def test_another_assignments_worksheet_gives_a_group_no_time(small):
    due(small)
    (small.root / "source/ps0").mkdir()
    (small.root / "source/ps0/ps0.ipynb").write_bytes(
        (small.root / "source/ps1/ps1.ipynb").read_bytes()
    )
    saved(small, "roster.csv", WORKSHEET)
    collect(small, {RED: b"{}"})
    (small.root / "deadlines.toml").write_text(
        'timezone = "UTC"\nps0.due = "2020-01-30"\nps1.due = "2020-01-30"'
    )
    summary = small.run("collect", "ps0", "download.zip")
    assert "Give this assignment's own with --roster (2)" in summary
    assert not list(small.root.glob("submitted/*/ps0/timestamp.txt"))


@needs_confinement
def test_a_canvas_group_says_what_it_needs_and_then_reaches_every_member(small):
    saved(small, "roster.csv", CANVAS)
    files = {"teamred_101_9001_ps1.ipynb": small.work()}
    summary = collect(small, files)
    assert "jdoe: teamred\nFor a group's work, collect again with a --roster" in summary
    collect(small, files, "--roster", saved(small, "groups.csv", GROUP_SET))
    small.run("grade", "ps1")
    assert [row[4] for row in upload(small, CANVAS)[1][2:]] == ["20", "20"]


def test_a_group_that_the_roster_does_not_bear_out_is_not_placed(small):
    saved(small, "roster.csv", GROUP_SET)
    summary = collect(small, {"teamred_102_1_ps1.ipynb": b"1", "doejane_101_2_ps1.ipynb": b"2"})
    assert "it is jdoe2's, whom the roster has not in Team Red" in summary
    assert placed(small) == {"jdoe": b"2"}


def test_a_groups_key_stays_with_none_of_its_members(small):
    saved(small, "roster.csv", "id,name,group\nada,Ada Ex,Team Red\nbob,Bob Ey,Team Red\n")
    collect(small, {"teamred_101_1_ps1.ipynb": b"ours"})
    collect(small, {"eybob_102_2_ps1.ipynb": b"mine"})
    assert placed(small) == {"ada": b"ours", "bob": b"mine"}
    assert exported(small, "LMS id") == {"ada": "", "bob": "102"}
