"""Marking through the page's own forms: alone, as a team, and while things change."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from urllib.parse import urlparse

import pytest

from grader.gradebook.marking import claims
from grader.model.status import Status
from tests.grader.marking_page import SCHEME, THEN, WHY, Marker, serving, two_questions
from tests.grader.small_course import (
    ROOT,
    SmallCourse,
    cell,
    code,
    find,
    insert,
    needs_confinement,
    text,
)

pytestmark = needs_confinement
LACKING = "import a_library_of_my_own as own\ndef double(x): return own.twice(x)"
IN_ONE_BOX = "Penguins migrate southward during winter."


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("graded"), two_questions())
    elsewhere = course.work()
    insert(elsewhere, "ask1", text("On question 4: it is the aardvarks."))
    for student, work in {
        "ada": course.work(why="The aardvark theorem, for $n^2$.", then="South."),
        "bob": course.work(why="No idea."),
        "cyd": course.work(why="No  idea. \n"),
        "dev": course.work(why=IN_ONE_BOX, double=LACKING),
        "eve": elsewhere,
        "fay": b"{ cut short",
    }.items():
        course.hand_in(student, work)
    course.run("grade", "ps1")
    return course


@pytest.fixture
def course(graded, tmp_path):
    course = SmallCourse(tmp_path)
    shutil.copytree(graded.root, tmp_path, dirs_exist_ok=True)
    return course


@pytest.fixture
def link(course):
    with serving(course) as link:
        yield link


@pytest.fixture
def boss(link):
    return Marker(link("Instructor"))


@pytest.fixture
def ann(link, boss):
    boss.press("links", name="Ann")
    return Marker(link("Ann"), boss)


def stored(course, student, name="why"):
    """As nbgrader's own API, and so the formgrader, has it."""
    with course.book() as book:
        grade = book.find_grade(name, "ps1", "ps1", student)
        return grade.manual_score, grade.needs_manual_grade


def feedback(course, student):
    course.run("feedback", "ps1")
    return (course.root / f"feedback/{student}/ps1/ps1.html").read_text(encoding="utf-8")


def test_a_mark_reaches_nbgrader_the_export_and_feedback(course, boss):
    boss.queue()
    assert "aardvark theorem" in boss.text("#question") and boss.page.select("#answer math")
    assert not re.search(r"\bada\b", boss.reply.text) and boss.students() == ["ada"]
    boss.press("save", item=["1", "2"], adjustment="−0,5", comment="Say *why*.")
    assert boss.text("#done") == "Saved 1.5 / 4."
    boss.find("ada", "And then").press("save", item="1")
    assert [stored(course, "ada", name) for name in ("why", "then")] == [(1.5, False), (1, False)]
    assert "12.5" in course.exported()[0].values()
    page = feedback(course, "ada")
    assert all(part in page for part in ["says why", "vague", "−0.5", "Say <em>why</em>"])
    assert "zebra" not in page and "Instructor" not in page

    boss.get("rubric", cell=WHY).press("rubric", shows_missed="on")
    assert "feedback/ada/ps1/ps1.html" in course.run("accept", "ps1", "dev")
    assert "zebra" in feedback(course, "ada")


def test_only_answers_that_look_the_same_are_marked_together(course, boss):
    def groups(key):
        found = []
        boss.queue(key)
        while students := boss.students():
            found.append((students, boss.text()))
            boss.press("save", none="on")
        return dict(sorted((" ".join(students), shown) for students, shown in found))

    why, then = groups(WHY), groups(THEN)
    assert list(why) == list(then) == ["ada", "bob cyd", "dev", "eve"]
    assert "2 identical answers" in why["bob cyd"] and "2 blank answers" in then["bob cyd"]
    assert "it is the aardvarks" in why["eve"] and IN_ONE_BOX in then["dev"]
    # A blank earns nothing where the rubric only takes points away, too.
    assert [stored(course, s, "then")[0] for s in ("ada", "bob", "cyd")] == [2, 0, 0]
    assert stored(course, "fay") == (None, True)
    assert "cut short" in boss.get().text("main")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Choose an item"),
        ({"adjustment": "nan"}, "must be a number from -4 to 4"),
        ({"adjustment": "40"}, "must be a number from -4 to 4"),
        ({"item": "1", "comment": "x" * 20_001}, "at most 20,000"),
        ({"item": "1", "seen": "x"}, "Reload"),
        ({"item": "1", "cell": "ps1/gone"}, "no question called"),
    ],
)
def test_a_mistaken_form_is_refused_with_its_cause(course, boss, fields, cause):
    assert cause in boss.queue().refusal("save", **fields)
    assert stored(course, "ada") == (None, True)


