"""Read each student's standing from the gradebook, the attempts and the late policy."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import sqlalchemy as sql
from nbgrader import api

from grader.course.course import Course
from grader.course.deadlines import FILE
from grader.gradebook.attempts import Attempts
from grader.gradebook.book import open_gradebook
from grader.gradebook.due_dates import due_date_clash
from grader.gradebook.people import enrolled
from grader.gradebook.tables import (
    ASSIGNMENTS,
    CELLS,
    COMMENTS,
    GRADES,
    NOTEBOOKS,
    results,
)
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.policy import Policy
from grader.model.standing import CellMark, Sheet, Standing
from grader.model.status import Status


def read_sheet(course: Course, assignment: str, only: str | None = None) -> Sheet:
    """Everyone whom the course knows of, or `only` one student."""
    masters = course.graded_masters(assignment)
    with open_gradebook(course) as book:
        attempts = Attempts(course, book, assignment)
        standings = {
            person.id: Standing(person.id, person.first_name, person.last_name, person.email)
            for person in enrolled(book).values()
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
                standing.notes.append(f'Of {count} attempts, the "{policy.counts}" one counts.')

    strangers = sorted({*policy.extensions, *policy.submitted} - known)
    if strangers and any(standing.days_late != 0 for standing in standings.values()):
        raise CourseError(
            f"{FILE} names {', '.join(strangers)}, but no student has that id, so someone may be "
            "marked late by mistake. Correct the id, or add the student to the roster."
        )
    if clash := due_date_clash(course, assignment):
        as_typed = replace(policy, due=clash.typed)
        for standing in standings.values():
            attempts_made = attempts.of[standing.student]
            if any(
                as_typed.days_late(standing.student, a) != policy.days_late(standing.student, a)
                for a in attempts_made
            ):
                raise CourseError(clash.message)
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
        else:
            standing.score = policy.after_penalty(standing.earned, standing.days_late)
            standing.status = Status.TIME_UNKNOWN if standing.score is None else Status.FINAL
        return
    standing.marks.clear()
    standing.comments.clear()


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
