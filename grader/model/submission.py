"""What a student handed in, as bytes, and the notebooks among it."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.model.delivery import as_released

MAX_BYTES = 100 * 2**20
MAX_FILES = 1000
MAX_CELLS = 2000
MAX_SOURCE = 2 * 2**20
# nbgrader's exchange writes these beside the work. They are no part of it.
TIMESTAMP, SECRET = "timestamp.txt", "submission_secret.txt"
# Blackboard's note on an attempt, which may hold the student's comments.
RECEIPT = "blackboard-receipt.txt"
CLUTTER = {".ipynb_checkpoints", "__pycache__", "__MACOSX", ".DS_Store", ".git", ".venv"}
_INLINE_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,[\w+/=]+")


class Unreadable(Exception):
    """The message reads on from the file's name."""


@dataclass(frozen=True)
class Submission:
    files: Mapping[str, bytes]
    # Why the files could not be taken in, if they could not.
    problem: str = ""

    @property
    def work(self) -> dict[str, bytes]:
        return {name: data for name, data in self.files.items() if name not in (TIMESTAMP, SECRET)}

    @property
    def digest(self) -> str:
        parts = [(name, hashlib.sha256(data).digest()) for name, data in sorted(self.work.items())]
        return hashlib.sha256(repr([parts, self.problem]).encode()).hexdigest()


@dataclass(frozen=True)
class StudentCell:
    """The parts of a cell that grading reads. No saved output ever earns a point."""

    cell_type: str
    source: str
    id: str = ""
    grade_id: str = ""
    attachments: Mapping[str, Any] = field(default_factory=dict)
    # nbgrader's, of the cell as it was released.
    checksum: str = ""
    # What the saved notebook says of the cell's last run.
    was_run: bool = False
    saved_error: str = ""


def is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith("._")


def read_cells(data: bytes) -> list[StudentCell]:
    if not data.strip():
        raise Unreadable("is empty")
    try:
        notebook = json.loads(data)
    except ValueError:
        raise Unreadable("is not a whole notebook: it is cut short, or in another format") from None
    except RecursionError:
        raise Unreadable("is nested too deeply to be a notebook") from None
    raw = _part(notebook, "cells", list)
    if not raw:
        raise Unreadable("holds no notebook cells")
    if len(raw) > MAX_CELLS:
        raise Unreadable(f"has more than {MAX_CELLS} cells")
    cells = [_cell(cell) for cell in raw]
    if sum(map(_length, cells)) > MAX_SOURCE:
        raise Unreadable(f"has more than {MAX_SOURCE >> 20} MB of code and text")
    return cells


def without_pictures(markdown: str) -> str:
    """Colab writes a picture into markdown as text."""
    return _INLINE_PICTURE.sub("", markdown)


def _length(cell: StudentCell) -> int:
    return len(cell.source if cell.cell_type == "code" else without_pictures(cell.source))


def _part(node: Any, key: str, kind: type) -> Any:
    """`node[key]` if it is of that kind, or else an empty one: editors write all sorts."""
    value = node.get(key) if isinstance(node, dict) else None
    return value if isinstance(value, kind) else kind()


def joined(text: Any) -> str:
    """A notebook stores text whole or as a list of lines."""
    lines = text if isinstance(text, list) else [text]
    whole = "".join(line for line in lines if isinstance(line, str))
    # JSON can spell half a character, which no page could then be written with.
    return whole.encode(errors="replace").decode().replace("\r\n", "\n")


def _cell(cell: Any) -> StudentCell:
    metadata, outputs = _part(cell, "metadata", dict), _part(cell, "outputs", list)
    about, ours = _part(metadata, "nbgrader", dict), _part(metadata, "mlcourse", dict)
    errors = [output for output in outputs if _part(output, "output_type", str) == "error"]
    return StudentCell(
        cell_type="code" if _part(cell, "cell_type", str) == "code" else "markdown",
        source=as_released(joined(_part(cell, "source", list) or _part(cell, "source", str))),
        id=_part(cell, "id", str),
        grade_id=_part(about, "grade_id", str),
        attachments=_part(cell, "attachments", dict),
        checksum=_part(ours, "checksum", str) or _part(about, "checksum", str),
        was_run=bool(outputs or _part(cell, "execution_count", int)),
        saved_error="".join(f"{_part(e, 'ename', str)}: {_part(e, 'evalue', str)}" for e in errors),
    )
