"""Mark schemes become rubrics as they are written, and rubrics give the right score."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.marking.editing import following
from grader.marking.order import alike_together
from grader.model.master import Cell
from grader.model.rubric import Choice, Item, Line, Rubric, lines_for_student
from grader.model.scheme import WHOLE_ANSWER, scheme_of
from tests.grader.small_course import ROOT

MODEL = "Errors cancel: 1 is early and 2 are late."


def scheme(source, points=3, cell_type="markdown"):
    return scheme_of(Cell("", "why", "written", cell_type, source, "", {}, points))


def parts(source, points=3):
    return [(item.text, item.points) for item in scheme(source, points).items]


@pytest.mark.parametrize("path", sorted(ROOT.glob("source/*/*.ipynb")), ids=lambda path: path.stem)
def test_every_bundled_scheme_is_a_rubric_that_adds_up(path):
    cells = json.loads(path.read_bytes())["cells"]
    graded = [(cell, cell["metadata"].get("nbgrader", {})) for cell in cells]
    written = [
        (c, about["points"]) for c, about in graded if about.get("grade") and about["solution"]
    ]
    assert written
    for cell, points in written:
        source = "".join(cell["source"])
        model, _, text = source.partition("**Mark scheme.**")
        read = scheme(source, points, cell["cell_type"])
        assert read.model_answer and read.model_answer in model
        assert sum(item.points for item in read.items) == points
        assert len(read.items) > 1
        if path.stem.startswith("ps") and "each, up to" not in text:
            assert " ".join(f"1: {item.text}." for item in read.items) == text.strip()


@pytest.mark.parametrize(
    "text",
    [
        "**Mark scheme.** 1: errors cancel. 2: uses $a. 1: b$.",
        "**Mark scheme:** 1: errors cancel; 2: uses $a. 1: b$",
        "**Mark scheme**: 1 for errors cancel, 2 for uses $a. 1: b$.",
        "**MARKING SCHEME**\r\n\r\n1 mark for errors cancel.\r\n2 marks for uses $a. 1: b$.",
        "Mark scheme:\n- 1 point: errors cancel\n- 2 points: uses $a. 1: b$",
        "### Rubric\n\n* (1 pt) errors cancel\n* (2 pts) uses $a. 1: b$",
        "## Rubric (3 points)\n1. errors cancel (1 mark)\n2. uses $a. 1: b$ (2 marks)",
        "*Grading:* errors cancel [1], uses $a. 1: b$ [2]",
        "Rubric:\n- **+1** for errors cancel\n- **+2** for uses $a. 1: b$",
        "Rubric:\n- **1 pt** - errors\n  cancel\n- **2 pts** - uses $a. 1: b$",
        "Marking guide\n- errors cancel: 1\n- uses $a. 1: b$ - 2 marks\n- Total: 3",
        "Rubric\n\n| Point | Marks |\n|---|--:|\n| errors cancel | 1 |\n| uses $a. 1: b$ | 2 |\n"
        "| **Total** | 3 |",
        "=== BEGIN MARK SCHEME ===\n1: errors cancel\n2: uses $a. 1: b$\n=== END MARK SCHEME ===",
        "**Mark scheme.** Award 1 point for errors cancel. Award 2 points for uses $a. 1: b$.",
    ],
)
def test_everyday_ways_to_write_a_scheme_give_the_same_items(text):
    assert parts(f"{MODEL}\n\n{text}") == [("errors cancel", 1), ("uses $a. 1: b$", 2)]
    assert scheme(f"{MODEL}\n\n{text}").model_answer == MODEL


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rubric: ½: a. 0,5: b. 1.5: c. 1/2: d", [("a", 0.5), ("b", 0.5), ("c", 1.5), ("d", 0.5)]),
        ("Rubric: 1: a. 1 each, up to 2: b", [("a", 1), ("b (1 of 2)", 1), ("b (2 of 2)", 1)]),
        ("Rubric:\n- -1 if a\n- Deduct 2 points for b", [("a", -1), ("b", -2)]),
        ("Rubric:\n- a\n- b", [("a", 1.5), ("b", 1.5)]),
        ("They cancel (1 point). Use MAE (2 points).", [("They cancel", 1), ("Use MAE", 2)]),
        ("Rubric: 1: a. 1: b", [("a", 1), ("b", 1)]),
        # The guide at the first release asked only for "the model answer and the mark scheme".
        (f"{MODEL}\n\n**Mark scheme.** Be generous with any sound reason.", [(WHOLE_ANSWER, 3)]),
        (MODEL, [(WHOLE_ANSWER, 3)]),
        ("By equation (1) and then (2), they cancel.", [(WHOLE_ANSWER, 3)]),
    ],
)
def test_other_schemes(text, expected):
    assert parts(text) == expected


def test_a_scheme_in_the_comments_of_a_code_cell():
    source = "### BEGIN SOLUTION\nplot(x)\n# Mark scheme:\n# 1: axes\n# 2: a line\n### END SOLUTION"
    read = scheme(source, cell_type="code")
    assert read.model_answer == "plot(x)"
    assert [item[1:] for item in read.items] == [("axes", 1), ("a line", 2)]


@given(st.text("12-.:()[]|$ \nab½/,*", max_size=60))
def test_any_text_gives_a_rubric_whose_items_have_ids_of_their_own(text):
    items = scheme(f"**Mark scheme.** {text}").items
    assert len({item.id for item in items}) == len(items) > 0


@given(st.lists(st.tuples(st.integers(-8, 8), st.booleans()), max_size=6), st.integers(-8, 8))
def test_a_score_is_the_sum_kept_within_the_questions_points(halves, adjustment):
    items = tuple(Item(str(n), "", half / 2) for n, (half, _) in enumerate(halves))
    ticked = frozenset(str(n) for n, (_, is_ticked) in enumerate(halves) if is_ticked)
    takes_away = any(h < 0 for h, _ in halves) and not any(h > 0 for h, _ in halves)
    total = 8 * takes_away + adjustment + sum(half for half, is_ticked in halves if is_ticked)
    assert Rubric(items, 4).score(Choice(ticked, adjustment / 2)) == sorted([0, total / 2, 4])[1]


def test_a_student_sees_missed_items_only_if_the_rubric_says_so():
    items, choice = (Item("1", "a", 1), Item("2", "b", 2)), Choice(frozenset("1"))
    assert lines_for_student(Rubric(items, 3), choice) == [Line("a", 1)]
    assert lines_for_student(Rubric(items, 3, True), choice) == [Line("a", 1), Line("b", 2, False)]


def test_a_changed_scheme_keeps_the_ids_of_moved_and_reworded_items():
    old = [Item("1", "a", 1), Item("2", "b", 1), Item("3", "c", 1)]

    def ids(*texts):
        return [item.id for item in following([Item("", text, 1) for text in texts], old)]

    assert ids("c", "a", "B") == ["3", "1", "2"]
    assert not {"2", "3"} & set(ids("a", "b and c"))


def test_similar_answers_come_together_and_blank_ones_last():
    texts = ["", "rain falls", "the sun is hot", "cold rain falls", "a hot sun", "?", "rain falls"]
    order = alike_together(texts, first_like="the hot sun is up")
    assert [place for place in order if place != 5] == [2, 4, 1, 6, 3, 0]
