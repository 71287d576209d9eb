"""Save a mark unless someone else has got there first, and undo one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sql

from grader.gradebook.marking.answers import read_answers
from grader.gradebook.marking.changes import change_marks, given_in
from grader.gradebook.marking.rubrics import read_rubric, under
from grader.gradebook.marking.store import Db
from grader.gradebook.tables import changes
from grader.model.marking import Answer, Given, MarkedCell


@dataclass(frozen=True)
class Outcome:
    done: list[Answer]
    # Those whose work or mark is no longer what the marker saw. They are left as they are.
    refused: list[Answer]


def save_mark(
    db: Db, marked: MarkedCell, seen: Mapping[str, tuple[str, str]], given: Given
) -> Outcome:
    """`seen` has each answer's version. Sending the same save twice changes nothing more."""
    outcome, new = Outcome([], []), []
    for answer in read_answers(db, marked, seen):
        if answer.version[0] == seen[answer.id][0] and answer.given.is_same_mark(given):
            outcome.done.append(answer)
        elif answer.version == seen[answer.id]:
            outcome.done.append(answer)
            new.append((answer, given))
        else:
            outcome.refused.append(answer)
    change_marks(db, marked, given.marker, "marked", new)
    return outcome


def last_save(db: Db, cells: Sequence[MarkedCell], marker: str) -> tuple[MarkedCell, int] | None:
    """The cell and the number of a marker's latest save, among these, that is not undone."""
    by_name = {(each.master.name, each.cell.name): each for each in cells}
    query = (
        sql.select(changes.c.notebook, changes.c.cell, changes.c.number)
        .filter_by(marker=marker, action="marked", undone=False)
        .where(changes.c.assignment.in_({each.master.assignment for each in cells}))
        .where(sql.tuple_(changes.c.notebook, changes.c.cell).in_(list(by_name)))
        .order_by(changes.c.number.desc())
    )
    row = db.execute(query.limit(1)).first()
    return row and (by_name[row.notebook, row.cell], row.number)


def undo_save(db: Db, marked: MarkedCell, number: int) -> tuple[Outcome, Given]:
    """Put back what a save replaced, where it still stands. Also returns what it had given."""
    rows = {row.id: row for row in db.execute(changes.select().filter_by(number=number))}
    saved = given_in(next(iter(rows.values())).later)
    rubric, outcome, old = read_rubric(db, marked).rubric, Outcome([], []), []
    for answer in read_answers(db, marked, rows):
        # An edit to the rubric may have moved its score since.
        if replace(answer.given, score=saved.score) == saved:
            earlier = given_in(rows[answer.id].earlier)
            is_ours = earlier.marker and not marked.is_test
            old.append((answer, under(rubric, earlier) if is_ours else earlier))
            outcome.done.append(answer)
        else:
            outcome.refused.append(answer)
    change_marks(db, marked, saved.marker, "undid", old)
    db.execute(changes.update().filter_by(number=number).values(undone=True))
    return outcome, saved
