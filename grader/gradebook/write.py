"""The one writer of marks. The caller commits, so a batch goes in whole or not."""

from collections.abc import Sequence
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

BLANK = "This cell was left blank."


class Graded(NamedTuple):
    student: str
    digest: str
    handed_in: datetime | None
    result: Result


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

    def save(self, graded: Sequence[Graded]) -> list[Saved]:
        """Store results, of different students, in as few statements as for one."""
        keys = self._notebook_keys(graded)
        stored = {
            row.id: row for row in self._db.execute(results.select().where(results.c.id.in_(keys)))
        }
        grades = _Children(self._db, GRADES, keys, self._graded)
        comments = _Children(self._db, COMMENTS, keys, self._commented)
        rows, saved = [], []
        for key, (_, digest, _, result) in zip(keys, graded, strict=True):
            earlier = _earlier(stored.get(key), digest, grades.of(key), comments.of(key))
            marks = regraded(self._master, result, earlier)
            for name, mark in marks.items():
                grades.set(key, name, auto_score=mark.score, needs_manual_grade=mark.waits)
            for name in self._commented:
                comments.set(
                    key, name, auto_comment=BLANK if result.answers.get(name) == "" else None
                )
            reviews = {name: mark.review for name, mark in marks.items() if mark.review}
            rows.append(row := self._result_row(key, digest, result, reviews))
            before = stored[key].total if key in stored else None
            saved.append(Saved(before, row["total"], list(dict.fromkeys(reviews.values()))))
        grades.write()
        comments.write()
        self._db.execute(results.delete().where(results.c.id.in_(keys)))
        self._db.execute(results.insert(), rows)
        return saved

    def _result_row(
        self, key: str, digest: str, result: Result, reviews: dict[str, str]
    ) -> dict[str, Any]:
        return {
            "id": key,
            "submission_digest": digest,
            "master_digest": self._master.digest,
            "status": result.status,
            "problem": result.problem,
            "notes": result.notes,
            "diagnoses": {
                name: [mark.message, mark.mistake, mark.behaviour, mark.example]
                for name, mark in result.marks.items()
            },
            "answers": dict(result.answers),
            "total": sum(mark.score for mark in result.marks.values()),
            "holds": dict(result.holds),
            "reviews": reviews,
            "retry": result.retry,
        }

    def _notebook_keys(self, graded: Sequence[Graded]) -> list[str]:
        """The id of each student's submitted notebook, which is made if need be."""
        students = self._ids(STUDENTS, "id", [each.student for each in graded])
        submissions = self._ids(
            ASSIGNMENTS, "student_id", students, assignment_id=self._assignment_id
        )
        times = [
            {"key": k, "timestamp": each.handed_in}
            for k, each in zip(submissions, graded, strict=True)
        ]
        _update(self._db, ASSIGNMENTS, times)
        return self._ids(NOTEBOOKS, "assignment_id", submissions, notebook_id=self._notebook_id)

    def _ids(self, table: sql.Table, column: str, values: list[str], **shared: str) -> list[str]:
        """For each value, the id of the row that has it. Rows are made as needed."""
        query = sql.select(table.c[column], table.c.id).filter_by(**shared)
        ids = {row[0]: row.id for row in self._db.execute(query.where(table.c[column].in_(values)))}
        if new := [
            {"id": new_uuid(), column: value, **shared} for value in values if value not in ids
        ]:
            self._db.execute(table.insert(), new)
        ids |= {row[column]: row["id"] for row in new}
        return [ids[value] for value in values]


class _Children:
    """The grades, or the comments, of some submitted notebooks."""

    def __init__(self, db: Any, table: sql.Table, keys: list[str], cells: dict[str, str]) -> None:
        self._db, self._table, self._cells = db, table, cells
        # Naming the cells lets the database use nbgrader's one index, on (cell, notebook).
        query = table.select().where(
            table.c.cell_id.in_(cells.values()), table.c.notebook_id.in_(keys)
        )
        self._rows = {(row.notebook_id, row.cell_id): row for row in db.execute(query)}
        self._new: list[dict[str, Any]] = []
        self._changed: list[dict[str, Any]] = []

    def of(self, key: str) -> dict[str, Any]:
        """One notebook's rows, by the cell's name."""
        return {
            n: self._rows[key, cell] for n, cell in self._cells.items() if (key, cell) in self._rows
        }

    def set(self, key: str, name: str, **values: Any) -> None:
        if row := self._rows.get((key, self._cells[name])):
            self._changed.append(values | {"key": row.id})
        else:
            self._new.append(values | {"notebook_id": key, "cell_id": self._cells[name]})

    def write(self) -> None:
        _update(self._db, self._table, self._changed)
        if self._new:
            self._db.execute(self._table.insert(), self._new)


def _update(db: Any, table: sql.Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        db.execute(table.update().where(table.c.id == sql.bindparam("key")), rows)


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
