"""The late policy: which attempt counts, and what its lateness costs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo

from grader.model import times
from grader.model.attempt import Attempt


@dataclass(frozen=True)
class Policy:
    zone: tzinfo | None = None
    due: datetime | None = None
    grace_minutes: float = 0
    penalty_per_day: float = 0
    counts: str = "last on time"
    undated: str = "hold"
    max_penalty: float = 100
    # By student id in lower case: their own due date, and a hand-in time that the LMS left out.
    extensions: Mapping[str, datetime] = field(default_factory=dict)
    submitted: Mapping[str, datetime] = field(default_factory=dict)
    excused: frozenset[str] = frozenset()

    @property
    def charges(self) -> bool:
        """Whether lateness costs anything."""
        return bool(self.due and self.penalty_per_day and self.max_penalty)

    @property
    def is_past(self) -> bool:
        return self.due is not None and self.due < times.now()

    def due_for(self, student: str) -> datetime | None:
        return self.extensions.get(student.casefold(), self.due)

    def excuses(self, student: str) -> bool:
        return student.casefold() in self.excused

    def days_late(self, student: str, attempt: Attempt) -> int | None:
        """Whole days, rounded up. None if it may be late, but nothing says by how much."""
        due, time = self.due_for(student), attempt.handed_in
        if time is None and attempt.late is not False and student.casefold() in self.submitted:
            # The instructor's time is for the late attempt, not for one collected before it.
            time = min(self.submitted[student.casefold()], attempt.first_seen)
        if due is None:
            return None if attempt.late else 0
        if (time or attempt.first_seen) <= due + timedelta(minutes=self.grace_minutes):
            return 0
        if time:
            return math.ceil((time - due) / timedelta(days=1))
        may_be_flagged = attempt.late or attempt.is_recovered
        on_time = attempt.late is False or (self.undated == "on time" and not may_be_flagged)
        return 0 if on_time else None

    def is_surely_late(self, student: str, attempt: Attempt) -> bool:
        if (days := self.days_late(student, attempt)) is not None:
            return days > 0
        # The LMS's flag knows nothing of our extensions or our grace period.
        leeway = student.casefold() in self.extensions or (self.due and self.grace_minutes)
        return bool(attempt.late) and not leeway

    def pick(self, student: str, attempts: Sequence[Attempt]) -> Attempt:
        ordered = _oldest_first(attempts)
        on_time = [attempt for attempt in ordered if not self.is_surely_late(student, attempt)]
        return (on_time if on_time and self.counts == "last on time" else ordered)[-1]

    def is_undecided(self, student: str, attempts: Sequence[Attempt]) -> bool:
        """Whether other work would count, should the picked attempt turn out to be late."""
        picked = self.pick(student, attempts)
        if self.counts == "last" or not self.due or self.days_late(student, picked) is not None:
            return False
        return any(
            a.digest != picked.digest and not self.is_surely_late(student, a) for a in attempts
        )

    def penalty(self, days: int) -> float:
        """In per cent."""
        return min(days * self.penalty_per_day, self.max_penalty)

    def after_penalty(self, score: float, days: int | None) -> float | None:
        """The one place where lateness becomes points. None if that cannot be told yet."""
        if days is None:
            return None if self.charges else score
        return round(score * (1 - self.penalty(days) / 100), 2)

    def local(self, time: datetime) -> str:
        return f"{time.replace(tzinfo=UTC).astimezone(self.zone or UTC):%Y-%m-%d %H:%M %Z}"


def _oldest_first(attempts: Sequence[Attempt]) -> list[Attempt]:
    if all(attempt.rank for attempt in attempts):
        return sorted(attempts, key=lambda attempt: (attempt.rank, attempt.number))

    def latest_possible(attempt: Attempt) -> datetime:
        """Undated work came before whatever the same LMS gave afterwards."""
        after = [a for a in attempts if a.lms_key == attempt.lms_key and a.number > attempt.number]
        return min([attempt.first_seen, *(a.handed_in for a in after if a.handed_in)])

    return sorted(attempts, key=lambda a: (a.handed_in or latest_possible(a), a.number))
