"""Bring a rubric into line with a mark scheme that has changed in the master."""

import secrets
from collections.abc import Sequence

from grader.model.rubric import Item


def following(scheme: Sequence[Item], old: Sequence[Item]) -> list[Item]:
    """The scheme's items, each with the id of the old item that it is.

    That is the one with the same text. If the rest are as many as before, they are taken for
    rewordings, in order.
    """
    ids = {item.text: item.id for item in old}
    kept = [ids.pop(item.text, None) for item in scheme]
    spare = iter(ids.values() if len(ids) == kept.count(None) else ())
    return [
        item._replace(id=key or next(spare, None) or secrets.token_hex(4))
        for item, key in zip(scheme, kept, strict=True)
    ]
