"""A test cell that is run once and replayed gives the marks that running it each time would."""

import pickle

import numpy as np
import pytest

from grader.cells.execute import execute
from grader.course.course import Course
from grader.grading.draws import with_drawn_cases
from grader.grading.judge import Judge
from grader.grading.recording import record
from grader.grading.symptoms import marks_for, with_symptoms
from helpers.checks import Score, check, check_hidden
from helpers.checks.call import Elsewhere, plain_result
from tests.grader.small_course import ROOT

COURSE = Course.at(ROOT)


def recorded(source, **given):
    namespace = {"np": np, "check": check, "check_hidden": check_hidden, "Score": Score}
    return record(source, {"__name__": "__main__"} | namespace | given, ["f"])


def test_a_case_is_kept_as_it_was_when_it_was_checked():
    recording = recorded(
        "x = np.zeros(1)\n"
        "for y in (1, 2):\n"
        "    x += 1\n"
        "    check(f, x, gives=Score('gap', lambda got: got - y, like=0), case=f'{y}')\n"
        "0.5"
    )
    cases = [case for _, case in recording.cases]
    assert [pickle.loads(case.args.pickled)[0].item() for case in cases] == [1, 2]
    assert [case.expected.of(10) for case in cases] == [9, 8]
    assert recording.last_value == 0.5


@pytest.mark.parametrize(
    "source",
    [
        "assert f(1) == 2",
        "check(f, f(1), gives=2, case='twice')",
        "g = f\ncheck(g, 1, gives=2, case='renamed')",
        "check(lambda x: f(x), 1, gives=2, case='wrapped')",
        "try:\n    check(f, 1, gives=2, case='caught')\nexcept Exception:\n    pass",
        "check = lambda *args: None\ncheck(f, 1)",
        "check(f, 1, gives=2, case='own')\ncheck_the_course()",
        "check(f, 1, gives=2, case='before an error')\n1 / 0",
        "check(f, (n for n in [1]), gives=2, case='unpicklable')",
    ],
)
def test_a_cell_that_does_more_than_check_the_answer_is_not_recorded(source):
    assert recorded(source, check_the_course=lambda: check(abs, 1, gives=1, case="abs")) is None


class Apart(Elsewhere):
    def __init__(self, function):
        self.function, self.__name__ = function, function.__name__

    def result(self, args, keywords, through):
        return plain_result(self.function, args, keywords, through)


@pytest.mark.parametrize("name", ["ps1", "ps2", "ps3"])
def test_each_known_mistake_is_told_the_same_either_way(name):
    (master,) = COURSE.masters(name)
    variants = COURSE.variants(master)
    judge = Judge(
        with_symptoms(with_drawn_cases(master, COURSE.generators(master), [], "a"), variants)
    )
    exercises = {exercise.name: exercise for exercise in master.exercises}
    for test in master.with_role("test"):
        assert record(test.source, judge.namespace(), judge.needs(test)), test.name
    for variant in variants:
        execute(variant.source, namespace := judge.namespace())
        answer, exercise, seen = Apart(namespace[variant.exercise]), exercises[variant.exercise], {}
        replayed = [judge.mark(test, lambda _, f=answer: f, seen) for test in exercise.tests]
        direct = marks_for(judge, exercise, variant.source)
        told = [[(m.score, m.mistake, m.visible) for m in marks] for marks in (replayed, direct)]
        assert told[0] == told[1], variant.id
