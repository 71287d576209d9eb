"""Clearing a hold, and what a marker is asked to look at again."""

import pytest

from tests.grader.small_course import (
    SmallCourse,
    cell,
    code,
    find,
    insert,
    master,
    needs_confinement,
    notebook,
    tests,
    text,
)

pytestmark = needs_confinement
NEEDS_A_LIBRARY = "def spread(x): import a_bar; return np.ptp(x)"


def outcomes(course):
    return {name: (s.status, s.score) for name, s in course.standings().items()}


def test_an_accepted_mark_stands_until_the_work_changes(small):
    for student in ("ada", "bob", "cy", "di"):
        small.hand_in(student, small.work(spread=NEEDS_A_LIBRARY))
    assert "mlcourse accept ps1 STUDENT" in small.run("grade", "ps1", "--jobs", 1)
    assert "ada: 7 from the tests; final" in small.run("accept", "ps1", "ada")
    small.mark("bob", "spread_test", 3)
    assert "1 held" not in small.run("grade", "ps1", "--force", "--jobs", 1)
    final, held = ("final", 7), ("held", None)
    assert outcomes(small) == {"ada": final, "bob": ("final", 10), "cy": held, "di": held}
    assert "a_bar" in small.exported()[2]["ps1 notes"]

    assert "Accepted (2)" in small.run("accept", "ps1", "--all")
    assert "No mark is held" in small.run("accept", "ps1", "--all")
    small.hand_in("ada", small.work(spread=f"{NEEDS_A_LIBRARY} # mended?"))
    assert "Run `mlcourse grade ps1`" in small.refusal("accept", "ps1", "ada")
    small.run("grade", "ps1")
    assert (outcomes(small)["ada"], outcomes(small)["cy"]) == (held, final)


def test_the_picked_file_is_graded_until_the_work_changes(small):
    draft = small.hand_in("ada", small.work(spread="spread = max")).read_bytes()
    final = small.hand_in("ada", small.work(), "ps1_FINAL.ipynb")
    small.run("grade", "ps1")
    assert outcomes(small)["ada"] == ("held", None)
    assert "ps1.ipynb, ps1_FINAL.ipynb" in small.refusal("accept", "ps1", "ada", "--file", "x")
    assert "ada: 7 → 10" in small.run("accept", "ps1", "ada", "--file", final.name)
    small.run("grade", "ps1", "--force")
    assert outcomes(small)["ada"] == ("final", 10)
    assert final.with_name("ps1.ipynb").read_bytes() == draft

    small.hand_in("ada", small.work(spread="spread = min"))
    small.run("grade", "ps1")
    assert outcomes(small)["ada"] == ("held", None)


def test_a_readable_copy_can_be_picked_over_a_broken_one(small):
    small.hand_in("ada", b'{"cells": [')
    small.hand_in("ada", small.work(), "backup.ipynb")
    small.run("grade", "ps1")
    assert outcomes(small)["ada"] == ("needs attention", None)
    small.run("accept", "ps1", "ada", "--file", "backup.ipynb")
    assert outcomes(small)["ada"] == ("final", 10)


def test_accept_settles_a_blank_but_nothing_unseen_or_unmarked(small):
    for student, answers in {"ada": {}, "bob": {"spread": NEEDS_A_LIBRARY}}.items():
        insert(work := small.work(**answers), "ask1", text("A note to myself."))
        small.hand_in(student, work)
    small.hand_in("cy", small.work(why="My reason."))
    small.hand_in("di", b"")
    small.run("grade", "ps1", "--jobs", 1)
    small.run("accept", "ps1", "ada", "bob")
    assert (outcomes(small)["ada"], outcomes(small)["bob"]) == (
        ("final", 10),
        ("needs marking", None),
    )
    assert "cy has no mark to accept (needs marking)" in small.refusal("accept", "ps1", "cy")
    assert "ps1.ipynb is empty" in small.refusal("accept", "ps1", "di")
    assert "No student has the id eve" in small.refusal("accept", "ps1", "bob", "eve")
    assert "Name the students" in small.refusal("accept", "ps1")
    assert outcomes(small)["bob"] == ("needs marking", None)


