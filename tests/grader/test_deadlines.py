from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.deadlines import read_policy
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.policy import Policy

DUE = datetime(2027, 1, 30, 4, 59)


def policy_from(tmp_path, text):
    (tmp_path / "deadlines.toml").write_text(text, encoding="utf-8")
    return read_policy(tmp_path, "ps1", ["ps1", "ps2"])


def at(time):
    return Attempt("", first_seen=datetime(2030, 1, 1), handed_in=time)


@pytest.mark.parametrize(
    "due",
    [
        '"2027-01-29 23:59"',
        '"2027-01-29 23:59:00 -0500"',
        '"2027-01-29 20:59 America/Los_Angeles"',
        '"2027-01-30 04:59 UTC"',
        '"2027-01-30T04:59Z"',
        '"Jan 29, 2027 11:59 PM"',
        '"29.01.2027 23:59"',
        "2027-01-29T23:59:00-05:00",
        "2027-01-29 23:59:00",
    ],
)
def test_every_clear_spelling_gives_the_same_instant(tmp_path, due):
    assert policy_from(tmp_path, f'timezone = "America/New_York"\n[PS1]\nDue = {due}').due == DUE


def test_a_date_alone_means_the_end_of_that_day(tmp_path):
    for due in ('"2027-01-29"', "2027-01-29"):
        policy = policy_from(tmp_path, f'timezone = "America/New_York"\nps1.due = {due}')
        assert policy.due == DUE + timedelta(seconds=59)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('ps1.due = "2027-01-29 23:59 PST"', "PST does not name one time zone"),
        ('ps1.due = "2027-01-29 23:59 cet"', "cet does not name one time zone"),
        ('ps1.due = "2027-01-29 23:59 UTC-5"', "not a clear time"),
        ('ps1.due = "2027-01-29 23:59"', "has no time zone"),
        ('ps1.due = "01/02/2027 23:59 UTC"', "not a clear time"),
        ('ps1.due = "Friday 23:59 UTC"', "not a clear time"),
        ('ps1.due = "2027-11-07 01:30 America/New_York"', "the clocks change"),
        ('ps1.due = "2027-03-14 02:30 America/New_York"', "the clocks change"),
        ('timezone = "EST"', "EST does not name one time zone"),
        ("penalty = 10", "penalty means nothing here"),
        ("penalty_per_day = 0.1", "write 10"),
        ("grace_minutes = -1", "from 0 to"),
        ('attempt = "best"', '"last on time" or "last"'),
        ("ps1.extensions.ada = 2", "no due date yet"),
        ("[ps11]", "ps11 means nothing here"),
        ("due 29 January", "not TOML"),
    ],
)
def test_anything_unclear_is_refused_with_the_cause(tmp_path, text, says):
    with pytest.raises(CourseError, match=says):
        policy_from(tmp_path, text)


def test_an_extension_in_days_keeps_the_time_of_day_when_the_clocks_change(tmp_path):
    text = 'timezone = "America/New_York"\n[ps1]\ndue = "2027-03-12 23:59"\nextensions.ada = 3'
    policy = policy_from(tmp_path, text)
    assert policy.local(policy.extensions["ada"]) == "2027-03-15 23:59 EDT"


@pytest.mark.parametrize(
    ("minutes", "score"), [(0, 40), (15, 40), (16, 36), (1440, 36), (1441, 32), (10**6, 0)]
)
def test_each_day_or_part_of_one_costs_its_share(minutes, score):
    policy = Policy(due=DUE, grace_minutes=15, penalty_per_day=10)
    days = policy.days_late("ada", at(DUE + timedelta(minutes=minutes)))
    assert policy.after_penalty(40, days) == score


def test_undated_work_is_on_time_only_with_evidence_or_the_instructors_word():
    policy = Policy(due=DUE, penalty_per_day=10)
    assert policy.days_late("ada", Attempt("", first_seen=DUE)) == 0
    assert policy.after_penalty(40, policy.days_late("ada", at(None))) is None
    assert Policy(due=DUE, undated="on time").days_late("ada", at(None)) == 0


def test_the_instructors_time_does_not_make_an_earlier_attempt_late():
    policy = Policy(due=DUE, submitted={"ada": DUE + timedelta(hours=5)})
    early, late = Attempt("1", first_seen=DUE), at(None)
    assert [policy.days_late("ada", attempt) for attempt in (early, late)] == [0, 1]
    assert policy.pick("ada", [early, late]) == early


@given(st.lists(st.integers(-5000, 5000), min_size=1, unique=True))
def test_the_default_policy_picks_the_last_attempt_on_time_if_there_is_one(minutes):
    picked = Policy(due=DUE).pick("ada", [at(DUE + timedelta(minutes=m)) for m in minutes])
    assert picked.handed_in == DUE + timedelta(
        minutes=max([m for m in minutes if m <= 0] or minutes)
    )
