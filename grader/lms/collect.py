"""Take a download into the course."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import accumulate
from pathlib import Path

from grader.course.course import Course
from grader.gradebook.attempts import Attempts, timestamp_txt_for
from grader.gradebook.book import Book, open_gradebook
from grader.gradebook.downloads import record_download
from grader.gradebook.people import enrol, enrolled, everyone, students_by_key
from grader.lms import roster
from grader.lms.download import READ_ERRORS, Entry, open_download
from grader.lms.identify import identify
from grader.lms.recognise import recognise
from grader.lms.roster import read_roster
from grader.lms.system import Label, Labelled, System
from grader.lms.systems.exchange import inbox
from grader.model import submission as limits
from grader.model import times
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.person import SIMULATED, Person
from grader.model.submission import TIMESTAMP, Submission, is_clutter


@dataclass
class Collected:
    system: str
    students: int = 0
    new_attempts: int = 0
    late: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    not_on_roster: list[str] = field(default_factory=list)
    # Each file's name, and why it could not be placed.
    unplaced: list[tuple[str, str]] = field(default_factory=list)


def take_in(
    course: Course, assignment: str, source: Path | None = None, roster_file: Path | None = None
) -> Collected:
    """With no `source`, collects from nbgrader's exchange."""
    course.masters(assignment)
    if roster_file is None and (course.root / roster.FILE).exists():
        roster_file = course.root / roster.FILE
    listed = read_roster(roster_file) if roster_file else []
    source = source or inbox(course)
    with open_download(source) as entries, open_gradebook(course) as book:
        if any(student.startswith(SIMULATED) for student in everyone(course, book)):
            raise CourseError(
                "This course holds a simulated class. Delete gradebook.db and the simulated "
                "folders in submitted/ and autograded/ before you collect real work."
            )
        usable = [entry for entry in entries if not entry.fault]
        system, labelled = recognise(usable, assignment)
        report = Collected(system.name, unplaced=[(e.name, e.fault) for e in entries if e.fault])
        groups = _by_attempt(usable, labelled, report)
        if not groups:
            raise CourseError(f"{source.name} holds no student's work on {assignment}.")
        attempts = Attempts(course, book, assignment)
        # Every time is read before anything is written, in case one of them is unclear.
        zone = attempts.policy.zone
        when = {g.time: times.instant(g.time, zone, source.name) for g in groups if g.time}
        people = _enrol(book, assignment, system, groups, listed)

        collected_before = _seen_before(book, assignment, groups)
        for label, files in groups.items():
            student, time = people[label.key].id, when.get(label.time)
            if submission := _read(system, files, time, report):
                attempt = Attempt(
                    submission.digest,
                    first_seen=times.now(),
                    handed_in=time,
                    late=label.late,
                    rank=max(each.rank or 0 for each, _ in files) or None,
                    lms_key=f"{system.name}:{label.key}",
                    handed_in_text=label.time,
                    timestamp_txt=time,
                )
                if _is_new(attempt, attempts.of[student], collected_before):
                    attempts.keep_what_is_in_place(student)
                    attempts.record(student, attempt, submission)
                    report.new_attempts += 1
        # Only once every copy is on record may one displace another in submitted/.
        book.commit()
        students = sorted({person.id for person in people.values() if attempts.of[person.id]})
        for student in students:
            attempt = attempts.settle(student)[1]
            days = attempts.policy.days_late(student, attempt)
            if days or (days is None and attempt.late):
                report.late.append(student)
        book.commit()
        report.students = len(students)
        expected = [person.id for person in listed] or enrolled(book)
        report.missing = sorted(set(expected) - set(course.students(assignment)))
        report.not_on_roster = sorted(set(students) - {p.id for p in listed}) if listed else []
    return report


def _by_attempt(
    entries: list[Entry], labelled: Labelled, report: Collected
) -> dict[Label, Labelled]:
    groups: dict[Label, Labelled] = defaultdict(list)
    labels = {entry: label for label, entry in labelled}
    for entry in entries:
        if (label := labels.get(entry)) is None:
            if entry.parts[-1] != "index.html":
                report.unplaced.append((entry.name, "its name does not say whose it is"))
        elif {".", ".."} & set(label.file.split("/")) or any(
            map(is_clutter, label.file.split("/"))
        ):
            report.unplaced.append((entry.name, "its name cannot be used"))
        elif label.file:
            groups[replace(label, file="", rank=None)].append((label, entry))
    return groups


def _enrol(
    book: Book,
    assignment: str,
    system: System,
    groups: dict[Label, Labelled],
    listed: list[Person],
) -> dict[str, Person]:
    """The student for each of the LMS's identifiers, all of them now in the gradebook."""
    stored = enrolled(book)
    seen = students_by_key(book, system.name, None if system.keys_last else assignment)
    names = {label.key: label.name for label in groups}
    on_roster = {person.id: person for person in listed}
    people = identify(system, names, (stored | on_roster).values(), seen)
    enrol(book, ({p.id: p for p in people.values() if p.id not in stored} | on_roster).values())
    return people


def _read(
    system: System, files: Labelled, time: datetime | None, report: Collected
) -> Submission | None:
    if sum(entry.size for _, entry in files) > limits.MAX_BYTES or len(files) >= limits.MAX_FILES:
        limit = f"{limits.MAX_BYTES >> 20} MB or {limits.MAX_FILES} files"
        report.unplaced += [(entry.name, f"the attempt is over {limit}") for _, entry in files]
        return None
    # A time stamp comes from the LMS, never from a file that the student chose.
    contents = {TIMESTAMP: timestamp_txt_for(time)} if time else {}
    # Names that are spoken for, in lower case as some disks ignore it.
    files_taken, folders_taken = {TIMESTAMP, "feedback"}, set[str]()
    for label, entry in files:
        name = label.file
        if name in system.receipts:
            continue
        while True:
            *folders, whole = accumulate(name.casefold().split("/"), "{}/{}".format)
            if files_taken.isdisjoint([*folders, whole]) and whole not in folders_taken:
                break
            name = f"{len(files_taken)}-{name}"
        files_taken.add(whole)
        folders_taken.update(folders)
        try:
            contents[name] = entry.read()
        except READ_ERRORS as error:
            report.unplaced.append((entry.name, f"it cannot be read ({error})"))
    submission = Submission(contents)
    return submission if submission.work else None


def _seen_before(book: Book, assignment: str, groups: dict[Label, Labelled]) -> bool:
    """Whether this very download has been collected. From now on, it has."""
    contents = hashlib.sha256()
    for _, entry in (pair for files in groups.values() for pair in files):
        with suppress(*READ_ERRORS):
            contents.update(entry.name.encode())
            contents.update(entry.read() if entry.size <= limits.MAX_BYTES else b"")
    return record_download(book, assignment, contents.hexdigest())


def _is_new(attempt: Attempt, earlier: list[Attempt], collected_before: bool) -> bool:
    kept = [other for other in earlier if other.kept]
    # With no time or number to tell by, a new download that goes back to an earlier version is
    # a new attempt.
    rivals = kept if attempt.handed_in or attempt.rank or collected_before else kept[-1:]
    same = (attempt.digest, attempt.handed_in, attempt.rank)
    return all((other.digest, other.handed_in, other.rank) != same for other in rivals)
