"""Which answers are open in whose tab. Claims are in the gradebook, so a restart keeps them."""

from collections.abc import Collection
from datetime import timedelta

import sqlalchemy as sql

from grader.gradebook.marking.store import Db
from grader.gradebook.tables import claims
from grader.model import times

# An open page renews its claim, which a browser lets a hidden tab do only once a minute.
LASTS = timedelta(minutes=3)


def claimed_by_others(db: Db, tab: str) -> dict[tuple[str, str], str]:
    """The marker who has each (answer's id, cell) open in another tab."""
    query = sql.select(claims.c.id, claims.c.cell, claims.c.marker)
    rows = db.execute(query.where(claims.c.tab != tab, claims.c.expires > times.now()))
    return {(key, cell): marker for key, cell, marker in rows}


def claim(db: Db, tab: str, marker: str, cell: str, ids: Collection[str]) -> None:
    """These, which no other tab has, become all that this tab has open."""
    now = times.now()
    db.execute(claims.delete().where((claims.c.tab == tab) | (claims.c.expires <= now)))
    shared = {"cell": cell, "tab": tab, "marker": marker, "expires": now + LASTS}
    if ids:
        db.execute(claims.insert(), [shared | {"id": key} for key in ids])


def renew(db: Db, tab: str) -> None:
    db.execute(claims.update().filter_by(tab=tab).values(expires=times.now() + LASTS))


def release(db: Db, tab: str) -> None:
    db.execute(claims.delete().filter_by(tab=tab))