def test_undo_goes_back_step_by_step_but_never_over_anothers_mark(course, boss, ann):
    ann.find("ada").press("save", item="1", comment="First.")
    ann.find("ada").press("save", item="3", comment="Second.")
    ann.find("bob").press("save", item="1")
    boss.find("bob").press("save", item="3")
    assert "Not undone" in ann.press("undo").text()
    assert ann.press("undo").fields()["item"] == ["3"]
    assert (stored(course, "bob"), stored(course, "ada")) == ((2, False), (1, False))
    assert course.standings()["ada"].comments["ps1", "why"] == "First."
    changes = ann.press("undo").text(".history")
    assert stored(course, "ada") == (None, True)
    assert (changes.count("Ann marked"), changes.count("Ann undid")) == (2, 2)


def test_no_answer_is_handed_to_two_tabs_even_after_a_restart(course, monkeypatch):
    with serving(course) as link:
        handed = [Marker(link("Instructor")).queue().students() for _ in range(2)]
    with serving(course) as link:
        tabs = [Marker(link("Instructor")).queue() for _ in range(3)]
        handed += [tab.students() for tab in tabs]
        assert sorted(handed) == [[], ["ada"], ["bob", "cyd"], ["dev"], ["eve"]]
        assert "Nothing is free" in tabs[2].text()
        tabs[0].send("gone")
        assert tabs[2].press("skip").students() == handed[2]
        monkeypatch.setattr(claims, "LASTS", timedelta(0))
        tabs[1].send("here")
        assert Marker(link("Instructor")).queue().students() == handed[3]


def test_a_clash_is_shown_and_a_repeated_save_counts_once(course, boss, ann):
    ann.queue()
    assert "Ann has this open too" in boss.find("ada").text()
    for _ in range(2):
        assert "Saved 2 / 4" in boss.send("save", item="3", comment="Mine.").text
    shown = ann.press("save", item="1").text()
    assert all(part in shown for part in ["Not saved", "2 / 4", "item 3 (Instructor", "Mine."])
    assert shown.count("Instructor marked it") == 1
    assert stored(course, "ada") == (2, False)
    assert ann.page.select_one("[data-key=Enter]")["data-step"] == "skip"
    ann.press("save")
    assert stored(course, "ada") == (1, False)


def test_the_formgraders_marks_show_here_and_are_never_overwritten(course, boss):
    boss.queue()
    assert any(boss.press("skip").students() == ["bob", "cyd"] for _ in range(4))
    course.mark("cyd", "why", 3.5, "Typed there.")
    assert "Typed there." in boss.press("save", item="2").text()
    assert (stored(course, "bob"), stored(course, "cyd")) == ((1, False), (3.5, False))

    course.mark("bob", "why", 0.5)
    fields = boss.find("bob").fields()
    assert fields["adjustment"] == ["0.5"] and "item" not in fields
    assert "says why" not in feedback(course, "bob")
    boss.get("rubric", cell=WHY).press("rubric", points=["1", "2", "1"])
    assert stored(course, "bob") == (0.5, False)


def test_editing_the_rubric_rescores_and_removing_an_item_flags(course, boss, ann):
    boss.find("ada").press("save", item=["1", "2"], adjustment="0.25")
    boss.find("bob").press("save", item="3")
    ann.find("eve")
    boss.get("rubric", cell=WHY)
    assert "Item 2's points must be" in boss.refusal("rubric", points=["1", "two", "2"])
    boss.press("rubric", points=["0.5", "1", "2", "1"], text=["a", "b", "c", "new"])
    assert (stored(course, "ada"), stored(course, "bob")) == ((1.75, False), (2, False))
    assert "rubric was changed" in ann.press("save", item="1", comment="Kept.").text()
    assert ann.fields()["comment"][0].strip() == "Kept." and stored(course, "eve") == (None, True)

    boss.press("rubric", remove="3")
    assert (stored(course, "ada"), stored(course, "bob")) == ((1.75, False), (0, True))
    assert "rubric has changed" in course.standings()["bob"].marker_notes[0]
    boss.press("rubric", flag_all="on")
    assert "Instructor re-scored it: 2.25 → 1.75" in boss.find("ada").text()
    assert stored(course, "ada") == (1.75, True)


