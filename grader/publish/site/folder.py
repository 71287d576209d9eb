"""Write the site into a folder, and touch nothing there that an earlier build did not write."""

from collections.abc import Mapping
from pathlib import Path

from grader.files.saving import save_file
from grader.model.errors import CourseError

LIST = ".site-files"


def refuse_foreign(folder: Path) -> None:
    """Hidden files, such as a clone's .git, do not count."""
    if folder.is_file() or (not (folder / LIST).exists() and any(folder.glob("[!.]*"))):
        raise CourseError(f"{folder} holds something other than this site. Name a new folder.")


def save_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """A file that has not changed keeps its date, so that an upload can skip it."""
    listed = folder / LIST
    before = set(listed.read_text("utf-8").splitlines()) if listed.exists() else set()
    # Listed first, so that the next build tidies up after one that is cut short.
    save_file(listed, "\n".join(sorted(before | set(files))).encode())
    for name, data in files.items():
        if not (folder / name).is_file() or (folder / name).read_bytes() != data:
            save_file(folder / name, data)
    for path in list(folder.rglob("*")):
        if (name := path.relative_to(folder).as_posix()) in before and name not in files:
            path.unlink()
    save_file(listed, "\n".join(sorted(files)).encode())
