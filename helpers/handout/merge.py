"""Merge three versions of a notebook: the student's own, the old original, and the new one."""

import re
import uuid
from collections import defaultdict
from collections.abc import Sequence

from helpers.handout.cells import (
    AS_A_STUDENT_EDITS,
    AS_AN_AUTHOR_EDITS,
    Cell,
    graded,
    is_for_an_answer,
    pairs,
    source,
)
from helpers.handout.notice import Change, in_brief

YOURS = "Your version of the next cell, from before it was corrected:"


def merge(
    own: Sequence[Cell], old: Sequence[Cell], new: Sequence[Cell]
) -> tuple[list[Cell], list[Change]]:
    """The new cells, with everything that the student wrote, and what has changed for them."""
    own_to_old = pairs(own, old, AS_A_STUDENT_EDITS)
    old_to_new = pairs(old, new, AS_AN_AUTHOR_EDITS)
    own_to_new = {i: old_to_new[j] for i, j in own_to_old.items() if j in old_to_new}
    own_to_new |= _corrected_already(own, new, own_to_new)
    new_to_own = {k: i for i, k in own_to_new.items()}
    new_to_old = {k: j for j, k in old_to_new.items()}

    # The student's other cells follow the given cell that they followed before.
    following: dict[int, list[Cell]] = defaultdict(list)
    dropped, place = [], -1
    for i, (cell, section) in enumerate(zip(own, _sections(own), strict=True)):
        if i in own_to_new:
            place = own_to_new[i]
        elif i not in own_to_old:
            following[place].append(cell)
        elif source(cell) == source(old[own_to_old[i]]):
            dropped.append(Change(section, f"{_kind(cell)} was removed"))
        else:
            following[place].append(_as_the_students(cell))
            dropped.append(Change(section, "a cell is no longer needed, but yours is kept"))

    cells, changes = list(following[-1]), []
    for k, (cell, section) in enumerate(zip(new, _sections(new), strict=True)):
        if k in new_to_own:
            mine = own[new_to_own[k]]
            merged, change = _merged(mine, old[new_to_old[k]] if k in new_to_old else mine, cell)
        else:
            how = "was put back" if k in new_to_old else "is new"
            merged, change = [cell], (f"{_kind(cell)} {how}", "")
        cells += [*merged, *following[k]]
        changes += [Change(section, *change)] if change else []
    return _with_distinct_ids(cells), changes + dropped


def _corrected_already(
    own: Sequence[Cell], new: Sequence[Cell], own_to_new: dict[int, int]
) -> dict[int, int]:
    """The new cells that the student has, as after a merge that was cut short."""
    taken = set(own_to_new.values())
    free = {(c.get("id"), source(c)): k for k, c in enumerate(new) if k not in taken}
    keys = {i: (c.get("id"), source(c)) for i, c in enumerate(own) if i not in own_to_new}
    return {i: free.pop(key) for i, key in keys.items() if key in free}


def _merged(own: Cell, old: Cell, new: Cell) -> tuple[list[Cell], tuple[str, str] | None]:
    """What stands in one given cell's place, and what to say and quote about it."""
    kept = own | {key: new[key] for key in ["id"] if key in new}
    kept["metadata"] = own.get("metadata", {}) | new["metadata"]
    if source(new) == source(own) and not is_for_an_answer(new):
        kept |= {key: new[key] for key in ("source", "attachments") if key in new}
    if source(new) in (source(own), source(old)):
        has_other_points = graded(old).get("points") != graded(new).get("points")
        return [kept], ("the points changed", "") if has_other_points else None
    if source(own) == source(old):
        return [new], (f"{_kind(new)} changed {in_brief(source(old), source(new))}".strip(), "")
    if is_for_an_answer(old):
        return [kept], ("your answer is kept, but a blank one now starts like this", source(new))
    mark = f"# {YOURS}\n" if own["cell_type"] == "code" else f"*{YOURS}*\n\n"
    mine = _as_the_students(own) | {"source": mark + source(own)}
    return [mine, new], (f"{_kind(new)} changed, and your own version stands above it", "")


def _as_the_students(cell: Cell) -> Cell:
    """With nothing that locks it, or that would make a grader take it for a given cell."""
    return cell | {"id": _fresh_id(), "metadata": {}}


def _with_distinct_ids(cells: list[Cell]) -> list[Cell]:
    seen: set[object] = {None}
    distinct = []
    for cell in cells:
        distinct.append(cell | {"id": _fresh_id()} if cell.get("id") in seen else cell)
        seen.add(cell.get("id"))
    return distinct


def _fresh_id() -> str:
    return uuid.uuid4().hex[:8]


def _kind(cell: Cell) -> str:
    if is_for_an_answer(cell):
        return "a blank answer"
    if cell["cell_type"] != "code":
        return "some text"
    return "a test" if graded(cell).get("grade") else "some code"


def _sections(cells: Sequence[Cell]) -> list[str]:
    """The heading that each cell comes under."""
    sections, heading = [], "The opening"
    for cell in cells:
        if cell["cell_type"] == "markdown" and (found := re.match(r"#+ +(.+)", source(cell))):
            heading = found[1].strip()
        sections.append(heading)
    return sections


def guessed_old(own: Sequence[Cell], new: Sequence[Cell], likely: Sequence[Cell]) -> list[Cell]:
    """A stand-in for an old original that is lost. `likely` may be another version, or worked in.

    A cell of which nothing is known is blank, so that the student's counts as their work.
    """
    mine = {k: own[i] for i, k in pairs(own, new, AS_A_STUDENT_EDITS).items()}
    others = {k: likely[i] for i, k in pairs(likely, new, AS_A_STUDENT_EDITS).items()}

    def guess(k: int, cell: Cell) -> Cell:
        if k not in mine or is_for_an_answer(cell):
            return cell
        return mine[k] if graded(cell).get("locked") else others.get(k, cell | {"source": ""})

    return [guess(k, cell) for k, cell in enumerate(new)]
