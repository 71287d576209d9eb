"""The student's own notebook: keep Run All going, and say where they stand."""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from helpers.lone import OUTLINE, carried

# The grader's limit on a test cell, unless the notebook's metadata sets another.
CELL_SECONDS = 30
# The hidden cases of a cell share its time with the visible ones.
NEAR_THE_LIMIT = 0.2
BLANKS = ("", "YOUR ANSWER HERE")
Cell = dict[str, Any]

# The sign that each test cell got when it last ran, by its source.
_signs: dict[str, str] = {}


def is_validating() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "validate"


def warn(message: str) -> None:
    """Validate lists a cell that writes to stderr. Anywhere else, that could cost its points."""
    print(message, file=sys.stderr if is_validating() else sys.stdout)


def follow() -> None:
    """From now on, see each cell's result. This does nothing outside a student's kernel."""
    shell = _kernel_shell()
    if shell and _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _after_cell)


def warn_if_slow(case: str, seconds: float) -> None:
    if seconds < 0.1 or os.environ.get("NBGRADER_EXECUTION") == "autograde":
        return
    settings = _saved_notebook(case).get("metadata", {}).get("mlcourse", {})
    limit = settings.get("limits", {}).get("cell_seconds", CELL_SECONDS)
    if seconds > NEAR_THE_LIMIT * limit:
        fate = "would get no points" if seconds > limit else "may get no points"
        warn(
            f"⚠ Right, but slow: this call took {seconds:.1f} s.\nThe grader stops a test cell "
            f"after {limit:g} s, hidden tests included,\nso this {fate}. Make it faster."
        )


def _kernel_shell() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    is_graded = os.environ.get("NBGRADER_EXECUTION") == "autograde"
    return shell if hasattr(shell, "kernel") and not is_graded else None


def _after_cell(result: Any) -> None:
    if result is None:
        return
    source, error = result.info.raw_cell.strip(), result.error_in_exec
    is_blank = isinstance(error, NotImplementedError) or not getattr(error, "attempted", True)
    _signs[source] = "✓" if result.success else "○" if is_blank else "✗"
    has_a_reader = _kernel_shell().get_parent().get("content", {}).get("allow_stdin")
    if has_a_reader and (is_blank or hasattr(error, "attempted")):
        # The error stays among the cell's outputs, which is what nbgrader marks.
        result.error_in_exec = None
    cells = _saved_notebook(source).get("cells", []) if "check" in source else []
    tests = [_source(cell) for cell in cells if _role(cell) == "test"]
    if tests[-1:] == [source]:
        if has_a_reader:
            print(standing(cells, _signs))
        elif is_validating() and (blank := _blank_answers(cells)):
            passed = "This cell's tests pass. " * result.success
            warn("\n".join([f"{passed}These written answers are blank:", *blank]))


def standing(cells: list[Cell], signs: dict[str, str]) -> str:
    """A line for each exercise, with a sign for each of its test cells."""
    rows: dict[str, str] = {}
    for title, cell in _titled(cells):
        if _role(cell) == "test":
            rows[title] = rows.get(title, "") + signs.get(_source(cell), "?")
    lines = [f"{marks:4}{title}" for title, marks in rows.items()]
    if blank := _blank_answers(cells):
        lines += ["", "Written answers that were blank when you last saved:", *blank]
    key = "✓ passes the visible tests, ✗ wrong, ○ not attempted, ? not run"
    return "\n".join(["", f"Where you stand ({key}):", *lines])


def _blank_answers(cells: list[Cell]) -> list[str]:
    written = [(title, cell) for title, cell in _titled(cells) if _role(cell) == "written"]
    return [f"○   {title}" for title, cell in written if _source(cell) in BLANKS]


def _titled(cells: list[Cell]) -> list[tuple[str, Cell]]:
    """Each cell, with the heading of the question that it comes under."""
    titled, title = [], ""
    for cell in cells:
        is_question = cell["cell_type"] == "markdown" and _graded(cell).get("locked")
        if is_question and (heading := re.match(r"#+ (.*)", _source(cell))):
            title = heading[1]
        titled.append((title or _graded(cell).get("grade_id", ""), cell))
    return titled


def _graded(cell: Cell) -> dict[str, Any]:
    return dict(cell.get("metadata", {}).get("nbgrader", {}))


def _role(cell: Cell) -> str:
    graded = _graded(cell)
    return "" if not graded.get("grade") else "written" if graded.get("solution") else "test"


def _source(cell: Cell) -> str:
    return "".join(cell["source"]).strip()


def _saved_notebook(text: str) -> dict[str, Any]:
    """The notebook here that has this text in a test cell: the kernel's own, or else the newest.

    Colab saves none where the kernel can see it, so a lone notebook carries its own outline.
    """
    own = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    with suppress(OSError):
        paths = sorted(Path().glob("*.ipynb"), key=lambda p: (p.name != own, -p.stat().st_mtime))
        for path in paths:
            with suppress(ValueError, KeyError, TypeError):
                notebook: dict[str, Any] = json.loads(path.read_bytes())
                if any(_role(c) == "test" and text in _source(c) for c in notebook["cells"]):
                    return notebook
    return json.loads(carried.get(OUTLINE, b"{}"))
