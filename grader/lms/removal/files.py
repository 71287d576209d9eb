"""The files in a course's folder that may hold something of a student."""

import os
import re
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from grader.course.archive import ARCHIVES
from grader.course.course import Course
from grader.lms.download import READ_ERRORS
from grader.model.person import Person, name_key

# What is taught, and in a clone the code.
MATERIAL = ["course", "mistakes", "docs", "exams", "site", "demo-course"]
MATERIAL += ["helpers", "grader", "tests", "benchmarks", "scripts"]
MOST_SEARCHED_BYTES = 100 * 2**20


def work_folders(course: Course) -> list[Path]:
    """Each holds a folder for each student."""
    steps = ("submitted", "autograded", "feedback")
    names = [getattr(course.directory, f"{step}_directory") for step in steps]
    return [course.root / name for name in [*names, "attempts"]]


def own_places(course: Course) -> list[Path]:
    """What the instructor keeps in the course's folder, beside its material and the work."""
    directory = course.directory
    others = [*MATERIAL, ARCHIVES, directory.source_directory, directory.release_directory]
    skipped = {*(course.root / name for name in others), *work_folders(course)}
    return [
        path
        for path in sorted(course.root.iterdir())
        if path not in skipped and not path.name.startswith(".")
        if not (path / "pyvenv.cfg").exists() and not (path.is_symlink() and path.is_dir())
    ]


def files_in(places: Collection[Path]) -> Iterator[Path]:
    for place in places:
        found = (Path(parent, name) for parent, _, names in os.walk(place) for name in names)
        yield from filter(Path.is_file, [place, *sorted(found)])


def still_naming(course: Course, person: Person) -> list[Path]:
    """The files that name them, such as a partner's notebook or an earlier term's archive."""
    places = [*own_places(course), *work_folders(course), course.root / ARCHIVES]
    places += [course.root / ".ipynb_checkpoints"]
    search = _Search(person)
    return [path for path in files_in(places) if search.finds(path, path.relative_to(course.root))]


class _Search:
    def __init__(self, person: Person) -> None:
        first, last = person.first_name, person.last_name
        has_full_name = bool(first and last)
        phrases = [person.email, *([person.name, f"{last}, {first}"] if has_full_name else [])]
        self._phrases = [phrase.encode().lower() for phrase in phrases if phrase]
        self._name_keys = person.name_keys if has_full_name else set()
        self._id = person.id.encode().lower()
        self._whole_id = re.compile(rb"(?<![a-z0-9])%s(?![a-z0-9])" % re.escape(self._id))

    def finds(self, path: Path, name: Path) -> bool:
        with suppress(*READ_ERRORS):
            return any(self._names(*each) for each in _contents(path, name.as_posix()))
        return False

    def _names(self, name: str, data: bytes) -> bool:
        if self._whole_id.search(name.encode(errors="replace").lower()):
            return True
        if any(key in name_key(name) for key in self._name_keys):
            return True
        data = data.lower()
        # A short id turns up by chance among the letters that encode a picture.
        id_tells = len(self._id) > 5 or not name.endswith((".ipynb", ".html"))
        has_id = id_tells and self._id in data and self._whole_id.search(data)
        return bool(has_id) or any(phrase in data for phrase in self._phrases)


def _contents(path: Path, name: str) -> Iterator[tuple[str, bytes]]:
    """The file's name and bytes, or those of each file in a zip or a workbook."""
    if path.suffix.lower() not in (".zip", ".xlsx"):
        with path.open("rb") as file:
            yield name, file.read(MOST_SEARCHED_BYTES)
        return
    yield name, b""
    with zipfile.ZipFile(path) as archive:
        for info in archive.infolist():
            with archive.open(info) as part:
                yield info.filename, part.read(MOST_SEARCHED_BYTES)
