"""Every attempt at an assignment, and the one of them that lies in submitted/."""

import glob
import re
from collections import defaultdict
from dataclasses import asdict, fields, replace
from datetime import UTC, datetime
from pathlib import Path

from nbgrader.api import Gradebook

from grader.course.course import Course
from grader.course.deadlines import read_policy
from grader.files.saving import save_folder
from grader.files.submitted import read_submission
from grader.gradebook.tables import attempts
from grader.model import times
from grader.model.attempt import RECOVERED, Attempt
from grader.model.errors import CourseError
from grader.model.submission import TIMESTAMP, Submission


class Attempts:
    """The caller commits the gradebook, apart from the rows that opening this recovers."""

    def __init__(self, course: Course, book: Gradebook, assignment: str) -> None:
        self._course, self._db, self._assignment = course, book.db, assignment
        self.policy = read_policy(course.root, assignment, course.assignments())
        self.of: dict[str, list[Attempt]] = defaultdict(list)
        query = attempts.select().filter_by(assignment=assignment).order_by(attempts.c.number)
        for row in book.db.execute(query).mappings():
            attempt = Attempt(
                **{field.name: row[attempts.c[field.name]] for field in fields(Attempt)}
            )
            if attempt.handed_in_text:
                time = times.instant(attempt.handed_in_text, self.policy.zone, row["student"])
                attempt = replace(attempt, handed_in=time)
            self.of[row["student"]].append(attempt)
        if strays := self._copies_not_on_record():
            for student, folder in strays:
                self._recover(student, folder)
            self._db.commit()

    def _store(self, student: str, attempt: Attempt) -> Path:
        return self._course.root / "attempts" / student / self._assignment / str(attempt.number)

    def _folder(self, student: str) -> Path:
        return self._course.folder("submitted", self._assignment, student)

    def _kept(self, student: str) -> list[Attempt]:
        return [attempt for attempt in self.of[student] if attempt.kept]

    def _write(self, student: str, attempt: Attempt) -> None:
        """In place of any row with its number."""
        where = {"assignment": self._assignment, "student": student, "number": attempt.number}
        self._db.execute(attempts.delete().filter_by(**where))
        self._db.execute(attempts.insert(), asdict(attempt) | where)
        others = [other for other in self.of[student] if other.number != attempt.number]
        self.of[student] = sorted([*others, attempt], key=lambda each: each.number)

    def _copies_not_on_record(self) -> list[tuple[str, Path]]:
        """A crash, a lost gradebook or an older one leaves these in attempts/."""
        kept = {(s, str(a.number)) for s, each in self.of.items() for a in each if a.kept}
        folders = (self._course.root / "attempts").glob(f"*/{glob.escape(self._assignment)}/*/")
        copies = [(f.parts[-3], f) for f in folders if re.fullmatch(r"[1-9]\d*", f.name)]
        strays = [(student, f) for student, f in copies if (student, f.name) not in kept]
        return sorted(strays, key=lambda stray: int(stray[1].name))

    def _recover(self, student: str, folder: Path) -> None:
        copy, number = read_submission(folder), int(folder.name)
        # Moving a course can make a folder seem newer than it is, and out of order, but not older.
        earlier = [attempt.first_seen for attempt in self._kept(student) if attempt.number < number]
        seen, time = max([times.modified(folder), *earlier]), _time_stamp(copy)
        attempt = Attempt(copy.digest, seen, time, lms_key=RECOVERED, timestamp_txt=time)
        self._write(student, replace(attempt, kept=True, number=number))

    def record(self, student: str, attempt: Attempt, copy: Submission | None = None) -> Attempt:
        last = max((earlier.number for earlier in self.of[student]), default=0)
        attempt = replace(attempt, number=last + 1, kept=copy is not None)
        if copy:
            save_folder(self._store(student, attempt), copy.files)
        self._write(student, attempt)
        return attempt

    def add(self, student: str, attempt: Attempt, copy: Submission, seen_before: bool) -> bool:
        """Keep an attempt from a download, and return whether it is new.

        `seen_before` says whether this very download has been collected already.
        """
        kept = self._kept(student)
        has_order = bool(attempt.handed_in or attempt.rank)
        # With no time or number to tell by, a new download that goes back to an earlier version
        # is a new attempt.
        rivals = kept if has_order or seen_before else kept[-1:]
        same_moment = [other for other in rivals if _is_same_moment(attempt, other)]
        if any(other.digest == attempt.digest and not other.is_recovered for other in same_moment):
            return False
        # A damaged download must not displace the good copy of the same attempt.
        if copy.problem and has_order and same_moment:
            return False
        if vaguer := next((other for other in kept if _tells_more(attempt, other)), None):
            self._complete(student, vaguer, attempt)
            return vaguer.is_recovered
        self._keep_what_is_in_place(student)
        self.record(student, attempt, copy)
        return True

    def _complete(self, student: str, vaguer: Attempt, attempt: Attempt) -> None:
        """Give an attempt on record, and the instructor's repairs of it, what an LMS now says."""
        repairs = [a for a in self.of[student] if not a.kept and a.first_seen == vaguer.first_seen]
        for each in [vaguer, *repairs]:
            told = replace(each, late=attempt.late, rank=attempt.rank, lms_key=attempt.lms_key)
            if attempt.handed_in:
                text = attempt.handed_in_text
                told = replace(told, handed_in=attempt.handed_in, handed_in_text=text)
            self._write(student, told)

    def in_place(self, student: str) -> tuple[Submission, Attempt]:
        """What lies in submitted/ now. Work not seen before is an attempt with number 0."""
        submission = read_submission(self._folder(student))
        digest, time = submission.digest, _time_stamp(submission)
        same = [a for a in self.of[student] if (a.digest, a.timestamp_txt) == (digest, time)]
        if same:
            return submission, self.policy.pick(student, [a for a in same if a.kept] or same)
        new = Attempt(digest, times.now(), time, timestamp_txt=time)
        if kept := self._kept(student):
            repaired = self.policy.pick(student, kept)
            # The instructor's repair of an attempt is as late, or as punctual, as that was.
            if time in (None, repaired.timestamp_txt):
                new = replace(repaired, digest=digest, timestamp_txt=time, kept=False, number=0)
        return submission, new

    def counting(self, student: str, placed: Attempt) -> Attempt:
        """The policy's pick, unless the instructor has put something else in its place."""
        if not placed.kept:
            return placed
        return self.policy.pick(student, self._kept(student))

    def is_undecided(self, student: str, placed: Attempt) -> bool:
        """Whether a hand-in time is needed to tell which attempt counts."""
        return placed.kept and self.policy.is_undecided(student, self._kept(student))

    def settle(self, student: str) -> tuple[Submission, Attempt]:
        """Put the attempt that counts into submitted/, and return it."""
        kept = self._kept(student)
        if self._folder(student).exists() or not kept:
            submission, placed = self.in_place(student)
            if not placed.number:
                placed = self.record(student, placed)
            chosen = self.counting(student, placed)
            if chosen == placed:
                return submission, placed
        else:
            chosen = self.policy.pick(student, kept)
        if not (store := self._store(student, chosen)).exists():
            raise CourseError(f"{store} is missing, but it holds the attempt that counts.")
        submission = read_submission(store)
        save_folder(self._folder(student), submission.files)
        return submission, chosen

    def _keep_what_is_in_place(self, student: str) -> None:
        """Copy work that was put straight into submitted/, before anything can displace it."""
        if self._folder(student).exists():
            submission, placed = self.in_place(student)
            if submission.problem and not submission.files:
                raise CourseError(f"Move {self._folder(student)} away first. {submission.problem}")
            if not placed.kept:
                self.record(student, placed, submission)


def _is_same_moment(attempt: Attempt, other: Attempt) -> bool:
    return attempt.rank == other.rank and attempt.handed_in in (None, other.handed_in)


def _tells_more(attempt: Attempt, other: Attempt) -> bool:
    """Whether `other` is this same handing-in, on record with less known of it."""
    if attempt.digest != other.digest:
        return False
    if attempt.handed_in is None:
        return other.is_recovered
    if other.handed_in:
        return other.is_recovered and attempt.handed_in == other.handed_in
    return attempt.handed_in <= other.first_seen and other.late is None


def _time_stamp(submission: Submission) -> datetime | None:
    text = submission.files.get(TIMESTAMP, b"").decode(errors="replace").strip()
    try:
        return times.instant(text[:100], UTC, TIMESTAMP) if text else None
    except CourseError:
        # One bad file must not stop a class. The work counts as undated.
        return None


def timestamp_txt_for(time: datetime) -> bytes:
    return f"{time.isoformat(' ')} UTC".encode()
