"""Read the class's answers to one question, each with the mark that it has now."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sql
from nbgrader import api

from grader.gradebook.marking.store import Db
from grader.gradebook.tables import (
    ASSIGNMENTS,
    CELLS,
    COMMENTS,
    GRADES,
    NOTEBOOKS,
    choices,
    results,
)
from grader.model.marking import Answer, Given, MarkedCell
from grader.model.rubric import Choice

_MASTERS, _SETS = api.Notebook.__table__, api.Assignment.__table__
# A file that could not be read is not a blank answer, and nobody is handed it to mark.
_READABLE = (results.c.problem == "") | (sql.cast(results.c.answers, sql.Text) != "{}")


@dataclass(frozen=True)
class CellIds:
    """nbgrader's ids of the cells that carry the mark and the comment, where it knows them."""

    graded: str
    commented: str


def cell_ids(db: Db, marked: MarkedCell) -> CellIds:
    query = (
        sql.select(CELLS.c.name, CELLS.c.type, CELLS.c.id)
        .join_from(CELLS, _MASTERS)
        .join(_SETS)
        .where(_SETS.c.name == marked.master.assignment, _MASTERS.c.name == marked.master.name)
        .where(CELLS.c.name.in_([marked.cell.name, marked.exercise.name]))
    )
    ids = {(name, kind): key for name, kind, key in db.execute(query)}
    task = ids.get((marked.cell.name, "TaskCell"), "")
    return CellIds(
        ids.get((marked.cell.name, "GradeCell"), task),
        ids.get((marked.exercise.name, "SolutionCell"), task),
    )


def waiting_and_total(db: Db, marked: MarkedCell) -> tuple[set[str], int]:
    """The ids of the answers that await a marker, and how many there are in all."""
    query = (
        sql.select(GRADES.c.notebook_id, GRADES.c.needs_manual_grade)
        .join(results, results.c.id == GRADES.c.notebook_id)
        .where(GRADES.c.cell_id == cell_ids(db, marked).graded, _READABLE)
    )
    rows = db.execute(query).all()
    return {key for key, waits in rows if waits}, len(rows)


def read_answers(db: Db, marked: MarkedCell, ids: Collection[str] | None = None) -> list[Answer]:
    """Those with these ids, in that order, or everyone's."""
    query = _query(db, marked)
    if ids is None:
        return [_answer(row, marked) for row in db.execute(query.order_by(results.c.id))]
    rows = {row.id: row for row in db.execute(query.where(GRADES.c.notebook_id.in_(ids)))}
    return [_answer(rows[key], marked) for key in ids if key in rows]


def held_answers(db: Db, test: MarkedCell) -> list[Answer]:
    """Those whose mark on a test is held, or was set by hand and needs a second look."""
    query = _query(db, test).where(GRADES.c.needs_manual_grade, results.c.problem == "")
    answers = (_answer(row, test) for row in db.execute(query))
    return [a for a in answers if a.hold or a.review or a.given.score is not None]


def _query(db: Db, marked: MarkedCell) -> sql.Select[Any]:
    cells, key, name = cell_ids(db, marked), GRADES.c.notebook_id, marked.cell.name
    message = results.c.diagnoses[name] if marked.is_test else sql.null()
    return (
        sql.select(
            *results.c["id", "submission_digest", "problem"],
            results.c.answers[marked.exercise.name].as_string().label("fingerprint"),
            results.c.holds[name].as_string().label("hold"),
            results.c.reviews[name].as_string().label("review"),
            message.label("diagnosis"),
            *GRADES.c["auto_score", "manual_score", "extra_credit", "needs_manual_grade"],
            *choices.c["ticked", "adjustment", "score", "marker", "time"],
            COMMENTS.c.manual_comment,
            ASSIGNMENTS.c.student_id,
        )
        .join_from(GRADES, results, results.c.id == key)
        .join(NOTEBOOKS, NOTEBOOKS.c.id == key)
        .join(ASSIGNMENTS, ASSIGNMENTS.c.id == NOTEBOOKS.c.assignment_id)
        .outerjoin(choices, (choices.c.id == key) & (choices.c.cell == name))
        .outerjoin(
            COMMENTS, (COMMENTS.c.cell_id == cells.commented) & (COMMENTS.c.notebook_id == key)
        )
        .where(GRADES.c.cell_id == cells.graded)
    )


def _answer(row: Any, marked: MarkedCell) -> Answer:
    comment = row.manual_comment or ""
    time: datetime | None = None
    choice, marker = Choice(comment=comment), ""
    # Otherwise the score has been typed over in the formgrader.
    if row.marker and row.score == row.manual_score:
        choice = Choice(frozenset(row.ticked), row.adjustment, comment)
        marker, time = row.marker, row.time
    waits = row.needs_manual_grade
    return Answer(
        id=row.id,
        student=row.student_id,
        work=f"{row.submission_digest} {row.fingerprint} {row.auto_score} {marked.cell.points}",
        is_blank=row.fingerprint == "",
        auto_score=row.auto_score,
        extra_credit=row.extra_credit or 0,
        given=Given(row.manual_score, waits, choice, marker, time),
        problem=row.problem,
        hold=row.hold or "",
        review=(row.review or "") if waits else "",
        message=row.diagnosis[0] if row.diagnosis else "",
    )
