"""Where each student stands on an assignment. Export, feedback and the report all read this."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

import sqlalchemy as sql
from nbgrader import api

from grader.course import Course
from grader.deadlines import FILE, Attempt, Policy
from grader.gradebook.attempts import Attempts
from grader.gradebook.tables import results
from grader.gradebook.write import ASSIGNMENTS, COMMENTS, GRADES, NOTEBOOKS, STUDENTS
from grader.master import Exercise, Master
from grader.root import CourseError

Status = Literal[
    "final",
    "needs marking",
    "needs attention",
    "hand-in time unknown",
    "resubmitted",
    "master changed",
    "not graded",
    "missing",
]
# With these, the gradebook's marks are not marks of the work that counts now.
OUT_OF_DATE = ("resubmitted", "master changed", "not graded", "missing")
CELLS = api.BaseCell.__table__


@dataclass(frozen=True, slots=True)
class CellMark:
    score: float | None = None
    awaits_marker: bool = True
    by_hand: bool = False
    message: str = ""
    mistake: str = ""


@dataclass
class Standing:
    student: str
    first_name: str
    last_name: str
    email: str
    status: Status = "missing"
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    attempt: Attempt | None = None
    # "Canvas:101": one for each way in which their work has come in.
    lms_keys: list[str] = field(default_factory=list)
    days_late: int | None = 0
    # Both by (notebook, cell).
    marks: dict[tuple[str, str], CellMark] = field(default_factory=dict)
    comments: dict[tuple[str, str], str] = field(default_factory=dict)
    # After any late penalty, and only when the status is final.
    score: float | None = None

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip() or self.student

    @property
    def earned(self) -> float:
        return sum(mark.score or 0 for mark in self.marks.values())

    def marks_on(self, master: Master, exercise: Exercise) -> list[CellMark]:
        return [self.marks.get((master.name, cell.name), CellMark()) for cell in exercise.marked]

    def score_on(self, master: Master, exercise: Exercise) -> float | None:
        marks = self.marks_on(master, exercise)
        if any(mark.awaits_marker for mark in marks):
            return None
        return sum(mark.score or 0 for mark in marks)


@dataclass(frozen=True)
class Sheet:
    assignment: str
    masters: list[Master]
    policy: Policy
    standings: list[Standing]

    @property
    def exercises(self) -> list[tuple[Master, Exercise]]:
        return [(master, exercise) for master in self.masters for exercise in master.exercises]

    @property
    def points(self) -> float:
        return sum(exercise.points for _, exercise in self.exercises)


def read_sheet(course: Course, assignment: str, only: str | None = None) -> Sheet:
    """Everyone whom the course knows of, or `only` one student."""
    masters = course.graded_masters(assignment)
    with course.gradebook() as book:
        attempts = Attempts(course, book, assignment)
        standings = {
            row.id: Standing(row.id, row.first_name or "", row.last_name or "", row.email or "")
            for row in book.db.execute(STUDENTS.select())
        }
        handed_in = course.students(assignment)
        standings |= {s: Standing(s, "", "", "") for s in handed_in if s not in standings}
        policy, known = attempts.policy, {student.casefold() for student in standings}
        if only is not None:
            standings, handed_in = {only: standings[only]}, [only]
        graded = [_read_marks(book, master, standings) for master in masters]
        for student in handed_in:
            standing, placed = standings[student], attempts.in_place(student)[1]
            standing.attempt = attempts.counting(student, placed)
            keys = (attempt.lms_key for attempt in attempts.of[student] if attempt.lms_key)
            standing.lms_keys = list(dict.fromkeys(keys))
            standing.days_late = policy.days_late(student, standing.attempt)
            _decide(standing, masters, [rows.get(student) for rows in graded], policy)
            others = {a.digest for a in attempts.of[student] if a.kept} - {standing.attempt.digest}
            if others and standing.attempt.kept:
                count = len(others) + 1
                standing.notes.append(f'Of {count} attempts, the "{policy.attempt}" one counts.')

    strangers = sorted({*policy.extensions, *policy.submitted} - known)
    if strangers and any(standing.days_late != 0 for standing in standings.values()):
        raise CourseError(
            f"{FILE} names {', '.join(strangers)}, but no student has that id, so someone may be "
            "marked late by mistake. Correct the id, or add the student to the roster."
        )
    return Sheet(assignment, masters, policy, [standings[s] for s in sorted(standings)])


def _read_marks(
    book: api.Gradebook, master: Master, standings: dict[str, Standing]
) -> dict[str, Any]:
    """Fills in marks and comments, and returns each student's row of results."""
    try:
        notebook = book.find_notebook(master.name, master.assignment)
    except api.MissingEntry:
        return {}
    ours = NOTEBOOKS.c.notebook_id == notebook.id
    if len(standings) == 1:
        ours &= ASSIGNMENTS.c.student_id.in_(standings)

    def rows(table: sql.Table, key: Any, *columns: Any) -> Any:
        query = sql.select(ASSIGNMENTS.c.student_id, table, *columns).select_from(NOTEBOOKS)
        query = query.join(ASSIGNMENTS).join(table, key == NOTEBOOKS.c.id).where(ours)
        return book.db.execute(
            query.join(CELLS, CELLS.c.id == table.c.cell_id) if columns else query
        )

    graded = {row.student_id: row for row in rows(results, results.c.id)}
    diagnoses = defaultdict[str, Any](dict, {s: row.diagnoses for s, row in graded.items()})
    for row in rows(GRADES, GRADES.c.notebook_id, CELLS.c.name):
        score = row.auto_score if row.manual_score is None else row.manual_score
        standings[row.student_id].marks[master.name, row.name] = CellMark(
            None if score is None else score + (row.extra_credit or 0),
            row.needs_manual_grade or score is None,
            row.manual_score is not None,
            *diagnoses[row.student_id].get(row.name, ()),
        )
    for row in rows(COMMENTS, COMMENTS.c.notebook_id, CELLS.c.name):
        if comment := row.manual_comment or row.auto_comment:
            standings[row.student_id].comments[master.name, row.name] = comment
    return graded


def _decide(standing: Standing, masters: list[Master], rows: list[Any], policy: Policy) -> None:
    assert standing.attempt
    if any(row is None for row in rows):
        standing.status = "not graded"
    elif any(row.submission_digest != standing.attempt.digest for row in rows):
        standing.status = "resubmitted"
    elif any(row.master_digest != master.digest for row, master in zip(rows, masters, strict=True)):
        standing.status = "master changed"
    else:
        standing.notes = [note for row in rows for note in row.notes]
        standing.problem = " ".join(dict.fromkeys(row.problem for row in rows if row.problem))
        if any(mark.awaits_marker for mark in standing.marks.values()):
            standing.status = "needs attention" if standing.problem else "needs marking"
        else:
            standing.score = policy.after_penalty(standing.earned, standing.days_late)
            standing.status = "hand-in time unknown" if standing.score is None else "final"
        return
    standing.marks.clear()
    standing.comments.clear()
