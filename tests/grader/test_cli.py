"""Finding the course, and the commands that need no gradebook."""

import subprocess
import sys

import pytest

from grader.course.course import Course
from grader.model.errors import CourseError
from grader.publish.bundled import bundled, init
from grader.publish.present import find_lecture


def test_outside_a_course_the_cause_is_one_line(tmp_path):
    command = [sys.executable, "-m", "grader", "grade", "ps1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.startswith("No course here")


def test_init_makes_a_course_that_is_found_from_below_and_overwrites_nothing(tmp_path):
    init(tmp_path)
    course = Course.at(tmp_path / "release/ps1")
    assert (course.root, len(course.assignments())) == (tmp_path.resolve(), 9)
    with pytest.raises(CourseError, match="not empty"):
        init(tmp_path)


def test_a_lecture_is_named_by_its_number():
    assert find_lecture(bundled(), "4") == find_lecture(bundled(), "04_gradient_descent")
    with pytest.raises(CourseError, match="does not name one lecture"):
        find_lecture(bundled(), "99")


def test_the_demo_deletes_only_a_folder_of_its_own(small):
    assert "no demo made it" in small.refusal("demo", "--to", "source")
    assert (small.root / "source/ps1/ps1.ipynb").exists()
