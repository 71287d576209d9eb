"""The course total, late days and excusals, against slow and plain calculations."""

import html
import re
import shutil
from datetime import datetime
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.late_days import late_days_on_last
from grader.model.person import Person
from grader.model.policy import Policy
from grader.model.term import Part
from grader.model.total import Entry, State, total_of
from tests.grader.lms_files import saved, upload
from tests.grader.term_course import DUE, TermCourse

FUTURE = datetime(2999, 1, 1)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    course = TermCourse(tmp_path_factory.mktemp("term") / "course")
    course.marked("ps1", ada=(10, 2), bo=4, cy=(8, None), di=9)
    course.marked("ps2", ada=(10, 3), bo=6, cy=(10, 1), di=None)
    course.marked("ps3", ada=(5, 9), cy=7, di=9)
    return course


@pytest.fixture
def term(marked, tmp_path):
    course = TermCourse(tmp_path / "course")
    shutil.copytree(marked.root, course.root, dirs_exist_ok=True)
    course.rules()
    return course


def best_mean(marks, most):
    """Tries every choice of up to `most` of the (percent, weight, droppable) marks."""
    places = [place for place, (*_, droppable) in enumerate(marks) if droppable]
    choices = [dropped for size in range(most + 1) for dropped in combinations(places, size)]
    kept = [[m for place, m in enumerate(marks) if place not in dropped] for dropped in choices]
    return max(sum(p * w for p, w, _ in each) / sum(w for _, w, _ in each) for each in kept if each)


def words(path):
    page = re.sub(r"<style>.*?</style>", "", path.read_text(encoding="utf-8"), flags=re.S)
    return " ".join(html.unescape(re.sub(r"<.*?>", " ", page)).split())


@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(st.floats(0, 110), st.sampled_from([0.1, 1, 1, 2, 7.5, 40]), st.booleans()),
        min_size=1,
        max_size=7,
    ),
    st.integers(0, 8),
)
def test_what_is_dropped_is_the_best_of_all_choices(marks, most):
    entries = [
        Entry(Part(str(place), Policy(), weight, droppable), State.FINAL, percent)
        for place, (percent, weight, droppable) in enumerate(marks)
    ]
    total = total_of(Person("ada"), entries, most)
    kept = [mark for place, mark in enumerate(marks) if str(place) not in total.dropped]
    assert total.percent == pytest.approx(best_mean(marks, most))
    assert total.percent == pytest.approx(best_mean(kept, 0))
    assert len(total.dropped) <= most


def covered(allowed, lateness):
    """How many of the last assignment's days are among the first `allowed` late days of all."""
    days = [place for place, late in enumerate(lateness) for _ in range(late)]
    return days[:allowed].count(len(lateness) - 1)


@settings(max_examples=200)
@given(st.integers(0, 4), st.lists(st.none() | st.integers(0, 3), max_size=4), st.integers(1, 5))
def test_late_days_are_told_exactly_when_no_unknown_could_change_them(allowed, earlier, late):
    worlds = product(*(range(5) if days is None else [days] for days in earlier))
    possible = {covered(allowed, [*world, late]) for world in worlds}
    found = late_days_on_last(allowed, list(zip("abcde", [*earlier, late], strict=False)))
    assert len(possible) > 1 if found.waits_for else possible == {found.spent}


@settings(max_examples=12)
@given(
    weights=st.tuples(*[st.sampled_from([0.5, 1, 3])] * 3),
    excused=st.tuples(*[st.sampled_from([False, False, True])] * 3),
    drop=st.integers(0, 2),
    free=st.integers(0, 7),
    cap=st.sampled_from([15, 50, 100]),
    standing=st.integers(0, 2),
)
def test_the_exported_total_is_that_of_a_day_by_day_count(
    marked, weights, excused, drop, free, cap, standing
):
    rules = [f"max_penalty = {cap}", f"term.drop_lowest = {drop}", f"term.late_days = {free}"]
    rules.append(f"term.extensions.ada = {standing}")
    for name, weight, is_excused in zip(DUE, weights, excused, strict=True):
        rules += [f"{name}.weight = {weight}", f"{name}.excused = {['ada', 'bo'] * is_excused}"]
    marked.rules(*rules)
    totals = marked.totals()
    for student, work in {
        "ada": [(10, 2), (10, 3), (5, 9)],
        "bo": [(4, 0), (6, 0), (0, 0)],
    }.items():
        marks, left = [], free
        for (score, late), weight, is_excused in zip(work, weights, excused, strict=True):
            lost = 0
            for _ in range(0 if is_excused else late - standing):
                left, lost = (left - 1, lost) if left else (0, min(cap, lost + 10))
            marks += [] if is_excused else [(round(score * (1 - lost / 100), 2) * 10, weight, True)]
        if marks:
            assert float(totals[student]) == pytest.approx(best_mean(marks, drop), abs=0.0051)
        else:
            assert totals[student] == ""


def test_missing_work_is_0_once_it_is_due_and_a_mark_that_waits_empties_the_total(term):
    assert term.totals() == {"ada": "51.67", "bo": "33.33", "cy": "", "di": ""}
    assert term.column("course notes")["di"] == "Waits for ps2: needs marking."
    term.rules('ps3.extensions.bo = "2999-01-01"')
    assert term.totals()["bo"] == "50"
    term.rules(due={"ps1": DUE["ps1"]})
    assert term.column("course notes")["bo"] == "Waits for ps3: missing, with no due date."
    term.rules('term.assignments = ["PS1"]')
    assert "Left out of the total by [term]: ps2, ps3" in term.run("export")
    assert term.totals()["di"] == "90"


