"""Take a download into the course."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from grader.course.course import Course
from grader.course.removed import read_removed
from grader.gradebook.attempts import Attempts
from grader.gradebook.book import Book, open_gradebook
from grader.gradebook.downloads import record_download
from grader.gradebook.people import enrol, enrolled, everyone, students_by_key
from grader.lms.download import Entry, open_download
from grader.lms.groups import share_out
from grader.lms.identify import identify
from grader.lms.parcels import Parcel, Unplaced, digest_of, gather, unpack
from grader.lms.recognise import recognise
from grader.lms.removed_work import is_removed
from grader.lms.roster import Roster, course_roster
from grader.lms.roster_times import with_roster_times
from grader.lms.system import Download, Label, System
from grader.lms.systems.exchange import Exchange, inbox
from grader.model import times
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.person import SIMULATED


@dataclass
class Collected:
    students: int = 0
    new_attempts: int = 0
    system: str = ""
    late: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    not_on_roster: list[str] = field(default_factory=list)
    # The members' ids, by their group's name.
    groups: dict[str, list[str]] = field(default_factory=dict)
    # By student: the other name that their number came with, and why their work was not taken in.
    other_names: dict[str, str] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    # The students whose time the roster could not give, under the cause.
    undated: dict[str, list[str]] = field(default_factory=dict)
    unplaced: Unplaced = field(default_factory=dict)
    # The files, and the roster's rows, of students who were removed.
    removed: list[str] = field(default_factory=list)


def take_in(
    course: Course,
    assignment: str,
    source: Path | None = None,
    roster_file: Path | None = None,
    only: str | None = None,
) -> Collected:
    """With no `source`, collects from nbgrader's exchange. `only` is one student's id."""
    course.masters(assignment)
    path = source or inbox(course)
    with open_download(path) as entries, open_gradebook(course) as book:
        _refuse_simulated_class(course, book)
        roster = course_roster(course.root, roster_file, enrolled(book).values())
        inside = [entry for entry in entries if entry.has_usable_path]
        download = Download(course, assignment, path, inside)
        intake = _Intake(download, book, roster, None if source else Exchange())
        parcels = intake.parcels(entries, only)
        intake.record(parcels)
        # Only once every copy is on record may one displace another in submitted/.
        book.commit()
        intake.settle(parcels, only)
        book.commit()
    return intake.report


def _refuse_simulated_class(course: Course, book: Book) -> None:
    if any(student.startswith(SIMULATED) for student in everyone(course, book)):
        raise CourseError(
            "This course holds a simulated class. Delete gradebook.db and the simulated "
            "folders in submitted/ and autograded/ before you collect real work."
        )


class _Intake:
    """The stages of collecting one download. Each adds what it finds to `report`."""

    def __init__(
        self, download: Download, book: Book, roster: Roster, system: System | None
    ) -> None:
        self.download, self.book = download, book
        self.system, self._labelled = (
            (system, system.labels(download)) if system else recognise(download)
        )
        self.attempts = Attempts(download.course, book, download.assignment)
        self.report = Collected(system=self.system.name)
        self._removed, self._digest = read_removed(download.course.root), ""
        gone = {person.id for person in roster.people if self._removed.has(person)}
        self.roster = replace(roster, rows=[r for r in roster.rows if r.person.id not in gone])
        self.report.removed = [f"{student}, on the roster" for student in sorted(gone)]

    def parcels(self, entries: list[Entry], only: str | None) -> list[Parcel]:
        """Each attempt, with its student and, where anything gives one, its time."""
        report, download = self.report, self.download
        parcels, report.unplaced = gather(entries, self._labelled)
        shared = share_out(self.system, parcels, self.roster, self._roster_has_own_keys())
        report.groups = shared.members
        report.unplaced |= shared.unplaced
        parcels = self._enrol(shared.parcels, only)
        # With a removed student's files, as it is still the download that was collected before.
        self._digest = digest_of(shared.parcels if report.removed and not only else parcels)
        if not parcels and not report.removed:
            whose = f"work by {only}" if only else "student's work"
            causes = "".join(f"\n  {name}: {why}" for name, why in [*report.unplaced.items()][:12])
            raise CourseError(
                f"{download.source.name} holds no {whose} on {download.assignment}.{causes}"
            )
        parcels, report.undated = with_roster_times(
            self.system, download, parcels, self.roster, self.attempts
        )
        return parcels

    def _seen(self) -> dict[str, str]:
        scope = None if self.system.keys_last else self.download.assignment
        return students_by_key(self.book, self.system.name, scope)

    def _roster_has_own_keys(self) -> bool:
        """False too for a list whose numbers are those of another assignment."""
        anywhere, here = students_by_key(self.book, self.system.name, None), self._seen()
        return self.roster.is_from(self.system) and not any(
            anywhere.get(person.lms_id) == person.id and person.lms_id not in here
            for person in self.roster.people
        )

    def _enrol(self, parcels: list[Parcel], only: str | None) -> list[Parcel]:
        """The parcels with their students, all of them now in the gradebook."""
        stored, listed = enrolled(self.book), {person.id: person for person in self.roster.people}
        parcels = self._without(
            parcels, lambda label: is_removed(self._removed, self.system, label)
        )
        labels = {parcel.label.key: parcel.label for parcel in parcels if not parcel.student}
        seen = self._seen()
        if self.roster.is_from(self.system) and self.system.keys_last:
            seen = {p.lms_id: p.id for p in listed.values() if p.lms_id} | seen
        people = identify(self.system, labels, (stored | listed).values(), seen)
        # Under a new number, a removed student looks like a new one of the same name.
        returning = {
            key
            for key, person in people.items()
            if person.id not in stored and person.id not in listed
            if self._removed.has(person) or self._removed.has_name(person)
        }
        parcels = self._without(parcels, lambda label: label.key in returning)
        people = {key: person for key, person in people.items() if key not in returning}
        wanted = {key: person for key, person in people.items() if only in (None, person.id)}
        enrol(
            self.book, ({p.id: p for p in wanted.values() if p.id not in stored} | listed).values()
        )
        self.report.other_names = {
            person.id: labels[key].name
            for key, person in wanted.items()
            if not self.system.agrees(person, labels[key].name)
        }
        parcels = [replace(p, student=p.student or people[p.label.key].id) for p in parcels]
        return [parcel for parcel in parcels if only in (None, parcel.student)]

    def _without(self, parcels: list[Parcel], is_gone: Callable[[Label], bool]) -> list[Parcel]:
        """A group's copies have their students already, and stay."""
        kept = []
        for parcel in parcels:
            if not parcel.student and is_gone(parcel.label):
                self.report.removed += parcel.unplaced("")
            else:
                kept.append(parcel)
        return kept

    def record(self, parcels: list[Parcel]) -> None:
        # Every time is read before anything is written, in case one of them is unclear.
        handed_in = [self._time(parcel) for parcel in parcels]
        collected_before = record_download(self.book, self.download.assignment, self._digest)
        for parcel, time in zip(parcels, handed_in, strict=True):
            submission, unplaced = unpack(self.system, parcel, time)
            self.report.unplaced |= unplaced
            attempt = Attempt(
                submission.digest,
                first_seen=times.now(),
                handed_in=time,
                late=parcel.label.late,
                rank=parcel.rank,
                lms_key=f"{self.system.name}:{parcel.label.key}",
                handed_in_text=parcel.label.time,
                timestamp_txt=time,
            )
            if submission.problem:
                self.report.problems[parcel.student] = submission.problem
            if submission.work:
                is_new = self.attempts.add(parcel.student, attempt, submission, collected_before)
                self.report.new_attempts += is_new

    def _time(self, parcel: Parcel) -> datetime | None:
        text, where = parcel.label.time, parcel.files[0][1].name
        return times.instant(text, self.attempts.policy.zone, where) if text else None

    def settle(self, parcels: list[Parcel], only: str | None) -> None:
        """Put each student's attempt that counts into submitted/."""
        report, attempts = self.report, self.attempts
        students = sorted({parcel.student for parcel in parcels if attempts.of[parcel.student]})
        for student in students:
            attempt = attempts.settle(student)[1]
            days = attempts.policy.days_late(student, attempt)
            if days or (days is None and attempt.late):
                report.late.append(student)
        report.students = len(students)
        listed = {person.id for person in self.roster.people}
        report.not_on_roster = sorted(set(students) - listed) if listed else []
        if only is None:
            handed_in = self.download.course.students(self.download.assignment)
            absent = (listed or set(enrolled(self.book))) - set(handed_in)
            report.missing = sorted(s for s in absent if not attempts.policy.excuses(s))
