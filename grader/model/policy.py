"""The late policy: which attempt counts, and what its lateness costs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo

from grader.model.attempt import Attempt


@dataclass(frozen=True)
class Policy:
    zone: tzinfo | None = None
    due: datetime | None = None
    grace_minutes: float = 0
    penalty_per_day: float = 0
    counts: str = "last on time"
    undated: str = "hold"
    # By student id in lower case: their own due date, and a hand-in time that the LMS left out.
    extensions: Mapping[str, datetime] = field(default_factory=dict)
    submitted: Mapping[str, datetime] = field(default_factory=dict)

    def days_late(self, student: str, attempt: Attempt) -> int | None:
        """Whole days, rounded up. None if it may be late, but nothing says by how much."""
        due = self.extensions.get(student.casefold(), self.due)
        time = attempt.handed_in
        if time is None and attempt.late is not False and student.casefold() in self.submitted:
            # The instructor's time is for the late attempt, not for one collected before it.
            time = min(self.submitted[student.casefold()], attempt.first_seen)
        if due is None:
            return None if attempt.late else 0
        if (time or attempt.first_seen) <= due + timedelta(minutes=self.grace_minutes):
            return 0
        if time:
            return math.ceil((time - due) / timedelta(days=1))
        on_time = attempt.late is False or (self.undated == "on time" and not attempt.late)
        return 0 if on_time else None

    def pick(self, student: str, attempts: Sequence[Attempt]) -> Attempt:
        ranked = all(attempt.rank for attempt in attempts)
        ordered = sorted(
            attempts, key=lambda a: (a.rank if ranked else a.handed_in or a.first_seen, a.number)
        )

        def is_late(attempt: Attempt) -> bool:
            days = self.days_late(student, attempt)
            flagged = bool(attempt.late) and student.casefold() not in self.extensions
            return flagged if days is None else days > 0

        on_time = [attempt for attempt in ordered if not is_late(attempt)]
        return (on_time if on_time and self.counts == "last on time" else ordered)[-1]

    def after_penalty(self, score: float, days: int | None) -> float | None:
        """The one place where lateness becomes points. None if that cannot be told yet."""
        if days is None:
            return None if self.penalty_per_day and self.due else score
        return round(score * max(0, 1 - days * self.penalty_per_day / 100), 2)

    def local(self, time: datetime) -> str:
        return f"{time.replace(tzinfo=UTC).astimezone(self.zone or UTC):%Y-%m-%d %H:%M %Z}"
