"""Which system calls student code may make, enforced by seccomp."""

import ctypes
import errno
import fcntl
import os
import socket
import struct
import tempfile
import termios

import pyseccomp as seccomp
from pyseccomp import ALLOW, ERRNO, MASKED_EQ, Arg

ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile
    close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate fadvise64
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents getdents64 getcwd chdir fchdir umask creat mkdir mkdirat rmdir rename
    renameat renameat2 unlink unlinkat symlink symlinkat copy_file_range
    brk mmap munmap mremap mprotect madvise msync mincore mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending
    sigaltstack restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit sysinfo uname getrandom
    getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid
    getgroups getpriority execve exit exit_group wait4 waitid
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
""".split()  # noqa: SIM905
# Landlock cannot stop these. They report success and do nothing, so `shutil.copy` still works.
IGNORED = ["chmod", "fchmod", "fchmodat", "utime", "utimes", "utimensat"]
# `shutil.copy2` does without these if the disk does not support them.
UNSUPPORTED = [f"{how}{what}xattr" for how in ("", "l", "f") for what in ("get", "set", "list")]
# The zygote decides each of these.
STARTS = ["clone", "fork", "vfork"]
SIGNALS = ["kill", "tkill", "tgkill"]

_FCNTLS = ["DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL", "GETLK", "SETLK", "SETLKW"]
_IOCTLS = ["TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX"]
_SET_MODE_FILTER, _NEW_LISTENER = 1, 8

libc = ctypes.CDLL(None, use_errno=True)


def number(name: str) -> int:
    return int(seccomp.resolve_syscall(seccomp.Arch.NATIVE, name))


def _program(for_starts_and_signals: int) -> bytes:
    # ENOSYS makes libraries fall back on an older call, as with clone3.
    rules = seccomp.SyscallFilter(ERRNO(errno.ENOSYS))
    for action, names in [
        (ALLOW, ALLOWED),
        (ERRNO(0), IGNORED),
        (ERRNO(errno.ENOTSUP), UNSUPPORTED),
        (ERRNO(errno.EACCES), ["socket"]),
        (for_starts_and_signals, STARTS + SIGNALS),
    ]:
        for name in names:
            rules.add_rule(action, name)
    for name, flags in [("open", 1), ("openat", 2)]:
        # Everything except truncating a file opened for reading, which older Landlocks allow.
        for mask, value in [
            (os.O_TRUNC, 0),
            (os.O_ACCMODE, os.O_WRONLY),
            (os.O_ACCMODE, os.O_RDWR),
        ]:
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, mask, value))
    for name in _FCNTLS:
        rules.add_rule(ALLOW, "fcntl", Arg(1, seccomp.EQ, getattr(fcntl, f"F_{name}")))
    for name in _IOCTLS:
        rules.add_rule(ALLOW, "ioctl", Arg(1, seccomp.EQ, getattr(termios, name)))
    # Limits can be read but not set, and a stream pair cannot be pointed at anyone else.
    rules.add_rule(ALLOW, "prlimit64", Arg(2, seccomp.EQ, 0))
    rules.add_rule(ALLOW, "socketpair", Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM))
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


class Filter:
    """Compiled once in the zygote, and loaded by each fork."""

    def __init__(self) -> None:
        self._asking = _program(seccomp.NOTIFY)
        self._refusing = _program(ERRNO(errno.EAGAIN))

    def load(self) -> list[int]:
        """Returns the descriptor on which the zygote hears of starts and signals, if any."""
        try:
            return [_load(self._asking, _NEW_LISTENER)]
        except OSError as error:
            # A process can have one listener only, and some hosts have taken it.
            if error.errno != errno.EBUSY:
                raise
        _load(self._refusing, 0)
        return []


def _load(program: bytes, flags: int) -> int:
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
    result = libc.syscall(number("seccomp"), _SET_MODE_FILTER, flags, header)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"seccomp: {os.strerror(ctypes.get_errno())}")
    return int(result)
