"""The formgrader, left open while someone else marks the same answer."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import running_lab
from tests.grader.small_course import SmallCourse, master, needs_confinement

pytestmark = needs_confinement


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("formgrader"), master())
    course.hand_in("ada", course.work(why="Because."))
    course.run("grade", "ps1")
    return course


@pytest.fixture(scope="module")
def addresses(course):
    with course.book() as book:
        key = book.find_submission_notebook("ps1", "ps1", "ada").id
    with running_lab(course.root) as lab:
        yield lab("lab"), lab(f"formgrader/submissions/{key}/")


@pytest.fixture
def opened(page, course, addresses):
    course.mark("ada", "why", 1, "First.")
    page.route("**/*mathjax*/**", lambda route: route.abort())
    for address in addresses:
        page.goto(address)
    expect(page.locator("input#why")).to_have_value("1")
    expect(page.locator("#why-comment")).to_have_value("First.")
    return page


def stored(course):
    with course.book() as book:
        where = ("why", "ps1", "ps1", "ada")
        return book.find_grade(*where).manual_score, book.find_comment(*where).manual_comment


def answer_with(page, choice):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), getattr(dialog, choice)()))
    return asked


def type_in(page, field, text):
    page.evaluate("() => { window.saved = 0; $(document).one('finished_saving', () => saved++) }")
    page.locator(field).fill(text)
    page.locator(field).blur()
    page.wait_for_function("saved")


@pytest.mark.parametrize(
    ("field", "text", "told", "replaced"),
    [
        ("input#why", "2", "a mark of 3", (2, "Second.")),
        ("#why_extra_credit", "0.5", "a mark of 1 and 0.5 of extra credit", (1, "Second.")),
        ("#why-comment", "Mine.", "“Second.”", (3, "Mine.")),
    ],
)
@pytest.mark.parametrize("choice", ["dismiss", "accept"])
def test_an_unseen_change_is_replaced_only_when_asked(
    opened, course, field, text, told, replaced, choice
):
    course.mark("ada", "why", 3, "Second.")
    asked = answer_with(opened, choice)
    type_in(opened, field, text)
    assert len(asked) == 1 and told in asked[0]
    assert stored(course) == (replaced if choice == "accept" else (3, "Second."))
    if choice == "dismiss":
        assert opened.locator(field).input_value() != text
    type_in(opened, field, "0.25")
    assert len(asked) == 1


def test_quick_saves_of_ones_own_are_no_clash(opened, course):
    asked = answer_with(opened, "dismiss")
    opened.evaluate(
        """() => {
            window.saved = 0;
            $(document).on('finished_saving', () => saved++);
            for (const score of [2, 0, 0.5]) $('input#why').val(score).change();
        }"""
    )
    opened.wait_for_function("saved === 3")
    assert asked == [] and stored(course) == (0.5, "First.")


def test_a_reload_shows_what_others_have_marked(opened, course):
    for score in (2, 3, 0):
        course.mark("ada", "why", score)
        opened.reload()
        expect(opened.locator("input#why")).to_have_value(str(score), timeout=10_000)
