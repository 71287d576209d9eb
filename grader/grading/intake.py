"""Find the notebook among a student's files, by what it holds and not by its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader.cells.names import names_in
from grader.grading.match import is_blank, match
from grader.model.master import Cell, Master
from grader.model.submission import RECEIPT, StudentCell, Submission, Unreadable, read_cells
from helpers.lone import HINTS_FILE


@dataclass(frozen=True)
class Found:
    """A student's notebook. `problem`, if any, is why a person must look at it."""

    name: str = ""
    cells: list[StudentCell] = field(default_factory=list)
    originals: list[Cell | None] = field(default_factory=list)
    # All that was handed in, and the files among it that a marker may want to read.
    files: Mapping[str, bytes] = field(default_factory=dict)
    extras: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    # Other copies of this assignment with work that this one lacks, and notebooks of other kinds.
    copies: list["Found"] = field(default_factory=list)
    others: list["Found"] = field(default_factory=list)

    @cached_property
    def own(self) -> list[tuple[StudentCell, Cell | None]]:
        """Each cell that the student wrote, with the answer cell that it stands for."""
        return [
            (cell, original)
            for cell, original in zip(self.cells, self.originals, strict=True)
            if (original.is_answer and not is_blank(cell, original) if original else cell.source)
        ]

    @property
    def work(self) -> set[str]:
        return {cell.source for cell, _ in self.own}

    @property
    def code(self) -> set[str]:
        return {cell.source for cell, _ in self.own if cell.cell_type == "code"}

    @property
    def answered(self) -> set[str]:
        return {original.name for _, original in self.own if original}

    def copies_of(self, original: Cell) -> list[StudentCell]:
        return [cell for cell, o in zip(self.cells, self.originals, strict=True) if o is original]


def find_notebook(master: Master, submission: Submission, picked: str = "") -> Found:
    """Of several copies: the one `picked`, or else the fullest, or else the rightly named."""
    if submission.problem:
        return Found(problem=submission.problem)
    expected = f"{master.name}.ipynb"
    readable, faults = _read_notebooks(master, submission)
    ours = {found.name: found for found in readable if _is_this_assignment(master, found)}
    if not ours:
        other = [f"{found.name} does not look like {master.assignment}." for found in readable]
        names = ", ".join(sorted(submission.work)[:5]) or "nothing"
        missing = f"{expected} is missing. The submission holds {names}."
        # Whatever was readable is shown to the marker, as text.
        cells = readable[0].cells if readable else []
        problem = " ".join([*faults.values(), *other]) or missing
        return Found("", cells, [None] * len(cells), submission.work, problem=problem)

    chosen = ours.get(picked)
    best = chosen or max(
        ours.values(), key=lambda f: (len(f.answered), bool(f.work), f.name == expected)
    )
    copies = [found for found in ours.values() if found.work - best.work]
    extras = _extras(master, submission, readable)
    how = "as your instructor chose" if chosen else "found by its content"
    notes = [f"Graded {best.name}, {how}."] if chosen or best.name != expected else []
    notes += [f"Not graded: {copy.name}, another copy." for copy in copies]
    notes += [] if best.work else ["No answer was attempted: this is the blank notebook."]
    notes += [f"Also handed in: {', '.join(extras[:5])}."] if extras else []
    # The readable copy may be an old one, or the blank original.
    is_stand_in = bool(faults) and not chosen and (expected in faults or not best.work)
    return replace(
        best,
        extras=extras,
        notes=notes if is_stand_in else notes + [f"Not graded: {f}" for f in faults.values()],
        problem=" ".join(faults.values()) if is_stand_in else "",
        copies=[] if chosen else copies,
        others=[found for found in readable if found.name not in ours] + (copies if chosen else []),
    )


def _read_notebooks(master: Master, submission: Submission) -> tuple[list[Found], dict[str, str]]:
    """The readable ones, and what is wrong with each other file that is named like one."""
    readable, faults = [], {}
    for name, data in sorted(submission.work.items()):
        if name in master.siblings:
            continue
        try:
            cells = read_cells(data)
            readable.append(Found(name, cells, match(master, cells), submission.work))
        except Unreadable as fault:
            if ".ipynb" in name.lower():
                faults[name] = f"{name} {fault}."
    return readable, faults


def _extras(master: Master, submission: Submission, readable: list[Found]) -> list[str]:
    expected = {RECEIPT, HINTS_FILE, *master.side_files, *(found.name for found in readable)}
    unexpected = sorted(submission.work.keys() - expected)
    return [name for name in unexpected if not name.lower().endswith((".py", ".ipynb"))]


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
