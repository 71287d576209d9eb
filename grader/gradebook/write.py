"""The one writer of marks. The caller commits, so a batch goes in whole or not."""

from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sql
from nbgrader import api
from nbgrader.api import new_uuid

from grader.gradebook.register import register
from grader.gradebook.tables import ASSIGNMENTS, COMMENTS, GRADES, NOTEBOOKS, STUDENTS, results
from grader.model.master import Master
from grader.model.regrading import Earlier, StoredMark, regraded
from grader.model.result import Result
from grader.model.status import Status


class Saved(NamedTuple):
    # The autograded total before, if there was one, and now.
    before: float | None
    after: float
    # What a marker should look at again.
    reviews: list[str]


class Writer:
    def __init__(self, book: api.Gradebook, master: Master) -> None:
        register(book, master)
        self._db, self._master = book.db, master
        notebook = book.find_notebook(master.name, master.assignment)
        self._notebook_id, self._assignment_id = notebook.id, notebook.assignment_id
        self._graded = {c.name: c.id for c in [*notebook.grade_cells, *notebook.task_cells]}
        self._commented = {c.name: c.id for c in [*notebook.solution_cells, *notebook.task_cells]}

    def up_to_date(self) -> dict[str, str]:
        """For each student whose result against this very master stands, the work's digest."""
        # The machine's own trouble stands only once a person has settled every test's mark.
        return {
            row.student_id: row.submission_digest
            for row in self._current()
            if not (row.retry and row.waits)
        }

    def statuses(self) -> list[tuple[str, Status, str]]:
        """Each student graded against this very master, their status, and the reason for it."""
        found = []
        for row in self._current():
            causes = " ".join(dict.fromkeys(row.holds.values()))
            status, why = Status(row.status), row.problem or causes or " ".join(row.notes)
            if status == Status.HELD and not row.waits:
                status, why = Status.GRADED_WITH_NOTES, f"Held, and since cleared. {why}"
            found.append((row.student_id, status, why))
        return found

    def _current(self) -> list[Any]:
        bulky = ("diagnoses", "answers")
        columns = [column for column in results.c if column.name not in bulky]
        query = (
            sql.select(ASSIGNMENTS.c.student_id, *columns, self._a_test_waits().label("waits"))
            .join_from(NOTEBOOKS, ASSIGNMENTS)
            .join(results, results.c.id == NOTEBOOKS.c.id)
            .where(NOTEBOOKS.c.notebook_id == self._notebook_id)
            .where(results.c.master_digest == self._master.digest)
        )
        return list(self._db.execute(query))

    def _a_test_waits(self) -> sql.ColumnElement[bool]:
        tests = [self._graded[test.name] for test in self._master.with_role("test")]
        ours = GRADES.c.cell_id.in_(tests) & (GRADES.c.notebook_id == NOTEBOOKS.c.id)
        return sql.exists().where(ours & GRADES.c.needs_manual_grade)

    def save(self, student: str, digest: str, handed_in: datetime | None, result: Result) -> Saved:
        self._row(STUDENTS, id=student)
        submission = self._row(ASSIGNMENTS, assignment_id=self._assignment_id, student_id=student)
        self._update(ASSIGNMENTS, [{"key": submission, "timestamp": handed_in}])
        key = self._row(NOTEBOOKS, notebook_id=self._notebook_id, assignment_id=submission)
        stored = self._db.execute(results.select().where(results.c.id == key)).first()
        grades = self._children(GRADES, key, self._graded)
        comments = self._children(COMMENTS, key, self._commented)

        marks = regraded(self._master, result, _earlier(stored, digest, grades, comments))
        self._update(
            GRADES,
            [
                {"key": grades[name].id, "auto_score": mark.score, "needs_manual_grade": mark.waits}
                for name, mark in marks.items()
            ],
        )
        blank = {
            n: "This cell was left blank." for n, answer in result.answers.items() if not answer
        }
        self._update(
            COMMENTS, [{"key": r.id, "auto_comment": blank.get(n)} for n, r in comments.items()]
        )
        reviews = {name: mark.review for name, mark in marks.items() if mark.review}
        self._db.execute(results.delete().where(results.c.id == key))
        self._db.execute(
            results.insert(),
            {
                "id": key,
                "submission_digest": digest,
                "master_digest": self._master.digest,
                "status": result.status,
                "problem": result.problem,
                "notes": result.notes,
                "diagnoses": {n: [m.message, m.mistake] for n, m in result.marks.items()},
                "answers": dict(result.answers),
                "total": (total := sum(mark.score for mark in result.marks.values())),
                "holds": dict(result.holds),
                "reviews": reviews,
                "retry": result.retry,
            },
        )
        return Saved(stored.total if stored else None, total, list(dict.fromkeys(reviews.values())))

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


def _earlier(stored: Any, digest: str, grades: dict[str, Any], comments: dict[str, Any]) -> Earlier:
    marks = {
        name: StoredMark(row.auto_score, row.manual_score, row.extra_credit, row.needs_manual_grade)
        for name, row in grades.items()
    }
    commented = {name for name, row in comments.items() if row.manual_comment}
    if stored is None:
        return Earlier(marks, commented)
    same_work = stored.submission_digest == digest
    return Earlier(marks, commented, same_work, stored.answers, stored.holds, stored.reviews)
