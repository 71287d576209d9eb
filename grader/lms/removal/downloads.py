"""Take a student's files out of a download that lies in the course's folder."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.course.course import Course
from grader.files.pruning import drop_from_zip
from grader.gradebook.book import open_gradebook
from grader.gradebook.carry_over import carry_download
from grader.lms.download import Entry, open_download, path_parts
from grader.lms.parcels import Parcel, digest_of, gather
from grader.lms.recognise import recognise
from grader.lms.system import Download, Label, System
from grader.model.errors import CourseError

IsTheirs = Callable[[System, Label], bool]
# An assignment that the download may be for, all its parcels, and the student's files.
_Reading = tuple[str, list[Parcel], set[Entry]]


def holds_work(course: Course, path: Path, is_theirs: IsTheirs) -> bool:
    with suppress(CourseError, OSError), open_download(path) as entries:
        return any(_readings(course, path, entries, is_theirs))
    return False


def drop_work(course: Course, path: Path, is_theirs: IsTheirs) -> None:
    with open_download(path) as entries:
        readings = list(_readings(course, path, entries, is_theirs))
        _keep_on_record(course, readings)
    files = {entry.parts for _, _, theirs in readings for entry in theirs}
    others = {entry.parts for entry in entries} - files
    # Their folders bear their name too.
    dropped = _with_folders(files) - _with_folders(others)
    if not path.is_dir():
        drop_from_zip(path, lambda name: path_parts(name.rstrip("/\\")) in dropped)
        return
    for each in sorted(path.rglob("*"), reverse=True):
        if path_parts(each.relative_to(path).as_posix()) in dropped:
            with suppress(OSError):
                each.rmdir() if each.is_dir() else each.unlink()


def _with_folders(files: set[tuple[str, ...]]) -> set[tuple[str, ...]]:
    return {parts[: depth + 1] for parts in files for depth in range(len(parts))}


def _readings(
    course: Course, path: Path, entries: list[Entry], is_theirs: IsTheirs
) -> Iterator[_Reading]:
    """Nothing says which assignment a download is for, so each is tried."""
    download = Download(course, "", path, [entry for entry in entries if entry.has_usable_path])
    for assignment in course.assignments():
        with suppress(CourseError):
            system, labelled = recognise(replace(download, assignment=assignment))
            if theirs := {entry for label, entry in labelled if is_theirs(system, label)}:
                yield assignment, gather(entries, labelled)[0], theirs


def _keep_on_record(course: Course, readings: list[_Reading]) -> None:
    """If it seemed new, collecting it again could put old work in place of later work."""
    digests: dict[tuple[Entry, ...], tuple[str, str]] = {}
    with open_gradebook(course) as book:
        for assignment, parcels, theirs in readings:
            files = tuple(entry for parcel in parcels for _, entry in parcel.files)
            if files not in digests:
                left = [parcel for parcel in parcels if parcel.files[0][1] not in theirs]
                digests[files] = digest_of(parcels), digest_of(left)
            carry_download(book, assignment, *digests[files])
        book.commit()
