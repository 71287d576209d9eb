"""The problem sets' tests can be public: each course draws inputs of its own."""

import json
import pickle
from functools import cache
from pathlib import Path

import cloudpickle
import pytest

from benchmarks.mutants import tally
from grader.cells.execute import execute
from grader.course.course import Course
from grader.grading.draws import with_drawn_cases
from grader.grading.judge import Judge
from grader.grading.symptoms import marks_for
from helpers.checks.plain import NotPlain, encode

COURSE = Course.at(Path(__file__).parent)
BLIND = json.loads((Path(__file__).parent / "grader/data/blind-marks.json").read_bytes())
every_set = pytest.mark.parametrize("name", COURSE.assignments())


@cache
def judge_of(name, secret=None):
    """With no secret, only the written-out cases are tried."""
    (master,) = COURSE.masters(name)
    return Judge(
        master
        if secret is None
        else with_drawn_cases(master, COURSE.generators(master), [], secret)
    )


def autograded(name):
    return [exercise for exercise in COURSE.masters(name)[0].exercises if exercise.tests]


def scores(judge, exercise, source):
    return [mark.score for mark in marks_for(judge, exercise, source)]


@every_set
def test_every_test_cell_has_a_generator(name):
    (master,) = COURSE.masters(name)
    assert {g.test for g in COURSE.generators(master)} == {
        test.name for test in master.with_role("test")
    }


def key_of(args):
    def plain(arg):
        try:
            return repr(encode(arg))
        except NotPlain:
            return "a function"

    return tuple(map(plain, args))


def look_up_table(name, exercise):
    """Knows the model's result on every written-out case, and else repeats the last that it saw."""
    namespace, table = judge_of(name).namespace(), {}
    execute(exercise.answer.source, namespace)

    def noting(*args):
        table[key_of(args)] = result = namespace[exercise.name](*args)
        return result

    for test in exercise.tests:
        judge_of(name).mark(test, lambda _: noting)
    return lambda *args: table.get(key_of(args), [*table.values()][-1])


@every_set
def test_a_look_up_table_of_the_public_tests_earns_nothing(name):
    earned_before = 0
    for exercise in autograded(name):
        table = look_up_table(name, exercise)
        for test in exercise.tests:
            earned_before += judge_of(name).mark(test, lambda _, t=table: t).score
            for secret in "abc":
                assert judge_of(name, secret).mark(test, lambda _, t=table: t).score == 0, test.name
    assert earned_before > 0.8 * sum(exercise.points for exercise in autograded(name))


@every_set
def test_a_secret_decides_the_inputs(name):
    (master,) = COURSE.masters(name)
    first, again, other = (
        pickle.loads(
            cloudpickle.dumps(with_drawn_cases(master, COURSE.generators(master), [], secret))
        ).drawn
        for secret in ("one", "one", "two")
    )
    for test in first:
        keys = [[key_of(case.args) for case in drawn[test]] for drawn in (first, again, other)]
        assert keys[0] == keys[1] != keys[2], test


@pytest.mark.slow
@every_set
def test_drawn_inputs_keep_each_known_mistakes_partial_credit(name):
    """A test cell's generator keeps to what that cell is about, so no secret is harsher."""
    exercises = {exercise.name: exercise for exercise in autograded(name)}
    for variant in COURSE.variants(COURSE.masters(name)[0]):
        exercise = exercises[variant.exercise]
        expected = scores(judge_of(name), exercise, variant.source)
        for secret in "ab" if name == "project" else "abcd":
            assert scores(judge_of(name, secret), exercise, variant.source) == expected, variant.id


@pytest.mark.slow
@pytest.mark.parametrize("name", BLIND)
def test_only_the_right_blind_answers_earn_full_marks(name):
    exercises = {exercise.name: exercise for exercise in autograded(name)}
    for answer in BLIND[name]:
        exercise = exercises[answer["id"]]
        earned = sum(scores(judge_of(name, "a"), exercise, answer["source"]))
        assert (earned == exercise.points) == (answer["kind"] == "right"), answer["why"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in COURSE.assignments() if name != "project"])
def test_every_mutant_that_changes_a_result_loses_a_point(name):
    """The project has only an open task, of which no mutants are made."""
    found = tally(COURSE, name)
    assert found.survivors == []
    assert found.caught > 50
