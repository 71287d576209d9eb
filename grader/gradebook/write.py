"""The one writer of marks. The caller commits, so a batch goes in whole or not."""

from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from nbgrader.api import new_uuid

from grader.gradebook.register import register
from grader.gradebook.tables import ASSIGNMENTS, COMMENTS, GRADES, NOTEBOOKS, STUDENTS, results
from grader.model.master import Cell, Master
from grader.model.result import Result
from grader.model.status import Status


class Writer:
    def __init__(self, book: api.Gradebook, master: Master) -> None:
        register(book, master)
        self._db, self._master = book.db, master
        notebook = book.find_notebook(master.name, master.assignment)
        self._notebook_id, self._assignment_id = notebook.id, notebook.assignment_id
        self._graded = {c.name: c.id for c in [*notebook.grade_cells, *notebook.task_cells]}
        self._commented = {c.name: c.id for c in [*notebook.solution_cells, *notebook.task_cells]}

    def up_to_date(self) -> dict[str, str]:
        """For each student graded against this very master, the digest of what was graded."""
        return dict(self._current(results.c.submission_digest))

    def statuses(self) -> list[tuple[str, Status, str]]:
        """Each such student, their status, and the reason for it."""
        rows = self._current(results.c.status, results.c.problem, results.c.notes)
        return [
            (who, Status(status), problem or " ".join(notes))
            for who, status, problem, notes in rows
        ]

    def _current(self, *columns: Any) -> list[Any]:
        query = (
            sql.select(ASSIGNMENTS.c.student_id, *columns)
            .join_from(NOTEBOOKS, ASSIGNMENTS)
            .join(results, results.c.id == NOTEBOOKS.c.id)
            .where(NOTEBOOKS.c.notebook_id == self._notebook_id)
            .where(results.c.master_digest == self._master.digest)
        )
        return list(self._db.execute(query))

    def save(
        self, student: str, digest: str, handed_in: datetime | None, result: Result
    ) -> tuple[float | None, float]:
        """Returns the autograded total before, if there was one, and now."""
        self._row(STUDENTS, id=student)
        submission = self._row(ASSIGNMENTS, assignment_id=self._assignment_id, student_id=student)
        self._update(ASSIGNMENTS, [{"key": submission, "timestamp": handed_in}])
        key = self._row(NOTEBOOKS, notebook_id=self._notebook_id, assignment_id=submission)
        stored = sql.select(results.c.answers, results.c.total, results.c.submission_digest).where(
            results.c.id == key
        )
        earlier, before, graded = self._db.execute(stored).first() or (None, None, None)

        grades = self._children(GRADES, key, self._graded)
        rows, notes = [], list(result.notes)
        for exercise in self._master.exercises:
            answer = result.answers.get(exercise.name)
            # A gradebook that plain nbgrader filled has no record of the answers.
            changed = earlier is not None and earlier.get(exercise.name) != answer
            for cell in exercise.marked:
                old, score = grades[cell.name], _auto_score(cell, result)
                if old.manual_score is None:
                    unsure = cell.role == "written" and result.has_prose
                    # A marker who has pressed Resolve on this very work has seen it.
                    resolved = graded == digest and not old.needs_manual_grade
                    review = score is None or (unsure and not resolved) or bool(result.problem)
                else:
                    review = changed or old.needs_manual_grade
                    if changed:
                        notes.append(f"{cell.name} has a manual mark, but the answer has changed.")
                rows.append({"key": old.id, "auto_score": score, "needs_manual_grade": review})
        self._update(GRADES, rows)
        blank = {
            name: "This cell was left blank."
            for name, answer in result.answers.items()
            if not answer
        }
        comments = self._children(COMMENTS, key, self._commented).items()
        self._update(COMMENTS, [{"key": r.id, "auto_comment": blank.get(n)} for n, r in comments])
        self._db.execute(results.delete().where(results.c.id == key))
        self._db.execute(
            results.insert(),
            {
                "id": key,
                "submission_digest": digest,
                "master_digest": self._master.digest,
                "status": replace(result, notes=notes).status,
                "problem": result.problem,
                "notes": notes,
                "diagnoses": {n: [m.message, m.mistake] for n, m in result.marks.items()},
                "answers": dict(result.answers),
                "total": (total := sum(mark.score for mark in result.marks.values())),
            },
        )
        return before, total

    def _row(self, table: sql.Table, **values: str) -> str:
        """The id of the row with these values, which is made if need be."""
        key = self._db.scalar(sql.select(table.c.id).filter_by(**values))
        if key is None:
            key = values.get("id") or new_uuid()
            self._db.execute(table.insert(), values | {"id": key})
        return str(key)

    def _children(self, table: sql.Table, key: str, cells: dict[str, str]) -> dict[str, Any]:
        """A submitted notebook's row for each cell, by the cell's name."""
        # Naming the cells lets the database use nbgrader's one index, on (cell, notebook).
        query = table.select().where(
            table.c.cell_id.in_(cells.values()), table.c.notebook_id == key
        )
        found = {row.cell_id: row for row in self._db.execute(query)}
        if new := [
            {"cell_id": cell, "notebook_id": key} for cell in cells.values() if cell not in found
        ]:
            self._db.execute(table.insert(), new)
            found = {row.cell_id: row for row in self._db.execute(query)}
        return {name: found[cell] for name, cell in cells.items()}

    def _update(self, table: sql.Table, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._db.execute(table.update().where(table.c.id == sql.bindparam("key")), rows)


def _auto_score(cell: Cell, result: Result) -> float | None:
    if cell.role == "test":
        return result.marks[cell.name].score if cell.name in result.marks else None
    return 0 if result.answers.get(cell.name) == "" else None


def give_manual_mark(
    book: api.Gradebook, master: Master, student: str, cell: str, score: float, comment: str
) -> None:
    """What a marker does at the formgrader."""
    place = (cell, master.name, master.assignment, student)
    grade = book.find_grade(*place)
    grade.manual_score, grade.needs_manual_grade = score, False
    book.find_comment(*place).manual_comment = comment
