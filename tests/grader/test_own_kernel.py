"""A student's own kernel: Run All, where they stand, slow answers and Validate."""

import json
import subprocess
import sys
import time

import nbformat
import pytest
from jupyter_client.manager import run_kernel
from nbgrader.validator import Validator
from traitlets.config.loader import PyFileConfigLoader

from grader.publish.handout import STUDENTS_CONFIG
from helpers.checks import check
from tests.grader.small_course import ROOT, code, find, notebook


def test_run_all_goes_on_keeps_the_errors_and_ends_with_the_standing(small, tmp_path):
    blank = find(small.blank(), "double")["source"]
    work = small.work(double=blank, spread="def spread(x): return 1")
    (tmp_path / "ps1.ipynb").write_text(json.dumps(work))
    outputs = []
    with run_kernel(cwd=tmp_path) as kernel:
        for source in (c["source"] for c in work["cells"] if c["cell_type"] == "code"):
            reply = kernel.execute_interactive(source, allow_stdin=True, output_hook=outputs.append)
            assert reply["content"]["status"] == "ok"
        real_error = kernel.execute_interactive("1 / 0", allow_stdin=True, output_hook=id)
    assert real_error["content"]["status"] == "error"
    errors = [o["content"]["evalue"][0] for o in outputs if o["msg_type"] == "error"]
    assert errors == ["○", "✗"]
    printed = " ".join("".join(o["content"].get("text", "") for o in outputs).split())
    assert "○ 1. Double (3 points) ✗ 2. Spread (3 points) ✓ 3. Slope" in printed
    assert printed.endswith("blank when you last saved: ○ 4. Why? (2 points, written)")


def validated(work, folder, config):
    (folder / "work.ipynb").write_text(json.dumps(work))
    (folder / "config.py").write_text(config)
    validator = Validator(config=PyFileConfigLoader("config.py", str(folder)).load_config())
    return [
        c["raw_error"] for c in validator.validate(str(folder / "work.ipynb")).get("failed", [])
    ]


def test_validate_names_a_blank_test_a_slow_answer_and_a_blank_written_one(small, tmp_path):
    slow = "import time\ndef spread(x):\n    time.sleep(0.3)\n    return 7"
    work = small.work(double=find(small.blank(), "double")["source"], spread=slow)
    work["metadata"]["mlcourse"]["limits"]["cell_seconds"] = 0.2
    blank, late, written = validated(work, tmp_path, (ROOT / "nbgrader_config.py").read_text())
    assert "Not attempted" in blank
    assert "after 0.2 s" in late and "would get no points" in late
    assert "blank:\n○   4. Why?" in written


def test_validate_does_not_pass_a_lecture_whose_exercises_are_not_done(tmp_path):
    start = "from helpers.practice.lecture04 import step\n"
    answers = ["step(lambda w, slope, alpha: w - alpha * slope)", "step(lambda w, slope, alpha: w)"]
    lecture = notebook(
        [nbformat.from_dict(code(start + a) | {"id": f"c{len(a)}"}) for a in answers]
    )
    nbformat.write(lecture, tmp_path / "lecture.ipynb")
    (tmp_path / "nbgrader_config.json").write_text(STUDENTS_CONFIG)
    validate = [sys.executable, "-m", "nbgrader", "validate", "lecture.ipynb"]
    verdict = subprocess.check_output(validate, cwd=tmp_path, text=True)
    assert "FAILED ON 1 CELL" in verdict and "Not yet." in verdict


@pytest.mark.parametrize(("seconds", "says"), [(11, "would get no"), (4, "may get no"), (1, "")])
def test_a_right_answer_near_the_time_limit_is_warned(seconds, says, monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "release/ps6")
    monkeypatch.setattr(time, "perf_counter", iter([0, seconds]).__next__)
    check(abs, -1, gives=1, case="four birds")
    monkeypatch.undo()
    printed = capsys.readouterr().out
    assert says in printed and ("after 10 s" in printed) == bool(says)
