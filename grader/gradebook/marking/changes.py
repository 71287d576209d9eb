"""Write marks, and record who changed each and when."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sql

from grader.gradebook.marking.answers import cell_ids
from grader.gradebook.marking.store import Db
from grader.gradebook.tables import COMMENTS, GRADES, changes, choices
from grader.model import times
from grader.model.marking import Answer, Given, MarkedCell
from grader.model.rubric import Choice

# "edited" is said of a rubric, and the others of an answer.
Action = Literal["marked", "undid", "re-scored", "edited"]
RUBRIC = ""


@dataclass(frozen=True)
class Change:
    action: Action
    marker: str
    time: datetime
    earlier: Any
    later: Any


def change_marks(
    db: Db, marked: MarkedCell, marker: str, action: Action, new: Sequence[tuple[Answer, Given]]
) -> None:
    if new:
        _write(db, marked, {answer.id: given for answer, given in new})
        pairs = {answer.id: (_as_json(answer.given), _as_json(given)) for answer, given in new}
        record(db, marked, marker, action, pairs)


def _write(db: Db, marked: MarkedCell, new: Mapping[str, Given]) -> None:
    cells, name = cell_ids(db, marked), marked.cell.name

    def update(table: sql.Table, cell: str, rows: list[dict[str, Any]]) -> None:
        ours = (table.c.cell_id == cell) & (table.c.notebook_id == sql.bindparam("key"))
        db.execute(table.update().where(ours), rows)

    scores = [
        {"key": key, "manual_score": given.score, "needs_manual_grade": given.waits}
        for key, given in new.items()
    ]
    comments = [{"key": k, "manual_comment": g.choice.comment or None} for k, g in new.items()]
    update(GRADES, cells.graded, scores)
    update(COMMENTS, cells.commented, comments)
    db.execute(choices.delete().where(choices.c.cell == name, choices.c.id.in_(new)))
    rows = [
        {"id": key, "cell": name, "score": given.score, "marker": given.marker, "time": given.time}
        | {"ticked": sorted(given.choice.ticked), "adjustment": given.choice.adjustment}
        for key, given in new.items()
        if given.marker
    ]
    if rows:
        db.execute(choices.insert(), rows)


def record(
    db: Db, marked: MarkedCell, marker: str, action: Action, pairs: Mapping[str, tuple[Any, Any]]
) -> None:
    """`pairs` has what was there before, and what is there now, by the answer's id."""
    number = 1 + (db.scalar(sql.select(sql.func.max(changes.c.number))) or 0)
    shared = place_of(marked) | {"number": number, "action": action, "undone": False}
    shared |= {"marker": marker, "time": times.now()}
    rows = [shared | {"id": key, "earlier": old, "later": new} for key, (old, new) in pairs.items()]
    db.execute(changes.insert(), rows)


def history(db: Db, marked: MarkedCell, key: str) -> list[Change]:
    """The changes to one answer's mark or, with `RUBRIC`, to the rubric. The latest is first."""
    # By the id alone, the database uses its index.
    rows = db.execute(changes.select().filter_by(id=key)).all()
    place = tuple(place_of(marked).values())
    return [
        Change(row.action, row.marker, row.time, row.earlier, row.later)
        for row in sorted(rows, key=lambda row: -row.number)
        if (row.assignment, row.notebook, row.cell) == place
    ]


def place_of(marked: MarkedCell) -> dict[str, Any]:
    master = marked.master
    return {"assignment": master.assignment, "notebook": master.name, "cell": marked.cell.name}


def _as_json(given: Given) -> dict[str, Any]:
    return {
        "score": given.score,
        "waits": given.waits,
        "ticked": sorted(given.choice.ticked),
        "adjustment": given.choice.adjustment,
        "comment": given.choice.comment,
        "marker": given.marker,
        "time": given.time and given.time.isoformat(),
    }


def given_in(stored: Mapping[str, Any]) -> Given:
    choice = Choice(frozenset(stored["ticked"]), stored["adjustment"], stored["comment"])
    time = stored["time"] and datetime.fromisoformat(stored["time"])
    return Given(stored["score"], stored["waits"], choice, stored["marker"], time)
