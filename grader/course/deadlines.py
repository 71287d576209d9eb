"""Read an assignment's late policy from deadlines.toml."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any

from grader.course.settings import (
    FILE,
    lower_keys,
    names_in,
    number_up_to,
    percentage,
    read_settings,
    refuse_others,
)
from grader.model.errors import CourseError
from grader.model.policy import Policy
from grader.model.times import instant, time_zone

CHOICES = {"attempt": ("last on time", "last"), "undated": ("hold", "on time")}
SETTINGS = ["timezone", "grace_minutes", "penalty_per_day", "max_penalty", *CHOICES]
# What names a date or a student, and so lasts for one term.
THIS_TERM_ONLY = ["due", "extensions", "submitted", "excused"]
ASSIGNMENT_KEYS = [*SETTINGS, *THIS_TERM_ONLY, "weight", "droppable"]
OUTSIDE_KEYS = ["marks", "out_of", "column", "extra_credit"]
OUTSIDE_KEYS += ["due", "extensions", "excused", "weight", "droppable"]
TERM_KEYS = ["assignments", "drop_lowest", "late_days", "behind_below", "extensions"]
MOST_DAYS = 366


class Deadlines:
    """The file's tables, each checked for keys that mean nothing."""

    def __init__(self, root: Path, assignments: Sequence[str]) -> None:
        self._top, sets = read_settings(root), [name.casefold() for name in assignments]
        tables = {n: t for n, t in self._top.items() if isinstance(t, dict) and n != "term"}
        self.outside = [
            name
            for name, table in tables.items()
            if name not in sets and "marks" in lower_keys(table, f"{FILE}, [{name}]")
        ]
        if unknown := [name for name in tables if name not in (*sets, *self.outside, *SETTINGS)]:
            raise CourseError(
                f"{FILE}: {unknown[0]} means nothing here. Name one of {', '.join(assignments)}, "
                'or give marks from outside, as in marks = "marks/exam.csv".'
            )
        refuse_others(self._top, [*SETTINGS, "term", *sets, *self.outside], FILE)
        # An assignment that is called "term" keeps its table.
        self.term = {} if "term" in sets else self._table("term", TERM_KEYS)

    def _table(self, name: str, known: Sequence[str]) -> dict[str, Any]:
        table = lower_keys(self._top.get(name.casefold(), {}), f"{FILE}, [{name}]")
        refuse_others(table, known, f"{FILE}, [{name}]")
        return table

    def table(self, name: str) -> dict[str, Any]:
        return self._table(name, OUTSIDE_KEYS if name in self.outside else ASSIGNMENT_KEYS)

    def policy(self, name: str) -> Policy:
        own, where = self.table(name), f"{FILE}, [{name}]"
        settings = {
            key: _setting(key, v) for key, v in (self._top | own).items() if key in SETTINGS
        }
        zone = settings.pop("timezone", None)
        settings["counts"] = settings.pop("attempt", Policy.counts)
        due = instant(own["due"], zone, f"{where} due") if "due" in own else None

        def times(table: str) -> dict[str, datetime]:
            found = {}
            for student, value in _by_student(own, table, where).items():
                here = f"{where} {table}, {student}"
                if due is None:
                    raise CourseError(f"{here}: {name} has no due date yet.")
                if (
                    table == "extensions"
                    and type(value) in (int, float)
                    and 0 <= value <= MOST_DAYS
                ):
                    value = _days_after(due, value, zone)
                found[student] = instant(value, zone, here)
            return found

        extensions = times("extensions")
        for student, days in self._standing_extensions().items():
            if due:
                usual = instant(_days_after(due, days, zone), zone, f"{where}, for {student}")
                extensions[student] = max(usual, extensions.get(student, usual))
        excused = frozenset(names_in(own.get("excused", []), f"{where} excused"))
        return Policy(
            zone,
            due,
            **settings,
            extensions=extensions,
            submitted=times("submitted"),
            excused=excused,
        )

    def _standing_extensions(self) -> dict[str, float]:
        where = f"{FILE}, [term]"
        return {
            student: number_up_to(MOST_DAYS, days, f"{where} extensions: the days for {student}")
            for student, days in _by_student(self.term, "extensions", where).items()
        }


def read_policy(root: Path, assignment: str, assignments: Sequence[str]) -> Policy:
    return Deadlines(root, assignments).policy(assignment)


def _by_student(settings: Mapping[str, Any], table: str, where: str) -> dict[str, Any]:
    values = lower_keys(settings.get(table, {}), f"{where} {table}")
    for student, value in values.items():
        if isinstance(value, dict):
            raise CourseError(
                f'{where} {table}, {student}: put quotes around an id with a dot, as in "a.b" = 2.'
            )
    return values


def _days_after(due: datetime, days: float, zone: tzinfo | None) -> datetime:
    """Days on the calendar, so that 23:59 stays 23:59 when the clocks change."""
    return due.replace(tzinfo=UTC).astimezone(zone or UTC) + timedelta(days=days)


def _setting(name: str, value: Any) -> Any:
    if name == "timezone":
        return time_zone(str(value).strip(), FILE)
    if name in CHOICES:
        if (word := str(value).strip().lower()) in CHOICES[name]:
            return word
        raise CourseError(f'{FILE}: {name} is "{CHOICES[name][0]}" or "{CHOICES[name][1]}".')
    if name == "grace_minutes":
        return number_up_to(7 * 24 * 60, value, f"{FILE}: {name}")
    return percentage(value, f"{FILE}: {name}")
