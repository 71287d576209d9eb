"""Read the files in a student's folder."""

import os
from pathlib import Path

from grader.model.submission import MAX_BYTES, MAX_FILES, Submission, is_clutter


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
    return Submission(files)
