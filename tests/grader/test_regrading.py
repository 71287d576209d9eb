"""Grading again: after a resubmission, or after the master has changed."""

import sqlite3
from contextlib import closing

from tests.grader.small_course import (
    RIGHT,
    cell,
    find,
    insert,
    master,
    needs_confinement,
    remove,
    tests,
)

pytestmark = needs_confinement


def test_only_new_or_changed_work_is_run(small):
    for student in ("ada", "bob"):
        small.hand_in(student, small.work())
    assert "Ran 2 notebooks" in small.run("grade", "ps1")
    assert "Ran 0 notebooks" in small.run("grade", "ps1")

    small.hand_in("bob", small.work(double="def double(x): return np.square(x)"))
    assert small.standings()["bob"].status == "resubmitted"
    assert [row["ps1 score"] for row in small.exported()] == ["10", ""]
    summary = small.run("grade", "ps1")
    assert "Ran 1 notebook" in summary
    assert "bob: 10 → 7" in summary
    assert "Ran 1 notebook" in small.run("grade", "ps1", "--force", "--student", "ada")
    assert "no submission of ps1 from eve" in small.refusal("grade", "ps1", "--student", "eve")


def test_running_and_saving_a_master_changes_no_mark(small):
    small.hand_in("ada", small.work())
    small.run("grade", "ps1")
    saved = master()
    find(saved, "double")["execution_count"] = 4
    small.set_master(saved)
    assert small.standings()["ada"].status == "final"


def test_a_resubmission_leaves_no_stale_mark_and_keeps_manual_ones(small):
    for student in ("same", "changed", "corrupt"):
        small.hand_in(student, small.work(why="My reason."))
    small.run("grade", "ps1")
    for student in ("same", "changed", "corrupt"):
        small.mark(student, "why", 1.5, "Nearly.")
    small.hand_in("same", small.work(why="My reason.", double=RIGHT["double"] + " + 1"))
    small.hand_in("changed", small.work(why="Another reason."))
    small.hand_in("corrupt", b'{"cells": [')
    small.run("grade", "ps1")

    now = small.standings()
    assert (now["same"].status, now["same"].score) == ("final", 8.5)
    assert (now["changed"].status, now["changed"].score) == ("needs marking", None)
    assert "the answer has changed" in now["changed"].marker_notes[0]
    assert (now["corrupt"].status, now["corrupt"].score) == ("needs attention", None)
    assert set(small.auto_scores()["corrupt"].values()) == {None}
    for standing in now.values():
        assert standing.marks["ps1", "why"].score == 1.5
        assert standing.comments["ps1", "why"] == "Nearly."

    small.run("grade", "ps1", "--force", "--student", "changed")
    assert small.standings()["changed"].status == "needs marking"


def test_a_test_can_be_fixed_added_or_dropped_after_grading(small):
    small.hand_in("ada", small.work(why="Mine."))
    small.hand_in("bob", small.work(why="Mine.", double="def double(x): return 2 * np.abs(x)"))
    small.run("grade", "ps1")
    for student in ("ada", "bob"):
        small.mark(student, "why", 2)

    changed = master()
    negative = 'check_hidden(double, [-4], gives=np.array([-8]), case="negative")'
    insert(changed, "ask2", tests("double_negative", 4, "", negative))
    remove(changed, "slope_test")
    small.set_master(changed)
    assert small.standings()["ada"].status == "master changed"
    small.run("release", "ps1")
    summary = small.run("grade", "ps1")
    assert "bob: 10 → 6" in summary
    assert "ada: 10" not in summary
    assert {name: s.score for name, s in small.standings().items()} == {"ada": 12, "bob": 8}


def test_manual_marks_return_with_a_cell_that_was_dropped(small):
    small.hand_in("ada", small.work(why="Mine."))
    small.run("grade", "ps1")
    small.mark("ada", "why", 1, "Half.")
    without = master()
    remove(without, "why")
    small.set_master(without)
    small.run("grade", "ps1")
    assert small.standings()["ada"].score == 10
    small.set_master(master())
    small.run("grade", "ps1")
    ada = small.standings()["ada"]
    assert (ada.marks["ps1", "why"].score, ada.comments["ps1", "why"]) == (1, "Half.")


def test_a_manual_mark_is_reviewed_when_its_points_change(small):
    small.hand_in("ada", small.work(why="Mine."))
    small.run("grade", "ps1")
    small.mark("ada", "why", 2)
    dearer = master()
    find(dearer, "why").metadata.nbgrader.points = 10
    small.set_master(dearer)
    small.run("grade", "ps1")
    assert small.standings()["ada"].status == "needs marking"


def test_an_assignment_can_raise_a_limit_and_the_whole_has_one(small):
    hungry = small.work(double=f"hoard = np.empty(10**8)\n{RIGHT['double']}")
    small.hand_in("hungry", hungry)
    small.hand_in("sleepy", small.work(double="import time; time.sleep(60)"))
    roomy = master()
    roomy.metadata.mlcourse.limits = {"memory_mb": 1500, "cell_seconds": 3, "total_seconds": 2.9}
    small.set_master(roomy)
    small.run("grade", "ps1", "--jobs", "1")
    assert small.standings()["hungry"].score == 10
    assert small.standings()["sleepy"].status == "needs attention"


def test_a_gradebook_from_a_later_release_is_refused_unchanged(small):
    small.run("release")
    with closing(sqlite3.connect(small.root / "gradebook.db")) as db, db:
        db.execute("update mlcourse_format set version = version + 1")
    assert "Upgrade mlcourse" in small.refusal("report", "ps1")
    (small.root / "gradebook.db").write_bytes(b"not a database" * 100)
    assert "cannot be used" in small.refusal("report", "ps1")


def test_a_task_marked_by_hand_is_flagged_after_any_resubmission(small):
    source, task = master(), cell("text", "tidy", "Keep your code tidy.", points=1)
    task.metadata["nbgrader"]["task"] = True
    source.cells.append(task)
    small.set_master(source)
    small.hand_in("ada", small.work())
    small.run("grade", "ps1")
    small.mark("ada", "tidy", 1)
    small.hand_in("ada", small.work(double="def double(x): return np.add(x, x)"))
    assert "tidy was marked by hand" in small.run("grade", "ps1")
