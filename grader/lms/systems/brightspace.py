"""Brightspace (D2L). It writes a time as the instructor's own settings show it."""

import re

from grader.lms.system import ANY_FOLDERS, Label, System

# 101-500001 - Jane Doe - Jan 20, 2027 1022 AM/ps1.ipynb, or with " - " in place of the /
FILE = re.compile(
    ANY_FOLDERS + r"(?P<user>\d+)-\d+ - (?P<name>[^/]+?) - (?P<day>\w+\.? \d+, \d{4}) "
    r"(?P<hour>\d\d?)(?P<minute>\d\d)\s(?P<half>[AP]M)(?:/| - )(?P<file>.+)"
)


class Brightspace(System):
    name = "Brightspace"

    def label(self, path: str, assignment: str) -> Label | None:
        if found := FILE.fullmatch(path):
            time = found.expand(r"\g<day> \g<hour>:\g<minute> \g<half>")
            return Label(found["user"], found["file"], found["name"], time)
        return None
