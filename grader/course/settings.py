"""Read deadlines.toml as tables of settings, and check each value's kind."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.files.toml import read_toml
from grader.model.errors import CourseError

FILE = "deadlines.toml"
# Holds the archive's name for as long as a term is being moved into it.
ARCHIVING = ".mlcourse-archiving"


def read_settings(root: Path) -> dict[str, Any]:
    if (root / ARCHIVING).exists():
        name = (root / ARCHIVING).read_text(encoding="utf-8")
        raise CourseError(f"The term is half archived. Finish with `mlcourse archive {name}`.")
    if not (root / FILE).exists():
        return {}
    return lower_keys(read_toml(root / FILE), FILE)


def lower_keys(table: Any, where: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise CourseError(f"{where} must be a table of settings, not {table!r}.")
    lowered = {key.strip().casefold(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise CourseError(f"{where} gives one name twice, in different letter case.")
    return lowered


def refuse_others(table: Mapping[str, Any], known: Sequence[str], where: str) -> None:
    for name in table:
        if name not in known:
            raise CourseError(f"{where}: {name} means nothing here. Use {', '.join(known)}.")


def number_up_to(most: float, value: Any, where: str) -> float:
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise CourseError(f"{where} must be a number from 0 to {most}.")
    return value


def count_up_to(most: int, value: Any, where: str) -> int:
    if number_up_to(most, value, where) % 1:
        raise CourseError(f"{where} must be a whole number.")
    return int(value)


def percentage(value: Any, where: str) -> float:
    if 0 < number_up_to(100, value, where) < 1:
        raise CourseError(f"{where} is in per cent. For a tenth, write 10.")
    return value


def names_in(value: Any, where: str) -> list[str]:
    """In lower case. One name needs no brackets, and a student's number no quotes."""
    names = value if isinstance(value, list) else [value]
    if not all(type(name) in (str, int) and "," not in str(name) for name in names):
        raise CourseError(f'{where} must be a list, such as ["one", "another"].')
    return list(dict.fromkeys(str(name).strip().casefold() for name in names))
