"""The formgrader's buttons do what `mlcourse` does, or refuse and name the command."""

import getpass
import json
from datetime import datetime

import pytest
from nbgrader.apps import NbGraderAPI

from grader.course.course import Course
from tests.grader.small_course import SmallCourse, find, master, needs_confinement
from tests.released.test_authoring import released

pytestmark = needs_confinement
ME = getpass.getuser()
POLICY = 'timezone = "UTC"\npenalty_per_day = 10\n[ps1]\ndue = "2026-12-15 12:00"\n'


@pytest.fixture
def hub(small, tmp_path):
    (tmp_path / "exchange/linear-models/inbound").mkdir(parents=True)
    with (small.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = {str(tmp_path / 'exchange')!r}\n")
    (small.root / "deadlines.toml").write_text(POLICY)
    return small


def submit(hub, time, work):
    folder = hub.root.parent / f"exchange/linear-models/inbound/{ME}+ps1+{time}:00.000000 UTC+x"
    folder.mkdir()
    (folder / "ps1.ipynb").write_text(json.dumps(work))
    (folder / "timestamp.txt").write_text(f"{time}:00.000000 UTC")
    (folder / "submission_secret.txt").write_text(time)


def press(course, button, *args):
    """What the formgrader's server does for that button."""
    settings = Course.at(course.root)
    return getattr(NbGraderAPI(settings.directory, config=settings.config), button)("ps1", *args)


def succeed(course, button, *args):
    outcome = press(course, button, *args)
    assert outcome["success"], outcome
    return outcome.get("log", "")


def refused(course, button, *args):
    outcome = press(course, button, *args)
    assert not outcome["success"], outcome
    return outcome["log"]


def sent(hub):
    return [path.read_text("utf-8") for path in hub.root.parent.glob("exchange/*/feedback/*.html")]


@pytest.mark.slow
def test_a_week_by_buttons_counts_the_attempt_that_was_on_time(hub):
    submit(hub, "2026-12-15 09:00", hub.work(slope="slope = max"))
    succeed(hub, "collect")
    submit(hub, "2026-12-16 09:00", hub.work())
    assert "1 new attempt" in succeed(hub, "collect")
    assert "Ran 1 notebook" in succeed(hub, "autograde", ME)
    assert (hub.standings()[ME].score, hub.standings()[ME].days_late) == (6, 0)
    succeed(hub, "generate_feedback")
    hub.mark(ME, "why", 1)
    succeed(hub, "release_feedback")
    (page,) = sent(hub)
    assert "<b>7</b> out of 12" in page


@pytest.mark.slow
def test_feedback_on_a_changed_master_is_refused_and_nothing_is_lost_or_sent(hub):
    submit(hub, "2026-12-15 09:00", hub.work())
    for button in [("collect",), ("autograde", ME), ("generate_feedback",)]:
        succeed(hub, *button)
    reworded = master()
    find(reworded, "intro").source += " Enjoy."
    hub.set_master(reworded)
    for button in [("generate_feedback",), ("generate_feedback", ME), ("release_feedback",)]:
        assert "mlcourse grade ps1" in refused(hub, *button)
    assert sent(hub) == []
    assert "<b>10</b>" in (hub.root / f"feedback/{ME}/ps1/ps1.html").read_text("utf-8")


@pytest.mark.slow
def test_feedback_that_the_exchange_cannot_address_is_not_reported_as_sent(hub):
    hub.hand_in("ada", hub.work())
    succeed(hub, "autograde", "ada")
    assert "feedback/ps1.zip" in refused(hub, "release_feedback")
    submit(hub, "2026-12-15 09:00", hub.work())
    succeed(hub, "collect")
    succeed(hub, "autograde", ME)
    assert "has no work of theirs: ada" in succeed(hub, "release_feedback")
    assert len(sent(hub)) == 1


@pytest.mark.parametrize("name", ["ps1 (1).ipynb", "ps1.ipynb.txt", "week 1/ps1.ipynb"])
@pytest.mark.slow
def test_autograde_finds_a_misnamed_file_or_loses_nothing(small, name):
    small.hand_in("ada", small.work(), name)
    small.run("grade", "ps1")
    assert press(small, "autograde", "ada")["success"] or name != "ps1 (1).ipynb"
    assert small.standings()["ada"].score == 10
    assert "Wrote 1 feedback page" in small.run("feedback", "ps1")


@pytest.mark.slow
def test_a_resubmission_with_no_newer_timestamp_is_graded(small):
    small.hand_in("ada", small.work(slope="slope = max"))
    small.shell("nbgrader", "autograde", "ps1")
    small.hand_in("ada", small.work())
    assert "ada: 6 → 10" in small.shell("nbgrader", "autograde", "ps1")


@pytest.mark.slow
def test_a_refused_generate_keeps_the_last_release(small):
    assert "Released" in succeed(small, "generate_assignment")
    before = {path: path.read_bytes() for path in (small.root / "release/ps1").iterdir()}
    assert len(before) == 2
    faulty = master()
    find(faulty, "double").source = find(faulty, "double").source.replace("2 *", "3 *")
    small.set_master(faulty)
    assert "the model solution fails" in refused(small, "generate_assignment")
    assert {path: path.read_bytes() for path in (small.root / "release/ps1").iterdir()} == before


@pytest.mark.slow
def test_a_due_date_typed_into_the_formgrader_is_never_ignored_in_silence(hub):
    submit(hub, "2026-12-15 09:00", hub.work())
    succeed(hub, "collect")
    with hub.book() as book:
        book.update_or_create_assignment("ps1", duedate=datetime(2026, 12, 14, 12))
    assert "due at 2026-12-14 12:00 UTC" in succeed(hub, "autograde", ME)
    assert "Put the right date in deadlines.toml" in hub.refusal("export")
    assert "Put the right date in deadlines.toml" in refused(hub, "generate_feedback")
    (hub.root / "deadlines.toml").write_text(POLICY.replace("12-15", "12-14"))
    assert hub.exported()[0]["ps1 score"] == "9"


@pytest.mark.slow
def test_a_course_folder_with_a_per_cent_sign_works_by_both_routes(tmp_path):
    course = SmallCourse(tmp_path / "My%20Course")
    course.hand_in("ada", course.work())
    succeed(course, "generate_assignment")
    succeed(course, "autograde", "ada")
    assert course.exported()[0]["ps1 score"] == "10"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["My%20Course"]


@pytest.mark.slow
def test_the_released_config_still_grades_confined_and_says_how_to_upgrade(tmp_path):
    course = SmallCourse(tmp_path, config=released("nbgrader_config.py"))
    course.hand_in("ada", course.work(slope=f"open({__file__!r})\nslope = max"))
    succeed(course, "generate_assignment")
    assert "CHANGELOG.md" in succeed(course, "autograde", "ada")
    assert "PermissionError" in course.autograded("ada")
    succeed(course, "generate_feedback")
    assert "<b>6</b>" in (tmp_path / "feedback/ada/ps1/ps1.html").read_text("utf-8")
