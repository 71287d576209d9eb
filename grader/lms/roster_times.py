"""Take hand-in times from the LMS's class list, if it and the download show the same moment."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

from grader.gradebook.attempts import Attempts
from grader.lms.parcels import Parcel, unpack
from grader.lms.roster import Roster
from grader.lms.system import Download, System
from grader.model import times

# The list may be saved this long before the download, which takes a while to arrive.
SLACK = timedelta(minutes=10)


def with_roster_times(
    system: System, download: Download, parcels: list[Parcel], roster: Roster, attempts: Attempts
) -> tuple[list[Parcel], dict[str, list[str]]]:
    """The parcels, dated where that is safe, and the other students under the cause."""
    path, zone = roster.path, attempts.policy.zone
    if not (path and roster.is_from(system) and any(row.time for row in roster.rows)):
        return parcels, {}
    rows = {row.person.lms_id: row for row in roster.rows if row.time}
    listed_at, downloaded_at = times.modified(path), times.modified(download.source)

    def doubt(parcel: Parcel) -> str:
        row = rows.get(parcel.label.key)
        if not (row and system.agrees(row.person, parcel.label.name)):
            return "it has none for them. Give this assignment's own with --roster"
        if listed_at < downloaded_at - SLACK:
            return "it is older than the download. Download it again, and collect again"
        if zone is None:
            return "deadlines.toml sets no timezone. Set one, and collect again"
        time = times.instant(row.time, zone, f"{path.name}, {row.person.id}")
        if downloaded_at < time <= listed_at:
            return "they handed in again after the download. Download their work again"
        digests = {a.digest for a in attempts.of[parcel.student] if a.kept and a.handed_in == time}
        if digests and unpack(system, parcel, time)[0].digest not in digests:
            return "it gives the time of their earlier work. Download it again, and collect again"
        return ""

    dated, undated = [], defaultdict(list)
    for parcel in parcels:
        if cause := doubt(parcel):
            undated[f"No hand-in time from {path.name}, as {cause}"].append(parcel.student)
            dated.append(parcel)
        else:
            time = rows[parcel.label.key].time
            dated.append(replace(parcel, label=replace(parcel.label, time=time)))
    return dated, undated if attempts.policy.due else {}
