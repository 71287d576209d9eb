"""Run a notebook for its outputs and reels, unless nothing that they depend on has changed."""

import json
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
from filelock import FileLock
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from grader.files.saving import save_file
from grader.model.errors import CourseError
from grader.publish.deck.outputs import failure_of
from grader.publish.site.assets import DEMO, Assets, digest
from grader.publish.site.named import named_around

LIBRARIES = ("matplotlib", "numpy", "pandas", "scikit-learn", "scipy", "statsmodels")
SET_UP = """from grader.publish.site.ahead.record import Recorder as _Recorder
_recorder = _Recorder({folder!r}, {root!r})"""


@dataclass(frozen=True)
class Cache:
    """What earlier builds made. Each page has a folder, which holds only its latest run."""

    root: Path

    @property
    def folder(self) -> Path:
        return self.root / ".site-cache"

    def lock(self) -> FileLock:
        """Held by a build. Taking it makes the folder, which git is told to ignore."""
        self.folder.mkdir(exist_ok=True)
        (self.folder / ".gitignore").write_text("*\n")
        return FileLock(self.folder / "lock")

    def assets(self, page: str) -> Assets:
        return Assets(self.folder / page / "run")


def executed(notebook: NotebookNode, path: str, cache: Cache) -> NotebookNode:
    """The notebook, which lies at `path` in the course, with fresh outputs."""
    code = {n: cell for n, cell in enumerate(notebook.cells) if cell.cell_type == "code"}
    named = [named_around(notebook.cells, place) for place in code]
    sources = [[cell.source, cell.metadata.get("tags", [])] for cell in code.values()]
    key = digest(json.dumps([sources, str(cache.root), *map(version, LIBRARIES)]).encode())
    assets = cache.assets(path)
    record = assets.folder.with_name("outputs.json")
    run = json.loads(record.read_bytes()) if record.exists() else None
    if code and not (run and run["key"] == key and _is_current(run, named)):
        record.unlink(missing_ok=True)
        for stale in assets.folder.glob("*"):
            stale.unlink()
        run = {"key": key, "named": named, **_run(code, named, cache.root / path, cache, assets)}
        save_file(record, json.dumps(run).encode())
    for cell, outputs in zip(code.values(), run["outputs"] if run else [], strict=False):
        cell.outputs = nbformat.from_dict(outputs)
    return notebook


def _is_current(run: dict[str, Any], named: list[list[float]]) -> bool:
    """Whether the files that it read, and the numbers around its demos, are as they were."""
    has_demo = [any(DEMO in output.get("data", {}) for output in cell) for cell in run["outputs"]]
    pairs = zip(has_demo, run["named"], named, strict=True)
    return run["files"] == _digests(run["files"]) and all(a == b for demo, a, b in pairs if demo)


def _digests(names: list[str]) -> dict[str, str]:
    return {name: digest(Path(name).read_bytes()) for name in names if Path(name).is_file()}


def _run(
    code: dict[int, NotebookNode],
    named: list[list[float]],
    path: Path,
    cache: Cache,
    assets: Assets,
) -> dict[str, Any]:
    cells = [new_code_cell(SET_UP.format(folder=str(assets.folder), root=str(cache.root)))]
    for cell, numbers in zip(code.values(), named, strict=True):
        cell.outputs = []
        cells += [new_code_cell(f"_recorder.numbers = {numbers}"), cell]
    cells.append(new_code_cell("_recorder.print_files_read()"))
    notebook = new_notebook()
    notebook.cells = cells
    try:
        NotebookClient(
            notebook,
            kernel_name="python3",
            resources={"metadata": {"path": path.parent}},
            extra_arguments=["--log-level=ERROR", "--HistoryManager.enabled=False"],
            coalesce_streams=True,
            store_widget_state=False,
        ).execute()
    except (CellExecutionError, DeadKernelError) as error:
        failures = [failure for place, cell in code.items() if (failure := failure_of(cell, place))]
        raise CourseError(f"{path.name} does not run. {[error, *failures][-1]}") from None
    printed = next(out.text for out in cells[-1].outputs if out.get("name") == "stdout")
    return {
        "outputs": [cell.outputs for cell in code.values()],
        "files": _digests(json.loads(printed)),
    }
