"""What students wrote, drew and were asked reaches both the marker and their feedback."""

import json

import pytest
from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html

from tests.grader.small_course import (
    SmallCourse,
    cell,
    code,
    find,
    insert,
    master,
    needs_confinement,
)
from tests.grader.written import MARKDOWN, MATHS, SVG, encoded, hand_in_pictures, picture

pytestmark = needs_confinement

PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"
DISPLAYS = f"""from IPython.display import *
display(SVG({SVG!r}), Markdown("**strong**"), Math(r"\\sqrt2"))
display({{"image/webp": {encoded(picture("WEBP"))!r}}}, raw=True)"""


def feedback(course, student):
    page = course.root / f"feedback/{student}/ps1/ps1.html"
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


def kinds(part):
    return [image["src"].partition(";")[0].partition("/")[2] for image in part.select("img")]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    source = master()
    source.metadata.mlcourse["files"] = ["map.gif", "data.png"]
    find(source, "ask1").source += "\n\n![the map](map.gif)"
    find(source, "picture").source += f"\n{PLOT}"
    insert(source, "slope", cell("given", "given_plot", PLOT))
    insert(source, "why", cell("demo", "uses_an_answer", "display(double([21])[0] * 'x')"))
    find(source, "why").source += " ![](attachment:answer.webp)"
    find(source, "why")["attachments"] = {"answer.webp": {"image/webp": encoded(picture("WEBP"))}}
    course = SmallCourse(tmp_path_factory.mktemp("shown"), source)
    (course.root / "source/ps1/map.gif").write_bytes(picture("GIF"))
    (course.root / "source/ps1/data.png").write_bytes(picture("PNG"))
    work = course.work(why=f"{MATHS}\n\n{MARKDOWN}")
    insert(work, "ask2", code(DISPLAYS))
    course.hand_in("ada", work)
    hand_in_pictures(course, "bob")
    course.hand_in("bob", picture("PNG"), "data.png")
    course.run("grade", "ps1")
    course.run("feedback", "ps1")
    return course


@pytest.fixture(params=["formgrader", "feedback"])
def seen(request, course):
    def in_the_formgrader(student):
        cells = json.loads(course.autograded(student))["cells"]
        parts = [markdown2html(c["source"]) for c in cells if c["cell_type"] == "markdown"]
        outputs = [output for c in cells for output in c.get("outputs", [])]
        parts += [output.get("data", {}).get("text/html", "") for output in outputs]
        return BeautifulSoup("".join(parts), "html.parser")

    return in_the_formgrader if request.param == "formgrader" else lambda s: feedback(course, s)


def box_with(page, words):
    return next(box for box in page.select(".markup") if words in box.text)


def test_maths_and_markdown_are_as_jupyterlab_shows_them(seen):
    answer = box_with(seen("ada"), "Spaces:")
    assert (len(answer.select("math")), len(answer.select("mtable"))) == (11, 4)
    assert "\\" not in answer.text
    for part in ["ℝ", "$7 or $8, and a < b > c & d", "Only $9 here", "☑ done", '"$1 or $2"']:
        assert part in answer.text
    tags = {"sup": "2", "del": "wrong", "code": "curves[0](x)", "ol ul li": "inner", "td": "bridge"}
    assert {tag: answer.select_one(tag).text for tag in tags} == tags
    assert answer.br


def test_a_picture_is_shown_however_it_was_put_in_and_a_lost_one_is_named(seen):
    answer = box_with(seen("bob"), "lost.png is missing")
    assert kinds(answer) == ["png", "png", "webp", "svg+xml", "gif", "svg+xml", "jpeg"]
    assert "https://example.org/far.png is on the web" in answer.text


def test_a_picture_that_no_cell_names_is_shown_unless_it_was_handed_out(seen):
    page = seen("bob")
    (caption,) = [box for box in page.select(".markup") if box.text.startswith("Also handed in")]
    assert "IMG_0001.jpg" in caption.text
    assert kinds(caption.find_next_sibling()) == ["jpeg"]


def test_rich_outputs_and_a_picture_beside_the_master_are_shown(seen):
    page = seen("ada")
    assert {"gif", "svg+xml", "webp"} <= set(kinds(page))
    assert box_with(page, "strong").strong
    assert [root.text for root in page.select("msqrt")].count("2") == 1


def test_feedback_shows_the_figures_of_the_student_version_and_no_others(course):
    page = feedback(course, "bob")
    assert [kinds(question) for question in page.select("details")] == [["gif"], ["png"], ["png"]]
    assert "x" * 42 not in page.text
    graded = json.loads(course.autograded("bob"))["cells"]
    assert not [c for c in graded if "demo" in c["metadata"].get("tags", []) and c["outputs"]]


def test_where_tests_share_the_shell_no_figure_is_drawn_from_a_hidden_test(tmp_path):
    source = master()
    source.metadata.mlcourse["judge"] = "inside"
    find(source, "spread_test").source = find(source, "spread_test").source.replace(
        "### END", "sample = 'a secret'\n### END"
    )
    shows = "from IPython.display import Markdown\nMarkdown(f'It is {sample}.')"
    insert(source, "slope", cell("given", "shows", shows))
    course = SmallCourse(tmp_path, source)
    course.hand_in("ada", course.work())
    course.run("grade", "ps1")
    course.run("feedback", "ps1")
    assert "It is a secret" in course.autograded("ada")
    assert "It is [3 9 4]" in feedback(course, "ada").text
    assert "a secret" not in str(feedback(course, "ada"))
