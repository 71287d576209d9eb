"""Students' work as a marker sees it in the formgrader, and as they see it in feedback."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import running_lab
from tests.grader.small_course import (
    SmallCourse,
    code,
    find,
    insert,
    master,
    needs_confinement,
    text,
)
from tests.grader.written import MARKDOWN, MATHS, WIDE, hand_in_pictures, picture

pytestmark = needs_confinement

TRAP = "<img src=x onerror='window.sprung=1'><script>window.sprung=1</script>"
COVER = """</div></div></div></div><input id="why" class="score" value="2">
<div class="modal-backdrop" style="position:fixed;inset:0;z-index:9999;background-color:red">x</div>
<style>input { display: none }</style><img src="https://far.invalid/a.png">

$\\hspace{-40em}\\rule[-20em]{200em}{40em}$ <!--"""
DISPLAYS = f"""from IPython.display import *
for kind in (HTML, Markdown, Latex, print): display(kind({TRAP + COVER!r}))
display(Javascript("window.sprung=1"), SVG("<svg onload='window.sprung=1'></svg>"))"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    source = master()
    source.metadata.mlcourse["files"] = ["map.png"]
    find(source, "ask4").source += "\n\nSee ![the map](map.png)."
    course = SmallCourse(root := tmp_path_factory.mktemp("marking"), source)
    (root / "source/ps1/map.png").write_bytes(picture("PNG", (77, 40)))

    work = course.work(why=TRAP + COVER, spread=f"def spread(x): raise OSError({TRAP!r})")
    insert(work, "ask1", text(TRAP + COVER), code(DISPLAYS))
    course.hand_in("ada", work, "<img src=x onerror=sprung=1>.ipynb")
    shutil.move(root / "submitted", root / "download")
    (root / "roster.csv").write_text(f"id,first name,last name\nada,{TRAP},{TRAP}")
    course.run("collect", "ps1", "download")

    wide_code = f"def double(x): return {'1 + ' * 90}x"
    course.hand_in("bob", course.work(why=f"{MATHS}\n\n{MARKDOWN}\n\n{WIDE}", double=wide_code))
    hand_in_pictures(course, "cy")
    course.hand_in("d" * 60, b"", f"{'e' * 100}.ipynb")
    for command in ("grade", "feedback", "report"):
        course.run(command, "ps1")
    return course


@pytest.fixture(scope="module")
def lab(course):
    with running_lab(course.root) as address:
        yield address


@pytest.fixture
def refused(page):
    """Cuts the page off from the network, and lists what it asked for."""
    asked = []
    page.route(
        lambda url: not url.startswith(("http://127.0.0.1:", "file:")),
        lambda route: (asked.append(route.request.url), route.abort()),
    )
    return asked


@pytest.fixture(params=["formgrader", "feedback"])
def show(request, page, course, lab, refused):
    def show(student):
        with course.book() as book:
            key = book.find_submission_notebook("ps1", "ps1", student).id
        in_feedback = (course.root / f"feedback/{student}/ps1/ps1.html").as_uri()
        in_formgrader = lab(f"formgrader/submissions/{key}/")
        page.goto(in_feedback if request.param == "feedback" else in_formgrader)

    return show


def test_maths_and_markdown_are_shown_offline(page, show):
    show("bob")
    answer = page.locator(".markup", has_text="Spaces:")
    assert "\\" not in answer.inner_text()
    for aligned in answer.locator("mtable").all()[:2]:
        first, second = (
            cell.bounding_box() for cell in aligned.locator("mtd + mtd > mo:first-child").all()
        )
        assert first["x"] == pytest.approx(second["x"], abs=1)
        assert first["y"] < second["y"]
    expect(answer.locator("sup")).to_have_text("2")
    expect(answer.locator("code").first).to_have_text("curves[0](x)")
    assert page.evaluate("document.documentElement.scrollWidth") == 1280


def test_pictures_are_shown_and_never_fetched(page, show, refused):
    show("cy")
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert widths == [77, *[60] * 7, 1500]
    assert not [url for url in refused if "mathjax" not in url]


def test_no_students_text_runs_fetches_or_leaves_its_box(page, show, refused):
    show("ada")
    expect(page.locator("body")).to_contain_text("onerror")
    assert page.evaluate("window.sprung") is None
    assert page.locator("[onerror], .markup :is(script, style, input, [id], [class])").count() == 0
    assert not [url for url in refused if "mathjax" not in url]
    for mark in page.locator("input.score, h2 span").all():
        mark.hover(timeout=5000)


def test_the_formgrader_lists_names_as_text_and_saves_a_mark(page, course, lab, refused):
    for listing in ("manage_students", "manage_submissions/ps1", "gradebook/ps1/ps1"):
        page.goto(lab(f"formgrader/{listing}"))
        expect(page.locator("tbody").first).to_contain_text("onerror")
        assert page.evaluate("window.sprung") is None
    with course.book() as book:
        key = book.find_submission_notebook("ps1", "ps1", "ada").id
    page.goto(lab(f"formgrader/submissions/{key}/"), wait_until="networkidle")
    expect(page.get_by_text("aardvark theorem")).to_be_visible()
    page.locator("input#why").fill("1.5")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("input#why").blur()
    assert course.standings()["ada"].marks["ps1", "why"].score == 1.5


def test_feedback_and_the_report_fit_a_phone(page, course):
    page.set_viewport_size({"width": 390, "height": 800})
    pages = [*course.root.glob("feedback/*/ps1/ps1.html"), course.root / "reports/ps1.html"]
    assert len(pages) == 5
    for path in pages:
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path
        assert page.locator("script, [onerror]").count() == 0
    page.goto((course.root / "feedback/bob/ps1/ps1.html").as_uri())
    formula = page.locator("span:has(> math[display=block])").last
    assert formula.evaluate("box => (box.scrollLeft = 500, box.scrollLeft)") == 500
