"""`mlcourse mark` in Chromium: its keys, what it shows, and a team at work through a crash."""

import sqlite3
from collections import Counter
from contextlib import closing
from urllib.parse import urlparse

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_marking import COVER, DISPLAYS, TRAP
from tests.grader.marking_page import WHY, serving, start_server, two_questions
from tests.grader.small_course import SmallCourse, code, insert, needs_confinement
from tests.grader.written import MATHS, WIDE, hand_in_pictures

pytestmark = needs_confinement


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.locator("body:not([aria-busy=true])").wait_for()


def open_answer(page, link, student):
    page.goto(f"{link.partition('?')[0]}students?find={student}")
    page.get_by_role("link", name="Why?").click()
    page.wait_for_load_state()


def test_two_items_take_three_keys_and_every_other_key_works(page, tmp_path):
    course = SmallCourse(tmp_path, two_questions())
    for student, why in [("ada", "The aardvark theorem."), ("bob", "A theorem."), ("cyd", "No.")]:
        course.hand_in(student, course.work(why=why))
    course.run("grade", "ps1")
    with serving(course) as link:
        page.goto(link("Instructor"))
        page.get_by_role("link", name="Why?").click()
        page.wait_for_load_state()
        press(page, "1", "3", "Enter")
        expect(page.locator("#done")).to_have_text("Saved 3 / 4.")
        press(page, "Enter")
        expect(page.locator("#trouble")).to_contain_text("Choose an item")

        press(page, "1", "0", "2", "-", *"0.5", "Escape", "c", *"Use 1 sum.")
        page.get_by_role("button", name="Keep for reuse").click()
        expect(page.locator("#comments")).to_contain_text("Use 1 sum.")
        expect(page.locator("#score")).to_have_text("0.5")
        press(page, "n")
        expect(page.locator("#names")).to_have_text("bob")
        press(page, "Enter", "3", "Enter", "u", "3", "0", "q", "Enter")
        expect(page.locator("#answer")).to_contain_text("Nothing is waiting")
        page.get_by_role("link", name="All questions").click()
        page.get_by_role("link", name="Rubric").first.click()
        page.get_by_label("Item 1's points").fill("0.5")
        page.get_by_role("button", name="Save the rubric").click()
        expect(page.get_by_role("status")).to_contain_text("Scores that moved: 1.")
    marks = {
        name: (standing.marks["ps1", "why"].score, standing.comments.get(("ps1", "why")))
        for name, standing in course.standings().items()
    }
    assert marks == {"ada": (2.5, None), "bob": (0.5, "Use 1 sum."), "cyd": (0, "Use 1 sum.")}


@pytest.mark.slow
def test_every_screen_is_offline_safe_accessible_and_fits_a_phone(page, tmp_path):
    course = SmallCourse(tmp_path, two_questions())
    button = '<button data-key="1" data-step="save">x</button><a data-key="1">y</a>'
    hostile = course.work(why=button + TRAP + COVER, double=f"import gone\ndouble = gone # {TRAP}")
    insert(hostile, "why", code(DISPLAYS))
    course.hand_in("ada", hostile, "<img src=x onerror=sprung=1>.ipynb")
    course.hand_in("bob", course.work(why=f"{MATHS}\n\n{WIDE}", double="from gone import double"))
    hand_in_pictures(course, "cy")
    course.run("grade", "ps1")
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    def check():
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == width, page.url
        assert page.evaluate("window.sprung") is None
        assert page.locator("[onerror], .markup :is(script, [id], [data-key])").count() == 0
        # What is inside a student's own box is theirs.
        found = Axe().run(page, context={"exclude": [[".work"]]}).response["violations"]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == [], page.url

    with serving(course) as link:
        address = link("Instructor").partition("?")[0]
        page.goto(link("Instructor"))
        page.get_by_label("A new marker").fill(TRAP[:60])
        page.get_by_role("button", name="Make a link").click()
        expect(page.get_by_role("button", name="Withdraw")).to_have_count(1)
        open_answer(page, address, "cy")
        assert page.evaluate("[...document.images].map(i => i.naturalWidth)") == [*[60] * 7, 1500]
        open_answer(page, address, "bob")
        assert "\\" not in page.locator(".work").inner_text()
        check()
        open_answer(page, address, "ada")
        press(page, "a", "1")
        expect(page.locator("#paper")).to_contain_text("onerror")
        page.get_by_label("Comment").fill(f"</textarea>{TRAP}")
        page.get_by_role("button", name="Keep for reuse").click()
        expect(page.locator("#comments")).to_contain_text("onerror")
        check()
        press(page, "Enter")
        open_answer(page, address, "ada")
        check()
        for path in (
            "",
            "mark?queue=held",
            "students",
            f"rubric?cell={WHY}",
            f"answers?cell={WHY}",
        ):
            page.goto(address + path)
            check()
    assert [url for url in asked if not url.startswith((address, "data:"))] == []


