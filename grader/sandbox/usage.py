"""Measure what a running submission holds."""

import os
import stat
from contextlib import suppress
from pathlib import Path

# Every file counts as at least this much, so a flood of empty ones meets the limit too.
SMALLEST_FILE = 32 * 2**10


def group_members(group: int) -> dict[int, int]:
    """The number of threads in each process of a process group. Empty where there is no /proc."""
    members = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            fields = (process / "stat").read_bytes().rpartition(b")")[2].split()
            if int(fields[2]) == group:
                members[int(process.name)] = int(fields[17])
    return members


def deleted_bytes(group: int) -> int:
    """The size of the files that a process group has deleted but still holds open."""
    sizes = {}
    for pid in group_members(group):
        with suppress(OSError):
            for descriptor in Path(f"/proc/{pid}/fd").iterdir():
                with suppress(OSError):
                    info = descriptor.stat()
                    if stat.S_ISREG(info.st_mode) and info.st_nlink == 0:
                        sizes[info.st_ino] = info.st_size
    return sum(sizes.values())


def fits(folder: str, room: float) -> bool:
    """Whether `folder` holds at most `room` bytes. One that cannot be measured does not fit."""
    waiting = [folder]
    while waiting and room >= 0:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    room -= max(entry.stat(follow_symlinks=False).st_size, SMALLEST_FILE)
                    if room < 0:
                        break
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return False
    return room >= 0
