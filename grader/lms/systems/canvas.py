"""Canvas. Its download says whether work was late, but not when it came."""

import re
from collections import defaultdict
from itertools import dropwhile

from grader.files.spreadsheets import Table, title_key
from grader.lms.download import Entry
from grader.lms.system import ANY_FOLDERS, Download, Label, Labelled, System, Template
from grader.model.errors import CourseError

_ID = r"[1-9]\d{0,17}"
_UPLOAD_OR_TEXT = rf"(?:(?P<attachment>{_ID})_|(?=(?:text|link)\.html$))(?P<file>[^/]+)"
# doejane_LATE_101_9001_ps1.ipynb. A group's has the group's name and one member's number.
NAMED = re.compile(
    rf"{ANY_FOLDERS}(?P<name>[^/A-Z]*?)(?P<late>_LATE|_late)?_(?P<user>{_ID})_{_UPLOAD_OR_TEXT}"
)
# LATE_anon_b7TzM_9002_ps1.ipynb
ANONYMOUS = re.compile(
    rf"{ANY_FOLDERS}(?P<name>)(?P<late>LATE_)?(?P<user>anon_[^\W_]{{5}})_{_UPLOAD_OR_TEXT}"
)
# ada_2027_11_29.ipynb, ada_29_11_2027.ipynb, ada_29_11_27.ipynb
DATE = re.compile(r"_(?:20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_(?:20)?\d\d)(?!\d)")

NAME_TITLES = ["student", "lastname", "firstname"]
ID_TITLES = ["id", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section"]


class Gradebook(Template):
    titles = "Student and ID (Canvas)"
    caution = (
        "If the course has a late policy in Canvas, Canvas takes its own penalty off these marks, "
        "on top of any in deadlines.toml."
    )
    takes_excusals = True

    @staticmethod
    def is_header(keys: set[str]) -> bool:
        return {"student", "id"} <= keys or {"lastname", "firstname", "id"} <= keys

    def grade_title(self, assignment: str) -> str:
        return assignment

    def maximums(self, column: int) -> set[str]:
        headings = list(filter(self.is_heading, self.table.rows))
        labelled = [row for row in headings if "pointspossible" in map(title_key, row)]
        return {row[column] for row in labelled or headings if re.search(r"\d", row[column])}

    def key(self, row: list[str]) -> str:
        key = self.table.cell(row, "id").removesuffix(".0")
        if key and not key.isdigit() and sum(map(bool, row)) > 1:
            raise CourseError(f"{self.table.name}: {key} is not a Canvas ID, which is only digits.")
        return key

    def name(self, row: list[str]) -> str:
        return ", ".join(filter(None, (self.table.cell(row, title) for title in NAME_TITLES)))

    def logins(self, row: list[str]) -> list[str]:
        return [self.table.cell(row, title) for title in ("sisloginid", "sisuserid")]

    def needed_columns(self) -> set[int]:
        return self.table.columns([*NAME_TITLES, *ID_TITLES])

    def is_heading(self, row: list[str]) -> bool:
        """Points Possible and Manual Posting, in whatever language."""
        return not any(self.table.cell(row, title) for title in ["firstname", *ID_TITLES])


class Canvas(System):
    name = "Canvas"
    # Another system's file name can pass for one of these.
    precedence = 1
    template = Gradebook

    def label(self, path: str, assignment: str) -> Label | None:
        found = ANONYMOUS.fullmatch(path) or NAMED.fullmatch(path)
        if found is None or _numbers_are_a_date(found):
            return None
        late, rank = bool(found["late"]), int(found["attachment"] or 0) or None
        return Label(found["user"], found["file"], found["name"], late=late, rank=rank)

    def labels(self, download: Download) -> Labelled:
        """People put numbers in file names too, so the files must bear each other out."""
        labelled = _in_canvas_folders(super().labels(download), download.entries)
        names = defaultdict(set)
        for label, _ in labelled:
            names[label.key].add(label.name)
        shared = sum(len(names[label.key]) > 1 for label, _ in labelled)
        return [] if 2 * shared > len(labelled) else labelled

    def roster_titles(self, table: Table) -> dict[str, list[str]]:
        keys = set(table.keys)
        if "canvasuserid" in keys:
            # The export of a group set.
            return {"lms_id": ["canvasuserid"], "login": ["loginid", "userid"]}
        book = Gradebook(table)
        has_heading = any(map(book.is_heading, table.rows[:1]))
        own_columns = "sisloginid" in keys or {"student", "section"} <= keys
        if book.fits() and (own_columns or (has_heading and any(map(_has_mark, table.rows[:2])))):
            return {"lms_id": ["id"], "id": []}
        return {}

    def roster_rows(self, table: Table) -> list[list[str]]:
        book = Gradebook(table)
        rows = list(dropwhile(book.is_heading, table.rows)) if book.fits() else table.rows
        # Canvas lists its Test Student last, with a hash for a login.
        if rows and re.fullmatch(r"[0-9a-f]{40}", table.cell(rows[-1], "sisloginid")):
            rows = rows[:-1]
        return [row for row in rows if title_key(book.name(row)) != "studenttest"]


def _has_mark(row: list[str]) -> bool:
    return any(re.fullmatch(r"\d+[.,]\d\d", cell) for cell in row)


def _numbers_are_a_date(found: re.Match[str]) -> bool:
    date = DATE.search(found.string, found.start("name"))
    return date is not None and date.start() < found.start("file") - 1


def _in_canvas_folders(labelled: Labelled, entries: list[Entry]) -> Labelled:
    """Canvas's zip is flat. A folder in it is another download if it holds several notebooks."""
    top = min((len(entry.parts) for entry in entries), default=0)
    top_folders = {entry.parts[:-1] for entry in entries if len(entry.parts) == top}
    students = defaultdict(set)
    for label, entry in labelled:
        if entry.is_notebook:
            students[entry.parts[:-1]].add(label.name or label.key)
    return [
        (label, entry)
        for label, entry in labelled
        if top_folders == {entry.parts[:-1]} or len(students[entry.parts[:-1]]) > 1
    ]