SCREEN = """() => document.body.ariaBusy === "true" ? null : {
    done: document.getElementById("done").textContent,
    trouble: document.getElementById("trouble").textContent,
    warning: document.querySelector("#answer [role=alert]")?.textContent,
    id: document.querySelector("[name=seen]")?.value.split(":")[0],
}"""
# The keys that each marker presses, and the score that they give.
HABITS = [("1", 1), ("3", 2), ("13", 3), ("123", 4), ("0", 0), ("23", 3)]


class Tab:
    """One marker, who never waits for a reply while another could be pressing keys."""

    def __init__(self, name, page, habit):
        self.name, self.page, (self.keys, self.score) = name, page, habit
        self.handed, self.saved, self.sent, self.retries = [], [], None, 0

    def take_a_turn(self):
        if not (screen := self.page.evaluate(SCREEN)):
            return
        assert not screen.get("warning")
        if screen["trouble"]:
            assert "did not answer" in screen["trouble"]
            self.retries += 1
            self.page.keyboard.press("Enter" if screen.get("id") else "s")
            return
        if self.sent:
            assert screen["done"] == f"Saved {self.score} / 4."
            self.saved.append(self.sent)
        self.sent = screen.get("id")
        self.handed += [self.sent] if self.sent else []
        for key in [*self.keys, "Enter"] if self.sent else ["s"]:
            self.page.keyboard.press(key)


def rows(course, query):
    with closing(sqlite3.connect(course.root / "gradebook.db", timeout=120)) as db:
        return db.execute(query).fetchall()


@pytest.mark.slow
def test_six_browsers_lose_and_double_nothing_while_grade_runs_and_the_server_dies(page, tmp_path):
    course, size = SmallCourse(tmp_path, two_questions()), 72
    for number in range(size):
        course.hand_in(f"s{number}", course.work(why=f"Reason {number}."))
        if number == size // 2:
            course.run("grade", "ps1")
    names = [f"Marker {number}" for number in range(6)]
    server, links = start_server(course.root, "--port", 0, *(f"--marker={name}" for name in names))
    grade = None

    def saved():
        return {(key, tab.name, tab.score) for tab in tabs for key in tab.saved}

    def in_the_gradebook():
        query = """select g.notebook_id, c.marker, g.manual_score from grade g
            left join mlcourse_choice c on c.id = g.notebook_id
            where g.manual_score is not null and not g.needs_manual_grade"""
        return set(rows(course, query))

    def mark_until(is_done):
        for _ in range(5000):
            if is_done():
                return
            assert grade.poll() in (None, 0), grade.stdout.read()
            for tab in tabs:
                tab.take_a_turn()
            page.wait_for_timeout(150)
        pytest.fail("the markers are stuck")

    try:
        tabs = []
        for name, habit in zip(names, HABITS, strict=True):
            own = page.context.browser.new_page()
            own.set_default_timeout(120_000)
            own.goto(links[name])
            own.get_by_role("link", name="Why?").click()
            own.wait_for_load_state()
            tabs.append(Tab(name, own, habit))
        # It writes over the rows that are being marked, and adds the rest of the class.
        grade = course.start("grader", "grade", "ps1", "--force", "--jobs", 1)
        before = course.root.joinpath("autograded/s0/ps1/ps1.ipynb").stat().st_ino
        while course.root.joinpath("autograded/s0/ps1/ps1.ipynb").stat().st_ino == before:
            assert grade.poll() is None
            page.wait_for_timeout(20)
        mark_until(lambda: len(saved()) >= size // 4)
        for tab in tabs:
            tab.take_a_turn()
        server.kill()
        server.wait()
        mark_until(lambda: all(tab.retries for tab in tabs))
        assert saved() <= in_the_gradebook()

        server, again = start_server(course.root, "--port", urlparse(links[names[0]]).port)
        assert again == links
        mark_until(lambda: len(saved()) == size)
        assert grade.wait() == 0
    finally:
        for process in filter(None, [server, grade]):
            process.kill()
            process.communicate()
    assert saved() == in_the_gradebook()
    assert set(Counter(key for tab in tabs for key in tab.handed).values()) == {1}
    assert rows(course, "select count(*), count(distinct id) from mlcourse_change") == [
        (size, size)
    ]
    assert all(sum(scores.values()) == 10 for scores in course.auto_scores().values())
