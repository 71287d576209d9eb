"""One page for the instructor: the whole term, and who is falling behind."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

from grader.course.course import Course
from grader.files.saving import save_file
from grader.model import times
from grader.model.policy import Policy
from grader.model.term import Part
from grader.model.total import State, Totals
from grader.pages.behind import SLIP, falling_behind
from grader.pages.progress import term_progress
from grader.pages.render import templates
from grader.pages.report import BINS


@dataclass(frozen=True)
class PartRow:
    part: Part
    states: Counter[State]
    # Of the final marks, in per cent.
    median: float | None

    @property
    def has_begun(self) -> bool:
        return any(self.states[state] for state in (State.FINAL, State.MISSING, State.WAITING))


def write_term_report(course: Course, totals: Totals) -> Path:
    percents = [total.percent for total in totals.students if total.percent is not None]
    counts, edges = np.histogram(np.minimum(percents, 100), BINS, range=(0, 100))
    parts = totals.term.parts
    html = templates.get_template("term.html").render(
        stamp="",
        written=(parts[0].policy if parts else Policy()).local(times.now()),
        totals=totals,
        State=State,
        todo=[each for each in term_progress(course, totals) if each.step],
        behind=falling_behind(totals),
        slip=SLIP,
        final=len(percents),
        quartiles=np.percentile(percents, [25, 50, 75]).tolist() if percents else [],
        counts=counts.tolist(),
        edges=edges.tolist(),
        parts=[_part_row(totals, place) for place in range(len(parts))],
        days_left=_late_days_left(totals),
    )
    save_file(path := course.root / "reports" / "term.html", html.encode())
    return path


def _part_row(totals: Totals, place: int) -> PartRow:
    entries = [total.entries[place] for total in totals.students]
    marks = [entry.percent or 0 for entry in entries if entry.state == State.FINAL]
    states = Counter(entry.state for entry in entries)
    return PartRow(totals.term.parts[place], states, median(marks) if marks else None)


def _late_days_left(totals: Totals) -> dict[str, int | None]:
    """By student. None while the lateness of any of their work is unknown."""
    term = totals.term
    left: dict[str, int | None] = {total.person.id: term.late_days for total in totals.students}
    sheets = [totals.sheets.get(part.name) for part in term.parts if part.takes_late_days]
    for standing in (s for sheet in sheets if sheet for s in sheet.standings):
        if standing.days_charged is None:
            left[standing.student] = None if left[standing.student] != 0 else 0
        elif standing.late_days:
            left[standing.student] = standing.late_days.left
    return left
