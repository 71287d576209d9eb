"""Feedback and the report."""

import re
import zipfile
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbconvert.filters import markdown2html
from scipy.stats import pearsonr

from grader.grading.harmless import harmless_markdown
from grader.pages.render import markdown
from tests.grader.small_course import SmallCourse, needs_confinement

SQUARES, LARGEST = "def double(x): return np.square(x)", "def spread(x): return max(x)"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("pages"))
    course.hand_in(
        "ada", course.work(double=SQUARES, spread=LARGEST, why=r"Since $\frac{a}{b}<c$.")
    )
    course.hand_in("bob", course.work(double=SQUARES, slope="def slope(f, at:"))
    course.hand_in("cy", course.work(why="Unmarked."))
    course.hand_in(
        "di", course.work(spread="def spread(x): return 7 if x[0] == 0 else int(str(x))")
    )
    course.hand_in("eve", b"")
    course.run("grade", "ps1")
    course.mark("ada", "why", 1, "Say *why*.")
    course.run("feedback", "ps1")
    course.run("report", "ps1")
    return course


def page(course, student):
    return (course.root / f"feedback/{student}/ps1/ps1.html").read_text(encoding="utf-8")


def words(html):
    return " ".join(re.sub(r"<[^>]+>", "", html.partition("<body>")[2]).split())


@needs_confinement
def test_feedback_shows_marks_code_hints_reading_and_comments(course):
    ada = page(course, "ada")
    for part in ["5 out of 12", "1. Double 0 / 3", SQUARES, "Reread Twice", "Say why."]:
        assert part in words(ada)
    assert "Returned: array([1, 9])" in words(ada)
    assert "Hint: Doubling is not squaring." in words(ada)
    assert "A hidden test failed. The value is not right. Hint: Subtract the smallest." in words(
        ada
    )
    assert "<mfrac>" in ada
    assert "SyntaxError" in page(course, "bob")
    assert "This is not your final mark" in page(course, "cy")
    assert "ps1.ipynb is empty" in page(course, "eve")


@needs_confinement
def test_feedback_holds_no_secret_and_needs_no_network(course):
    with zipfile.ZipFile(course.root / "feedback/ps1.zip") as archive:
        pages = [archive.read(name).decode() for name in archive.namelist()]
    assert len(pages) == 5
    for secret in ["4017", "6113", "6115", "secret", "check_hidden", "aardvark", "//", "<script"]:
        assert not any(secret in each for each in pages), secret
    assert "asarray" not in page(course, "bob")


@needs_confinement
def test_nbgraders_own_command_writes_the_same_page(course):
    ours = page(course, "ada")
    course.shell("nbgrader", "generate_feedback", "ps1", "--student", "ada", "--force")
    assert page(course, "ada") == ours


@needs_confinement
def test_the_report_counts_mistakes_and_says_what_is_left(course):
    report = words((course.root / "reports/ps1.html").read_text(encoding="utf-8"))
    assert re.search(r"2 \(50%\) ?squares, in 1. Double.*?Lecture 04 ?ball", report)
    assert re.search(r"1 \(25%\) ?largest only", report)
    assert re.search(r"eve ?needs attention ?ps1.ipynb is empty", report)
    correlation = pearsonr([0, 0, 3, 3], [4, 3, 7, 4]).statistic
    assert re.search(rf"1. Double ?50% ?{correlation:.2f}", report)
    assert re.search(r"4. Why\? ?1 ", report)


class ActiveParts(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found += [tag] if tag in ("script", "iframe", "svg") else []
        for name, value in attributes:
            is_script = name in ("href", "src") and "script:" in (value or "").lower()
            self.found += [name] if name.startswith("on") or is_script else []


PIECES = [
    *["<script>x</script>", "<img src=x onerror=x>", "<svg onload=x>", "<javascript:x>"],
    *["[a](javascript:x)", "[a]", "[a]: javascript:x", '![" onerror="x](https://x)'],
    *["$", "$$", r"\text{", r"\href{javascript:x}{", "}", "`", "```", "\n", "\n\n", "<", "\\", "]"],
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_no_markdown_becomes_script_on_a_page_or_in_the_formgrader(text):
    assert ActiveParts(markdown(text)).found == []
    assert ActiveParts(markdown2html(harmless_markdown(text))).found == []
