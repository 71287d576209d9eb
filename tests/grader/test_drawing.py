"""Inputs drawn from a course's secret, from `release` to the marks."""

import re

import pytest

from tests.grader.small_course import (
    MISTAKES,
    ROOT,
    SmallCourse,
    cell,
    insert,
    master,
    needs_confinement,
)

GENERATOR = """
@inputs("double_test", draws=2)
def three_numbers(rng):
    return (rng.uniform(1, 9, 3),)
"""
TABLE = "def double(x): return {1: [2, 6], 4017: [8034, 10]}[x[0]]"
TELLS = "def double(x): return open(str(x)) if len(x) == 3 else 2 * np.array(x)"


def drawing(course, generator=GENERATOR):
    (course.root / "mistakes/ps1.py").write_text(MISTAKES + generator)
    return course


@needs_confinement
def test_a_new_generator_moves_marks_only_on_a_regrade_that_lists_them(small):
    small.hand_in("ada", small.work())
    small.hand_in("table", small.work(double=TABLE))
    small.run("grade", "ps1", "--jobs", 1)
    assert "No generator of inputs" in small.run("release")
    assert drawing(small).standings()["table"].status == "master changed"
    assert "moved (1):\n  table: 10 → 7" in small.run("grade", "ps1", "--jobs", 1)


@needs_confinement
def test_two_courses_draw_different_inputs_and_one_the_same_for_all_on_every_run(tmp_path):
    def inputs_seen(course):
        for student in ("ada", "bob"):
            course.hand_in(student, course.work(double=TELLS))
        course.run("grade", "ps1", "--force", "--jobs", 1)
        (seen,) = {standing.holds[0] for standing in course.standings().values()}
        return seen

    first, second = (drawing(SmallCourse(tmp_path / name)) for name in "ab")
    seen = inputs_seen(first)
    assert inputs_seen(first) == seen != inputs_seen(second)
    first.run("feedback", "ps1")
    number = re.search(r"\d\.\d{4}", seen)[0]
    assert number not in (first.root / "feedback/ada/ps1/ps1.html").read_text("utf-8")


@needs_confinement
def test_a_miss_on_an_open_tasks_drawn_data_alone_is_held(small):
    generator = """
from grader.mistakes import case
from helpers.checks import Score

@inputs("spread_test", draws=1)
def near_enough(rng):
    near = lambda right: Score("error", lambda got: abs(got - right), like=right, at_most=1)
    return case(rng.uniform(20, 90, 5), gives=near)
"""
    drawing(small, generator).hand_in(
        "ada", small.work(spread="spread = lambda x: x[1] - x[0] if len(x) == 2 else -50.0")
    )
    small.run("grade", "ps1")
    assert "misses the one on this course's own data" in small.standings()["ada"].holds[0]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("rng.uniform(1, 9, 3)", "np.ones(3)", "gives every course the same inputs"),
        ("double_test", "treble_test", "no test cell is called treble_test"),
        ("(rng.uniform(1, 9, 3),)", "rng.uniform(1, 9, 3)", "returns a tuple of arguments"),
        ("draws=2", "tries=2", "draws, rtol and atol"),
        (
            "@inputs",
            '@also_right("double")\ndef f(x): return 2 * np.int64(x)\n@inputs',
            "f fails on",
        ),
    ],
)
def test_release_refuses_a_generator_that_is_unfair_or_faulty(small, old, new, says):
    assert says in drawing(small, GENERATOR.replace(old, new)).refusal("release")


def test_the_guides_generator_works_as_written(small):
    blocks = re.findall(
        r"```python\n(.*?)\n```", (ROOT / "docs/authoring.md").read_text("utf-8"), re.S
    )
    answer, tests, generator = (
        next(block for block in blocks if block.startswith(start))
        for start in ("def worst_delay", "check(worst_delay", '@inputs("worst_delay_test"')
    )
    source = master()
    insert(source, None, cell("answer", "worst_delay", answer))
    insert(source, None, cell("test", "worst_delay_test", tests, 2))
    drawing(small, generator).set_master(source)
    assert "worst_delay_test" not in small.run("release")
