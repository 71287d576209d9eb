"""Each way in, from nothing: a wheel, a git URL, a clone, and a student's handout."""

import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import browser_page, open_notebook, run_all, running_lab

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.install


def run(*command, cwd):
    # As for a user who has activated nothing.
    path = [folder for folder in os.get_exec_path() if not folder.startswith(sys.prefix)]
    env = os.environ | {"PATH": os.pathsep.join(path)}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def assert_a_lecture_runs(folder, command):
    with running_lab(folder, command) as address, browser_page() as page:
        open_notebook(page, address("lab/tree/course/04_gradient_descent.ipynb"))
        run_all(page)
        expect(page.locator(".demo-readout b").first).to_be_attached()
        expect(page.locator(".jp-OutputArea").get_by_text("SGDRegressor")).to_be_attached()


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_package_makes_a_working_course(way, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
        (package,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "pip", "install", "--no-compile", package, cwd=tmp_path)

    mlcourse, course = scripts / "mlcourse", tmp_path / "mine"
    run(mlcourse, "init", course, cwd=tmp_path)
    assert "All 3 scores equal" in run(mlcourse, "demo", "--students", "3", cwd=course)
    run(mlcourse, "simulate", "ps1", "--students", "3", cwd=course)
    (copy,) = tmp_path.glob("env/lib/*/site-packages/grader/template/source/ps1/ps1.ipynb")
    peeker = course / "submitted/simulated-0001/ps1/ps1.ipynb"
    peek = f"open('{copy}')\\nimport numpy as np, math"
    peeker.write_text(peeker.read_text().replace("import numpy as np", peek, 1))
    assert "Ran 3 notebooks" in run(mlcourse, "grade", "ps1", cwd=course)
    assert "PermissionError" in (course / "autograded/simulated-0001/ps1/ps1.ipynb").read_text()
    assert_a_lecture_runs(course, [mlcourse, "lab"])


def test_a_handout_runs_with_one_command(tmp_path):
    run("git", "clone", ROOT, "clone", cwd=tmp_path)
    run(sys.executable, "-m", "grader", "handout", "ps1", "ps2", cwd=tmp_path / "clone")
    with zipfile.ZipFile(tmp_path / "clone/handout.zip") as archive:
        archive.extractall(tmp_path)
    home = tmp_path / "linear-models"
    # The first run installs, which takes longer than a server is given to start.
    run(sys.executable, "run.py", "--version", cwd=home)
    assert_a_lecture_runs(home, [sys.executable, "run.py"])
    assert (home / "release/ps2/hints.json").exists()
