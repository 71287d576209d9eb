"""Read each student's standing from the gradebook, the attempts and the late policy."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sql
from nbgrader import api

from grader.course.course import Course
from grader.course.removed import refuse_removed
from grader.course.settings import FILE
from grader.gradebook.attempts import Attempts
from grader.gradebook.book import open_gradebook
from grader.gradebook.due_dates import due_date_clash
from grader.gradebook.lateness import Lateness
from grader.gradebook.marking.lines import rubric_lines
from grader.gradebook.people import enrolled
from grader.gradebook.tables import (
    ASSIGNMENTS,
    CELLS,
    COMMENTS,
    GRADES,
    NOTEBOOKS,
    results,
)
from grader.model.attempt import Attempt
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.policy import Policy
from grader.model.standing import CellMark, Sheet, Standing
from grader.model.status import Status


def read_sheet(course: Course, assignment: str, only: str | None = None) -> Sheet:
    """Everyone whom the course knows of, or `only` one student."""
    course.masters(assignment)
    with open_gradebook(course) as book:
        return _sheet(course, book, Lateness(course, book), assignment, only)


def read_sheets(course: Course, assignments: Sequence[str]) -> dict[str, Sheet]:
    with open_gradebook(course) as book:
        lateness = Lateness(course, book)
        return {name: _sheet(course, book, lateness, name, None) for name in assignments}


def _sheet(
    course: Course, book: api.Gradebook, lateness: Lateness, assignment: str, only: str | None
) -> Sheet:
    masters, attempts = course.graded_masters(assignment), lateness.attempts(assignment)
    standings = {
        person.id: Standing(person.id, person.first_name, person.last_name, person.email)
        for person in enrolled(book).values()
    }
    refuse_removed(course.root, handed_in := lateness.handed_in(assignment))
    standings |= {s: Standing(s, "", "", "") for s in handed_in if s not in standings}
    policy, known = attempts.policy, {student.casefold() for student in standings}
    if only is not None:
        standings = {only: standings[only]}
    graded = [_read_marks(book, master, standings) for master in masters]
    for student, standing in standings.items():
        standing.excused = policy.excuses(student)
        if student in handed_in:
            _read_lateness(standing, lateness, assignment)
            _decide(standing, masters, [rows.get(student) for rows in graded], policy)
            _weigh_other_attempts(standing, attempts, lateness.placed(assignment, student))
    sheet = Sheet(assignment, masters, policy, [standings[s] for s in sorted(standings)])
    _refuse_doubtful_lateness(course, sheet, attempts, known)
    return sheet


def _read_lateness(standing: Standing, lateness: Lateness, assignment: str) -> None:
    student, attempts = standing.student, lateness.attempts(assignment)
    standing.attempt = lateness.counting(assignment, student)
    keys = (attempt.lms_key for attempt in attempts.of[student] if attempt.lms_key)
    standing.lms_keys = list(dict.fromkeys(keys))
    standing.days_late = attempts.policy.days_late(student, standing.attempt)
    if standing.days_late and not standing.excused:
        standing.late_days = lateness.late_days(assignment, student)


def _weigh_other_attempts(standing: Standing, attempts: Attempts, placed: Attempt) -> None:
    assert standing.attempt
    if standing.score is not None and attempts.is_undecided(standing.student, placed):
        standing.status, standing.score = Status.TIME_UNKNOWN, None
    others = {a.digest for a in attempts.of[standing.student] if a.kept} - {standing.attempt.digest}
    if others and standing.attempt.kept:
        count = len(others) + 1
        standing.notes.append(f'Of {count} attempts, the "{attempts.policy.counts}" one counts.')


def _refuse_doubtful_lateness(
    course: Course, sheet: Sheet, attempts: Attempts, known: set[str]
) -> None:
    policy = sheet.policy
    strangers = sorted({*policy.extensions, *policy.submitted} - known)
    if strangers and any(standing.days_late != 0 for standing in sheet.standings):
        raise CourseError(
            f"{FILE} names {', '.join(strangers)}, but no student has that id, so someone may be "
            "marked late by mistake. Correct the id, or add the student to the roster."
        )
    if clash := due_date_clash(course, sheet.assignment):
        as_typed = replace(policy, due=clash.typed)
        for student in (standing.student for standing in sheet.standings):
            if any(
                as_typed.days_late(student, attempt) != policy.days_late(student, attempt)
                for attempt in attempts.of[student]
            ):
                raise CourseError(clash.message)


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
    only = next(iter(standings)) if len(standings) == 1 else None
    for student, cell, lines in rubric_lines(book, master, only):
        standings[student].lines[master.name, cell] = lines
    return graded


def _decide(standing: Standing, masters: list[Master], rows: list[Any], policy: Policy) -> None:
    assert standing.attempt
    if any(row is None for row in rows):
        standing.status = Status.NOT_GRADED
    elif any(row.submission_digest != standing.attempt.digest for row in rows):
        standing.status = Status.RESUBMITTED
    elif any(row.master_digest != master.digest for row, master in zip(rows, masters, strict=True)):
        standing.status = Status.MASTER_CHANGED
    else:
        standing.notes = [note for row in rows for note in row.notes]
        standing.problem = " ".join(dict.fromkeys(row.problem for row in rows if row.problem))
        held = _still_waiting(standing, masters, [row.holds for row in rows])
        reviews = _still_waiting(standing, masters, [row.reviews for row in rows])
        standing.marker_notes = list(dict.fromkeys(reviews.values()))
        standing.held, standing.holds = list(held), list(dict.fromkeys(held.values()))
        if standing.holds:
            standing.status = Status.HELD
        elif any(mark.awaits_marker for mark in standing.marks.values()):
            standing.status = Status.NEEDS_ATTENTION if standing.problem else Status.NEEDS_MARKING
        elif standing.excused:
            standing.status = Status.FINAL
        else:
            standing.score = policy.after_penalty(standing.earned, standing.days_charged)
            standing.status = Status.TIME_UNKNOWN if standing.score is None else Status.FINAL
        return
    standing.marks.clear()
    standing.comments.clear()
    standing.lines.clear()


def _still_waiting(
    standing: Standing, masters: list[Master], reasons: list[dict[str, str]]
) -> dict[tuple[str, str], str]:
    """Of each notebook's reasons by cell, those whose mark nobody has settled."""
    return {
        (master.name, cell): reason
        for master, by_cell in zip(masters, reasons, strict=True)
        for cell, reason in by_cell.items()
        if standing.marks.get((master.name, cell), CellMark()).awaits_marker
    }
