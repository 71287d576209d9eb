"""What `release` refuses, and what it ships."""

import json
import shutil
from pathlib import Path

import nbformat
import nbgrader
import pytest

from tests.grader.small_course import MISTAKES, cell, find, insert, master, notebook, tests


def edited(name, old, new):
    source = master()
    assert old in find(source, name).source
    find(source, name).source = find(source, name).source.replace(old, new)
    return source


FAULTY = {
    "spread: the model solution fails spread_test": edited("spread", "- np.min(x)", ""),
    "double: the blank version earns points": edited(
        "double", "### END SOLUTION", "### END SOLUTION\ndouble = lambda x: np.multiply(x, 2)"
    ),
    "the tests miss the known mistake largest_only": edited(
        "spread_test", "[-6113, 2]), gives=6115", "[0, 2]), gives=2"
    ),
    '"### BEGIN HIDDEN TEST" is not a marker': edited(
        "double_test", "N HIDDEN TESTS", "N HIDDEN TEST"
    ),
    '"### BEGIN SOLUTON" is not a marker': edited("double", "SOLUTION", "SOLUTON"),
    "no rightly spelt BEGIN": edited("double", "### BEGIN SOLUTION", ""),
    "check_hidden stands outside": edited("double_test", "check(", "check_hidden("),
    "a hidden test uses check": edited("double_test", "check_hidden(", "check("),
    "its answer also stands in cell ask3": edited(
        "ask3", "points)", "points)\n`return (f(at + 1e-6) - f(at - 1e-6)) / 2e-6`"
    ),
    "no hidden test": edited(
        "slope_test", find(master(), "slope_test").source, "assert slope(abs, 1)"
    ),
    'share the case "two numbers"': edited("spread_test", "from zero", "two numbers"),
    "NameError": edited("spread", "np.max(x) - np.min(x)", "np.ptp(double(x)) / 2"),
    "the setup cell setup raises": edited("setup", "import numpy", "import nompy"),
    "plain Python only": edited("double", "def double", "%time 1\ndef double"),
    "not a sound master": edited("double", "### END SOLUTION", ""),
}


@pytest.mark.parametrize("says", FAULTY)
def test_a_faulty_master_is_refused_and_the_last_release_stays(small, says):
    (small.root / "release/ps1").mkdir(parents=True)
    (small.root / "release/ps1/ps1.ipynb").write_text("last week's")
    small.set_master(FAULTY[says])
    assert says in small.refusal("release", "ps1")
    assert (small.root / "release/ps1/ps1.ipynb").read_text() == "last week's"


@pytest.mark.parametrize(
    ("addition", "says"),
    [
        ('@mistake("treble")\ndef f(x):\n    "Hint."\n    return 0', "no autograded exercise"),
        ('@mistake("double")\ndef f(x): return x', "a docstring for its hint"),
        ('@also_right("double")\ndef f(x): return x * 2', "f fails double_test"),
        ('@mistake("spread")\ndef f(x):\n    "Hint."\n    return max(x)', "never get its hint"),
        ("def (", "ps1.py, line"),
    ],
)
def test_a_faulty_list_of_mistakes_is_refused(small, addition, says):
    (small.root / "mistakes/ps1.py").write_text(f"{MISTAKES}\n{addition}")
    assert says in small.refusal("release")


def test_a_plain_masters_model_and_blank_are_run_too(small):
    (small.root / "mistakes/ps1.py").unlink()
    solved = cell("answer", "a", "### BEGIN SOLUTION\na = 1\n### END SOLUTION")
    small.set_master(
        notebook([solved, tests("t", 1, "", "assert a == 2"), cell("test", "u", "pass", 1)])
    )
    refusal = small.refusal("release")
    assert "a: the model solution fails t" in refusal
    assert "a: the blank version earns points on u" in refusal


def test_a_side_file_ships_only_when_listed(small):
    folder = small.root / "source/ps1"
    (folder / "private").mkdir()
    for name in ("data.csv", "private/answers.txt"):
        (folder / name).write_text("1,2")
    assert "data.csv would go to students" in small.refusal("release")
    source = master()
    source.metadata.mlcourse.files = ["data.csv"]
    insert(source, "ask1", cell("setup", "read", "text = open('data.csv').read()"))
    small.set_master(source)
    small.set_master(notebook([cell("text", "notes", "My working.")]), "scratch")
    assert "scratch.ipynb would go to students" in small.refusal("release")
    (folder / "scratch.ipynb").unlink()
    small.run("release")
    shipped = sorted(path.name for path in (small.root / "release/ps1").rglob("*"))
    assert shipped == ["data.csv", "hints.json", "ps1.ipynb"]


def test_the_release_holds_outputs_of_mistakes_but_no_secret(small):
    small.run("release")
    hints = json.loads((small.root / "release/ps1/hints.json").read_text())
    assert [(case, found[0]["hint"]) for case, found in hints.items()] == [
        ("two numbers", "Doubling is not squaring.")
    ]
    everything = "".join(path.read_text() for path in (small.root / "release/ps1").iterdir())
    for secret in ["np.asarray", "4017", "secret", "aardvark", "Mark scheme"]:
        assert secret not in everything


def test_work_done_inside_release_is_set_aside_not_overwritten(small):
    small.run("release")
    path = small.root / "release/ps1/ps1.ipynb"
    mine = path.read_text().replace("raise NotImplementedError()", "return my_answer")
    path.write_text(mine)
    assert "Moved aside" in small.run("release")
    assert [kept.read_text() for kept in small.root.glob("attempts/**/ps1.ipynb")] == [mine]
    assert "Moved aside" not in small.run("release")


def test_an_unknown_assignment_or_limit_is_named(small):
    assert "There are ps1" in small.refusal("release", "ps9")
    source = master()
    source.metadata.mlcourse.limits = {"seconds": 3}
    small.set_master(source)
    assert "no limit is called seconds" in small.refusal("release")


def test_a_stale_expected_value_is_named_with_the_models_result(small):
    source = edited("double_test", "[8034, 10]", "[8034, 11]")
    stale = 'check_hidden(double, [21], gives=[43], case="the other cell")'
    insert(source, "ask2", tests("double_again", 1, "", stale))
    small.set_master(source)
    first, second = small.refusal("release").split("\n- ")[1:3]
    assert 'double_test on "secret one"' in first and "Returned: array([8034, 10])" in first
    assert 'double_again on "the other cell"' in second and "Returned: array([42])" in second


def test_partial_credit_for_the_model_needs_one_setting(small):
    source = edited("slope_test", "### END HIDDEN TESTS", "3\n### END HIDDEN TESTS")
    small.set_master(source)
    assert '"partial_credit": ["slope_test"]' in small.refusal("release")
    source.metadata.mlcourse.partial_credit = ["slope_test"]
    small.set_master(source)
    small.run("release")
    small.hand_in("ada", small.work())
    small.run("grade", "ps1")
    assert small.auto_scores()["ada"]["slope_test"] == 3


def test_nbgraders_own_example_needs_one_setting(small):
    shutil.rmtree(folder := small.root / "source/ps1")
    (small.root / "mistakes/ps1.py").unlink()
    shutil.copytree(Path(nbgrader.__file__).parent / "docs/source/user_guide/source/ps1", folder)
    assert '"mlcourse": {"files": ["jupyter.png"]}' in small.refusal("release")
    first = nbformat.read(folder / "problem1.ipynb", 4)
    first.metadata.mlcourse = {"files": ["jupyter.png"]}
    small.set_master(first, "problem1")
    small.run("release")
    assert (small.root / "release/ps1/jupyter.png").exists()
