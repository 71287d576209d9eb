"""Say which of the master's cells each of a student's cells is, however it was edited."""

from collections.abc import Sequence

from grader.cells.names import names_in
from grader.model.master import Cell, Master
from grader.model.submission import StudentCell


def is_blank(cell: StudentCell, answer: Cell) -> bool:
    return cell.source.strip() in ("", answer.released.strip()) and not cell.attachments


def match(master: Master, cells: Sequence[StudentCell]) -> list[Cell | None]:
    """For each student cell, its original, or None for one that the student added."""
    owned = [cell for cell in master.cells if cell.role != "free"]
    by_name = {cell.name: cell for cell in owned}
    originals = [by_name.get(cell.grade_id) for cell in cells]

    def unmatched() -> list[int]:
        return [i for i, original in enumerate(originals) if original is None]

    def lost() -> list[Cell]:
        found = {original.name for original in originals if original}
        return [cell for cell in master.cells if cell.name not in found]

    by_id = {cell.id: cell for cell in lost() if cell.id}
    for i in unmatched():
        originals[i] = by_id.pop(cells[i].id, None)

    # Blank answers all look alike, so only their position can tell them apart.
    by_text: dict[str, list[Cell]] = {}
    for cell in lost():
        if not cell.is_answer:
            by_text.setdefault(cell.released.strip(), []).append(cell)
    for i in unmatched():
        if alike := by_text.get(cells[i].source.strip()):
            originals[i] = alike.pop(0)

    for answer in lost():
        # The model's own helper variables say nothing of what a student would write.
        wanted = names_in(answer.released).defines or names_in(answer.source).defines
        if answer.is_answer and answer.cell_type == "code":
            for i in unmatched():
                if cells[i].cell_type == "code" and names_in(cells[i].source).defines & wanted:
                    originals[i] = answer
                    if not names_in(answer.released).defines:
                        break

    for answer in master.with_role("answer", "written"):
        _match_by_position(master, cells, originals, answer)
    return originals


def _is_working_code(cell: StudentCell) -> bool:
    return cell.cell_type == "code" and any(names_in(cell.source))


def _match_by_position(
    master: Master, cells: Sequence[StudentCell], originals: list[Cell | None], answer: Cell
) -> None:
    """A lost answer, or one typed beside its blank, lies between the master's cells around it."""
    copies = [i for i, original in enumerate(originals) if original is answer]
    if copies and (answer.role == "answer" or not all(is_blank(cells[i], answer) for i in copies)):
        return
    place = {cell.name: number for number, cell in enumerate(master.cells)}
    known = [(place[o.name], i) for i, o in enumerate(originals) if o and o is not answer]
    before = max((pair for pair in known if pair[0] < place[answer.name]), default=None)
    if before is None and not known:
        return
    first = before[1] + 1 if before else 0
    last = min((i for _, i in known if i >= first), default=len(cells))
    gap = [i for i in range(first, last) if originals[i] is None and cells[i].source.strip()]
    if answer.role == "written":
        # Prose may be typed into a code cell, but real code must stay code.
        gap = [i for i in gap if answer.cell_type == "code" or not _is_working_code(cells[i])]
        gap.sort(key=lambda i: (is_blank(cells[i], answer), cells[i].cell_type != answer.cell_type))
    else:
        gap = [i for i in gap if cells[i].cell_type == "code"]
    if gap:
        originals[gap[0]] = answer
