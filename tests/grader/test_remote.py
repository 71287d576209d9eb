"""Calls that are sent to a shell together do just what they would do one by one."""

from contextlib import closing

import pytest

from grader.grading.remote import Remote
from grader.model.master import Limits
from grader.sandbox.launch import Isolation
from grader.sandbox.session import Session
from helpers.checks.call import Unusable

ANSWER = """
import os
seen = []
def inverse(x):
    seen.append(x)
    if x == "crash":
        os._exit(3)
    return 1 / x
"""


@pytest.fixture
def remote():
    with closing(Session(Isolation(confined=False), Limits(), {}, [])) as session:
        session.begin_cell()
        session.run(ANSWER, students=True)
        yield Remote(session)


def foreseeing(remote, *inputs):
    inverse = remote.look_up("inverse")
    inverse.foresee([((x,), {}, None) for x in inputs])
    return inverse


def test_each_call_is_made_once(remote):
    inverse = foreseeing(remote, 2, 2, 4)
    assert [inverse(2), inverse(2), inverse(4)] == [0.5, 0.5, 0.25]
    assert remote.look_up("seen") == [2, 2, 4]


def test_no_call_follows_one_that_raises_until_it_is_asked_for(remote):
    inverse = foreseeing(remote, 2, 0, "crash")
    assert (inverse(2), remote.error) == (0.5, None)
    with pytest.raises(Unusable, match="ZeroDivisionError"):
        inverse(0)
    assert remote.look_up("seen") == [2, 0]


def test_a_crash_is_blamed_on_its_own_call(remote):
    inverse = foreseeing(remote, 2, "crash", 4)
    assert (inverse(2), remote.fault) == (0.5, None)
    with pytest.raises(Unusable, match="crashed Python"):
        inverse("crash")


def test_a_call_that_was_not_foreseen_gets_its_own_reply(remote):
    inverse = foreseeing(remote, 2, 4)
    assert [inverse(10), inverse(4)] == [0.1, 0.25]
