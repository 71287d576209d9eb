"""The term's rules: what counts towards the course total, and for how much."""

from dataclasses import dataclass
from pathlib import Path

from grader.model.policy import Policy


@dataclass(frozen=True)
class Outside:
    """Marks that were given elsewhere, such as a paper exam's, in a spreadsheet."""

    path: Path
    out_of: float
    # The title of their column, where the sheet does not make it plain.
    column: str = ""
    # How far above `out_of` a mark may go.
    extra_credit: float = 0

    def points(self, percent: float) -> float:
        return percent * self.out_of / 100


@dataclass(frozen=True)
class Part:
    """An assignment, or marks from outside."""

    name: str
    policy: Policy
    weight: float = 1
    droppable: bool = True
    outside: Outside | None = None

    @property
    def takes_late_days(self) -> bool:
        """A free day is not spent where lateness would cost nothing."""
        return self.policy.charges and self.weight > 0 and not self.outside


@dataclass(frozen=True)
class Term:
    # In the order in which they are due.
    parts: list[Part]
    drop_lowest: int = 0
    late_days: int = 0
    # The report names those whose mean so far is below this percentage.
    behind_below: float = 60

    def spenders_up_to(self, assignment: str) -> list[Part]:
        """The parts that take late days, ending with this one. Empty if it takes none."""
        spenders = [part for part in self.parts if part.takes_late_days and self.late_days]
        names = [part.name for part in spenders]
        return spenders[: names.index(assignment) + 1] if assignment in names else []
