"""What there is to know about an LMS. Each file in systems/ holds one subclass of `System`."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from grader.course.course import Course
from grader.files.spreadsheets import Table
from grader.lms.download import Entry
from grader.model.person import Person, as_id

# For a pattern's start, as a download may have been unpacked into a folder.
ANY_FOLDERS = r"(?:[^/]+/)*?"


@dataclass(frozen=True)
class Download:
    course: Course
    assignment: str
    source: Path
    entries: list[Entry]


@dataclass(frozen=True)
class Label:
    """What a path says of a file. Files that differ only in `file` and `rank` are one attempt."""

    # The LMS's own identifier for the student, or for the group.
    key: str
    # Empty for a file that is not work on this assignment, and needs no mention.
    file: str
    name: str = ""
    # As written, and in the course's time zone unless it names one.
    time: str = ""
    late: bool | None = None
    rank: int | None = None
    # Other ids that a roster may know the student by, such as a university's number.
    other_ids: tuple[str, ...] = ()
    # Why the file must not count as this student's, if it must not.
    doubt: str = ""


Labelled = list[tuple[Label, Entry]]


class Template:
    """An LMS's own table of marks, which it will take back filled in."""

    # How to tell it by its header, in words.
    titles: ClassVar[str]
    # What the LMS does to an upload that the instructor may not expect.
    caution: ClassVar[str]
    # How it writes a column's maximum. "1,000" could be one or a thousand.
    maximum_pattern: ClassVar[str] = r"\d+([.,]\d\d?)?"
    takes_marks_over_maximum: ClassVar[bool] = True
    takes_excusals: ClassVar[bool] = False

    def __init__(self, table: Table) -> None:
        self.table = table

    @staticmethod
    def is_header(keys: set[str]) -> bool:
        raise NotImplementedError

    def fits(self) -> bool:
        return self.is_header(set(self.table.keys))

    def grade_title(self, assignment: str) -> str:
        raise NotImplementedError

    def maximums(self, column: int) -> set[str]:
        """Each cell that says what the column is out of."""
        raise NotImplementedError

    def key(self, row: list[str]) -> str:
        """The key that downloads give the row's student. Empty for a row that is nobody's."""
        raise NotImplementedError

    def name(self, row: list[str]) -> str:
        raise NotImplementedError

    def logins(self, row: list[str]) -> list[str]:
        raise NotImplementedError

    def needed_columns(self) -> set[int]:
        """What an upload must hold beside the marks."""
        raise NotImplementedError

    def is_heading(self, row: list[str]) -> bool:
        """Whether the row is about the columns, and not a student."""
        return False


class System:
    """A subclass needs only a `name` and a `label`."""

    # Gradebooks store it, as in "Canvas:101", so it never changes.
    name: ClassVar[str]
    # Where one file name fits several systems, the lowest wins.
    precedence: ClassVar[int] = 0
    # Whether a key is a login or a name, and so can be the student's id. If not, it is a number.
    key_is_login: ClassVar[bool] = False
    # Whether a key means the same in every assignment.
    keys_last: ClassVar[bool] = True
    # Whether groups are numbered too, so that a group's key can equal some student's.
    numbers_groups: ClassVar[bool] = False
    # Files that the system adds to each attempt, and that are no part of the work.
    receipts: ClassVar[tuple[str, ...]] = ()
    template: ClassVar[type[Template] | None] = None

    def label(self, path: str, assignment: str) -> Label | None:
        """None if this system would not give a file that path."""
        raise NotImplementedError

    def labels(self, download: Download) -> Labelled:
        """Override this where one path is not enough to go by."""
        pairs = ((self.label(e.name, download.assignment), e) for e in download.entries)
        return [(label, entry) for label, entry in pairs if label]

    def spelling(self, key: str) -> str:
        """Keys of the same spelling, in different downloads, are one student's."""
        return key

    def agrees(self, person: Person, name: str) -> bool:
        """Whether the name beside a key bears out that the key is this person's."""
        return self.key_is_login or person.answers_to(name)

    def new_id(self, key: str, name: str) -> str:
        return as_id(key if self.key_is_login else f"{name[:40]} {key}")

    def roster_titles(self, table: Table) -> dict[str, list[str]]:
        """If the table is this system's class list, the titles that mean something else there."""
        return {}

    def roster_rows(self, table: Table) -> list[list[str]]:
        """The rows of its class list that are students."""
        return table.rows
