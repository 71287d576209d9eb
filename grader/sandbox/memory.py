"""Make a large process cheap to fork."""

import ctypes
import sys
from pathlib import Path

_MADV_COLLAPSE, _HUGE_PAGE = 25, 2 * 2**20


def use_huge_pages() -> None:
    """Linux copies and frees their page tables in half the time. One older than 6.1 declines."""
    if sys.platform != "linux":
        return
    madvise = ctypes.CDLL(None).madvise
    for line in Path("/proc/self/maps").read_text(errors="replace").splitlines():
        span, rights, _, _, _, *name = line.split()
        if rights == "rw-p" and name in ([], ["[heap]"]):
            first, end = (int(address, 16) for address in span.split("-"))
            # One at a time, as it gives up at the first that has never been touched.
            for start in range(first + -first % _HUGE_PAGE, end - _HUGE_PAGE + 1, _HUGE_PAGE):
                madvise(ctypes.c_void_p(start), ctypes.c_size_t(_HUGE_PAGE), _MADV_COLLAPSE)
