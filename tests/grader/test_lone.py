"""The student's wheel, and a problem set that travels alone."""

import json
import zipfile
from email import message_from_bytes
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbclient import NotebookClient
from nbgrader.validator import Validator
from packaging.requirements import Requirement

from grader.course.course import Course
from grader.model.submission import read_cells
from grader.publish.lone import lone_notebook
from grader.release.generate import student_version
from helpers import lone
from tests.grader.small_course import RIGHT, SmallCourse, find, needs_confinement

ROOT = Path(__file__).parents[2]
SITE = "https://example.org/our course (2027)/"
WHEEL = f"{SITE}helpers.whl"


def on_the_site(target):
    return SITE + target.replace(".ipynb", ".html")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return SmallCourse(tmp_path_factory.mktemp("lone") / "course")


@pytest.fixture(scope="module")
def released(small):
    return dict(student_version(Course.at(small.root), "ps1"))


def alone(released):
    files = dict(released)
    return lone_notebook(files.pop("ps1.ipynb"), WHEEL, on_the_site, files)


def worked(data, **answers):
    work = json.loads(data)
    for name, source in (RIGHT | answers).items():
        find(work, name)["source"] = source
    return work


def test_the_wheel_holds_helpers_alone_and_admits_colabs_versions(small):
    small.run("wheel")
    (path,) = small.root.glob("dist/*.whl")
    with zipfile.ZipFile(path) as wheel:
        (about,) = {name.split("/")[0] for name in wheel.namelist()} - {"helpers"}
        assert {"helpers/data/penguins.csv", "helpers/demos/kit/view.js"} < set(wheel.namelist())
        needs = message_from_bytes(wheel.read(f"{about}/METADATA")).get_all("Requires-Dist")
    bounds = {need.name: need.specifier for need in map(Requirement, needs) if not need.marker}
    lines = (ROOT / "scripts/installs/colab.txt").read_text().splitlines()[1:]
    colab = dict(line.split("==") for line in lines)
    assert len(both := bounds.keys() & colab.keys()) > 8
    assert [name for name in both if colab[name] not in bounds[name]] == []
    assert not bounds.keys() & {"nbgrader", "jupyterlab", "jupyter-server"}


def test_a_lone_set_gives_hints_reads_its_data_and_says_where_you_stand(released, tmp_path):
    data = alone(released | {"data/n.txt": b"41"})
    work = nbformat.reads(json.dumps(worked(data, double="double = np.square")), 4)
    nbformat.validate(work)
    work.cells.append(nbformat.v4.new_code_cell("int(open('data/n.txt').read()) + 1"))
    work.cells.append(nbformat.v4.new_code_cell(STANDING))
    NotebookClient(work, allow_errors=True, resources={"metadata": {"path": tmp_path}}).execute()
    assert "Doubling is not squaring." in find(work, "double_test").outputs[0].evalue
    assert work.cells[-2].outputs[0].data["text/plain"] == "42"
    assert "✗   1. Double (3 points)\n✓   2. Spread" in work.cells[-1].outputs[0].text
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


# As for a reader at the last test cell, which nbclient is not.
STANDING = """from helpers.checks import notebook as ours
print(ours.standing(ours._saved_notebook("a parabola")["cells"], ours._signs))"""


def test_a_lone_set_links_to_the_site_validates_and_carries_no_secret(released, monkeypatch):
    data = alone(released)
    notebook = nbformat.reads(data.decode(), 4)
    first, *cells = notebook.cells
    assert "](https://example.org/our%20course%20%282027%29/x.html " in cells[2].source
    assert Validator()._get_changed_cells(notebook) == []
    monkeypatch.setattr(lone, "carried", {})
    exec(first.source, {})
    everything = data + b"".join(lone.carried.values())
    assert b"Doubling is not squaring." in everything
    assert not any(secret in everything for secret in [b"4017", b"aardvark", b"np.asarray"])


@needs_confinement
def test_it_grades_the_same_when_it_comes_back(small, released):
    data = alone(released)
    small.hand_in("plain", worked(released["ps1.ipynb"]))
    small.hand_in("lone", worked(data))
    bare = worked(data, double="def double(x):\n    return twice(x)")
    bare["cells"][0]["source"] += "\ntwice = lambda x: 2 * np.asarray(x)"
    for cell in bare["cells"]:
        cell["metadata"] = {"id": cell.pop("id")}
    small.hand_in("bare", bare)
    small.run("grade", "ps1")
    assert len({(s.score, s.status) for s in small.standings().values()}) == 1
    assert small.standings()["lone"].score == 10
    assert "example.org" not in small.autograded("lone") + small.autograded("bare")


@given(
    text=st.lists(st.sampled_from(["[a](b.ipynb#c)", "`", "```", "\n", "](", ")", '"', " ", "x"])),
    address=st.text(),
)
def test_the_grader_reads_a_lone_notebook_as_it_was_released(text, address):
    cells = [nbformat.v4.new_markdown_cell("".join(text))]
    data = json.dumps(nbformat.v4.new_notebook(cells=cells)).encode()
    first, *rest = read_cells(lone_notebook(data, address, lambda target: address + target, {}))
    assert (first.source, rest) == ("", read_cells(data))
