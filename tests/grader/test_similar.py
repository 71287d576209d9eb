"""Signs of copying, among answers that were written independently."""

import ast
import json
import random
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.course import Course
from grader.model.master import student_notebook
from grader.model.submission import Submission
from grader.similarity.compare import compare
from grader.similarity.papers import paper_of
from grader.similarity.pieces import code_pieces
from grader.simulation.students import simulated_class
from tests.grader.small_course import RIGHT, ROOT, code, insert

BLIND = json.loads((Path(__file__).parent / "data/blind-answers.json").read_bytes())
COURSE = Course.at(ROOT)


def independent(name):
    """Each student's answers. No two of them share a source."""
    by_exercise = defaultdict(list, BLIND["written"][name])
    for answer in BLIND["answers"]:
        if answer["set"] == name:
            by_exercise[answer["id"]].append(answer["source"])
    rng = random.Random(0)
    dealt = {exercise: rng.sample(sources, 7) for exercise, sources in by_exercise.items()}
    students = [{exercise: sources[n] for exercise, sources in dealt.items()} for n in range(7)]
    return students + (BLIND["whole"] if name == "ps2" else [])


def disguised(source):
    """Renamed, reformatted and stripped of remarks, with neighbouring assignments swapped."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in own:
            node.id = f"my_{node.id[::-1]}"
        if isinstance(node, ast.FunctionDef):
            body = node.body[ast.get_docstring(node) is not None :]
            node.body = [*body[-2::-1], body[-1]]
    return ast.unparse(tree).replace("    ", "  ").replace(", ", " ,")


def findings(name, students, others=()):
    (master,) = COURSE.masters(name)
    files = {who: {f"{name}.ipynb": student_notebook(master, a)} for who, a in students.items()}
    files |= {student.id: student.files for student in others}
    papers = [paper_of(master, who, Submission(each)) for who, each in files.items()]
    return compare(master, COURSE.variants(master), papers, [])


def matches(found):
    return {(pair.first.author, pair.second.author) for pair in found.pairs if pair.is_match}


@pytest.mark.parametrize("crowd", [0, 100])
@pytest.mark.parametrize("name", ["ps2", "ps5"])
def test_planted_copies_rank_first_and_no_independent_pair_matches(name, crowd):
    students = {f"s{n}": answers for n, answers in enumerate(independent(name))}
    others = list(simulated_class(COURSE, name, crowd, seed=1)) if crowd else []
    alone = findings(name, students, others)
    assert matches(alone) == set()
    assert not [pair for pair in alone.published if pair.first.author in students]

    written, last = BLIND["written"][name].keys(), list(students)[-1]
    students["code"] = {e: disguised(s) for e, s in students[last].items() if e not in written}
    longest = max(written, key=lambda question: len(students["s1"][question]))
    students["prose"] = {longest: students["s1"][longest].upper().replace(",", ";")}
    found = findings(name, students, others)
    assert matches(found) == {(last, "code"), ("s1", "prose")}
    assert all(pair.is_match for pair in found.pairs[:2])


def test_the_published_answers_are_found_with_or_without_their_markers():
    (master,) = COURSE.masters("ps2")
    bare = {
        name: "\n".join(line for line in source.splitlines() if "###" not in line)
        for name, source in master.model_answers.items()
    }
    prose = {cell.name: cell.source.partition("**Mark")[0] for cell in master.with_role("written")}
    students = {
        "whole": master.model_answers,
        "code": {name: source for name, source in bare.items() if name not in prose},
        "prose": prose,
        "honest": independent("ps2")[-1],
    }
    published = findings("ps2", students).published
    assert [pair.first.author for pair in published][:1] == ["whole"]
    assert {pair.first.author for pair in published} == {"whole", "code", "prose"}


@given(st.sampled_from([answer["source"] for answer in BLIND["answers"]]))
def test_a_disguise_changes_no_piece(source):
    assert code_pieces(disguised(source)) == code_pieces(source)


def test_the_page_shows_text_as_text_counts_a_group_once_and_changes_no_mark(small):
    essay = " ".join(f"word{n}" for n in range(60)) + " <script>alert(1)</script>"
    for student in ("ada", "bob", "cy"):
        insert(work := small.work(why=essay), None, code("def broken(:"))
        small.hand_in(student, work)
    small.hand_in("di", small.work(why="Mine.", slope=f"### BEGIN SOLUTION\n{RIGHT['slope']}"))
    small.hand_in("eve", b"")
    (small.root / "roster.csv").write_text("id,group\nada,Red\nbob,Red\ncy,Blue\n")
    summary = small.run("similar", "ps1")
    assert "1 matching pair, and 1 like the published answers" in summary
    assert "ada + bob and cy" in summary
    page = (small.root / "reports/ps1-similar.html").read_text("utf-8")
    assert "<mark>word0 word1" in page
    assert "<script" not in page
    assert not (small.root / "gradebook.db").exists()
