"""Recognise the students who were removed, without keeping their ids or their names."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from grader.files.saving import save_file
from grader.model.errors import CourseError
from grader.model.person import Person, as_id

FILE = ".mlcourse-removed"


@dataclass
class Removed:
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    # For each student, the hashes of all that they were known by, under the hash of their id.
    students: dict[str, list[str]] = field(default_factory=dict)

    def _hash(self, kind: str, text: str) -> str:
        return hashlib.sha256(f"{self.salt} {kind} {text}".encode()).hexdigest()[:32]

    def _hashes(self, kind: str, texts: Iterable[str]) -> set[str]:
        return {self._hash(kind, text) for text in texts if text}

    def _knows(self, kind: str, texts: Iterable[str]) -> bool:
        hashes = self._hashes(kind, texts) if self.students else set()
        return any(not hashes.isdisjoint(each) for each in self.students.values())

    def add(self, person: Person, keys: Iterable[str]) -> None:
        """`keys` are what downloads call them."""
        own = self._hash("id", as_id(person.id))
        hashes = self._hashes("id", _ids(person)) | self._hashes("name", person.name_keys)
        hashes |= self._hashes("key", keys) | set(self.students.get(own, []))
        self.students[own] = sorted(hashes)

    def readmit(self, student: str) -> bool:
        """Returns whether they had been removed."""
        return self.students.pop(self._hash("id", as_id(student)), None) is not None

    def has(self, person: Person) -> bool:
        return self._knows("id", _ids(person))

    def has_key(self, key: str) -> bool:
        return self._knows("key", [key])

    def has_name(self, person: Person) -> bool:
        return self._knows("name", person.name_keys)

    def save(self, root: Path) -> None:
        save_file(root / FILE, json.dumps(vars(self), indent=1).encode())


def read_removed(root: Path) -> Removed:
    if not (root / FILE).exists():
        return Removed()
    try:
        return Removed(**json.loads((root / FILE).read_bytes()))
    except (ValueError, TypeError):
        raise CourseError(
            f"{FILE} is damaged. Restore it, or delete it to let removed students be collected."
        ) from None


def refuse_removed(root: Path, students: Iterable[str]) -> None:
    """Their folders may have come back from a backup, or a removal may have been cut short."""
    removed = read_removed(root)
    if back := sorted(student for student in students if removed.has(Person(student))):
        raise CourseError(
            f"{back[0]} was removed, but has work in the course. Run `mlcourse remove {back[0]}` "
            f"again, or `mlcourse readmit {back[0]}`."
        )


def _ids(person: Person) -> list[str]:
    return [as_id(person.id), as_id(person.email)]
