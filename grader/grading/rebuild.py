"""Build the notebook to grade: the master's cells, with the student's answers and additions."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from grader.cells.names import names_in
from grader.grading.elsewhere import is_prose, prose_in_other_notebooks, typed_into
from grader.grading.intake import Found
from grader.grading.match import is_blank
from grader.grading.shown import notebook_cells, picture_cells
from grader.model.master import Cell, Master
from grader.model.submission import StudentCell

Notebook = dict[str, Any]
# A master cell, a student's cell, or a student's answer in a master's answer cell.
Slot = tuple[Cell | None, StudentCell | None]


def rebuild(master: Master, found: Found) -> Notebook:
    """Each cell's `mlcourse` metadata names its original, and says if the student wrote it."""
    notes = list(found.notes)
    slots = _in_students_order(master, found, notes)
    _restore_missing(master, slots, notes if found.name else [])
    _move_tests_after_answers(master, slots)
    answers = _fingerprints(slots) if found.name else {}
    slots += [(None, cell) for cell in prose_in_other_notebooks(master, found)]
    cells = [cell for slot in slots for cell in notebook_cells(master, found.files, *slot)]
    cells += picture_cells(found.files, cells)
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
    about = {
        "notes": notes,
        "has_prose": bool(found.extras) or _has_prose(master, slots),
        "answers": answers,
    }
    metadata = {"kernelspec": dict(master.metadata["kernelspec"]), "mlcourse": about}
    metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _in_students_order(master: Master, found: Found, notes: list[str]) -> list[Slot]:
    """The student's order is kept, so that the cells run as Run All would have run them."""
    copies = defaultdict(list)
    for i, original in enumerate(found.originals):
        if original and original.role != "free":
            copies[original.name].append(i)
    slots: list[Slot] = []
    for i, (cell, original) in enumerate(zip(found.cells, found.originals, strict=True)):
        if original is None or original.role == "free":
            slots += [(None, cell)] if cell.source.strip() else []
        elif i != _chosen(found, original, copies[original.name]):
            if cell.source.strip() != original.released.strip() or original.role == "answer":
                slots.append((None, cell))
                notes.append(f"The cell {original.name} appears more than once.")
            elif original.cell_type == "code":
                # Running a given cell again may reset what later cells rely on.
                slots += [(None, cell)] if original.role != "test" else []
                notes.append(f"The cell {original.name} appears more than once.")
        elif original.is_answer:
            slots.append((original, cell))
        else:
            slots += _with_additions(master, original, cell)
    notes[:] = dict.fromkeys(notes)
    return slots


def _chosen(found: Found, original: Cell, copies: list[int]) -> int:
    """Which copy of a cell stands for it. Every other one becomes the student's own cell."""
    if original.role == "written":
        return max(copies, key=lambda i: (not is_blank(found.cells[i], original), i))
    if original.role == "test":
        return copies[-1]
    intact = [i for i in copies if found.cells[i].source == original.released]
    return intact[0] if intact and original.role != "answer" else copies[0]


def _with_additions(master: Master, original: Cell, cell: StudentCell) -> list[Slot]:
    """A locked cell goes back to the master's, but other editors let students write in one."""
    is_code = original.cell_type == "code"
    if (
        master.outside
        and is_code
        and names_in(cell.source).binds - names_in(original.released).binds
    ):
        return [(None, cell), (original, None)]
    text = typed_into(original, cell)
    typed: list[Slot] = [(None, StudentCell("markdown", text, attachments=cell.attachments))]
    return [(original, None), *(typed if text else [])]


def _has_prose(master: Master, slots: list[Slot]) -> bool:
    """Whether the student wrote any text, in which a blank question may have been answered."""
    unlocked = {cell.released for cell in master.with_role("free")}
    return any(
        original.role == "written" and not is_blank(cell, original) if original else is_prose(cell)
        for original, cell in slots
        if cell and cell.source not in unlocked
    )


def _position(slots: list[Slot], cell: Cell) -> int | None:
    return next((i for i, (original, _) in enumerate(slots) if original is cell), None)


def _restore_missing(master: Master, slots: list[Slot], notes: list[str]) -> None:
    owned = [cell for cell in master.cells if cell.role != "free"]
    present = {original.name for original, _ in slots if original}
    restored = []
    for number, cell in enumerate(owned):
        if cell.name in present:
            continue
        previous = _position(slots, owned[number - 1]) if number else None
        place = 0 if previous is None else previous + 1
        # A test goes after the cells that the student added, which the answer may need.
        while cell.role == "test" and place < len(slots) and slots[place][0] is None:
            place += 1
        slots.insert(place, (cell, None))
        restored += [cell.name] if cell.is_answer or cell.is_marked else []
    if restored:
        more = f" and {len(restored) - 3} more" if len(restored) > 3 else ""
        notes.append(f"Missing cells were put back: {', '.join(restored[:3])}{more}.")


def _move_tests_after_answers(master: Master, slots: list[Slot]) -> None:
    for exercise in master.exercises:
        for test in reversed(exercise.tests if exercise.answer else []):
            assert exercise.answer
            here, answer = _position(slots, test), _position(slots, exercise.answer)
            if here is not None and answer is not None and here < answer:
                slots.insert(answer, slots.pop(here))


def _fingerprints(slots: list[Slot]) -> dict[str, str]:
    """A hash of each answer with the added cells around it, or "" for one left blank."""
    found = {}
    for i, (original, cell) in enumerate(slots):
        if original and original.is_answer:
            first, last = i, i + 1
            while first and slots[first - 1][0] is None:
                first -= 1
            while last < len(slots) and slots[last][0] is None:
                last += 1
            run = [(c.source.strip(), c.attachments) for _, c in slots[first:last] if c]
            if original.role == "answer":
                run += _defined_far_away(original, slots[:first] + slots[last:])
            blank = len(run) < 2 and (cell is None or is_blank(cell, original))
            found[original.name] = "" if blank else hashlib.sha256(repr(run).encode()).hexdigest()
    return found


def _defined_far_away(answer: Cell, slots: list[Slot]) -> list[tuple[str, Mapping[str, Any]]]:
    wanted = names_in(answer.released).defines
    code = [cell.source for _, cell in slots if cell and cell.cell_type == "code"]
    return [(source.strip(), {}) for source in code if names_in(source).defines & wanted]
