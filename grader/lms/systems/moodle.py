"""Moodle's assignments, and their offline grading worksheet."""

import re

from grader.files.spreadsheets import Table
from grader.lms.system import ANY_FOLDERS, Label, System, Template

# Jane Doe_101_assignsubmission_file/ps1.ipynb, or with _ in place of the /
FILE = re.compile(
    ANY_FOLDERS + r"(?P<name>[^/]+)_(?P<number>\d+)_assignsubmission_[a-z]+[_/]+(?P<file>.+)"
)
# Participant 101, Teilnehmer/in101
PARTICIPANT = re.compile(r"(?P<word>[^\W\d]\D*)(?P<number>\d+)")


class Worksheet(Template):
    titles = "Identifier and Grade (Moodle)"

    @staticmethod
    def is_header(keys: set[str]) -> bool:
        return {"identifier", "grade"} <= keys

    @staticmethod
    def fits(table: Table) -> bool:
        return table.column(["student"]) is None

    def grade_title(self, assignment: str) -> str:
        return "grade"

    def maximums(self, column: int) -> set[str]:
        place = self.table.column(["maximumgrade"])
        if place is None and self.table.column(["grade"]) is None:
            # In every language, the maximum comes just after the grade.
            place = min(column + 1, len(self.table.header) - 1)
        return set() if place is None else {row[place] for row in self.table.rows}

    def key(self, row: list[str]) -> str:
        found = PARTICIPANT.fullmatch(row[self.table.column(["identifier"]) or 0])
        return found["number"] if found else ""


class Moodle(System):
    name = "Moodle"
    # It numbers its participants afresh for each assignment.
    keys_last = False
    template = Worksheet

    def label(self, path: str, assignment: str) -> Label | None:
        found = FILE.fullmatch(path)
        return Label(found["number"], found["file"], found["name"]) if found else None
