"""The project's tiers, its held-out outcomes and its model report."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import log_loss

from grader.course.course import Course
from grader.grading.draws import Drawer
from grader.grading.judge import Judge
from grader.grading.symptoms import marks_for
from grader.model.scheme import scheme_of

COURSE = Course.at(Path(__file__).parent)
(MASTER,) = COURSE.masters("project")
MODEL, ANALYSIS, *REPORT = MASTER.exercises
ANSWERS = {variant.name: variant for variant in COURSE.variants(MASTER)}


@cache
def judge():
    return Judge(MASTER)


def defined_by(source):
    exec(source, namespace := judge().namespace())
    return namespace


def drawn(secret):
    """A case for each tier, with no unfair one replaced."""
    generators = COURSE.generators(MASTER)
    return [next(Drawer(MASTER, judge(), each, []).cases(secret)) for each in generators]


def margins(source, cases):
    predict, targets = defined_by(source)["late_chances"], [c.expected for c in cases]
    pairs = zip(cases, targets, strict=True)
    return np.array([target.of(predict(*case.args)) - target.at_least for case, target in pairs])


def numbers_in(text):
    return set(re.findall(r"-?\d+(?:[.,:/]\d+)*%?", text.replace("−", "-")))


def test_skill_is_the_share_of_the_log_loss_that_is_removed():
    y, p, y_train = np.array([1, 0, 0, 1]), np.array([0.6, 0.1, 0.3, 0.2]), np.array([1, 0, 0])
    expected = 100 * (1 - log_loss(y, p) / log_loss(y, [1 / 3] * 4))
    assert judge().namespace()["skill"](y, p, y_train) == pytest.approx(expected)


def test_the_model_code_computes_every_number_in_the_model_report(capsys):
    defined_by(f"{MODEL.answer.source}\n{ANALYSIS.answer.source}")
    printed = numbers_in(capsys.readouterr().out)
    settings = {"0.001", "1", "2", "2013"}  # The penalty, the two costs and the year.
    for part in REPORT:
        quoted = numbers_in(scheme_of(part.answer).model_answer) - settings
        assert len(quoted) > 5
        assert {n for n in quoted if not {n, n.rstrip("%")} & printed} == set(), part.name


def test_each_mark_scheme_gives_a_rubric_that_adds_up():
    for part in [ANALYSIS, *REPORT]:
        items = scheme_of(part.answer).items
        assert len(items) > 2 and sum(item.points for item in items) == part.points


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("one_chance_for_all", 0),
        ("looks_up_the_outcome", 0),
        ("looks_up_the_departure_delay", 0),
        ("clock_alone", 8),
        ("numeric_columns_as_they_come", 14),
    ],
)
def test_a_weaker_answer_gets_its_tier(name, points):
    assert sum(mark.score for mark in marks_for(judge(), MODEL, ANSWERS[name].source)) == points


@pytest.mark.slow
@pytest.mark.parametrize("secret", "abc")
def test_sound_methods_have_room_to_spare_and_the_public_outcomes_do_not_pay(secret):
    cases = drawn(secret)
    for variant in (variant for variant in ANSWERS.values() if variant.right):
        assert margins(variant.source, cases).min() > 1, variant.name
    for name in ("one_chance_for_all", "looks_up_the_outcome", "looks_up_the_departure_delay"):
        assert margins(ANSWERS[name].source, cases).max() < 0, name
    # The real outcome as one more feature does not lift a good model to a strong one.
    helped = f"""{ANSWERS["numeric_columns_as_they_come"].source}
{ANSWERS["looks_up_the_outcome"].source}
def late_chances(*data):
    return logistic_on(lambda X: numbers_of(X).assign(real=looked_up(X, "late")), *data)"""
    assert list(margins(helped, cases) > 0) == [True, True, False]
