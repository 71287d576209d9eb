"""Take a download into the course."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import accumulate
from pathlib import Path

import sqlalchemy as sql
from nbgrader import api
from nbgrader.exchange.default import Exchange

from grader import times
from grader.collect import roster
from grader.collect.download import READ_ERRORS, Entry, open_download
from grader.collect.identify import identify
from grader.collect.layouts import PLAIN, Label, recognise
from grader.collect.roster import Person, read_roster
from grader.course import Course
from grader.deadlines import Attempt
from grader.gradebook.attempts import Attempts, as_stamp
from grader.gradebook.tables import attempts as attempts_table
from grader.gradebook.tables import downloads
from grader.gradebook.write import STUDENTS
from grader.grading import submission as limits
from grader.grading.submission import TIMESTAMP, Submission, is_clutter
from grader.root import CourseError
from grader.simulate import PREFIX, everyone

Files = list[tuple[Label, Entry]]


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


def collect(
    course: Course, assignment: str, source: Path | None = None, roster_file: Path | None = None
) -> Collected:
    """With no `source`, collects from nbgrader's exchange."""
    course.masters(assignment)
    if roster_file is None and (course.root / roster.FILE).exists():
        roster_file = course.root / roster.FILE
    listed = read_roster(roster_file) if roster_file else []
    source = source or _inbox(course)
    with open_download(source) as entries, course.gradebook() as book:
        if any(student.startswith(PREFIX) for student in everyone(course, book)):
            raise CourseError(
                "This course holds a simulated class. Delete gradebook.db and the simulated "
                "folders in submitted/ and autograded/ before you collect real work."
            )
        system, labels = recognise([entry for entry in entries if not entry.fault], assignment)
        report = Collected(system, unplaced=[(e.name, e.fault) for e in entries if e.fault])
        groups = _by_attempt([entry for entry in entries if not entry.fault], labels, report)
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
            if submission := _read(files, time, report):
                attempt = Attempt(
                    submission.digest,
                    received=times.now(),
                    time=time,
                    late=label.late,
                    rank=max(each.rank or 0 for each, _ in files) or None,
                    lms_key=f"{system}:{label.key}",
                    clock=label.time,
                    stamp=time,
                )
                if _is_new(attempt, attempts.of[student], collected_before):
                    attempts.keep_what_is_in_place(student)
                    attempts.record(student, attempt, submission)
                    report.new_attempts += 1
        # Only once every copy is on record may one displace another in submitted/.
        book.db.commit()
        students = sorted({person.id for person in people.values() if attempts.of[person.id]})
        for student in students:
            attempt = attempts.settle(student)[1]
            days = attempts.policy.days_late(student, attempt)
            if days or (days is None and attempt.late):
                report.late.append(student)
        book.db.commit()
        report.students = len(students)
        expected = [person.id for person in listed] or book.db.scalars(sql.select(STUDENTS.c.id))
        report.missing = sorted(set(expected) - set(course.students(assignment)))
        report.not_on_roster = sorted(set(students) - {p.id for p in listed}) if listed else []
    return report


def _inbox(course: Course) -> Path:
    root = course.config.Exchange.get("root") or Exchange.root.default()
    inbox = Path(root, course.directory.course_id, "inbound")
    if not inbox.is_dir():
        raise CourseError(f"Give a zip or a folder: there is no nbgrader exchange at {inbox}.")
    return inbox


def _by_attempt(
    entries: list[Entry], labels: list[Label | None], report: Collected
) -> dict[Label, Files]:
    groups: dict[Label, Files] = defaultdict(list)
    for entry, label in zip(entries, labels, strict=True):
        if label is None:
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
    book: api.Gradebook,
    assignment: str,
    system: str,
    groups: dict[Label, Files],
    listed: list[Person],
) -> dict[str, Person]:
    """The student for each of the LMS's identifiers, all of them now in the gradebook."""
    stored = {
        row.id: Person(row.id, row.first_name or "", row.last_name or "", row.email or "")
        for row in book.db.execute(STUDENTS.select())
    }
    keys = sql.select(attempts_table.c.lms_key, attempts_table.c.student)
    if system in ("Moodle", PLAIN):
        keys = keys.where(attempts_table.c.assignment == assignment)
    seen = {
        key.partition(":")[2]: student
        for key, student in book.db.execute(keys)
        if key.startswith(f"{system}:")
    }
    names = {label.key: label.name for label in groups}
    on_roster = {person.id: person for person in listed}
    people = identify(system, names, (stored | on_roster).values(), seen)

    for person in ({p.id: p for p in people.values() if p.id not in stored} | on_roster).values():
        fields = ("first_name", "last_name", "email")
        row = {name: _without_markup(getattr(person, name)) for name in fields}
        if person.id in stored:
            known = {name: value for name, value in row.items() if value}
            book.db.execute(STUDENTS.update().filter_by(id=person.id).values(id=person.id, **known))
        else:
            book.db.execute(STUDENTS.insert(), row | {"id": person.id})
    return people


def _without_markup(text: str) -> str:
    """The formgrader puts a student's name into its pages as it stands."""
    return text[:128].translate(str.maketrans('<>"', "‹›”"))


def _read(files: Files, time: datetime | None, report: Collected) -> Submission | None:
    if sum(entry.size for _, entry in files) > limits.MAX_BYTES or len(files) >= limits.MAX_FILES:
        limit = f"{limits.MAX_BYTES >> 20} MB or {limits.MAX_FILES} files"
        report.unplaced += [(entry.name, f"the attempt is over {limit}") for _, entry in files]
        return None
    # A time stamp comes from the LMS, never from a file that the student chose.
    contents = {TIMESTAMP: as_stamp(time)} if time else {}
    # Names that are spoken for, in lower case as some disks ignore it.
    files_taken, folders_taken = {TIMESTAMP, "feedback"}, set[str]()
    for label, entry in files:
        name = label.file
        if name == TIMESTAMP and report.system == "the nbgrader exchange":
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


def _seen_before(book: api.Gradebook, assignment: str, groups: dict[Label, Files]) -> bool:
    """Whether this very download has been collected. From now on, it has."""
    contents = hashlib.sha256()
    for _, entry in (pair for files in groups.values() for pair in files):
        with suppress(*READ_ERRORS):
            contents.update(entry.name.encode())
            contents.update(entry.read() if entry.size <= limits.MAX_BYTES else b"")
    row = {"assignment": assignment, "digest": contents.hexdigest()}
    if book.db.execute(downloads.select().filter_by(**row)).first():
        return True
    book.db.execute(downloads.insert(), row)
    return False


def _is_new(attempt: Attempt, earlier: list[Attempt], collected_before: bool) -> bool:
    kept = [other for other in earlier if other.kept]
    # With no time or number to tell by, a new download that goes back to an earlier version is
    # a new attempt.
    rivals = kept if attempt.time or attempt.rank or collected_before else kept[-1:]
    same = (attempt.digest, attempt.time, attempt.rank)
    return all((other.digest, other.time, other.rank) != same for other in rivals)
