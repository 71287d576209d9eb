"""A student's folder, from one handout to the next."""

import json
from pathlib import Path

import nbformat
import pytest

from grader.publish.public import files_in
from helpers.handout.folder import take_in
from helpers.handout.pack import LATER, PACK, Pack
from helpers.handout.update import update
from tests.handouts import make_released_folder

ROOT = Path(__file__).parents[2]
LECTURE, SET = "course/01.ipynb", "release/ps1/ps1.ipynb"


def notebook(**texts):
    cells = [nbformat.v4.new_markdown_cell(text, id=name) for name, text in texts.items()]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()


def pack(week, originals=None, later=None, course="ml"):
    originals = {LECTURE: notebook(a=f"Week {week}.")} | (originals or {})
    return Pack(course, f"2027-01-0{week}", ["run.py"], originals, later or {})


def unpack(folder, week, **options):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PACK).write_bytes(pack(week, **options).as_bytes())
    (folder / "run.py").write_text(f"week {week}")


def save(path, *added, **changed):
    """As JupyterLab does, if only because the notebook was open."""
    opened = nbformat.read(path, 4)
    opened.metadata["language_info"] = {"name": "python", "version": "3.11.7"}
    for cell in opened.cells:
        cell.source = changed.get(cell.id, cell.source)
    opened.cells += map(nbformat.v4.new_markdown_cell, added)
    nbformat.write(opened, path)


def texts(path):
    nbformat.validate(json.loads(path.read_bytes()))
    return [cell.source for cell in nbformat.read(path, 4).cells]


def test_an_opened_notebook_is_corrected_says_so_and_links_to_its_backup(tmp_path):
    take_in(tmp_path, pack(1))
    save(tmp_path / LECTURE, "My note.")
    before = (tmp_path / LECTURE).read_bytes()
    assert take_in(tmp_path, pack(1)) == []
    assert take_in(tmp_path, pack(2)) == [f"Corrected {LECTURE}. Its first cell says how."]
    said, *rest = texts(tmp_path / LECTURE)
    assert rest == ["Week 2.", "My note."]
    backup = said.partition("[A backup](")[2].partition(")")[0]
    assert (tmp_path / "course" / backup).read_bytes() == before
    assert take_in(tmp_path, pack(2)) == []


def test_a_notebook_that_was_never_opened_is_just_replaced(tmp_path):
    take_in(tmp_path, pack(1))
    assert take_in(tmp_path, pack(2)) == []
    assert texts(tmp_path / LECTURE) == ["Week 2."]


@pytest.mark.parametrize("own", [b"", b'{"cells": [', b"[]", b'{"cells": [3]}', b"\xff\xfe\0"])
def test_a_broken_notebook_is_backed_up_and_replaced(tmp_path, own):
    take_in(tmp_path, pack(1))
    (tmp_path / LECTURE).write_bytes(own)
    (said,) = take_in(tmp_path, pack(2))
    assert (tmp_path / said.split()[-1].rstrip(".")).read_bytes() == own
    assert texts(tmp_path / LECTURE) == ["Week 2."]


def test_an_older_handout_takes_no_correction_back(tmp_path):
    take_in(tmp_path, pack(2))
    assert "older" in take_in(tmp_path, pack(1))[0]
    assert texts(tmp_path / LECTURE) == ["Week 2."]


def test_a_placeholder_gives_way_to_its_set_and_never_comes_back(tmp_path):
    later = {SET: notebook(**{LATER: "Later."})}
    take_in(tmp_path, pack(1, later=later))
    save(tmp_path / SET, "My note.")
    take_in(tmp_path, pack(2, {SET: notebook(q="Question.")}))
    take_in(tmp_path, pack(3, later=later))
    assert texts(tmp_path / SET) == ["Question.", "My note."]
    (tmp_path / SET).unlink()
    take_in(tmp_path, pack(3, later=later))
    assert texts(tmp_path / SET) == ["Question."]


@pytest.mark.parametrize("inside", ["ml", "ml 2", "handout (1)/ml", "course/handout/ml"])
@pytest.mark.parametrize("started_in", ["outer", "inner"])
def test_a_handout_unpacked_inside_the_folder_is_moved_up(tmp_path, inside, started_in):
    unpack(home := tmp_path / "Zoë [2027]", 1)
    update(home)
    save(home / LECTURE, "My note.")
    unpack(home / inside, 2)
    assert update(home if started_in == "outer" else home / inside) == home
    assert texts(home / LECTURE)[1:] == ["Week 2.", "My note."]
    assert (home / "run.py").read_text() == "week 2"
    assert not (home / inside).exists()


def test_an_older_handout_another_course_and_a_used_folder_are_left_where_they_are(tmp_path):
    unpack(tmp_path / "used", 3)
    update(tmp_path / "used")
    unpack(tmp_path, 2)
    unpack(tmp_path / "older", 1)
    unpack(tmp_path / "other", 3, course="physics")
    update(tmp_path)
    assert (tmp_path / "run.py").read_text() == "week 2"
    assert len(list(tmp_path.glob(f"*/{PACK}"))) == 3


def test_a_folder_of_the_first_release_becomes_todays_course_with_the_work_in_it(tmp_path):
    make_released_folder(tmp_path)
    line, descent = "course/03_fitting_a_line.ipynb", "course/04_gradient_descent.ipynb"
    for path in set(tmp_path.glob("course/*.ipynb")) - {tmp_path / descent}:
        save(path)
    work = {
        line: {"03-06": "def line_mse(w, b, x, y):\n    return 1"},
        SET: {"ps1-minutes_between": "def minutes_between(start, end):\n    return 2"},
        f"originals/{descent}": {"04-06": "def step(w, slope, alpha):\n    return 3"},
    }
    for name, answers in work.items():
        save(tmp_path / name, **answers)
    today = {f"course/{name}": data for name, data in files_in(ROOT / "course").items()}
    today[SET] = (ROOT / SET).read_bytes()
    take_in(tmp_path, Pack("ml", "2027", [], today, {}))

    for name in (name for name in today if name.endswith(".ipynb")):
        cells = nbformat.reads(today[name].decode(), 4).cells
        wanted = [work.get(name, {}).get(cell.id, cell.source) for cell in cells]
        found = [text for text in texts(tmp_path / name) if "was corrected on" not in text]
        assert found == wanted, name
    (rescued,) = tmp_path.glob("backups/originals/course/*")
    assert "return 3" in rescued.read_text()
    assert not (tmp_path / "originals").exists()
    assert (tmp_path / "release/ps2/ps2.ipynb").exists()
