"""The late policy in deadlines.toml: which attempt counts, and what its lateness costs."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any

from grader.root import CourseError
from grader.times import instant, time_zone

FILE = "deadlines.toml"
CHOICES = {"attempt": ("last on time", "last"), "undated": ("hold", "on time")}
NUMBERS = {"grace_minutes": 7 * 24 * 60, "penalty_per_day": 100}
SETTINGS = ["timezone", *NUMBERS, *CHOICES]


@dataclass(frozen=True)
class Attempt:
    digest: str
    # When the course first saw it, which is the latest that it can have been handed in.
    received: datetime
    time: datetime | None = None
    # Canvas gives no time, but says whether the work was late and numbers its files in order.
    late: bool | None = None
    rank: int | None = None
    lms_key: str = ""
    # Whether attempts/ holds a copy. Work put straight into submitted/ has none.
    kept: bool = False
    number: int = 0
    # The time as the LMS wrote it, often with no zone. `time` is read from it afresh, so that
    # correcting the course's zone corrects it; `stamp` stays what the attempt's timestamp.txt says.
    clock: str = ""
    stamp: datetime | None = None


@dataclass(frozen=True)
class Policy:
    zone: tzinfo | None = None
    due: datetime | None = None
    grace_minutes: float = 0
    penalty_per_day: float = 0
    attempt: str = "last on time"
    undated: str = "hold"
    # By student id in lower case: their own due date, and a hand-in time that the LMS left out.
    extensions: Mapping[str, datetime] = field(default_factory=dict)
    submitted: Mapping[str, datetime] = field(default_factory=dict)

    def days_late(self, student: str, attempt: Attempt) -> int | None:
        """Whole days, rounded up. None if it may be late, but nothing says by how much."""
        due = self.extensions.get(student.casefold(), self.due)
        time = attempt.time
        if time is None and attempt.late is not False and student.casefold() in self.submitted:
            # The instructor's time is for the late attempt, not for one collected before it.
            time = min(self.submitted[student.casefold()], attempt.received)
        if due is None:
            return None if attempt.late else 0
        if (time or attempt.received) <= due + timedelta(minutes=self.grace_minutes):
            return 0
        if time:
            return math.ceil((time - due) / timedelta(days=1))
        on_time = attempt.late is False or (self.undated == "on time" and not attempt.late)
        return 0 if on_time else None

    def pick(self, student: str, attempts: Sequence[Attempt]) -> Attempt:
        ranked = all(attempt.rank for attempt in attempts)
        ordered = sorted(
            attempts, key=lambda a: (a.rank if ranked else a.time or a.received, a.number)
        )

        def is_late(attempt: Attempt) -> bool:
            days = self.days_late(student, attempt)
            flagged = bool(attempt.late) and student.casefold() not in self.extensions
            return flagged if days is None else days > 0

        on_time = [attempt for attempt in ordered if not is_late(attempt)]
        return (on_time if on_time and self.attempt == "last on time" else ordered)[-1]

    def after_penalty(self, score: float, days: int | None) -> float | None:
        """The one place where lateness becomes points. None if that cannot be told yet."""
        if days is None:
            return None if self.penalty_per_day and self.due else score
        return round(score * max(0, 1 - days * self.penalty_per_day / 100), 2)

    def local(self, time: datetime) -> str:
        return f"{time.replace(tzinfo=UTC).astimezone(self.zone or UTC):%Y-%m-%d %H:%M %Z}"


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
