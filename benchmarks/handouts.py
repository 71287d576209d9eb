"""Making a handout and the wheel, and what a handout adds to a student's start.

python -m benchmarks.handouts
"""

import shutil
import sys
from pathlib import Path

import nbformat

from benchmarks.harness import MLCOURSE, header, row, scratch_course, seconds

TAKE_IN = [sys.executable, "-c", "import run; run.update_handout([])"]


def add_a_cell_to_each_notebook(folder: Path, text: str) -> None:
    for path in folder.rglob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        notebook.cells.append(nbformat.v4.new_markdown_cell(text))
        nbformat.write(notebook, path)


def main() -> None:
    header("Step", "Seconds")
    with scratch_course() as root:
        home, handout = root.parent / "linear-models", [*MLCOURSE, "handout", "ps1"]
        row("`mlcourse wheel`", f"{seconds(root, [*MLCOURSE, 'wheel']):.1f}")
        row("`mlcourse handout ps1`", f"{seconds(root, handout):.1f}")
        shutil.unpack_archive(root / "handout.zip", root.parent)
        row("Taking in a first handout", f"{seconds(home, TAKE_IN):.2f}")
        row("A start with nothing new", f"{seconds(home, TAKE_IN):.2f}")
        add_a_cell_to_each_notebook(home / "course", "A student's note.")
        add_a_cell_to_each_notebook(root / "course", "A correction.")
        seconds(root, handout)
        shutil.unpack_archive(root / "handout.zip", root.parent)
        row("Correcting every lecture, each worked in", f"{seconds(home, TAKE_IN):.2f}")


if __name__ == "__main__":
    main()
