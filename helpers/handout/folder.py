"""A student's folder: add what is new, correct what has changed, and back up first."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from helpers.handout.cells import Cell, Notebook, source
from helpers.handout.merge import guessed_old, merge
from helpers.handout.notice import notice
from helpers.handout.pack import LATER, Pack

# The digest of each original that was last taken in, and a hidden copy of it.
RECORD, ORIGINALS = ".taken-in.json", ".originals"
# Where a folder made by version 0.1 keeps them.
FIRST_ORIGINALS = "originals"
BACKUPS = "backups"
# The record's entry for when the newest handout was made.
_MADE = "(made)"


def take_in(root: Path, pack: Pack) -> list[str]:
    """Bring the folder up to the handout. Returns what the student should be told."""
    folder = _Folder(root)
    said = list(folder.hide_first_originals())
    if pack.made < folder.record.get(_MADE, ""):
        said.append("This handout is older than one that you had. Unpack the newest one again.")
        wanted = {name: data for name, data in pack.originals.items() if name not in folder.record}
    else:
        wanted, folder.record[_MADE] = dict(pack.originals), pack.made
    for name, data in wanted.items():
        try:
            said += folder.take(name, data)
        except OSError as error:
            said.append(f"{name} could not be updated, and is left for the next start: {error}")
    # A later handout need not repeat the earlier sets.
    earlier = {n: data for n, data in folder.originals().items() if n.startswith("release/")}
    folder.fill_in({**pack.placeholders, **earlier})
    folder.save_record()
    return said


class _Folder:
    def __init__(self, root: Path) -> None:
        self.root, self.now = root, datetime.now()
        self.record: dict[str, str] = {}
        # Without its record, a notebook is merged more warily.
        with suppress(FileNotFoundError, ValueError):
            self.record = json.loads((root / RECORD).read_bytes())

    def save_record(self) -> None:
        _save(self.root / RECORD, json.dumps(self.record, indent=1).encode())

    def originals(self) -> dict[str, bytes]:
        found = _files_in(self.root / ORIGINALS)
        return {n: data for n, data in found.items() if _digest(data) == self.record.get(n)}

    def hide_first_originals(self) -> Iterator[str]:
        if not self.record or _MADE in self.record:
            return
        for name, data in _files_in(self.root / FIRST_ORIGINALS).items():
            if _digest(data) != self.record.get(name):
                backup = self._back_up(f"{FIRST_ORIGINALS}/{name}", data)
                if "/." not in f"/{name}":
                    yield f"{FIRST_ORIGINALS}/{name} may hold work of yours. It is now {backup}."
            _save(self.root / ORIGINALS / name, data)
        shutil.rmtree(self.root / FIRST_ORIGINALS, ignore_errors=True)

    def fill_in(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            if not (self.root / name).exists():
                _save(self.root / name, data)

    def take(self, name: str, new: bytes) -> list[str]:
        path, taken = self.root / name, self.record.get(name)
        if _digest(new) == taken:
            self.fill_in({name: new, f"{ORIGINALS}/{name}": new})
            return []
        own = path.read_bytes() if path.exists() else new
        is_untouched = own == new or _digest(own) == taken
        data, said = (new, []) if is_untouched else self._corrected(name, own, new)
        _save(path, data)
        _save(self.root / ORIGINALS / name, new)
        self.record[name] = _digest(new)
        self.save_record()
        return said

    def _corrected(self, name: str, own: bytes, new: bytes) -> tuple[bytes, list[str]]:
        mine, theirs = _notebook(own), _notebook(new)
        if not (mine and theirs):
            return new, [f"Replaced {name}. Yours is now {self._back_up(name, own)}."]
        cells = [cell for cell in mine["cells"] if cell.get("id") != LATER]
        if len(cells) < len(mine["cells"]):
            # Only a placeholder was here, though it may have been written in.
            added = [cell for cell in cells if source(cell)]
            return _with_cells(theirs, mine, [*theirs["cells"], *added]), []
        merged, changes = merge(cells, self._old_cells(name, cells, theirs), theirs["cells"])
        if not changes:
            return _with_cells(theirs, mine, merged), []
        backup = self._back_up(name, own)
        way_there = "../" * name.count("/") + backup
        merged.insert(0, notice(changes, f"{self.now.day} {self.now:%B %Y}", way_there))
        return _with_cells(theirs, mine, merged), [f"Corrected {name}. Its first cell says how."]

    def _old_cells(self, name: str, own: list[Cell], new: Notebook) -> list[Cell]:
        path = self.root / ORIGINALS / name
        data = path.read_bytes() if path.exists() else b""
        cells: list[Cell] = _notebook(data).get("cells", [])
        is_exact = _digest(data) == self.record.get(name)
        return cells if is_exact else guessed_old(own, new["cells"], cells)

    def _back_up(self, name: str, data: bytes) -> str:
        """Returns where. Two different copies never share a name."""
        path = Path(BACKUPS, name)
        backup = path.with_stem(f"{path.stem}-{self.now:%Y-%m-%d}-{_digest(data)[:6]}")
        _save(self.root / backup, data)
        return backup.as_posix()


def _notebook(data: bytes) -> Notebook:
    """Empty unless the file is a whole notebook."""
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        notebook: Notebook = json.loads(data)
        for cell in notebook["cells"]:
            source(cell), cell["cell_type"], cell.setdefault("metadata", {}).keys()
        return notebook
    return {}


def _with_cells(new: Notebook, own: Notebook, cells: list[Cell]) -> bytes:
    """The student keeps their choice of kernel."""
    mine = own.get("metadata", {})
    kernel = {key: mine[key] for key in ("kernelspec", "language_info") if key in mine}
    whole = new | {"metadata": mine | new["metadata"] | kernel, "cells": cells}
    return json.dumps(whole | {"nbformat_minor": max(5, new["nbformat_minor"])}, indent=1).encode()


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _save(path: Path, data: bytes) -> None:
    """A crash leaves the old contents or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(data)
    draft.replace(path)
