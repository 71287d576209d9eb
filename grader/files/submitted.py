"""Read the files in a student's folder."""

import os
from collections.abc import Mapping
from pathlib import Path

from grader.model.submission import MAX_BYTES, MAX_FILES, Submission, is_clutter

# Stands in for work that could not be taken in, and says why.
NOT_COLLECTED = "mlcourse-not-collected.txt"


def not_collected(problem: str, receipts: Mapping[str, bytes]) -> Submission:
    return Submission({**receipts, NOT_COLLECTED: problem.encode()}, problem)


def read_submission(folder: Path) -> Submission:
    files: dict[str, bytes] = {}
    size = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name) and name != "feedback"]
        for path in (Path(parent, name) for name in names if not is_clutter(name)):
            # A link could point at the master.
            if path.is_symlink() or not path.is_file():
                continue
            size += path.stat().st_size
            if size > MAX_BYTES or len(files) == MAX_FILES:
                limit = f"{MAX_BYTES >> 20} MB or {MAX_FILES} files"
                return Submission({}, f"The submission is over the limit of {limit}.")
            try:
                files[path.relative_to(folder).as_posix()] = path.read_bytes()
            except OSError as error:
                return Submission({}, f"{path.name} cannot be read: {error.strerror}.")
    # Once the instructor has put any file beside it, the note no longer counts.
    note = files.pop(NOT_COLLECTED, None)
    if note and not Submission(files).work:
        return not_collected(note.decode(errors="replace"), files)
    return Submission(files)