def test_a_regrade_keeps_marks_and_a_resubmission_flags_changed_answers(course, boss, ann):
    for student in ("ada", "bob"):
        boss.find(student).press("save", item="2")
    ann.find("dev")
    course.hand_in("ada", course.work(why="The aardvark theorem, for $n^2$.", then="North."))
    for student in ("bob", "cyd", "dev", "gus"):
        course.hand_in(student, course.work(why=f"Now {student} knows."))
    course.run("grade", "ps1", "--force")
    assert (stored(course, "ada"), stored(course, "bob")) == ((1, False), (1, True))
    assert boss.find("ada").fields()["item"] == ["2"]
    shown = ann.press("save", item="3").text()
    assert "graded anew" in shown and "Now dev knows" in shown
    assert stored(course, "dev") == (None, True)

    shown = boss.find("bob").text()
    assert "the answer has changed" in shown and "Now bob knows" in shown
    boss.press("save")
    assert stored(course, "bob") == (1, False)
    rest = []
    while students := boss.students():
        rest.append(students)
        boss.press("save", none="on")
    assert ["cyd"] in rest and ["gus"] in rest


def test_a_changed_scheme_moves_no_mark_until_it_is_taken_up(course, boss):
    boss.find("ada").press("save", item=["1", "3"])
    source = two_questions()
    new = "Rubric: 1: gives the zebra bound. 1: says why. 2: names the $n$ okapis."
    find(source, "why").source = find(source, "why").source.replace(SCHEME, new)
    find(source, "then").source = "Rubric: 2: unused so far."
    course.set_master(source)
    assert "unused so far" in boss.queue(THEN).text("#mark")
    assert "scheme has changed" in boss.find("ada").text("#mark")
    assert "okapis" not in boss.text("#mark")
    boss.get("rubric", cell=WHY, follow=1).press("rubric", flag_all="on")
    assert boss.find("ada").fields()["item"] == ["3", "1"]
    assert "scheme has changed" not in boss.text("#mark")
    assert stored(course, "ada") == (3, True)


def test_a_hold_is_cleared_with_its_cause_and_code_in_view(course, ann):
    shown = ann.queue("held").text()
    assert "a_library_of_my_own" in ann.text(".heed") and "own.twice(x)" in shown
    assert "Choose a mark" in ann.refusal("save")
    assert "from 0 to 3" in ann.refusal("save", points="4")
    for fields, score in [({"verdict": "full"}, 3), ({"points": "1.5"}, 1.5)]:
        assert "No mark is held" in ann.press("save", **fields).text()
        assert stored(course, "dev", "double_test") == (score, False)
        ann.press("undo")
        assert course.standings()["dev"].status == Status.HELD
    ann.press("save", points="", verdict="stand")
    course.run("grade", "ps1", "--force", "--student", "dev")
    assert stored(course, "dev", "double_test") == (None, False)


@pytest.mark.slow
def test_grading_another_file_clears_its_holds_and_flags_a_marked_answer(course, boss, ann):
    course.run("accept", "ps1", "dev")
    course.hand_in("gus", course.work(why="A draft.", double="def double(x): pass"))
    course.hand_in("gus", course.work(why="The real one."), "ps1_FINAL.ipynb")
    course.run("grade", "ps1")
    boss.find("gus").press("save", item="1")
    assert "Only the instructor" in ann.queue("held").refusal("other-file", file="ps1.ipynb")
    ann.send("gone")
    assert "no such notebook" in boss.queue("held").refusal("other-file", file="")
    assert "No mark is held" in boss.press("other-file", file="ps1_FINAL.ipynb").text()
    assert course.auto_scores()["gus"]["double_test"] == 3
    assert stored(course, "gus") == (1, True)


