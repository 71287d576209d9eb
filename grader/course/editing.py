"""Take things out of deadlines.toml, and keep the rest as the instructor wrote it."""

from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from grader.course.deadlines import THIS_TERM_ONLY


def without_student(path: Path, student: str) -> bytes:
    def is_theirs(name: object) -> bool:
        return str(name).strip().casefold() == student.casefold()

    document = _parsed(path)
    for table, key in _this_terms(document):
        value = table[key]
        if isinstance(value, MutableMapping):
            for name in list(filter(is_theirs, value)):
                del value[name]
        elif isinstance(value, list):
            for name in list(filter(is_theirs, value)):
                value.remove(name)
        elif is_theirs(value):
            del table[key]
    return tomlkit.dumps(document).encode()


def without_dates_and_students(path: Path) -> bytes:
    document = _parsed(path)
    for table, key in _this_terms(document):
        del table[key]
    return tomlkit.dumps(document).encode()


def _parsed(path: Path) -> tomlkit.TOMLDocument:
    return tomlkit.parse(path.read_text(encoding="utf-8-sig"))


def _this_terms(document: tomlkit.TOMLDocument) -> Iterator[tuple[Any, str]]:
    """Each table and key that names a date or students."""
    for name in [name for name in document if isinstance(document[name], MutableMapping)]:
        table: Any = document[name]
        for key in [key for key in table if key.strip().casefold() in THIS_TERM_ONLY]:
            # A table whose parts lie apart in the file is looked up afresh after each change.
            yield document[name], key
