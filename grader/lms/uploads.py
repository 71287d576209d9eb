"""What can be uploaded to an LMS: an assignment's marks, marks from outside, or the total."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.lms.systems import all_systems
from grader.model.standing import Sheet, Standing
from grader.model.status import Status
from grader.model.total import TOTAL, State, Totals


@dataclass(frozen=True)
class Upload:
    name: str
    points: float
    standings: list[Standing]


def assignment_upload(sheet: Sheet) -> Upload:
    return Upload(sheet.assignment, sheet.points, sheet.standings)


def total_upload(totals: Totals) -> Upload:
    standings = list(_whole_term_standings(totals))
    for standing, total in zip(standings, totals.students, strict=True):
        standing.score = total.percent
    return Upload(TOTAL, 100, standings)


def outside_upload(totals: Totals, name: str) -> Upload:
    place, outside = next((n, p.outside) for n, p in enumerate(totals.term.parts) if p.name == name)
    assert outside
    standings = list(_whole_term_standings(totals))
    for standing, total in zip(standings, totals.students, strict=True):
        entry = total.entries[place]
        standing.excused = entry.state == State.EXCUSED
        standing.score = None if entry.percent is None else outside.points(entry.percent)
    return Upload(name, outside.out_of, standings)


def _whole_term_standings(totals: Totals) -> Iterator[Standing]:
    """With no marks yet, and only those LMS keys that mean the same in every assignment."""
    lasting = tuple(f"{system.name}:" for system in all_systems() if system.keys_last)
    keys: dict[str, set[str]] = {total.person.id: set() for total in totals.students}
    for standing in (s for sheet in totals.sheets.values() for s in sheet.standings):
        keys[standing.student].update(k for k in standing.lms_keys if k.startswith(lasting))
    for person in (total.person for total in totals.students):
        names = (person.id, person.first_name, person.last_name, person.email)
        yield Standing(*names, Status.NOT_FINAL, lms_keys=sorted(keys[person.id]))