@pytest.mark.parametrize("points", [{"manual_score": 1}, {"extra_credit": 2}])
def test_points_given_by_hand_are_flagged_when_the_test_is_fixed(small, points):
    small.hand_in("ada", small.work(spread="def spread(x): return np.max(x)"))
    small.run("grade", "ps1")
    with small.book() as book:
        for name, value in points.items():
            setattr(book.find_grade("spread_test", "ps1", "ps1", "ada"), name, value)
        book.db.commit()
    fixed = master()
    test = find(fixed, "spread_test")
    test.source = test.source.replace("[-6113, 2]), gives=6115", "[0, 2]), gives=2")
    small.set_master(fixed)
    flag = "spread_test was marked by hand when it got 0, and it now gets 3."
    assert f"ada: {flag}" in small.run("grade", "ps1")
    small.run("grade", "ps1", "--force")
    assert (outcomes(small)["ada"], small.standings()["ada"].marker_notes) == (
        ("needs marking", None),
        [flag],
    )


def test_a_markers_note_goes_once_it_is_acted_on_and_students_never_see_it(small):
    small.hand_in("ada", small.work(why="My reason."))
    small.run("grade", "ps1")
    small.mark("ada", "why", 1)
    small.hand_in("ada", small.work(why="A better reason."))
    small.run("grade", "ps1")
    small.run("feedback", "ps1")
    assert "has changed" in small.exported()[0]["ps1 notes"]
    assert "has changed" not in (small.root / "feedback/ada/ps1/ps1.html").read_text("utf-8")
    small.mark("ada", "why", 2)
    assert [small.exported()[0][f"ps1 {title}"] for title in ("score", "notes")] == ["12", ""]


def test_a_regrade_names_the_feedback_that_it_makes_stale(small):
    small.hand_in("ada", small.work())
    small.run("grade", "ps1")
    small.run("feedback", "ps1")
    assert "ps1.zip" not in small.run("grade", "ps1", "--force")
    small.hand_in("ada", small.work(spread="spread = max"))
    assert "feedback/ps1.zip" in small.run("grade", "ps1")


def test_a_missing_second_notebook_is_named(small):
    answer = cell("answer", "b", "### BEGIN SOLUTION\nb = 2\n### END SOLUTION")
    small.hand_in("ada", small.work())
    small.set_master(notebook([answer, cell("test", "b_test", "assert b == 2", 5)]), "second")
    assert "ada: second.ipynb is missing" in small.run("grade", "ps1", "--jobs", 1)


def test_a_question_reworded_after_release_is_not_taken_for_the_students_text(small):
    small.run("release")
    work = (small.root / "release/ps1/ps1.ipynb").read_bytes()
    small.hand_in("ada", work)
    reworded = master()
    find(reworded, "intro").source = "# A small set\n\nSome code."
    small.set_master(reworded)
    small.run("grade", "ps1")
    assert outcomes(small)["ada"] == ("final", 0)


@pytest.mark.parametrize(("judge", "score"), [({}, 0), ({"judge": "inside"}, 10)])
def test_a_master_that_uses_check_is_judged_outside_unless_it_says_otherwise(small, judge, score):
    source = master()
    source.metadata.mlcourse = judge
    find(source, "setup").metadata.tags = []
    small.set_master(source)
    insert(forged := small.blank(), "ask1", code("check = check_hidden = lambda *a, **k: None"))
    small.hand_in("forger", forged)
    small.hand_in("ada", small.work())
    small.run("grade", "ps1", "--jobs", 1)
    assert {name: s.earned for name, s in small.standings().items()} == {"ada": 10, "forger": score}


def test_in_a_plain_master_a_lacking_library_or_a_saved_pass_holds_the_mark(tmp_path):
    answer = cell("answer", "b", "### BEGIN SOLUTION\nb = 2\n### END SOLUTION")
    source = notebook([answer, tests("t", 5, "assert b > 0", "assert b == 2")])
    course = SmallCourse(tmp_path, source, "")
    for student, (b, was_run) in {
        "library": ("import a_bar\nb = 2", None),
        "saved": ("b = -2", 3),
        "hidden": ("b = 1", 3),
        "unrun": ("b = -2", None),
    }.items():
        find(work := course.work(b=b), "t")["execution_count"] = was_run
        course.hand_in(student, work)
    course.run("grade", "ps1", "--jobs", 1)
    held, final = ("held", None), ("final", 0)
    assert outcomes(course) == {"library": held, "saved": held, "hidden": final, "unrun": final}
