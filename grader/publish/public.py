"""The files that students may have, and the check that they give nothing away."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.course.course import Course
from grader.model.errors import CourseError
from grader.model.submission import is_clutter, joined
from grader.release.leaks import copied_secrets


def files_in(folder: Path) -> dict[str, bytes]:
    """By their paths within it. Notebooks lose their outputs, and `private` folders stay behind."""
    return {
        name: _without_outputs(name, data) if name.endswith(".ipynb") else data
        for name, data in _walk(folder)
    }


def _walk(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if path.is_file() and not any(is_clutter(p) or p == "private" for p in relative.parts):
            yield relative.as_posix(), path.read_bytes()


def _without_outputs(name: str, data: bytes) -> bytes:
    try:
        notebook = json.loads(data)
        notebook["metadata"].pop("widgets", None)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{name} is not a whole notebook: {error!r}") from error
    return json.dumps(notebook, indent=1).encode()


def refuse_leaks(course: Course, files: Mapping[str, bytes], what: str) -> None:
    """Raise if a file holds an answer, a hidden test or a mark scheme of any assignment."""
    masters = [master for name in course.assignments() for master in course.masters(name)]
    if found := list(copied_secrets(masters, {n: _text(n, data) for n, data in files.items()})):
        raise CourseError(f"{what} would give something away.\n- " + "\n- ".join(found))


def _text(name: str, data: bytes) -> str:
    if name.endswith(".ipynb"):
        return "\n".join(joined(cell["source"]) for cell in json.loads(data)["cells"])
    return data.decode(errors="replace")
