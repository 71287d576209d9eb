"""The handout, and nbgrader's exchange."""

import getpass
import json
import subprocess
import sys
import zipfile

import nbformat

from tests.grader.small_course import RIGHT, cell, find, needs_confinement, notebook

TAKE_IN = """
from pathlib import Path
from helpers import lab
assert Path(lab.__file__).parents[1] == Path.cwd()
print(lab.take_in(Path.cwd()))
"""


def with_lectures(course, **lectures):
    (course.root / "course").mkdir(exist_ok=True)
    for name, words in lectures.items():
        nbformat.write(notebook([cell("text", "a", words)]), course.root / f"course/{name}.ipynb")


def unpack(course, where):
    with zipfile.ZipFile(course.root / "handout.zip") as archive:
        archive.extractall(where)
    return subprocess.check_output(
        [sys.executable, "-c", TAKE_IN], cwd=where / "linear-models", text=True
    )


def test_a_later_handout_adds_and_updates_but_never_overwrites_work(small, tmp_path):
    with_lectures(small, mine="Week one.", untouched="Week one.")
    small.run("handout")
    unpack(small, tmp_path)
    home = tmp_path / "linear-models"
    assert not (home / "release").exists()
    (home / "course/mine.ipynb").write_text("my notes")

    with_lectures(small, mine="Week two.", untouched="Week two.")
    small.run("handout", "ps1")
    assert "course/mine.ipynb" in unpack(small, tmp_path)
    assert (home / "course/mine.ipynb").read_text() == "my notes"
    assert "Week two." in (home / "course/untouched.ipynb").read_text()

    names = {path.name for path in home.rglob("*")}
    assert not names & {"grader", "mistakes", "source", "nbgrader_config.py", "gradebook.db"}
    everything = b"".join(
        p.read_bytes() for p in home.rglob("*") if p.suffix in (".ipynb", ".json")
    )
    assert not any(secret in everything for secret in [b"4017", b"aardvark", b"np.asarray"])

    path = home / "release/ps1/ps1.ipynb"
    work = json.loads(path.read_text())
    for name, source in (RIGHT | {"why": "Mine.", "double": "double = np.square"}).items():
        find(work, name)["source"] = source
    path.write_text(json.dumps(work))
    validate = [sys.executable, "-m", "nbgrader", "validate", str(path)]
    verdict = subprocess.check_output(validate, cwd=home, text=True)
    assert "VALIDATION FAILED ON 1 CELL" in verdict
    assert "Doubling is not squaring." in verdict


def test_a_handout_that_would_give_an_answer_away_is_refused(small):
    with_lectures(small, careless=RIGHT["slope"])
    assert "slope: its answer also stands in originals/course/careless.ipynb" in small.refusal(
        "handout"
    )


@needs_confinement
def test_the_exchange_carries_an_assignment_out_and_its_feedback_back(small, tmp_path):
    (tmp_path / "exchange").mkdir(mode=0o777)
    (home := tmp_path / "student").mkdir()
    settings = f"""
c.Exchange.root = {str(tmp_path / "exchange")!r}
c.Exchange.cache = {str(tmp_path / "cache")!r}
c.Exchange.assignment_dir = {str(home)!r}
"""
    with (small.root / "nbgrader_config.py").open("a") as config:
        config.write(settings)
    small.run("release")
    small.shell("nbgrader", "release_assignment", "ps1")
    small.shell("nbgrader", "fetch_assignment", "ps1")
    assert (home / "ps1/hints.json").exists()
    (home / "ps1/ps1.ipynb").write_text(json.dumps(small.work()))
    small.shell("nbgrader", "submit", "ps1")

    small.shell("nbgrader", "collect", "ps1")
    small.run("grade", "ps1")
    assert "from the nbgrader exchange: 1 student, 0 new attempts" in small.run("collect", "ps1")
    assert "Ran 0 notebooks" in small.run("grade", "ps1")
    assert small.standings()[getpass.getuser()].score == 10
    small.run("feedback", "ps1")
    small.shell("nbgrader", "release_feedback", "ps1")
    small.shell("nbgrader", "fetch_feedback", "ps1")
    (returned,) = home.glob("ps1/feedback/*/ps1.html")
    assert "<b>10</b> out of 12" in returned.read_text(encoding="utf-8")
