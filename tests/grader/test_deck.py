"""From a notebook's text to slides, with no browser and no kernel."""

import re
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_markdown_cell, new_notebook

from grader.model.errors import CourseError
from grader.publish.deck.derivations import rows_of
from grader.publish.deck.passages import passages_in
from grader.publish.deck.slides import slides_of
from grader.publish.deck.teaching import TeachingNotes, teaching_notes

LECTURES = sorted(Path(__file__).parents[2].glob("course/[0-9]*.ipynb"))
TEXT = "## Pulls\n\nEach pulls on the line, if gently. It costs $a. B$. We call it **tension**."


def shown(text, marks=None):
    cell = new_markdown_cell(text, metadata={} if marks is None else {"slides": marks})
    slides = slides_of(new_notebook(cells=[cell]), TeachingNotes("", []), only_demos=False)
    return [
        (slide.title, [re.sub("<[^>]*>|&#10;", "", line.html) for line in slide.lines])
        for slide in slides
    ]


@pytest.mark.parametrize("lecture", LECTURES, ids=lambda path: path.stem)
def test_no_mark_of_a_lecture_has_gone_stale(lecture):
    slides = slides_of(nbformat.read(lecture, 4), teaching_notes(lecture), only_demos=False)
    assert slides[0].kind == "title"


def test_a_paragraph_gives_its_bold_sentence():
    assert shown(TEXT) == [("Pulls", ["We call it tension."])]


def test_a_numbered_list_keeps_its_numbers():
    cell = new_markdown_cell("## Steps\n\n1. Fit.\n2. Check.\n\n- Or not.")
    (slide,) = slides_of(new_notebook(cells=[cell]), TeachingNotes("", []), only_demos=False)
    assert [line.number for line in slide.lines] == ["1", "2", ""]


def test_bold_words_are_never_parted():
    assert shown("## A\n\n**Is it? And why?**") == [("A", ["Is it? And why?"])]


def test_marks_choose_sentences_stretches_and_titles():
    marks = ["pulls on … line && gently", "# Cost", "It costs"]
    assert shown(TEXT, marks) == [
        ("Pulls", ["Pulls on the line gently."]),
        ("Cost", ["It costs a.B."]),
    ]


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        (["pushes"], "has 0 times"),
        (["e"], "times, not once"),
        (["We call … Each"], "does not follow"),
        (["It costs … a."], "cuts a formula"),
        ("Each", "a list of strings"),
    ],
)
def test_a_bad_mark_names_its_cell_and_the_cause(marks, cause):
    with pytest.raises(CourseError, match=rf'Cell 1 \("Pulls"\).*{cause}'):
        shown(TEXT, marks)


def test_a_formula_keeps_the_words_around_it():
    text = "## A\n\nOne. Two. So the slope of the whole loss is\n\n$$s$$\n\nwhere it ends."
    assert shown(text)[0][1][-3:] == ["So the slope of the whole loss is", "s", "where it ends."]


def test_a_chain_breaks_only_outside_brackets():
    rows = rows_of(r"$$L(w) = \sum_{i=1}^n (y_i - w)^2 = n (w = m)^2 + c$$")
    assert rows == [("L(w) ", r"= \sum_{i=1}^n (y_i - w)^2 "), ("", "= n (w = m)^2 + c")]


PIECES = ["Word", "word", " ", ". ", "?", "\n", "\n\n", "$x. Y$", "$$a=b$$", "**", "- ", "|", "## "]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_cut_with_no_word_lost_and_makes_slides(text):
    passages = passages_in(text)
    assert sum(p.text.lower().count("word") for p in passages) == text.lower().count("word")
    assert all(lines for _, lines in shown(text))
