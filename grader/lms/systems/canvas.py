"""Canvas. Its download says whether work was late, but not when it came."""

import re

from grader.files.spreadsheets import Table, title_key
from grader.lms.system import ANY_FOLDERS, Label, System, Template
from grader.model.errors import CourseError

# doejane_LATE_101_9001_ps1.ipynb
FILE = re.compile(
    ANY_FOLDERS + r"(?P<name>[^/A-Z]*?)(?P<late>_LATE|_late)?"
    r"_(?P<user>\d{1,18})_(?P<attachment>\d{1,18})_(?P<file>[^/]+)"
)


class Gradebook(Template):
    titles = "Student and ID (Canvas)"

    @staticmethod
    def is_header(keys: set[str]) -> bool:
        return {"student", "id"} <= keys

    @staticmethod
    def fits(table: Table) -> bool:
        return table.column(["student"]) is not None

    def grade_title(self, assignment: str) -> str:
        return assignment

    def maximums(self, column: int) -> set[str]:
        # Its label depends on the language, but like Canvas's other extra rows it has no ID.
        extra = [row for row in self.table.rows if not self._id(row)]
        labelled = [row for row in extra if "pointspossible" in map(title_key, row)]
        return {row[column] for row in labelled or extra if re.search(r"\d", row[column])}

    def key(self, row: list[str]) -> str:
        key = self._id(row)
        if key and not key.isdigit() and sum(map(bool, row)) > 1:
            raise CourseError(f"{self.table.name}: {key} is not a Canvas ID, which is only digits.")
        return key

    def _id(self, row: list[str]) -> str:
        if (place := self.table.column(["id"])) is None:
            raise CourseError(f"{self.table.name} has no ID column.")
        return row[place].removesuffix(".0")


class Canvas(System):
    name = "Canvas"
    # Another system's file name can pass for one of these.
    precedence = 1
    template = Gradebook

    def label(self, path: str, assignment: str) -> Label | None:
        if found := FILE.fullmatch(path):
            late, rank = bool(found["late"]), int(found["attachment"])
            return Label(found["user"], found["file"], found["name"], late=late, rank=rank)
        return None

    def roster_titles(self, table: Table) -> dict[str, list[str]]:
        if table.column(["student"]) is not None and table.column(["section"]) is not None:
            return {"lms_id": ["id"], "id": []}
        return {}
