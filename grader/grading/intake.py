"""Find the notebook among a student's files, by what it holds and not by its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.cells.names import names_in
from grader.grading.match import is_blank, match
from grader.model.master import Cell, Master
from grader.model.submission import RECEIPT, StudentCell, Submission, Unreadable, read_cells
from helpers.checks.graded import HINTS_FILE


@dataclass(frozen=True)
class Found:
    """A student's notebook. `problem`, if any, is why a person must look at it."""

    name: str = ""
    cells: list[StudentCell] = field(default_factory=list)
    originals: list[Cell | None] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    # Files beside it that a marker may want to read.
    extras: list[str] = field(default_factory=list)
    # All that was handed in.
    files: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def work(self) -> frozenset[str]:
        """The text of each cell that the student wrote."""
        return frozenset(
            cell.source
            for cell, original in zip(self.cells, self.originals, strict=True)
            if (original.is_answer and not is_blank(cell, original) if original else cell.source)
        )

    @property
    def answered(self) -> int:
        pairs = zip(self.cells, self.originals, strict=True)
        return len({o.name for cell, o in pairs if o and o.is_answer and not is_blank(cell, o)})


def find_notebook(master: Master, submission: Submission) -> Found:
    if submission.problem:
        return Found(problem=submission.problem)
    expected = f"{master.name}.ipynb"
    readable, faults = [], {}
    for name, data in sorted(submission.work.items()):
        if name in master.siblings:
            continue
        try:
            cells = read_cells(data)
            readable.append(Found(name, cells, match(master, cells)))
        except Unreadable as fault:
            if ".ipynb" in name.lower():
                faults[name] = f"{name} {fault}."

    ours = [found for found in readable if _is_this_assignment(master, found)]
    if not ours:
        other = [f"{found.name} does not look like {master.assignment}." for found in readable]
        names = ", ".join(sorted(submission.work)[:5]) or "nothing"
        problem = " ".join([*faults.values(), *other]) or f"No notebook: it holds {names}."
        # Whatever was readable is shown to the marker, as text.
        cells = readable[0].cells if readable else []
        return Found("", cells, [None] * len(cells), problem=problem)

    best = max(ours, key=lambda found: (found.answered, bool(found.work), found.name == expected))
    notes = [] if best.name == expected else [f"Graded {best.name}, found by its content."]
    problem = ""
    rivals = [f.name for f in ours if f.answered == best.answered and f.work - best.work]
    if rivals and best.name != expected:
        problem = f"{best.name} and {rivals[0]} hold different answers. Keep one of them."
    elif faults and (expected in faults or not best.work):
        # The readable copy may be an old one, or the blank original.
        problem = " ".join(faults.values())
    else:
        passed_over = [f.name for f in ours if f.work - best.work]
        notes += [f"Not graded: {name}, another copy." for name in passed_over]
        notes += [f"Not graded: {fault}" for fault in faults.values()]
    if not best.work:
        notes.append("No answer was attempted: this is the blank notebook.")
    expected_files = {RECEIPT, HINTS_FILE, *master.side_files, *(f.name for f in readable)}
    extras = [
        name
        for name in sorted(submission.work.keys() - expected_files)
        if not name.lower().endswith((".py", ".ipynb"))
    ]
    if extras:
        notes.append(f"Also handed in: {', '.join(extras[:5])}.")
    return Found(best.name, best.cells, best.originals, notes, problem, extras, submission.work)


def _is_this_assignment(master: Master, found: Found) -> bool:
    matched = {original.name for original in found.originals if original}
    answers = {cell.name for cell in master.with_role("answer", "written")}
    # An answer can be matched by position alone, so the rest must bear it out.
    fixed = {cell.name for cell in master.cells} - answers
    defined = {
        original.name
        for cell, original in zip(found.cells, found.originals, strict=True)
        if original
        and original.is_answer
        and original.name in (cell.grade_id, *names_in(cell.source).defines)
    }
    return 2 * len(matched & fixed) >= len(fixed) > 0 or 2 * len(defined) >= len(answers) > 0
