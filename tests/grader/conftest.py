import pytest

from tests.grader.small_course import SmallCourse


@pytest.fixture
def small(tmp_path):
    return SmallCourse(tmp_path / "course")
