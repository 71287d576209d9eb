"""What holds for every pencil problem. `tests/pencil/oracles/` works each answer out again."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from importlib import import_module

import pytest

from helpers.pencil import catalogue, typeset
from helpers.pencil.notebook import interactive, replies
from helpers.pencil.problem import Choice, Number
from helpers.pencil.tex import is_friendly

PROBLEMS = catalogue()
SEEDS, QUICK = 200, 10
every_problem = pytest.mark.parametrize("name", PROBLEMS)
UNTIDY = re.compile(
    r"[-+] [-+]|\+-|(?<![-|])--(?![-:])|-0(?![.\d])|\bnan\b|\binf\b|\d\.\d{6}|Fraction|np\."
)


@cache
def version(name, seed):
    return PROBLEMS[name](seed)


def texts(problem):
    yield problem.question
    for part in problem.parts:
        yield part.ask
        yield from (text for step in part.steps for text in (step.text, step.mark))
    for blank in problem.blanks:
        if isinstance(blank, Number):
            yield from [blank.label, blank.answer, *blank.slips]
        else:
            yield from [blank.right, *blank.wrong, *blank.wrong.values()]


def assert_agrees_with_its_oracle(name, problem):
    module, function = name.split(".")
    expected = getattr(import_module(f"tests.pencil.oracles.{module}"), function)(**problem.given)
    assert any(each is not ... for each in expected)
    for blank, value in zip(problem.blanks, expected, strict=True):
        if isinstance(blank, Number):
            # A rounded answer may be worked from the rounded numbers of a table.
            reach = 1e-6 if blank.is_exact() else blank.tolerance(blank.value) / 3
            assert float(blank.value) == pytest.approx(float(value), abs=reach), problem.given
        elif value is not ...:
            options = [blank.right, *blank.wrong]
            found = [value] if value in options else [each for each in options if value in each]
            assert found == [blank.right], problem.given


def assert_fit_for_paper(problem):
    for text in texts(problem):
        assert not UNTIDY.search(text), text
        html = typeset.paragraphs(text)
        assert not re.search(r"\$|\\[a-z]", html.replace("$", "", text.count(r"\$"))), text
    for blank in problem.blanks:
        if isinstance(blank, Choice):
            assert blank.wrong and blank.right not in blank.wrong
        elif blank.is_exact():
            value = Fraction(blank.value)
            assert is_friendly(value, places=4) or value.denominator <= 30 or value == int(value)
            assert len(str(abs(value.numerator))) <= 5, value
        else:
            assert blank.precision, "an exact answer is an int or a Fraction"
            assert blank.value == 0 or abs(blank.value) > 2 * blank.tolerance(blank.value)


@every_problem
@pytest.mark.parametrize("seeds", [QUICK, pytest.param(SEEDS, marks=pytest.mark.slow)])
def test_the_answers_are_right_and_the_numbers_friendly(name, seeds):
    for seed in range(seeds):
        assert_agrees_with_its_oracle(name, version(name, seed))
        assert_fit_for_paper(version(name, seed))


@every_problem
@pytest.mark.slow
def test_versions_differ_in_their_answers_but_not_in_their_marks(name):
    versions = [version(name, seed) for seed in range(SEEDS)]
    shapes = {tuple((part.marks, len(part.blanks)) for part in each.parts) for each in versions}
    assert len(shapes) == 1
    assert all(marks for marks, _ in shapes.pop())
    assert len({str(each.given) for each in versions}) >= 40
    answers = Counter(tuple(blank.answer for blank in each.blanks) for each in versions)
    assert max(answers.values()) <= SEEDS / 5


@every_problem
def test_a_seed_gives_one_version_whose_slips_are_told_apart_from_its_answer(name):
    problem = version(name, 0)
    assert PROBLEMS[name](0).given == problem.given
    assert "<pencil-problem" in interactive("A title", "derive", 5, [problem])
    for blank in problem.blanks:
        if isinstance(blank, Number):
            low, high, *_ = next(replies(blank))
            typed = blank.value if blank.places is None else float(blank.answer.strip("$"))
            assert low <= typed <= high
            assert not any(low <= slip <= high for slip in blank.slips.values())
