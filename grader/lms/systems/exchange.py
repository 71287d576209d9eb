"""nbgrader's exchange: one folder for each attempt at any of a course's assignments."""

import re
from pathlib import Path

from nbgrader.exchange import default

from grader.course.course import Course
from grader.lms.system import Label, System
from grader.model.errors import CourseError
from grader.model.submission import TIMESTAMP

# ada+ps1+2027-01-20 10:00:00.000000 UTC+b7TzM/ps1.ipynb
FILE = re.compile(
    r"(?P<login>[^/]+)\+(?P<assignment>[^+/]+)\+(?P<time>\d{4}-[^+/]+)(?:\+[^/]*)?/(?P<file>.+)"
)


class Exchange(System):
    name = "the nbgrader exchange"
    precedence = -1
    key_is_login = True
    receipts = (TIMESTAMP,)

    def label(self, path: str, assignment: str) -> Label | None:
        if found := FILE.fullmatch(path):
            file = found["file"] if found["assignment"] == assignment else ""
            return Label(found["login"], file, time=found["time"])
        return None

    def new_id(self, key: str, name: str) -> str:
        """Feedback finds its way back only if the login keeps its capitals."""
        usual = super().new_id(key, name)
        return key if usual == key.casefold() else usual


def inbox(course: Course) -> Path:
    root = course.config.Exchange.get("root") or default.Exchange.root.default()
    folder = Path(root, course.directory.course_id, "inbound")
    if not folder.is_dir():
        raise CourseError(f"Give a zip or a folder: there is no nbgrader exchange at {folder}.")
    return folder
