"""Free late days, which each student spends in the order in which the work was due."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class LateDays:
    """What one assignment does to a student's free days."""

    spent: int
    left: int
    # An assignment whose lateness must be known first. Until then, the two above are upper limits.
    waits_for: str = ""


def late_days_on_last(allowed: int, lateness: Sequence[tuple[str, int | None]]) -> LateDays:
    """`lateness` gives each assignment's name and days late, in order, with None for unknown."""
    spent, left, waits_for = 0, allowed, ""
    for name, days in lateness:
        # With none left at best, what is unknown no longer matters.
        waits_for = (waits_for or (name if days is None else "")) if left else ""
        spent = min(days or 0, left)
        left -= spent
    return LateDays(spent, left, waits_for)
