"""What an LMS tells us about itself. Each file in systems/ holds one subclass of `System`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from grader.files.spreadsheets import Table
from grader.lms.download import Entry
from grader.model.person import as_id

# For a pattern's start, as a download may have been unpacked into a folder.
ANY_FOLDERS = r"(?:[^/]+/)*?"


@dataclass(frozen=True)
class Label:
    """What a path says of a file. Files that differ only in `file` and `rank` are one attempt."""

    # The LMS's own identifier for the student.
    key: str
    # Empty for a file that belongs to another assignment.
    file: str
    name: str = ""
    # As written, and in the course's time zone unless it names one.
    time: str = ""
    late: bool | None = None
    rank: int | None = None


Labelled = list[tuple[Label, Entry]]


class Template:
    """An LMS's own table of marks, which it will take back filled in."""

    # How to tell it by its header, in words.
    titles: ClassVar[str]

    def __init__(self, table: Table) -> None:
        self.table = table

    @staticmethod
    def is_header(keys: set[str]) -> bool:
        raise NotImplementedError

    @staticmethod
    def fits(table: Table) -> bool:
        """Whether the table is this system's, even if its header is not the usual one."""
        raise NotImplementedError

    def grade_title(self, assignment: str) -> str:
        raise NotImplementedError

    def maximums(self, column: int) -> set[str]:
        """Each cell that says what the column is out of."""
        raise NotImplementedError

    def key(self, row: list[str]) -> str:
        """The LMS's identifier for the row's student, as its downloads give it."""
        raise NotImplementedError


class System:
    """A subclass needs only a `name` and a `label`."""

    # Gradebooks store it, as in "Canvas:101", so it never changes.
    name: ClassVar[str]
    # Where one file name fits several systems, the lowest wins.
    precedence: ClassVar[int] = 0
    # Whether a key is a login or a name, and so can be the student's id. If not, it is a number.
    key_is_login: ClassVar[bool] = False
    # Whether a key stands for the same student in every assignment.
    keys_last: ClassVar[bool] = True
    # Files that the system adds to each attempt, and that are no part of the work.
    receipts: ClassVar[tuple[str, ...]] = ()
    template: ClassVar[type[Template] | None] = None

    def label(self, path: str, assignment: str) -> Label | None:
        """None if this system would not give a file that path."""
        raise NotImplementedError

    def labels(self, entries: Sequence[Entry], assignment: str) -> Labelled:
        """Override this where one path is not enough to go by."""
        return [(label, e) for e in entries if (label := self.label(e.name, assignment))]

    def spelling(self, key: str) -> str:
        """Keys of the same spelling, in different downloads, are one student's."""
        return key

    def new_id(self, key: str, name: str) -> str:
        return as_id(key if self.key_is_login else f"{name[:40]} {key}")

    def roster_titles(self, table: Table) -> dict[str, list[str]]:
        """If the table is this system's class list, the titles that mean something else there."""
        return {}
