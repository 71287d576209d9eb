"""The handout, and nbgrader's exchange."""

import getpass
import json
import subprocess
import sys
import zipfile

import nbformat

from tests.grader.small_course import RIGHT, cell, find, needs_confinement, notebook, text


def with_lectures(course, **lectures):
    (course.root / "course/workshops").mkdir(parents=True, exist_ok=True)
    for name, words in lectures.items():
        nbformat.write(notebook([cell("text", "a", words)]), course.root / f"course/{name}.ipynb")


def unpack(course, where):
    with zipfile.ZipFile(course.root / "handout.zip") as archive:
        assert [name for name in archive.namelist() if name.endswith(".ipynb")] == [
            "linear-models/course/set_up.ipynb"
        ]
        archive.extractall(where)
    # As run.py does, before anything is installed.
    bare = [sys.executable, "-S", "-c", "import run; run.update_handout([])"]
    return subprocess.check_output(bare, cwd=where / "linear-models", text=True)


def test_a_later_handout_brings_a_set_and_corrections_but_no_answer(small, tmp_path):
    link = "[ps1](../../release/ps1/ps1.ipynb)"
    with_lectures(small, **{"workshops/mine": f"Week one. {link}"})
    (small.root / "deadlines.toml").write_text('timezone = "Europe/Rome"\nps1.due = "2027-01-29"')
    small.run("handout")
    unpack(small, tmp_path)
    home = tmp_path / "linear-models"
    assert "due on Friday 29 January 2027" in (home / "release/ps1/ps1.ipynb").read_text()
    assert (home / "docs/students.md").exists()
    mine = home / "course/workshops/mine.ipynb"
    work = json.loads(mine.read_text())
    work["cells"].append(text("My notes."))
    mine.write_text(json.dumps(work))

    with_lectures(small, **{"workshops/mine": f"Week two. {link}"})
    small.run("handout", "ps1")
    assert "Corrected course/workshops/mine.ipynb" in unpack(small, tmp_path)
    assert "My notes." in mine.read_text()
    assert "Week two." in mine.read_text()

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
    assert "slope: its answer also stands in course/careless.ipynb" in small.refusal("handout")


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
