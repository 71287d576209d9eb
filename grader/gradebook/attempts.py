"""Every attempt at an assignment, and the one of them that lies in submitted/."""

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
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.submission import TIMESTAMP, Submission


class Attempts:
    """The caller commits the gradebook."""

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

    def _store(self, student: str, attempt: Attempt) -> Path:
        return self._course.root / "attempts" / student / self._assignment / str(attempt.number)

    def _folder(self, student: str) -> Path:
        return self._course.folder("submitted", self._assignment, student)

    def record(self, student: str, attempt: Attempt, copy: Submission | None = None) -> Attempt:
        last = max((earlier.number for earlier in self.of[student]), default=0)
        attempt = replace(attempt, number=last + 1, kept=copy is not None)
        # After a crash or a lost gradebook, attempts/ may hold copies that no row names.
        while copy and (store := self._store(student, attempt)).exists():
            if read_submission(store).files == copy.files:
                break
            attempt = replace(attempt, number=attempt.number + 1)
        if copy:
            save_folder(self._store(student, attempt), copy.files)
        self.of[student].append(attempt)
        row = asdict(attempt) | {"assignment": self._assignment, "student": student}
        self._db.execute(attempts.insert(), row)
        return attempt

    def in_place(self, student: str) -> tuple[Submission, Attempt]:
        """What lies in submitted/ now. Work not seen before is an attempt with number 0."""
        submission = read_submission(self._folder(student))
        digest, time = submission.digest, None
        if text := submission.files.get(TIMESTAMP, b"").decode(errors="replace").strip():
            try:
                time = times.instant(text[:100], UTC, TIMESTAMP)
            except CourseError:
                # One bad file must not stop a class. The work counts as undated.
                time = None
        same = [a for a in self.of[student] if (a.digest, a.timestamp_txt) == (digest, time)]
        if same:
            return submission, self.policy.pick(student, [a for a in same if a.kept] or same)
        new = Attempt(digest, times.now(), time, timestamp_txt=time)
        if kept := [attempt for attempt in self.of[student] if attempt.kept]:
            repaired = self.policy.pick(student, kept)
            # The instructor's repair of an attempt is as late, or as punctual, as that was.
            if time in (None, repaired.timestamp_txt):
                new = replace(repaired, digest=digest, timestamp_txt=time, kept=False, number=0)
        return submission, new

    def counting(self, student: str, placed: Attempt) -> Attempt:
        """The policy's pick, unless the instructor has put something else in its place."""
        if not placed.kept:
            return placed
        return self.policy.pick(student, [a for a in self.of[student] if a.kept])

    def settle(self, student: str) -> tuple[Submission, Attempt]:
        """Put the attempt that counts into submitted/, and return it."""
        kept = [attempt for attempt in self.of[student] if attempt.kept]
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

    def keep_what_is_in_place(self, student: str) -> None:
        """Copy work that was put straight into submitted/, before anything can displace it."""
        if self._folder(student).exists():
            submission, placed = self.in_place(student)
            if submission.problem:
                raise CourseError(f"Move {self._folder(student)} away first. {submission.problem}")
            if not placed.kept:
                self.record(student, placed, submission)


def timestamp_txt_for(time: datetime) -> bytes:
    return f"{time.isoformat(' ')} UTC".encode()