@pytest.mark.slow
def test_a_task_is_marked_alone_with_all_the_work_and_what_it_printed(tmp_path):
    source = two_questions()
    scheme = "=== BEGIN MARK SCHEME ===\n- tidy (1)\n- named well (2)\n=== END MARK SCHEME ==="
    source.cells.append(task := cell("text", "style", f"## 6. Style\n\nBe neat.\n\n{scheme}", 3))
    task.metadata.nbgrader["task"] = True
    course = SmallCourse(tmp_path, source)
    work = course.work()
    insert(work, "ask2", code("print('<i>', 6 * 7)\n7 * 8"))
    for student in ("ada", "bob"):
        course.hand_in(student, work)
    course.run("grade", "ps1")
    with serving(course) as link:
        boss = Marker(link("Instructor")).queue("ps1/style")
        (student,) = boss.students()
        assert "Be neat" in boss.text("#question") and boss.text(".printed") == "<i> 42 56"
        boss.press("save", item="2", comment="Neat.")
    assert stored(course, student, "style") == (2, False)
    assert all(part in feedback(course, student) for part in ["named well", "Neat."])


def test_reusable_comments_and_averages_are_shared(boss, ann):
    ann.queue().send("comments", comment="Show <your> working.")
    ann.press("save", item=["1", "3"])
    ann.find("bob").press("save", none="on")
    assert "Show <your> working." in boss.find("dev").text("#comments")
    boss.press("save", item="1")
    assert "Ann 1.50 over 2 Instructor 1.00 over 1 Everyone 1.33" in boss.get().text(".wide td")
    assert "2 left of 5" in boss.text(".queues")
    assert len(ann.get("answers", cell=WHY, by="Instructor").page.select("td a")) == 2
    assert "Instructor" not in ann.get().text("main")


def test_a_link_is_needed_is_limited_and_can_be_withdrawn(course, link, boss, ann):
    for path in ("", "?key=", "?key=%C3%A9", f"mark?queue={WHY}"):
        stranger = Marker(boss.address + path)
        assert "by your own link" in stranger.text("main")
    assert [ann.get(path, cell=WHY).reply.status_code for path in ("students", "rubric")] == [
        403
    ] * 2
    assert "Only the instructor" in ann.queue().refusal("links", name="Friend")
    assert "_xsrf" in ann.refusal("save", item="1", _xsrf="")
    assert "your own link" in boss.get().refusal("links", name=" instructor")
    for path in ("gradebook.db", "static/..%2Fserver.py", "api/kernels"):
        assert boss.get(path).reply.status_code == 404

    old = link("Ann")
    course.run("mark", "ps1", "--withdraw", "ann")
    assert "by your own link" in ann.refusal("save", item="1")
    assert "by your own link" in Marker(old).text("main")
    assert boss.queue().students() == ["ada"]
    assert "No marker is called Ann" in course.refusal("mark", "ps1", "--withdraw", "Ann")
    port = urlparse(old).port
    assert "another --port" in course.refusal("mark", "ps1", "--port", port)


def test_behind_a_proxys_path_the_cookies_stay_under_that_path(link):
    marker = Marker(link("Instructor").replace("/?", "/services/marking/?"))
    assert marker.queue().press("save", item="1").text("#done") == "Saved 1 / 4."
    assert {cookie.path for cookie in marker.session.cookies} == {"/services/marking"}


def test_a_format_1_course_gets_todays_tables_and_keeps_its_marks(graded, tmp_path):
    def columns(root):
        with closing(sqlite3.connect(root / "gradebook.db")) as db:
            return db.execute(
                "select t.name, c.name, c.type, c.`notnull`, c.pk from sqlite_master t "
                "left join pragma_table_info(t.name) c where t.name like '%mlcourse%' order by 1, 2"
            ).fetchall()

    course = SmallCourse(tmp_path)
    shutil.unpack_archive(ROOT / "tests/released/format-1.zip", tmp_path)
    with serving(course) as link:
        boss = Marker(link("Instructor")).find("ada")
        assert "outside this page" in boss.text() and boss.page.select(".work math")
        boss.press("save")
        assert boss.text("#done").startswith("Saved")
    assert columns(tmp_path) == columns(graded.root)
    course.run("export")
    assert (tmp_path / "gradebook.db.format-1").exists()
    assert course.standings()["ada"].score == 8.5
