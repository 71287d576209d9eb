"""Read a time as people write it. Stored times are UTC with no zone attached, as in nbgrader."""

import re
from datetime import UTC, date, datetime, time, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dateutil import parser

from grader.model.errors import CourseError

_ZONE_WORD = re.compile(r"(?<=[\dm])\s*(?<![a-z])((?![ap]m$)[a-z]{2,5}|[a-z_]+/[\w/+-]+)$", re.I)


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def modified(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).replace(tzinfo=None)


def time_zone(name: str, where: str) -> tzinfo:
    # A bare EST is in the zone database too, but it ignores summer time.
    if name.upper() in ("UTC", "GMT"):
        return UTC
    try:
        if "/" in name:
            return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        pass
    raise CourseError(
        f"{where}: {name} does not name one time zone. Use a name such as America/Los_Angeles, "
        "or an offset such as -08:00."
    )


def instant(value: object, zone: tzinfo | None, where: str) -> datetime:
    """`zone` is for a time that names none. A date alone means the end of that day."""
    if isinstance(value, str):
        text = value.strip()
        if word := _ZONE_WORD.search(text):
            text, zone = text[: word.start()], time_zone(word[1], where)
        value = _parse(text, where)
    elif type(value) is date:
        value = datetime.combine(value, time(23, 59, 59))
    if not isinstance(value, datetime):
        raise CourseError(f'{where}: {value} is not a time. Write it like "2027-01-29 23:59".')
    if value.tzinfo is None:
        if zone is None:
            raise CourseError(f"{where}: {value} has no time zone. Set timezone in deadlines.toml.")
        value = value.replace(tzinfo=zone)
        if value.utcoffset() != value.replace(fold=1).utcoffset():
            raise CourseError(
                f"{where}: the clocks change at {value:%Y-%m-%d %H:%M}, so that time comes twice "
                "or never. Add its offset, such as -05:00."
            )
    return value.astimezone(UTC).replace(tzinfo=None)


def _parse(text: str, where: str) -> datetime:
    numbers = re.match(r"(\d\d?)[./-](\d\d?)[./-]", text)
    # dateutil would guess the order of day and month, and reads "UTC-5" as five hours ahead.
    unclear = numbers and numbers[1] != numbers[2] and max(map(int, numbers.groups())) <= 12
    if not unclear and not re.search(r"[A-Za-z] ?[+-]\d\d?(:?\d\d)?$", text):
        try:
            has_time = re.search(r"\d:\d|\d ?[ap]m|\dT\d", text, re.IGNORECASE)
            clock = time() if has_time else time(23, 59, 59)
            # Whatever the text leaves out comes from the default, and so differs between these.
            days = [date(2000, 1, 1), date(2004, 3, 3)]
            first, second = (parser.parse(text, default=datetime.combine(d, clock)) for d in days)
            if first == second:
                return first
        except (ValueError, OverflowError):
            pass
    raise CourseError(f'{where}: "{text}" is not a clear time. Write it like "2027-01-29 23:59".')
