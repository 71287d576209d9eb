"""`mlcourse exam`: what goes on a paper, and that a paper which was sat is never lost."""

import re
from statistics import pstdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from grader.model.errors import CourseError
from grader.publish.exam.draw import effort, problems_for, versions_of
from grader.publish.exam.papers import draw_papers
from grader.publish.exam.plan import read_plan
from helpers.pencil import catalogue, typeset, workshop03
from tests.browser.lab import find_chromium

OWN = '[midterm]\nproblems = ["workshop03.best_line", "workshop03.better_line"]\n'


def plan_of(root, text, name="midterm"):
    (root / "exams.toml").write_text(text, "utf-8")
    return read_plan(root, name)


@given(secret=st.text("0123456789abcdef", min_size=8, max_size=8))
@pytest.mark.parametrize(("name", "lectures"), [("midterm", 7), ("final", 13)])
def test_an_exam_covers_each_lecture_and_its_core_within_its_time(
    tmp_path_factory, name, lectures, secret
):
    plan = read_plan(tmp_path_factory.getbasetemp(), name)
    chosen = problems_for(plan, secret)
    assert {each.name[8:10] for each in chosen} == {f"{n + 1:02}" for n in range(lectures)}
    assert len({each.kind for each in chosen}) >= 3
    assert "optional" not in {each.place for each in chosen}
    earlier = problems_for(plan.follows, secret) if plan.follows else []
    core = {each for each in catalogue().values() if each.place == "core"}
    assert not set(earlier) & set(chosen)
    assert len(core & {*earlier, *chosen}) == lectures
    assert len(set(chosen)) == len(chosen)
    assert 0.65 * plan.minutes <= sum(each.minutes for each in chosen) <= 0.75 * plan.minutes


@settings(max_examples=3)
@given(secret=st.text(min_size=1))
def test_versions_are_alike_in_effort_and_differ_in_answers(secret):
    generator = workshop03.best_line
    versions = versions_of(generator, secret, 4)
    assert len({version.blanks[0].answer for version in versions}) == 4
    at_random = [generator(seed) for seed in range(40)]
    assert pstdev(map(effort, versions)) < pstdev(map(effort, at_random)) / 2
    assert [each.given for each in versions_of(generator, secret, 6)[:4]] == [
        each.given for each in versions
    ]
    assert all(version.given != shown.given for version in versions for shown in at_random[:8])


@pytest.mark.slow
def test_every_problem_has_twelve_versions_for_an_exam():
    for generator in catalogue().values():
        assert len({str(each.given) for each in versions_of(generator, "secret", 12)}) == 12


def test_the_secret_decides_the_numbers(tmp_path):
    plan = plan_of(tmp_path, OWN)
    one, again, other = (draw_papers(plan, secret, 1)[0].code for secret in "aab")
    assert one == again != other


def test_a_paper_holds_no_step_title_or_slip_and_the_instructors_text_stays_text(tmp_path):
    plan = plan_of(tmp_path, OWN + 'title = "<b>Maths & more</b>"')
    (paper,) = draw_papers(plan, "secret", 1)
    page, scheme = paper.page(plan, is_scheme=False), paper.page(plan, is_scheme=True)
    assert "&lt;b&gt;Maths &amp; more" in page and "<b>Maths" not in page + scheme
    for generator, problem in paper.questions:
        private = [generator.title, *map(typeset.phrase, problem.blanks[0].slips)]
        private += [typeset.paragraphs(step.text) for part in problem.parts for step in part.steps]
        assert all(text in scheme and text not in page for text in private)


@pytest.mark.parametrize("table", ["quiz-04", '"Quiz 4"', "QUIZ_04", "quiz04"])
def test_the_file_is_read_as_people_type_it(tmp_path, table):
    text = f'\ufeffPaper = "Letter"\r\n\r\n[{table}]\r\nMinutes = 20.0\r\nLectures = ["03", 4]\r\n'
    plan = plan_of(tmp_path, text + 'leave-out = "Workshop03.best_line "', "quiz 04")
    assert (plan.name, plan.paper, plan.minutes, plan.lectures) == ("quiz-04", "letter", 20, [3, 4])
    assert all(workshop03.best_line not in problems_for(plan, str(n)) for n in range(20))


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("", "quiz 14", 'No exam is called "quiz 14"'),
        ("", "../source", "No exam is called"),
        ("[midterm", "midterm", "not TOML"),
        ("[midterm]\nminuts = 5", "midterm", "minuts means nothing here"),
        ("[midterm]\nminutes = true", "midterm", "minutes must be a number"),
        ('[midterm]\nlectures = "1-7"', "midterm", "'1-7' is not a lecture"),
        ('[midterm]\nproblems = ["workshop03.bestline"]', "midterm", "mean workshop03.best_line?"),
        (OWN.replace("better", "best"), "midterm", "listed twice"),
        ("[midterm]\nproblems = []", "midterm", "problems is empty"),
        ("[midterm]\n[Midterm]", "midterm", "two tables"),
        ("[midtrem]\nminutes = 50", "midterm", "[midtrem] needs a list"),
        ("#" * 100_001, "midterm", "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_or_name_is_refused_with_its_cause(tmp_path, text, name, cause):
    with pytest.raises(CourseError, match=re.escape(cause)):
        plan_of(tmp_path, text, name)


@pytest.mark.slow
@pytest.mark.skipif(not find_chromium(), reason="needs Chromium")
def test_the_command_prints_papers_and_keeps_those_that_it_replaces(small):
    def text_of(name):
        return " ".join(page.extract_text() for page in PdfReader(exams / name).pages)

    exams = small.root / "exams"
    (small.root / "exams.toml").write_text(OWN)
    small.run("exam", "midterm")
    sat = text_of("midterm/midterm-A.pdf")
    code = re.search(r"Version A · (\w{6})", sat)[1]
    assert "seedlings" in sat and code in text_of("midterm/midterm-A-scheme.pdf")

    small.run("exam", "midterm", "--versions", "2")
    assert [path.name for path in exams.iterdir()] == ["midterm"]
    assert text_of("midterm/midterm-A.pdf") == sat != text_of("midterm/midterm-B.pdf")

    record = (exams / "midterm/contents.toml").read_text()
    (small.root / "exams.toml").write_text(record.replace("better_line", "fixed_bias"))
    small.run("exam", "midterm")
    assert text_of("midterm.earlier-1/midterm-A.pdf") == sat
    assert "taxi" in text_of("midterm/midterm-A.pdf")
