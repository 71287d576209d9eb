"""Read the late policy from deadlines.toml."""

import tomllib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from grader.model.errors import CourseError
from grader.model.policy import Policy
from grader.model.times import instant, time_zone

FILE = "deadlines.toml"
CHOICES = {"attempt": ("last on time", "last"), "undated": ("hold", "on time")}
NUMBERS = {"grace_minutes": 7 * 24 * 60, "penalty_per_day": 100}
SETTINGS = ["timezone", *NUMBERS, *CHOICES]


def read_policy(root: Path, assignment: str, assignments: Sequence[str]) -> Policy:
    if not (root / FILE).exists():
        return Policy()
    try:
        top = _lower_keys(tomllib.loads((root / FILE).read_text(encoding="utf-8-sig")), FILE)
    except (ValueError, RecursionError) as error:
        raise CourseError(f"{FILE} is not TOML saved as UTF-8: {error}.") from None
    _only(top, [*SETTINGS, *map(str.casefold, assignments)], FILE)
    where = f"{FILE}, [{assignment}]"
    own = _lower_keys(top.get(assignment.casefold(), {}), where)
    _only(own, [*SETTINGS, "due", "extensions", "submitted"], where)
    settings = {name: _setting(name, v) for name, v in (top | own).items() if name in SETTINGS}
    zone = settings.pop("timezone", None)
    settings["counts"] = settings.pop("attempt", Policy.counts)
    due = instant(own["due"], zone, f"{where} due") if "due" in own else None

    def times(table: str) -> dict[str, datetime]:
        found = {}
        for student, value in _lower_keys(own.get(table, {}), f"{where} {table}").items():
            here = f"{where} {table}, {student}"
            if due is None:
                raise CourseError(f"{here}: {assignment} has no due date yet.")
            if isinstance(value, dict):
                raise CourseError(f'{here}: put quotes around an id with a dot, as in "a.b" = 2.')
            if table == "extensions" and type(value) in (int, float) and 0 <= value <= 366:
                # Days on the calendar, so that 23:59 stays 23:59 when the clocks change.
                local = due.replace(tzinfo=UTC).astimezone(zone or UTC)
                value = local + timedelta(days=value)
            found[student] = instant(value, zone, here)
        return found

    return Policy(
        zone, due, **settings, extensions=times("extensions"), submitted=times("submitted")
    )


def _lower_keys(table: Any, where: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise CourseError(f"{where} must be a table of settings, not {table!r}.")
    lowered = {key.strip().casefold(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise CourseError(f"{where} gives one name twice, in different letter case.")
    return lowered


def _only(table: Mapping[str, Any], known: Sequence[str], where: str) -> None:
    for name in table:
        if name not in known:
            raise CourseError(f"{where}: {name} means nothing here. Use {', '.join(known)}.")


def _setting(name: str, value: Any) -> Any:
    if name == "timezone":
        return time_zone(str(value).strip(), FILE)
    if name in CHOICES:
        if (word := str(value).strip().lower()) in CHOICES[name]:
            return word
        raise CourseError(f'{FILE}: {name} is "{CHOICES[name][0]}" or "{CHOICES[name][1]}".')
    if type(value) not in (int, float) or not 0 <= value <= NUMBERS[name]:
        raise CourseError(f"{FILE}: {name} must be a number from 0 to {NUMBERS[name]}.")
    if name == "penalty_per_day" and 0 < value < 1:
        raise CourseError(f"{FILE}: {name} is in per cent. For a tenth a day, write 10.")
    return value
