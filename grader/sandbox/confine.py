"""Confinement on Linux: a fork enters it, and the zygote guards what the kernel cannot count."""

import ctypes
import errno
import fcntl
import os
import resource
import signal
import struct
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.model.master import Limits
from grader.sandbox import files, syscalls, usage
from grader.sandbox.processes import allow_pools

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_CAPABILITY_VERSION, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2
# struct seccomp_notif and seccomp_notif_resp, and the ioctls that carry them.
_QUESTION, _RECEIVE = struct.Struct("QIIiIQ6Q"), 0xC0502100
_ANSWER, _SEND = struct.Struct("QqiI"), 0xC0182101
_GO_AHEAD = 1


class Confinement:
    def __init__(self, private: Sequence[str]) -> None:
        self._readable = files.readable([Path(path) for path in private])
        self._filter = syscalls.Filter()
        # Orphans come to the zygote, which can then see that every one has ended.
        syscalls.libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def enter(self, scratch: str, limits: Limits) -> list[int]:
        """Confine this process for good. Returns the descriptors for a Guard."""
        syscalls.libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        libraries = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        for kind, most in [
            (resource.RLIMIT_AS, libraries + int(limits.memory_mb * 2**20)),
            # Just over the limit on disk, so that it is that limit which gets reported.
            (resource.RLIMIT_FSIZE, int((limits.disk_mb + 1) * 2**20)),
            (resource.RLIMIT_NOFILE, 256),
            (resource.RLIMIT_CORE, 0),
        ]:
            resource.setrlimit(kind, (most, most))
        # If memory runs out all the same, the kernel should pick this process.
        Path("/proc/self/oom_score_adj").write_text("1000")
        if os.geteuid() == 0:
            _give_up_root_powers()
        allow_pools()
        files.restrict_files(self._readable, scratch)
        return self._filter.load()


def _give_up_root_powers() -> None:
    """All but reading past a file's permissions, which a Python owned by someone else may need."""
    header, sets = struct.pack("Ii", _CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    syscalls.libc.capget(header, sets)
    kept = sets[0] & _CAP_DAC_READ_SEARCH
    if syscalls.libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)):
        raise OSError(ctypes.get_errno(), "root's capabilities could not be dropped")


class Guard:
    """Counts the processes and threads of one submission, and keeps its signals among them."""

    def __init__(self, listener: int, group: int, most: int) -> None:
        self._listener, self._group, self._most = listener, group, most
        self._tasks = 1
        self._starts = {syscalls.number(name) for name in syscalls.STARTS}

    def answer(self) -> bool:
        """Decide one waiting system call. False means that the submission is over its limit."""
        question = bytearray(_QUESTION.size)
        # The caller may have been killed while it waited.
        with suppress(FileNotFoundError):
            fcntl.ioctl(self._listener, _RECEIVE, question)
            ticket, _, _, call, _, _, first, *_ = _QUESTION.unpack(question)
            if call in self._starts and not self._has_room():
                return False
            allowed = call in self._starts or self._is_ours(ctypes.c_int(first).value)
            verdict = (0, _GO_AHEAD) if allowed else (-errno.EPERM, 0)
            fcntl.ioctl(self._listener, _SEND, _ANSWER.pack(ticket, 0, *verdict))
        return True

    def _has_room(self) -> bool:
        if self._tasks >= self._most:
            self._tasks = usage.read(usage.group_members(self._group)).threads
        self._tasks += 1
        return self._tasks <= self._most

    def _is_ours(self, target: int) -> bool:
        if target <= 0:
            return target in (0, -self._group)
        try:
            return os.getpgid(target) == self._group
        except ProcessLookupError:
            return False
