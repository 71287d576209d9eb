"""A question's rubric and reusable comments, and what editing the rubric does to its marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sql

from grader.gradebook.marking.answers import read_answers
from grader.gradebook.marking.changes import RUBRIC, change_marks, place_of, record
from grader.gradebook.marking.store import Db
from grader.gradebook.tables import choices, results, rubrics
from grader.model.marking import Given, MarkedCell, version_of
from grader.model.rubric import Item, Rubric

SECOND_LOOK = "{} was marked by hand, but its rubric has changed since."


@dataclass(frozen=True)
class StoredRubric:
    rubric: Rubric
    comments: list[str]
    # Whether the master's mark scheme is no longer the one that the rubric began from.
    scheme_has_changed: bool = False

    @property
    def version(self) -> str:
        return version_of(self.rubric)


@dataclass(frozen=True)
class Edited:
    rescored: int
    flagged: int


def read_rubric(db: Db, marked: MarkedCell) -> StoredRubric:
    """Until a mark or an edit fixes it, the rubric is whatever the master says."""
    row = db.execute(rubrics.select().filter_by(**place_of(marked))).mappings().first()
    from_master = Rubric(marked.scheme.items, marked.cell.points)
    if row is None:
        return StoredRubric(from_master, [])
    return StoredRubric(
        rubric_in(row, marked.cell.points),
        row["comments"],
        _items(row["scheme"]) != from_master.items,
    )


def rubric_in(row: Any, points: float) -> Rubric:
    return Rubric(_items(row[rubrics.c.rubric_items]), points, row["shows_missed"])


def _items(stored: Sequence[Any]) -> tuple[Item, ...]:
    return tuple(Item(*item) for item in stored)


def fix_rubric(db: Db, marked: MarkedCell, **changed: Any) -> None:
    """Store the rubric, so that its items keep their meaning whatever the master does."""
    place, items = place_of(marked), marked.scheme.items
    if not db.execute(sql.select(rubrics.c.cell).filter_by(**place)).first():
        first = {"rubric_items": items, "scheme": items, "shows_missed": False, "comments": []}
        db.execute(rubrics.insert(), place | first)
    if changed:
        db.execute(rubrics.update().filter_by(**place).values(**changed))


def under(rubric: Rubric, given: Given) -> Given:
    """A mark as this rubric scores it. One that has lost an item waits for a second look."""
    kept = given.choice.ticked & {item.id for item in rubric.items}
    choice = replace(given.choice, ticked=kept)
    waits = given.waits or kept != given.choice.ticked
    return replace(given, score=rubric.score(choice), choice=choice, waits=waits)


def edit_rubric(db: Db, marked: MarkedCell, marker: str, new: Rubric, flag_all: bool) -> Edited:
    """Re-score every mark that was made from the rubric. One from the formgrader stays as it is."""
    old = read_rubric(db, marked).rubric
    scheme = marked.scheme.items
    fix_rubric(db, marked, rubric_items=new.items, shows_missed=new.shows_missed, scheme=scheme)
    if new != old:
        record(db, marked, marker, "edited", {RUBRIC: (old.items, new.items)})
    answers = [a for a in read_answers(db, marked) if a.given.score is not None]
    # Between giving points and taking them away, every mark changes its meaning.
    is_turned_round = new.start != old.start
    moved = []
    for answer in answers:
        given = under(new, answer.given) if answer.given.marker else answer.given
        if is_turned_round or (flag_all and not answer.is_blank):
            given = replace(given, waits=True)
        if given != answer.given:
            moved.append((answer, given))
    change_marks(db, marked, marker, "re-scored", moved)
    flagged = [answer.id for answer, given in moved if given.waits and not answer.given.waits]
    _note_second_look(db, marked.cell.name, flagged)
    typed_over = [answer.id for answer in answers if not answer.given.marker]
    db.execute(
        choices.delete().filter_by(cell=marked.cell.name).where(choices.c.id.in_(typed_over))
    )
    return Edited(sum(answer.given.score != given.score for answer, given in moved), len(flagged))


def _note_second_look(db: Db, cell: str, ids: list[str]) -> None:
    query = sql.select(results.c.id, results.c.reviews).where(results.c.id.in_(ids))
    rows = [
        {"key": key, "reviews": reviews | {cell: SECOND_LOOK.format(cell)}}
        for key, reviews in db.execute(query)
    ]
    if rows:
        db.execute(results.update().where(results.c.id == sql.bindparam("key")), rows)
