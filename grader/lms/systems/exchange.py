"""nbgrader's exchange: one folder for each attempt at any of a course's assignments."""

import os
import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from nbgrader.exchange import default

from grader.course.course import Course
from grader.lms.system import Download, Label, Labelled, System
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

    def labels(self, download: Download) -> Labelled:
        """Anyone can put any name on a folder, so each is checked against its owner."""
        labelled = super().labels(download)
        wanted = download.course.config.ExchangeCollect.get("check_owner", True)
        if not (labelled and wanted and download.source.is_dir()) or sys.platform == "win32":
            return labelled
        # On some hubs everyone has one user id, which then owns the exchange too.
        trusted = {_owner(download.source), _user_name(os.getuid())}
        return [
            (replace(label, doubt=_doubt(label.key, download.source / e.parts[0], trusted)), e)
            for label, e in labelled
        ]

    def new_id(self, key: str, name: str) -> str:
        """Feedback finds its way back only if the login keeps its capitals."""
        usual = super().new_id(key, name)
        return key if usual == key.casefold() else usual


def _doubt(login: str, folder: Path, trusted: set[str]) -> str:
    owner = _owner(folder)
    if owner in trusted or login.casefold() in (owner.casefold(), owner.removeprefix("jupyter-")):
        return ""
    return (
        f"it says it is {login}'s, but the user {owner} owns it. If your hub's users are not "
        "named after its students, set c.ExchangeCollect.check_owner = False"
    )


def _owner(path: Path) -> str:
    try:
        return _user_name(path.stat().st_uid)
    except OSError:
        return "(unknown)"


@cache
def _user_name(uid: int) -> str:
    # Windows has no such module.
    import pwd

    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return f"#{uid}"


def inbox(course: Course) -> Path:
    root = course.config.Exchange.get("root") or default.Exchange.root.default()
    folder = Path(root, course.directory.course_id, "inbound")
    if not folder.is_dir():
        raise CourseError(f"Give a zip or a folder: there is no nbgrader exchange at {folder}.")
    return folder
