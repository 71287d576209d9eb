"""Bring the gradebook's list of cells into line with a master, even after grading."""

import json
from typing import Any

import nbformat
import sqlalchemy as sql
from nbgrader import api
from nbgrader.utils import compute_checksum

from grader.gradebook.tables import shelved
from grader.model.master import Cell, Master

MANUAL = {api.Grade: ["manual_score", "extra_credit"], api.Comment: ["manual_comment"]}
# Each of nbgrader's kinds of cell, our roles of that kind, and what a submission has for it.
KINDS = [
    (api.GradeCell, ("test", "written"), [api.Grade]),
    (api.SolutionCell, ("answer", "written"), [api.Comment]),
    (api.TaskCell, ("task",), [api.Grade, api.Comment]),
]


def register(book: api.Gradebook, master: Master) -> None:
    """Unlike nbgrader's own step, this adds and drops cells without losing a manual mark."""
    assignment = book.update_or_create_assignment(master.assignment)
    notebook = next((n for n in assignment.notebooks if n.name == master.name), None)
    if notebook is None:
        book.db.add(notebook := api.Notebook(name=master.name, assignment=assignment))
    notebook.kernelspec = json.dumps(master.metadata["kernelspec"])
    book.db.flush()

    for kind, roles, records in KINDS:
        wanted = {cell.name: cell for cell in master.cells if cell.role in roles}
        known = {row.name: row for row in book.db.query(kind).filter_by(notebook_id=notebook.id)}
        for name in known.keys() - wanted.keys():
            for record in records:
                _shelve(book, record, known[name])
            book.db.delete(known[name])
        for name, cell in wanted.items():
            row = known.get(name) or kind(name=name, notebook=notebook)
            if kind is not api.SolutionCell:
                if name in known and row.max_score != cell.points:
                    _review_manual_marks(book, row)
                row.max_score, row.cell_type = cell.points, cell.cell_type
            if name not in known:
                book.db.add(row)
                book.db.flush()
                for record in records:
                    _add_to_submissions(book, record, row)

    book.db.execute(sql.delete(api.SourceCell).where(api.SourceCell.notebook_id == notebook.id))
    for cell in master.cells:
        if cell.role != "free" and "grade_id" in cell.metadata.get("nbgrader", {}):
            book.db.add(_source_cell(cell, notebook.id))
    book.db.commit()


def _source_cell(cell: Cell, notebook_id: str) -> api.SourceCell:
    """What nbgrader's own sanitiser would need, should this gradebook meet a plain install."""
    source = cell.released if cell.is_answer else cell.source
    node = {"source": source, "cell_type": cell.cell_type, "metadata": cell.metadata}
    return api.SourceCell(
        name=cell.name,
        notebook_id=notebook_id,
        cell_type=cell.cell_type,
        locked=not cell.is_answer,
        source=source,
        checksum=compute_checksum(nbformat.from_dict(node)),
    )


def _review_manual_marks(book: api.Gradebook, cell: Any) -> None:
    """A 3 out of 4 is not a 3 out of 10."""
    marked = (api.Grade.cell_id == cell.id) & api.Grade.manual_score.is_not(None)
    book.db.execute(sql.update(api.Grade).where(marked).values(needs_manual_grade=True))


def _shelve(book: api.Gradebook, record: Any, cell: Any) -> None:
    table = record.__table__
    for row in book.db.execute(table.select().where(table.c.cell_id == cell.id)).mappings().all():
        manual = {name: row[name] for name in MANUAL[record] if row[name] is not None}
        if manual:
            key = {"id": row["notebook_id"], "cell": cell.name, "kind": table.name}
            book.db.execute(shelved.insert().values(**key, **manual))
    book.db.execute(table.delete().where(table.c.cell_id == cell.id))


def _add_to_submissions(book: api.Gradebook, record: Any, cell: Any) -> None:
    submitted = sql.select(api.SubmittedNotebook.id).filter_by(notebook_id=cell.notebook_id)
    ours = (shelved.c.cell == cell.name) & (shelved.c.kind == record.__tablename__)
    ours &= shelved.c.id.in_(submitted)
    kept = {row["id"]: row for row in book.db.execute(shelved.select().where(ours)).mappings()}
    rows = [
        {"notebook_id": key, "cell_id": cell.id}
        | {name: kept[key][name] if key in kept else None for name in MANUAL[record]}
        for key in book.db.scalars(submitted)
    ]
    if rows:
        book.db.execute(record.__table__.insert(), rows)
    book.db.execute(shelved.delete().where(ours))
