"""Measure what a running submission holds."""

import os
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

# Every file counts as at least this much, so a flood of empty ones meets the limit too.
SMALLEST_FILE = 32 * 2**10
# A process may end at any moment while it is being measured.
GONE = (psutil.Error, OSError)


@dataclass
class Reading:
    cpu_seconds: float = 0
    resident_bytes: int = 0
    threads: int = 0
    wants_a_core: bool = False


def processes(pids: Iterable[int]) -> list[psutil.Process]:
    found = []
    for pid in pids:
        with suppress(*GONE):
            found.append(psutil.Process(pid))
    return found


def group_members(group: int) -> list[psutil.Process]:
    pids = []
    for pid in psutil.pids():
        with suppress(*GONE):
            pids += [pid] if os.getpgid(pid) == group else []
    return processes(pids)


def family(pid: int) -> list[psutil.Process]:
    with suppress(*GONE):
        head = psutil.Process(pid)
        return [head, *head.children(recursive=True)]
    return []


def read(members: Sequence[psutil.Process]) -> Reading:
    total = Reading()
    for process in members:
        with suppress(*GONE), process.oneshot():
            times = process.cpu_times()
            total.cpu_seconds += times.user + times.system
            total.cpu_seconds += times.children_user + times.children_system
            # Other systems call a sleeping process running too.
            total.wants_a_core |= psutil.LINUX and process.status() == psutil.STATUS_RUNNING
            total.threads += process.num_threads()
            total.resident_bytes += process.memory_info().rss
    return total


def proportional_bytes(members: Sequence[psutil.Process]) -> int:
    """Their memory, with a page that they share counted once. It is slow to read."""
    total = 0
    for process in members:
        with suppress(*GONE):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total


def deleted_bytes(members: Sequence[psutil.Process]) -> int:
    """The size of the files that they have deleted but still hold open."""
    sizes = {}
    for process in members:
        with suppress(OSError):
            for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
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
