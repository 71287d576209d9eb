"""Brightspace (D2L). It writes a time as the instructor's own settings show it."""

import re

from grader.lms.system import ANY_FOLDERS, Label, System

_UP_TO_A_DASH = r"(?:(?! - )[^/]){0,30}"
# 101-500001 - Jane Doe - Jan 20, 2027 1022 AM/ps1.ipynb
# 101-500001 - N0123451 - Jane Doe- 20 January, 2027 1022 AM - ps1.ipynb
FILE = re.compile(
    rf"{ANY_FOLDERS}(?P<user>\d+)-\d+ - (?:(?P<student_number>\w*\d{{4}}\w*) - )?"
    rf"(?P<name>[^/]+?) ?- (?P<time>{_UP_TO_A_DASH}20\d\d{_UP_TO_A_DASH})(?:/| - )(?P<file>.+)"
)
# Jan 20, 2027 1022 AM; 20 January 2027 10:22 AM; 2027-01-20 2215
TIME = re.compile(
    r"(?P<day>.*20\d\d.*?),?\s(?P<hour>\d\d?)[:_.]?(?P<minute>\d\d)(?:\s?(?P<half>[AaPp][Mm]))?"
)


class Brightspace(System):
    name = "Brightspace"
    numbers_groups = True

    def label(self, path: str, assignment: str) -> Label | None:
        if found := FILE.fullmatch(path):
            time, ids = _with_colon(found["time"]), (found["student_number"] or "",)
            return Label(found["user"], found["file"], found["name"], time, other_ids=ids)
        return None


def _with_colon(time: str) -> str:
    """A file's name often cannot hold the colon."""
    found = TIME.fullmatch(time)
    return found.expand(r"\g<day> \g<hour>:\g<minute> \g<half>").strip() if found else time
