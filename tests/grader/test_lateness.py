"""Where a hand-in time comes from, and the mark that waits when there is none."""

import os
import shutil
import time
from datetime import UTC, datetime

import pytest

from tests.grader.lms_files import collect, due, exported, placed, saved, zipped
from tests.grader.small_course import needs_confinement

ADA = "Ada Ex_5_assignsubmission_file/ps1.ipynb"
ON_TIME, LATE = "Tuesday, 21 January 2020, 11:58 PM", "Thursday, 23 January 2020, 10:22 AM"


def worksheet(course, when, name="worksheet.csv", number=5):
    header = "Identifier,Full name,Email address,Grade,Last modified (submission)\n"
    return saved(course, name, f'{header}Participant {number},Ada Ex,ada@example.org,,"{when}"\n')


def days_late(course):
    (standing,) = course.standings().values()
    return standing.days_late


@pytest.mark.parametrize(("when", "days"), [(ON_TIME, 0), (LATE, 2)])
def test_moodles_worksheet_gives_the_time_in_the_courses_zone(small, when, days):
    due(small)
    worksheet(small, when, "roster.csv")
    collect(small, {ADA: b"{}"})
    assert exported(small, "days late") == {"ada@example.org": str(days)}


def test_a_worksheet_given_later_dates_the_same_attempt_of_the_same_student(small):
    due(small)
    saved(small, "roster.csv", "username,name,email\nada,Ada Ex,ADA@example.org\n")
    collect(small, {ADA: b"{}"})
    small.hand_in("ada", b"repaired")
    assert days_late(small) is None
    for options in (["--roster", worksheet(small, LATE)], []):
        assert "0 new attempts" in collect(small, {ADA: b"{}"}, *options)
        assert (placed(small), days_late(small)) == ({"ada": b"repaired"}, 2)


@pytest.mark.parametrize(
    ("number", "worksheet_age", "download_age", "says"),
    [
        (9, 0, 0, "it has none for them"),
        (5, 3600, 0, "it is older than the download"),
        (5, 0, 86400, "they handed in again after the download"),
    ],
)
def test_a_worksheet_of_another_moment_gives_no_time(
    small, number, worksheet_age, download_age, says
):
    due(small, 'timezone = "UTC"')
    when = f"{datetime.fromtimestamp(time.time() - 7200, UTC):%A, %d %B %Y, %I:%M %p}"
    names = [worksheet(small, when, "roster.csv", number), zipped(small, {ADA: b"{}"})]
    for name, age in zip(names, [worksheet_age, download_age], strict=True):
        os.utime(small.root / name, (time.time() - age,) * 2)
    assert says in small.run("collect", "ps1", "download.zip")
    assert days_late(small) is None


def test_new_work_never_takes_the_time_of_the_work_before_it(small):
    due(small, 'attempt = "last"')
    worksheet(small, ON_TIME, "roster.csv")
    collect(small, {ADA: b"1"})
    assert "the time of their earlier work" in collect(small, {ADA: b"2"})
    assert days_late(small) is None
    worksheet(small, LATE, "roster.csv")
    collect(small, {ADA: b"2"})
    assert (placed(small), days_late(small)) == ({"ada@example.org": b"2"}, 2)


@needs_confinement
@pytest.mark.parametrize("penalty", [10, 0])
def test_a_late_resubmission_that_may_be_within_the_grace_period_waits(small, penalty):
    settings = ["grace_minutes = 15", f"penalty_per_day = {penalty}"]
    due(small, *settings)
    collect(small, {"ada_1_5_ps1.ipynb": small.work(slope="slope = 1")})
    collect(small, {"ada_LATE_1_6_ps1.ipynb": small.work()})
    small.run("grade", "ps1")
    assert exported(small, "status") == {"ada-1": "hand-in time unknown"}
    for clock, score in [("00:10", "10"), ("00:20", "6")]:
        due(small, *settings, f'submitted.ada-1 = "2020-01-22 {clock}"')
        small.run("grade", "ps1")
        assert exported(small, "score") == {"ada-1": score}


# An attempt on time, a late one, and how late that is known to be from attempts/ alone.
TWO_ATTEMPTS = [
    ("ada_1_5_ps1.ipynb", "ada_LATE_1_6_ps1.ipynb", None),
    ("ada.ipynb", "ada.ipynb", None),
    (
        "ps1_ada_attempt_2020-01-20-10-00-00_a.ipynb",
        "ps1_ada_attempt_2020-01-23-10-00-00_a.ipynb",
        2,
    ),
]


@pytest.mark.parametrize(("first", "second", "days"), TWO_ATTEMPTS)
@pytest.mark.parametrize("gradebook", ["older", "lost"])
@pytest.mark.slow
def test_an_attempt_that_the_gradebook_has_forgotten_is_late_or_held(
    small, first, second, days, gradebook
):
    due(small, 'attempt = "last"', 'undated = "on time"')
    book, backup = small.root / "gradebook.db", small.root / "backup.db"
    collect(small, {first: b"1"})
    shutil.copy(book, backup)
    collect(small, {second: b"2"})
    (before,) = small.standings().values()
    backup.replace(book) if gradebook == "older" else book.unlink()
    assert days_late(small) == days

    collect(small, {second: b"2"})
    (after,) = small.standings().values()
    assert (after.days_late, after.attempt.lms_key) == (before.days_late, before.attempt.lms_key)
    assert (placed(small), after.attempt.number) == ({before.student: b"2"}, 2)


@needs_confinement
def test_after_a_restore_the_attempt_on_time_still_counts_once_that_is_known_again(small):
    due(small)
    first = {"ada_1_5_ps1.ipynb": small.work(slope="slope = 1")}
    second = {"ada_LATE_1_6_ps1.ipynb": small.work()}
    collect(small, first), collect(small, second)
    (small.root / "gradebook.db").unlink()
    small.run("grade", "ps1")
    assert exported(small, "status") == {"ada-1": "hand-in time unknown"}
    collect(small, first), collect(small, second)
    small.run("grade", "ps1")
    assert exported(small, "score") == {"ada-1": "6"}
