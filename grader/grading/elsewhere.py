"""Find a student's text where a marker would not look: in a locked cell, or in another notebook."""

import hashlib
from collections import Counter
from dataclasses import replace

from grader.cells.names import names_in
from grader.grading.intake import Found
from grader.model.master import Cell, Master
from grader.model.submission import StudentCell


def typed_into(original: Cell, cell: StudentCell) -> str:
    """The text, or the comments, that a student has added to a locked cell."""
    if cell.source.split() == original.released.split() or _is_as_released(original, cell):
        return ""
    given = {line.strip() for line in original.released.splitlines()}
    added = [line for line in cell.source.splitlines() if line.strip() not in given]
    if original.cell_type == "code":
        return "\n".join(
            line.strip("# ") for line in added if line.lstrip().startswith("#")
        ).strip()
    new_words = Counter(cell.source.split()) - Counter(original.released.split())
    return "\n".join(added).strip() if new_words else ""


def _is_as_released(original: Cell, cell: StudentCell) -> bool:
    """Whether nbgrader's checksum still fits, so that it is the master that has changed since."""
    is_test = original.role == "test"
    parts = [cell.source, cell.cell_type, is_test, False, True, original.name]
    text = "".join(map(str, [*parts, *([original.points] if is_test else [])]))
    return cell.checksum == hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()


def is_prose(cell: StudentCell) -> bool:
    """Markdown, or a code cell that holds only words."""
    return cell.cell_type == "markdown" or not any(names_in(cell.source))


def prose_in_other_notebooks(master: Master, found: Found) -> list[StudentCell]:
    """Other copies' written answers. If one is blank in `found`, any other text of theirs too."""
    written = {cell.name for cell in master.with_role("written")}
    seen = found.work | {cell.released for cell in master.cells}
    cells = []
    for other in [*found.copies, *found.others]:
        wanted = [
            replace(cell, cell_type="markdown")
            for cell, original in other.own
            if cell.source not in seen
            and (
                original.name in written
                if original
                else is_prose(cell) and written - found.answered
            )
        ]
        seen |= {cell.source for cell in wanted}
        cells += [StudentCell("markdown", f"**From {other.name}:**"), *wanted] if wanted else []
    return cells
