"""What happened when one notebook was run."""

import re
from dataclasses import dataclass, field

from grader.grading.remote import Error
from grader.model.master import Cell, Master
from grader.model.result import Mark

MOST_NAMED = 4
_MAGIC = re.compile(r"get_ipython\(\)\.run_line_magic\('(\w+)', .(.*).\)")


@dataclass(frozen=True)
class Failure:
    """A piece of the student's code that raised."""

    # "the cell spread", or "an added cell".
    place: str
    source: str
    error: Error

    @property
    def opening(self) -> str:
        """Its first line of code, as the student typed it."""
        lines = [line.strip() for line in self.source.splitlines()]
        first = next((line for line in lines if line and not line.startswith("#")), "")[:200]
        first = _MAGIC.sub(r"%\1 \2", first).strip()
        return first if len(first) <= 50 else f"{first[:49]}…"


@dataclass
class Record:
    # These three are by test cell. `errors` has what the student's code raised in it.
    marks: dict[str, Mark] = field(default_factory=dict)
    errors: dict[str, Error] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # What may be this machine's doing. Each reads on from "It".
    troubles: list[str] = field(default_factory=list)
    # Why it was not run to the end, if the work itself is the cause.
    problem: str = ""

    def lost(self, master: Master) -> list[Cell]:
        """The tests that did not give all their points."""
        earned = {name: mark.score for name, mark in self.marks.items()}
        return [test for test in master.with_role("test") if earned.get(test.name, 0) < test.points]

    def what_was_skipped(self) -> list[str]:
        """One note, or none."""
        named = [f"`{each.opening}` ({each.error.name})" for each in self.failures[:MOST_NAMED]]
        named += [f"and {more} more"] if (more := len(self.failures) - len(named)) else []
        return (
            [f"Skipped after an error, and the rest was run: {', '.join(named)}."] if named else []
        )
