"""Draw the figures that a master's given cells make, from its student version alone."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.files.saving import save_folder
from grader.model.master import Cell, Master

# The outputs of each cell that drew something, by its name.
Figures = dict[str, list[dict[str, Any]]]


def cells_to_draw(master: Master) -> list[Cell]:
    """Grading skips a demo. Tests that share the shell can leave secrets for any cell to draw."""
    roles = ("demo",) if master.outside else ("demo", "setup", "given")
    return [cell for cell in master.cells if cell.cell_type == "code" and cell.role in roles]


def draw_figures(master: Master) -> Figures:
    """A cell that fails, as one that needs an answer must, draws nothing."""
    wanted = [cell.name for cell in cells_to_draw(master)]
    if not wanted:
        return {}
    given = master.with_role("setup", "demo", "given", "free")
    sources = {cell.name: cell.released for cell in given if cell.cell_type == "code"}
    last = list(sources).index(wanted[-1])
    with tempfile.TemporaryDirectory() as scratch:
        folder, drawn = Path(scratch, "work"), Path(scratch, "drawn")
        save_folder(folder, master.files)
        drawn.touch()
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                [sys.executable, "-P", Path(__file__).with_name("draw.py"), drawn],
                input=json.dumps(list(sources.items())[: last + 1]).encode(),
                cwd=folder,
                capture_output=True,
                timeout=master.limits.total_seconds,
            )
        lines = drawn.read_text().split("\n")[:-1]
    return {name: outputs for name, outputs in map(json.loads, lines) if name in wanted}
