"""Dates and durations, in one form whichever library made them."""

import sys
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

import numpy as np

KINDS = (date, timedelta, np.datetime64, np.timedelta64)


class Moment(str):
    """A date or a duration as text, which is equal for equal times."""


def builtin(value: Any) -> date | timedelta | None:
    """One of KINDS as the standard library has it, or None for NaT."""
    if value != value:
        return None
    if isinstance(value, np.generic):
        return value.astype(f"{value.dtype.kind}8[us]").item()
    return value


def is_span(value: Any) -> bool:
    """Whether it is a pandas period or interval. These travel and compare as their text."""
    pd = sys.modules.get("pandas")
    return pd is not None and isinstance(value, pd.Period | pd.Interval)


def comparable(value: Any) -> Any:
    """A Moment for a date or a duration. A day is its own midnight."""
    if not isinstance(value, KINDS):
        return str(value) if is_span(value) else value
    match builtin(value):
        case datetime() as moment:
            return Moment((moment.astimezone(UTC) if moment.tzinfo else moment).isoformat())
        case date() as day:
            return Moment(datetime.combine(day, time()).isoformat())
        case timedelta() as duration:
            return Moment(f"{duration.total_seconds()} s")
    return Moment("NaT")
