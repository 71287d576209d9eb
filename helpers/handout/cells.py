"""Tell which cell of one version of a notebook is which cell of another."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]
# Two cells are the same one if a key is equal for both. A false key matches nothing.
Key = Callable[[Cell], Hashable]


def source(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n").strip()


def graded(cell: Cell) -> dict[str, Any]:
    return dict(cell.get("metadata", {}).get("nbgrader", {}))


def is_for_an_answer(given: Cell) -> bool:
    is_stub = given["cell_type"] == "code" and "raise NotImplementedError" in source(given)
    return graded(given).get("solution", is_stub)


def _id(cell: Cell) -> Hashable:
    return cell.get("id")


def _grade_id(cell: Cell) -> Hashable:
    return graded(cell).get("grade_id")


def _id_and_source(cell: Cell) -> Hashable:
    return _id(cell), source(cell)


def _functions(cell: Cell) -> Hashable:
    is_code = cell["cell_type"] == "code"
    return is_code and tuple(re.findall(r"^def (\w+)", source(cell), re.MULTILINE))


def _id_and_kind(cell: Cell) -> Hashable:
    return _id(cell) and (_id(cell), cell["cell_type"], is_for_an_answer(cell), _functions(cell))


# A student changes the text and keeps the ids, unless their editor drops them.
AS_A_STUDENT_EDITS: Sequence[Key] = (_id_and_source, _id, _grade_id, source, _functions)
# An author may number the cells afresh, so an id alone proves little.
AS_AN_AUTHOR_EDITS: Sequence[Key] = (_grade_id, _id_and_source, source, _id_and_kind, _functions)


def pairs(these: Sequence[Cell], those: Sequence[Cell], keys: Sequence[Key]) -> dict[int, int]:
    """From places in `these` to places in `those`, one to one, by the first key that fits."""
    paired: dict[int, int] = {}
    for key in keys:
        taken = set(paired.values())
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for j, cell in enumerate(those):
            if j not in taken and key(cell):
                free[key(cell)].append(j)
        for i, cell in enumerate(these):
            if i not in paired and free[key(cell)]:
                paired[i] = free[key(cell)].popleft()
    return paired
