"""A correction meets a student's work, cell by cell."""

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.model.delivery import as_released
from helpers.handout.merge import guessed_old, merge
from helpers.handout.notice import Change, notice

STUB = "def f(x):\n    raise NotImplementedError"
WORK = "def f(x):\n    return x"


def cells(**sources):
    """An id that starts with t makes text, and any other code."""
    new = {True: nbformat.v4.new_markdown_cell, False: nbformat.v4.new_code_cell}
    return [new[name[0] == "t"](source, id=name) for name, source in sources.items()]


def merged(own, old, new):
    found, changes = merge(own, old, new)
    return [cell["source"] for cell in found], [(c.section, c.what, c.quoted) for c in changes]


OLD = cells(t1="## One\nteh", a=STUB, c="plot()")


def test_text_is_corrected_around_an_answer_and_an_added_cell():
    own = cells(t1="## One\nteh", a=WORK, mine="f(2)", c="plot()")
    new = cells(t1="## One\nthe", a=STUB, t2="## Two", c="plot()")
    assert merged(own, OLD, new) == (
        ["## One\nthe", WORK, "f(2)", "## Two", "plot()"],
        [
            ("One", "some text changed from `One teh` to `One the`", ""),
            ("Two", "some text is new", ""),
        ],
    )


def test_a_large_change_is_named_but_not_spelt_out():
    _, changes = merged(cells(t="Short."), cells(t="Short."), cells(t="Much longer. " * 9))
    assert changes == [("The opening", "some text changed", "")]


def test_an_answer_outlives_a_change_to_its_blank_which_is_quoted():
    blank = STUB.replace("(x)", "(x, y)")
    sources, changes = merged(cells(a=WORK), cells(a=STUB), cells(a=blank))
    assert sources == [WORK]
    assert changes[0][2] == blank


def test_a_given_cell_that_both_changed_ends_with_the_correction():
    sources, _ = merged(cells(c="plot(1)"), cells(c="plot()"), cells(c="draw()"))
    assert [source.splitlines()[-1] for source in sources] == ["plot(1)", "draw()"]


def test_an_answer_follows_its_exercise_when_the_cells_are_numbered_afresh():
    other = STUB.replace("f(", "g(")
    sources, _ = merged(cells(c1=WORK), cells(c1=STUB), cells(c1=other, c2=STUB))
    assert sources == [other, WORK]


def test_an_editor_that_drops_the_ids_costs_nothing():
    own = cells(t8="## One\nteh", x=WORK, y="plot()")
    new = cells(t1="## One\nthe", a=STUB, c="draw()")
    assert merged(own, OLD, new)[0] == ["## One\nthe", WORK, "draw()"]


def test_the_outputs_of_a_cell_that_did_not_change_stay():
    own = cells(c="plot()", d="old()")
    for cell in own:
        cell["outputs"] = [nbformat.v4.new_output("stream", text="drawn")]
    found, _ = merge(own, cells(c="plot()", d="old()"), cells(c="plot()", d="new()"))
    assert [len(cell["outputs"]) for cell in found] == [1, 0]


@st.composite
def edited(draw, base, author):
    """Some cells changed, dropped or added, and perhaps all of them moved."""
    result = []
    for cell in base:
        fate = draw(st.sampled_from(["keep", "keep", "change", "drop", "add"]))
        if fate == "change":
            result.append(cell | {"source": f"{cell['source']}\n# {author} {cell['id']}."})
        elif fate != "drop":
            result.append(cell)
        if fate == "add":
            result += cells(**{f"{author}{cell['id']}": f"# {author} added {cell['id']}."})
    return draw(st.permutations(result)) if draw(st.booleans()) else result


BASE = cells(t1="# A", a=STUB, c="plot()", d="plot()", t2="# B", b=STUB.replace("f(", "g("))


@pytest.mark.parametrize("is_old_known", [True, False])
@given(own=edited(BASE, "student"), new=edited(BASE, "lecturer"))
def test_nothing_that_either_wrote_is_lost_and_nothing_is_doubled(is_old_known, own, new):
    old = BASE if is_old_known else guessed_old(own, new, [])
    found, changes = merge(own, old, new)
    text = "\n".join(cell["source"] for cell in found)
    for line in (line for cell in own for line in cell["source"].splitlines()):
        assert "student" not in line or text.count(line) == 1
    answered = {cell["id"] for cell in own if cell not in BASE} & {"a", "b"}
    quoted = "\n".join(change.quoted for change in changes)
    for cell in new:
        if "lecturer" in cell["source"] and (is_old_known or cell["id"] not in ("a", "b")):
            assert cell["source"] in (quoted if cell["id"] in answered else text)
    assert len({cell["id"] for cell in found}) == len(found)
    assert merge(found, new, new) == (found, [])


@given(quoted=st.text(), section=st.text().filter(lambda text: "\n" not in text))
def test_the_grader_sets_a_notice_aside_but_not_what_is_typed_below_it(quoted, section):
    source = notice([Change(section, "some text changed", quoted)], "2 May", "a b.ipynb")["source"]
    assert as_released(source) == ""
    assert as_released(f"{source}\n\nMy answer.").strip() == "My answer."
