"""Each way in, from nothing: a git URL, and a student's handout. test_hub.py has the wheels."""

import os
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from grader.model.delivery import set_up_source
from helpers.handout.pack import zipped
from helpers.lone import pack
from tests.browser.lab import browser_page, open_notebook, run_all, running_lab
from tests.handouts import make_released_folder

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
        expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_an_installed_package_makes_a_working_course(tmp_path):
    package = f"git+{ROOT.as_uri()}"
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


def test_a_handout_unpacked_in_a_folder_of_the_first_release_runs_with_one_command(tmp_path):
    run("git", "clone", ROOT, "clone", cwd=tmp_path)
    run(sys.executable, "-m", "grader", "handout", "ps1", cwd=tmp_path / "clone")
    make_released_folder(home := tmp_path / "Zoë Example")
    lecture = home / "course/04_gradient_descent.ipynb"
    lecture.write_text(lecture.read_text().replace("raise NotImplementedError", "return +w", 1))
    with zipfile.ZipFile(tmp_path / "clone/handout.zip") as archive:
        archive.extractall(home)
    assert "Corrected course/04" in run(
        sys.executable, "run.py", "install", cwd=home / "linear-models"
    )
    assert not (home / "linear-models").exists()
    assert "return +w" in lecture.read_text()
    # As an editor starts it, and where no .pth file is read.
    python = home / (".venv/Scripts/python" if os.name == "nt" else ".venv/bin/python")
    assert not list(home.glob(".venv/**/site-packages/*mlcourse*.pth"))
    where = run(python, "-c", "import helpers.losses as m; print(m.__file__)", cwd=tmp_path)
    assert Path(where.strip()) == home / "helpers/losses.py"
    assert_a_lecture_runs(home, [sys.executable, "run.py"])
    for name in ("release/ps1/hints.json", "release/ps3/ps3.ipynb", "docs/students.md"):
        assert (home / name).exists()


def tiny_wheel(folder, name, version, *needs, files=None):
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    about += "".join(f"Requires-Dist: {need}\n" for need in needs)
    record = {"METADATA": about, "WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n", "RECORD": ""}
    files = (files or {}) | {f"{name}-{version}.dist-info/{n}": text for n, text in record.items()}
    (path := folder / f"{name}-{version}-py3-none-any.whl").write_bytes(zipped(files))
    return path


def test_a_lone_notebook_installs_what_is_missing_and_upgrades_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    venv.create(tmp_path / "env", with_pip=True)
    python = tmp_path / ("env/Scripts/python" if os.name == "nt" else "env/bin/python")
    run(python, "-m", "pip", "install", tiny_wheel(tmp_path, "old", 1), cwd=tmp_path)
    tiny_wheel(tmp_path, "old", 2)
    tiny_wheel(tmp_path, "lacking", 1, "old")
    tiny_wheel(tmp_path, "lacking", 2, "old>=2")
    names = [f"helpers/{name}.py" for name in ("__init__", "lone", "needs")]
    code = {name: (ROOT / name).read_bytes() for name in names}
    wheel = tiny_wheel(tmp_path, "mlcourse_helpers", 1, "old>=2", "lacking", files=code)

    first_cell = set_up_source(wheel.as_uri(), pack({}))
    assert "old>=2" in run(python, "-X", "utf8", "-c", first_cell, cwd=tmp_path)
    installed = run(python, "-m", "pip", "list", "--format=freeze", cwd=tmp_path).split()
    assert {"old==1", "lacking==1"} < set(installed)
    wheel.unlink()
    assert run(python, "-c", first_cell, cwd=tmp_path) == ""