def test_work_that_nobody_has_collected_is_nobodys_0_and_holds_later_late_days(term):
    for folder in term.root.glob("submitted/*/ps2"):
        shutil.rmtree(folder)
    term.rules("term.late_days = 3")
    assert term.column("course notes")["bo"] == "Waits for ps2: due, but not collected."
    assert term.column("ps3 score")["ada"] == ""
    assert "Collect the work. Run `mlcourse collect ps2" in term.run("status")
    term.rules(due=DUE | {"ps2": FUTURE})
    assert term.totals()["bo"] == "20"


def test_work_under_an_unlisted_id_is_not_a_0_for_its_likely_author(term):
    saved(
        term, "roster.csv", "id,name\nada,Ada Ex\nbo,Bo Ey\ncy,Cy Ez\ndprince,Di Prince\ned,Ed Ew"
    )
    assert "unless it is the work of di" in term.column("course notes")["dprince"]
    assert term.totals()["ed"] == "0"


def test_a_student_is_told_what_lateness_and_an_excusal_did(term):
    def told(student, name):
        term.run("feedback", name)
        return words(term.root / f"feedback/{student}/{name}/{name}.html")

    term.rules("term.late_days = 3", "max_penalty = 40", 'ps2.excused = "bo"')
    first = "2 days late. You used 2 free late days on it, and have 1 left. Nothing was taken off."
    assert f"10 out of 10 The work was {first}" in told("ada", "ps1")
    assert "and have none left. That leaves 2 days, at 10% a day." in told("ada", "ps2")
    assert "3 out of 10 You earned 5" in told("ada", "ps3")
    assert "at 10% a day, up to a limit of 40%." in told("ada", "ps3")
    assert "Excused This assignment does not count" in told("bo", "ps2")
    assert "depends on when you handed in ps1" in told("cy", "ps2")
    assert term.column("ps2 score") == {"ada": "8", "bo": "", "cy": "", "di": ""}
    term.rules("term.late_days = 3", 'ps1.submitted.cy = "2020-01-12 11:00"')
    assert term.column("ps2 score")["cy"] == "10"


def test_late_days_follow_the_due_dates_and_are_not_spent_where_lateness_is_free(term):
    term.rules("term.late_days = 3", 'term.assignments = ["ps3", "ps2", "ps1"]')
    assert term.column("ps1 score")["ada"] == "10"
    term.rules("term.late_days = 3", "ps1.penalty_per_day = 0")
    assert term.column("ps2 score") == {"ada": "10", "bo": "6", "cy": "10", "di": ""}


def test_canvas_is_sent_excusals_and_totals_but_never_an_empty_cell(term):
    term.rules('ps3.excused = ["bo"]')
    template = "Student,ID,SIS Login ID,Section,ps3 (7),Override Score\nPoints Possible,,,,20,\n"
    template += "Ada,1,ada,A,,\nBo,2,bo,A,,\nCy,3,cy,A,EX,\nDi,4,di,A,,\nEd,5,ed,A,,\n"
    saved(term, "lms.csv", template)
    options = ["--lms-template", "lms.csv", "--to", "up.csv"]
    assert "not excused in deadlines.toml (1):\n  cy" in term.run("export", "ps3", *options)
    sent = (term.root / "up.csv").read_text(encoding="utf-8-sig").splitlines()
    assert sent[2:] == ["Ada,1,ada,A,1", "Bo,2,bo,A,EX", "Di,4,di,A,18"]
    term.run("export", "--total", "--column", "Override Score", *options)
    sent = (term.root / "up.csv").read_text(encoding="utf-8-sig").splitlines()
    assert sent[1:] == ["Ada,1,ada,A,51.67", "Bo,2,bo,A,50"]


def test_moodle_cannot_be_told_of_an_excusal_so_the_instructor_is(term):
    term.rules('ps1.excused = ["bo"]')
    sheet = "Identifier,Username,Grade,Maximum Grade\nParticipant 1,ada,,10\nParticipant 2,bo,,10"
    summary, rows = upload(term, sheet)
    assert rows[1:] == [["Participant 1", "ada", "8", "10"]]
    assert "Moodle must be told by hand (1):\n  bo" in summary


def test_status_and_the_report_say_what_is_next_and_who_is_behind(term):
    saved(term, "roster.csv", "id,name\nada,\nbo,<i>Bo</i> Ey\ncy,\ndi,")
    said = " ".join(term.run("status").split())
    assert "ps1 3 final, 1 hand-in time unknown → Give 1 hand-in time." in said
    assert "→ Mark 1 answer. Run `mlcourse mark ps2`." in said
    assert "ps3 3 final, 1 missing → Write feedback." in said
    term.run("feedback", "ps3")
    assert "Write feedback" not in term.run("status")
    assert "2 students falling behind" in term.run("report")
    page = words(term.root / "reports/term.html")
    assert "<i>Bo</i> Ey bo 33.3% so far. Missed ps3. The mean is under 60%." in page


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ('ps1.excused = ["boo"]', "excuses boo from ps1, but no student has that id"),
        ('ps1.excused = "ada, bo"', "must be a list"),
        ("term.extensions.boo = 2", "names boo, but no student"),
        ('term.extensions.bo = "2020-01-01"', "the days for bo must be a number"),
        ('term.assignments = ["ps4"]', "no assignment is called ps4"),
        ("term.drop_lowest = 1.5", "whole number"),
        ("term.drop = 1", "drop means nothing here"),
        ("ps1.weight = -1", "weight must be a number"),
        ('ps1.droppable = "no"', "true or false"),
        ("max_penalty = 0.5", "per cent"),
        ("exam.weight = 2", "give marks from outside"),
        ('exam.marks = "exam.csv"', "needs out_of"),
    ],
)
def test_an_unclear_rule_is_refused_with_the_cause(marked, rule, says):
    marked.rules(rule)
    assert says in marked.refusal("export")
