"""An assignment written for plain nbgrader gets the marks that plain nbgrader gives."""

import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.grading.judge import score_of
from tests.grader.small_course import (
    SmallCourse,
    cell,
    code,
    find,
    insert,
    needs_confinement,
    notebook,
    tests,
)

COUNTER = """class Counter:
    ### BEGIN SOLUTION
    total = 0
    def add(self, items):
        self.total += len(items)
        items.clear()
    ### END SOLUTION"""


def plain_master(*extra):
    return notebook(
        [
            nbformat.v4.new_code_cell(
                "import sys, numpy as np\nbase = int(open('n.txt').read())", id="free"
            ),
            cell("answer", "counter", COUNTER),
            tests(
                "live", 3, "c, xs = Counter(), [1, 2]\nc.add(xs)", "assert (c.total, xs) == (2, [])"
            ),
            cell("answer", "value", "### BEGIN SOLUTION\nvalue = base + 1\n### END SOLUTION"),
            cell("test", "partial", "%time 1\n1.5 * (value > 0) + 0.5 * (value == 42)", 2),
            cell("test", "stderr", "if value != 42: print('no', file=sys.stderr)", 1),
            cell("test", "auto", "### AUTOTEST value", 1),
            *extra,
        ]
    )


def plain_course(root, source, config=None):
    course = SmallCourse(root, source, "", config)
    (root / "source/ps1/n.txt").write_text("41")
    (root / "autotests.yml").write_text(
        "python3:\n  setup: ''\n  dispatch: 'type({{snippet}})'\n  normalize: 'str({{snippet}})'\n"
        '  check: \'assert {{snippet}} == """{{value}}"""\'\n  success: \'print(1)\'\n'
        "  templates:\n    default:\n      - test: '{{snippet}}'\n        fail: 'wrong'\n"
    )
    second = [cell("answer", "b", "### BEGIN SOLUTION\nb = 2\n### END SOLUTION")]
    course.set_master(notebook([*second, cell("test", "b_test", "assert b == 2", 5)]), "extra")
    return course


@needs_confinement
def test_marks_equal_stocks(tmp_path):
    ours = plain_course(tmp_path / "ours", plain_master())
    stock = plain_course(tmp_path / "stock", plain_master(), config="")
    stock.shell("nbgrader", "generate_assignment", "ps1")
    lazy = "class Counter:\n    total = 2\n    def add(self, items): pass"
    for student, answers in {
        "right": {"counter": COUNTER, "value": "value = base + 1", "b": "b = 2"},
        "partly": {"counter": lazy, "value": "value = extra", "b": "b = 3"},
    }.items():
        for name in ("ps1.ipynb", "extra.ipynb"):
            work = nbformat.read(stock.root / "release/ps1" / name, 4)
            for each in work.cells:
                each.source = answers.get(each.id, each.source)
            work.cells[0].source += "\nextra = 7"
            for course in (ours, stock):
                course.hand_in(student, work, name)
    stock.shell("nbgrader", "autograde", "ps1")
    ours.run("grade", "ps1")
    assert ours.auto_scores() == stock.auto_scores()
    assert {name: s.score for name, s in ours.standings().items()} == {"right": 12, "partly": 1.5}


@needs_confinement
def test_what_fools_stock_does_not_earn_marks(tmp_path):
    endings = ["np.float64(0.0)", "False", "np.False_", "-1", "float('nan')"]
    source = plain_master(*(cell("test", f"ends{n}", end, 1) for n, end in enumerate(endings)))
    source.cells.remove(find(source, "auto"))
    course = plain_course(tmp_path, source)
    (tmp_path / "source/ps1/extra.ipynb").unlink()
    noisy = COUNTER + "\n        print('x', file=sys.stderr); np.log(0)"
    course.hand_in("noisy", course.work(counter=noisy, value="value = 42"))
    cheat = course.work(value="value = 0")
    insert(cheat, "live", code("get_ipython().input_transformers_cleanup.append(lambda lines: [])"))
    find(cheat, "live")["metadata"]["tags"] = ["skip-execution"]
    course.hand_in("cheat", cheat)
    course.run("grade", "ps1")
    assert {name: s.score for name, s in course.standings().items()} == {"noisy": 6, "cheat": 0}


@given(st.floats(0.01, 20), st.floats(0, 1e30), st.sampled_from([float, np.float64, np.array]))
def test_a_closing_number_earns_itself_up_to_the_points(number, more, kind):
    assert score_of(kind(number), number + more) == number
    assert score_of(kind(number + more), number) == number
    assert score_of(kind(-more), number) == 0


@pytest.mark.parametrize("value", [None, True, "Well done"])
def test_any_other_ending_earns_full_marks(value):
    assert score_of(value, 3) == 3
