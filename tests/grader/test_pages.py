"""Feedback and the report."""

import html
import re
import zipfile

import pytest
from scipy.stats import pearsonr

from grader.commands.pages import feedback
from grader.course.course import Course
from grader.gradebook.standings import read_sheet
from grader.model.errors import CourseError
from grader.pages.stamps import stale_pages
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


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page.partition("<body>")[2])).split())


def report(course):
    course.run("report", "ps1")
    return words((course.root / "reports/ps1.html").read_text(encoding="utf-8"))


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
    said = report(course)
    assert re.search(r"2 \(50%\) ?squares, in 1. Double.*?Lecture 04 ?ball", said)
    assert re.search(r"1 \(25%\) ?largest only", said)
    assert re.search(r"Attend to 1 submission.*?eve ?ps1.ipynb is empty", said)
    correlation = pearsonr([0, 0, 3, 3], [4, 3, 7, 4]).statistic
    assert re.search(rf"1. Double ?50% ?{correlation:.2f}", said)
    assert re.search(r"4. Why\? ?1 ", said)


@needs_confinement
def test_an_unreadable_notebook_marked_by_hand_makes_no_claim_about_tests(small):
    small.hand_in("eve", b"")
    small.run("grade", "ps1")
    for name, score in {"double_test": 0, "spread_test": 3, "slope_test": 1, "why": 0}.items():
        small.mark("eve", name, score)
    small.run("feedback", "ps1")
    said = words(page(small, "eve"))
    assert "4 out of 12" in said
    assert said.count("set this mark by hand") == 3
    assert "test" not in said


@needs_confinement
def test_a_mark_that_awaits_the_marker_is_neither_shown_nor_counted(small):
    small.hand_in("ada", small.work(why="My first reason."))
    small.run("grade", "ps1")
    small.mark("ada", "why", 2, "A fine first reason.")
    small.hand_in("ada", small.work(why="My second reason.", double=SQUARES))
    small.run("grade", "ps1")
    small.run("feedback", "ps1")
    said = words(page(small, "ada"))
    assert "7 so far" in said
    assert "1. Double 0 / 3 2. Spread 3 / 3 3. Slope 4 / 4 4. Why? to be marked" in said
    assert "second reason" in said
    assert "first reason" not in said
    (note,) = small.standings()["ada"].marker_notes
    assert note.replace("`", "") not in said
    assert note.replace("`", "") in report(small)


@needs_confinement
def test_a_held_student_is_told_so_and_only_the_report_says_why(small):
    small.hand_in("ada", small.work(double=SQUARES))
    small.hand_in("ada", small.work(), "ps1_FINAL.ipynb")
    small.run("grade", "ps1")
    small.run("feedback", "ps1")
    cause = small.standings()["ada"].holds[0].replace("`", "")
    assert "not your final mark: a person is looking at it" in words(page(small, "ada"))
    assert cause not in words(page(small, "ada"))
    for part in ["next Clear 1 held mark", cause, "mlcourse accept ps1 ada", "--file NAME"]:
        assert part in report(small)


@needs_confinement
def test_the_report_opens_with_what_to_do_next_in_every_state(small):
    def next_step():
        return report(small).partition("What to do next ")[2]

    assert next_step().startswith("Collect the work")
    small.hand_in("ada", small.work(why="Because."))
    assert next_step().startswith("Grade 1 submission. Run mlcourse grade ps1")
    small.run("grade", "ps1")
    assert next_step().startswith("Mark 1 answer. ")
    small.mark("ada", "why", 2)
    assert next_step().startswith("Write feedback and export")
    policy = 'timezone = "UTC"\npenalty_per_day = 10\n[ps1]\ndue = "2020-01-01 12:00"\n'
    (small.root / "deadlines.toml").write_text(policy)
    assert next_step().startswith("Give 1 hand-in time. Write each under [ps1.submitted]")


@pytest.fixture
def pair(small):
    for student in ("ada", "bob"):
        small.hand_in(student, small.work(why="Because."))
    small.run("grade", "ps1")
    small.run("feedback", "ps1")
    return small


def stale(course):
    opened = Course.at(course.root)
    paths = stale_pages(opened, read_sheet(opened, "ps1"))
    return [path.relative_to(course.root).as_posix() for path in paths]


@needs_confinement
def test_pages_are_stale_once_they_would_be_written_otherwise(pair):
    pair.run("report", "ps1")
    pair.run("grade", "ps1", "--force")
    assert stale(pair) == []
    pair.hand_in("bob", pair.work(double=SQUARES))
    pair.run("grade", "ps1")
    assert stale(pair) == ["feedback/ps1.zip", "reports/ps1.html", "feedback/bob/ps1/ps1.html"]
    pair.run("feedback", "ps1")
    assert stale(pair) == ["reports/ps1.html"]


@needs_confinement
def test_feedback_names_each_student_who_gets_no_page(pair):
    (pair.root / "autograded/ada/ps1/ps1.ipynb").unlink()
    pair.hand_in("cy", pair.work())
    said = pair.run("feedback", "ps1")
    assert "ada: the graded ps1.ipynb is missing" in said
    assert "cy: not graded" in said
    with zipfile.ZipFile(pair.root / "feedback/ps1.zip") as archive:
        assert archive.namelist() == ["bob/ps1.html"]
    assert stale(pair) == ["feedback/ps1.zip"]


@needs_confinement
def test_one_students_feedback_leaves_the_zip_whole_and_current_or_gone(pair, capsys):
    course, zipped = Course.at(pair.root), pair.root / "feedback/ps1.zip"
    for student in ("ada", "bob"):
        pair.mark(student, "why", 2)
    feedback(course, "ps1", only="ada")
    assert "ps1.zip, which was out of date" in capsys.readouterr().out
    assert (zipped.exists(), stale(pair)) == (False, ["feedback/bob/ps1/ps1.html"])
    feedback(course, "ps1", only="bob")
    with zipfile.ZipFile(zipped) as archive:
        assert [b"<b>12</b>" in archive.read(name) for name in archive.namelist()] == [True, True]
    pair.hand_in("cy", pair.work())
    for student, why in [("cy", "not graded"), ("zed", "No student has the id")]:
        with pytest.raises(CourseError, match=why):
            feedback(course, "ps1", only=student)
