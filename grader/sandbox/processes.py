"""Let `multiprocessing` work in confinement, where there is no /dev/shm for its semaphores."""

import _multiprocessing
import ctypes
import mmap
import multiprocessing
import os
from typing import Any

from grader.sandbox.syscalls import libc

# A pool takes its size from this, which must not be the grading machine's.
CORES = 2
_SHARED_BETWEEN_PROCESSES = 1
_NamedSemaphore: Any = _multiprocessing.SemLock
_pages: list[mmap.mmap] = []


class _UnnamedSemaphore:
    """Lives in memory that only this process and its forks share."""

    SEM_VALUE_MAX = _NamedSemaphore.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
        _pages.append(page := mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(page))
        libc.sem_init(ctypes.c_void_p(address), _SHARED_BETWEEN_PROCESSES, value)
        return _NamedSemaphore._rebuild(address, kind, maxvalue, None)


def allow_pools() -> None:
    vars(_multiprocessing).update(SemLock=_UnnamedSemaphore)
    vars(os).update(cpu_count=lambda: CORES, process_cpu_count=lambda: CORES)
    multiprocessing.set_start_method("fork", force=True)
