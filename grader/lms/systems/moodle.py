"""Moodle's assignments. The download has no times, but the offline grading worksheet does."""

import re

from grader.files.spreadsheets import Table
from grader.lms.system import ANY_FOLDERS, Label, System, Template
from grader.model.person import Person

# Jane Doe_101_assignsubmission_file/ps1.ipynb, or with _ in place of the /. A group's has the
# group's name and number, and "Default group" has no number.
FILE = re.compile(
    ANY_FOLDERS + r"(?P<name>[^/]+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+[_/]+(?P<file>.+)"
)
# Participant 101, Teilnehmer/in101
PARTICIPANT = re.compile(r"(?P<word>[^\W\d]\D*)(?P<number>\d+)")
# Everyone's name, while marking is blind.
HIDDEN_NAME = "Participant"
LOGIN_TITLES = ["emailaddress", "username", "idnumber"]


class Worksheet(Template):
    titles = "Identifier and Grade (Moodle)"
    caution = (
        "Moodle skips any row that was graded there after this worksheet was made, unless you "
        'tick "Allow updating records that have been modified more recently".'
    )
    # It shows as many decimals as the course asks for, and never groups thousands.
    maximum_pattern = r"\d+([.,]\d+)?"
    takes_marks_over_maximum = False

    @staticmethod
    def is_header(keys: set[str]) -> bool:
        return {"identifier", "grade"} <= keys

    def fits(self) -> bool:
        """In every language, each row starts with the same word and a number."""
        words = {found and found["word"] for found in map(self._participant, self.table.rows)}
        return super().fits() or (len(words) == 1 and None not in words)

    def grade_title(self, assignment: str) -> str:
        return "grade"

    def maximums(self, column: int) -> set[str]:
        place = self.table.column(["maximumgrade"])
        if place is None and "grade" not in self.table.keys:
            # In every language, the maximum comes just after the grade.
            place = min(column + 1, len(self.table.header) - 1)
        return set() if place is None else {row[place] for row in self.table.rows}

    def key(self, row: list[str]) -> str:
        found = self._participant(row)
        return found["number"] if found else ""

    def name(self, row: list[str]) -> str:
        if super().fits():
            return self.table.cell(row, "fullname")
        # The name is in the second column or, while marking is blind, is the first one's word.
        return " ".join(row[:2])

    def logins(self, row: list[str]) -> list[str]:
        return [self.table.cell(row, title) for title in LOGIN_TITLES]

    def needed_columns(self) -> set[int]:
        if not super().fits():
            # It needs the time of the last grade, and a translated title does not say which.
            return set(range(len(self.table.header)))
        needed = ["identifier", "fullname", "group", "maximumgrade", "lastmodifiedgrade"]
        return self.table.columns([*needed, *LOGIN_TITLES])

    def _participant(self, row: list[str]) -> re.Match[str] | None:
        return PARTICIPANT.fullmatch(row[self.table.column(["identifier"]) or 0])


class Moodle(System):
    name = "Moodle"
    # It numbers its participants afresh for each assignment.
    keys_last = False
    numbers_groups = True
    template = Worksheet

    def label(self, path: str, assignment: str) -> Label | None:
        found = FILE.fullmatch(path)
        return Label(found["number"] or "0", found["file"], found["name"]) if found else None

    def agrees(self, person: Person, name: str) -> bool:
        return HIDDEN_NAME in (name, person.last_name) or super().agrees(person, name)

    def roster_titles(self, table: Table) -> dict[str, list[str]]:
        identifiers = (table.cell(row, "identifier") for row in table.rows)
        if any(identifier.startswith(HIDDEN_NAME) for identifier in identifiers):
            return {"time": ["lastmodifiedsubmission"]}
        return {}
