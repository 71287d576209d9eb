"""List the files of a zip or a folder, without trusting their names or sizes."""

import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.model.errors import CourseError
from grader.model.submission import is_clutter

MAX_BYTES = 8 * 2**30
MAX_FILES = 100_000
MAX_DEPTH = 16
MAX_PATH = 4096
LINK = "it is a link"
# A damaged, encrypted or oddly compressed entry.
READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]
    # Why it must not or cannot be read, whatever its path.
    barred: str = ""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return self.name.lower().endswith(".ipynb")

    @property
    def has_usable_path(self) -> bool:
        """Whether its path can say whose it is, even if the file itself has a fault."""
        return not self._leads_outside and len(self.name) <= MAX_PATH

    @property
    def _leads_outside(self) -> bool:
        return bool({"", ".", ".."} & set(self.parts)) or self.parts[0][1:2] == ":"

    @property
    def fault(self) -> str:
        if self._leads_outside:
            return "its path leads outside the download"
        if len(self.parts) > MAX_DEPTH or any(len(part.encode()) > 240 for part in self.parts):
            return "its path is too long"
        return self.barred


def path_parts(name: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return tuple(text.replace("\\", "/").removeprefix("./").split("/"))


@contextmanager
def open_download(source: Path) -> Iterator[list[Entry]]:
    if source.is_dir():
        yield _within_limits(source, _in_folder(source))
        return
    try:
        archive = zipfile.ZipFile(source)
    except FileNotFoundError:
        raise CourseError(f"{source} does not exist.") from None
    except (OSError, zipfile.BadZipFile):
        raise CourseError(f"{source.name} is not a folder or a whole zip file.") from None
    with archive:
        # zipfile reads no more than the size that an entry declares.
        entries = (
            Entry(
                path_parts(i.filename),
                i.file_size,
                partial(archive.read, i),
                LINK if stat.S_ISLNK(_unix_mode(i)) else "",
            )
            for i in archive.infolist()
            if not i.filename.endswith(("/", "\\"))
        )
        yield _within_limits(source, entries)


def _unix_mode(info: zipfile.ZipInfo) -> int:
    """A zip keeps a file's Unix mode in the upper 16 bits of its attributes."""
    return info.external_attr >> 16


def _in_folder(source: Path) -> Iterator[Entry]:
    def parts(path: Path) -> tuple[str, ...]:
        return path_parts(path.relative_to(source).as_posix())

    for parent, folders, names in os.walk(source):
        folders[:] = [name for name in folders if not is_clutter(name)]
        # os.walk passes over these folders in silence, so one entry stands for all they hold.
        for path in [Path(parent, name) for name in folders]:
            if path.is_symlink() or not os.access(path, os.R_OK | os.X_OK):
                folders.remove(path.name)
                why = LINK if path.is_symlink() else "its folder cannot be read"
                yield Entry((*parts(path), "*"), 0, bytes, why)
        for path in (Path(parent, name) for name in names):
            odd = path.is_symlink() or not path.is_file()
            yield Entry(parts(path), path.lstat().st_size, path.read_bytes, LINK if odd else "")


def _within_limits(source: Path, entries: Iterator[Entry]) -> list[Entry]:
    found, size = [], 0
    for count, entry in enumerate(entries, start=1):
        size += entry.size
        if size > MAX_BYTES or count > MAX_FILES:
            limit = f"{MAX_BYTES >> 30} GB or {MAX_FILES:,} files"
            raise CourseError(f"{source.name} unpacks to more than the limit of {limit}.")
        if not any(map(is_clutter, entry.parts)):
            found.append(entry)
    return sorted(found, key=lambda entry: entry.parts)
