"""The rubric items behind each student's marks, for feedback."""

from collections.abc import Iterator

import sqlalchemy as sql
from nbgrader.api import Gradebook

from grader.gradebook.marking.rubrics import rubric_in
from grader.gradebook.tables import ASSIGNMENTS, CELLS, GRADES, NOTEBOOKS, choices, rubrics
from grader.model.master import Master
from grader.model.rubric import Choice, Line, lines_for_student


def rubric_lines(
    book: Gradebook, master: Master, only: str | None = None
) -> Iterator[tuple[str, str, list[Line]]]:
    """The student, the cell and the lines of each mark that was made up from a rubric."""
    points = {cell.name: cell.points for cell in master.cells}
    stored = rubrics.select().filter_by(assignment=master.assignment, notebook=master.name)
    of_cell = {
        row["cell"]: rubric_in(row, points[row["cell"]])
        for row in book.db.execute(stored).mappings().all()
        if row["cell"] in points
    }
    if not of_cell:
        return
    notebook = book.find_notebook(master.name, master.assignment)
    query = (
        sql.select(ASSIGNMENTS.c.student_id, choices.c.cell, choices.c.ticked, choices.c.adjustment)
        .join_from(NOTEBOOKS, ASSIGNMENTS)
        .join(choices, choices.c.id == NOTEBOOKS.c.id)
        .join(CELLS, (CELLS.c.name == choices.c.cell) & (CELLS.c.notebook_id == notebook.id))
        .join(GRADES, (GRADES.c.cell_id == CELLS.c.id) & (GRADES.c.notebook_id == choices.c.id))
        .where(NOTEBOOKS.c.notebook_id == notebook.id, choices.c.cell.in_(of_cell))
        .where(GRADES.c.manual_score == choices.c.score)
    )
    if only is not None:
        query = query.where(ASSIGNMENTS.c.student_id == only)
    for student, cell, ticked, adjustment in book.db.execute(query).all():
        yield student, cell, lines_for_student(of_cell[cell], Choice(frozenset(ticked), adjustment))
