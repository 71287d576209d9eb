"""Read a master from source/, letting nbgrader say what its student version is."""

import copy
import hashlib
import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator
from traitlets.config import Config

from grader.model.errors import CourseError
from grader.model.master import Cell, Limits, Master, Role

_CHECKS = re.compile(r"^from helpers\.checks import [\w\s,(]*\bcheck", re.MULTILINE)


def read_master(path: Path, config: Config, ignore: Sequence[str], extra: bytes = b"") -> Master:
    """`ignore` holds patterns of side files that stay private. `extra` goes into the digest."""
    label = f"{path.parent.name}/{path.name}"
    try:
        notebook = nbformat.read(path, as_version=4)
        MetadataValidator().validate_nb(notebook)
        full, released = _both_versions(notebook, path, config)
    except Exception as error:
        raise CourseError(f"{label} is not a sound master: {error}") from error

    if (language := notebook.metadata.get("kernelspec", {}).get("language", "python")) != "python":
        raise CourseError(f"{label} is in {language}, and this grader runs only Python.")
    settings = notebook.metadata.get("mlcourse", {})
    folder = path.parent
    side_files = sorted(map(Path, utils.find_all_files(str(folder), [*ignore, "*.ipynb"])))
    files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in side_files}
    outside = _judged_outside(settings, full.cells, label)
    if outside and "judge" not in settings:
        _tag_the_checks_import(full.cells)
    cells = tuple(
        _cell(cell, student.source, number)
        for number, (cell, student) in enumerate(zip(full.cells, released.cells, strict=True))
    )
    # Running and saving a master changes its file, but no mark.
    essence = [(c.source, c.metadata.get("nbgrader"), _role(c)) for c in notebook.cells]
    return Master(
        assignment=folder.name,
        name=path.stem,
        cells=cells,
        metadata=_plain({key: full.metadata.get(key, {}) for key in ("kernelspec", "mlcourse")}),
        outside=outside,
        limits=_limits(settings.get("limits", {}), label),
        side_files=tuple(files),
        # A plain nbgrader master lists none, and its students have had them all.
        files={
            n: data for n, data in files.items() if not outside or n in settings.get("files", [])
        },
        siblings=frozenset(other.name for other in folder.glob("*.ipynb") if other != path),
        digest=hashlib.sha256(repr([essence, settings, files, extra]).encode()).hexdigest(),
    )


def _both_versions(notebook: Any, path: Path, config: Config) -> tuple[Any, Any]:
    silent = logging.Logger("silent", logging.CRITICAL)
    resources = {"metadata": {"path": str(path.parent)}, "kernel_name": "python3"}

    def through(notebook: Any, *steps: Any) -> Any:
        notebook = copy.deepcopy(notebook)
        for step in steps:
            notebook, _ = step(config=config, log=silent).preprocess(notebook, resources)
        return notebook

    full = through(notebook, preprocessors.IncludeHeaderFooter, preprocessors.LockCells)
    if any(re.search(r"^\s*###.*AUTOTEST", cell.source, re.MULTILINE) for cell in full.cells):
        full = through(full, preprocessors.InstantiateTests)
    clearing = ("ClearSolutions", "ClearHiddenTests", "ClearMarkScheme")
    return full, through(full, *(getattr(preprocessors, name) for name in clearing))


def _role(cell: Any) -> Role:
    if utils.is_task(cell):
        return "task"
    if utils.is_solution(cell):
        return "written" if utils.is_grade(cell) else "answer"
    if utils.is_grade(cell):
        return "test"
    if cell.cell_type == "code" and "setup" in cell.metadata.get("tags", []):
        return "setup"
    if cell.cell_type == "code" and "demo" in cell.metadata.get("tags", []):
        return "demo"
    return "given" if utils.is_locked(cell) else "free"


def _cell(cell: Any, released: str, number: int) -> Cell:
    graded = cell.metadata.get("nbgrader", {})
    kept = {key: cell.metadata[key] for key in ("nbgrader", "tags") if key in cell.metadata}
    return Cell(
        id=cell.get("id", ""),
        name=graded.get("grade_id") or f"cell-{number}",
        role=_role(cell),
        cell_type=cell.cell_type,
        source=cell.source,
        released=released,
        metadata=_plain(kept),
        points=float(graded.get("points", 0)),
        attachments=_plain(cell.get("attachments", {})),
    )


def _plain(node: Any) -> Any:
    """Ordinary dicts, so that a worker need not import nbformat to unpickle a master."""
    return {key: _plain(value) for key, value in node.items()} if isinstance(node, dict) else node


def _imports_checks(cell: Any) -> bool:
    return cell.cell_type == "code" and bool(_CHECKS.search(cell.source))


def _tag_the_checks_import(cells: list[Any]) -> None:
    """The judge needs that cell, whether or not its author knew to tag it."""
    for cell in filter(_imports_checks, cells):
        if _role(cell) in ("given", "free"):
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), "setup"]


def _judged_outside(settings: Any, cells: list[Any], label: str) -> bool:
    judge = settings.get("judge", "outside" if any(map(_imports_checks, cells)) else "inside")
    if judge not in ("inside", "outside"):
        raise CourseError(f'{label}: mlcourse.judge must be "outside" or "inside", not {judge!r}.')
    return bool(judge == "outside")


def _limits(given: dict[str, Any], label: str) -> Limits:
    known = vars(Limits())
    for name, value in given.items():
        if name not in known:
            raise CourseError(f"{label}: no limit is called {name}. Use {', '.join(known)}.")
        if not isinstance(value, int | float) or value <= 0:
            raise CourseError(f"{label}: the limit {name} must be above 0, not {value!r}.")
    return Limits(**given)
