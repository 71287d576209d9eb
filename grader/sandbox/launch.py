"""The judge's side: start a student shell, and end it."""

import multiprocessing
import os
import pickle
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from grader.model.errors import CourseError
from grader.model.master import Limits
from grader.sandbox import channel, root, usage


@dataclass(frozen=True)
class Isolation:
    """Whether to confine student code, and the paths that it must not read wherever they lie."""

    confined: bool
    # Text, as a Linux worker cannot unpickle a Windows client's Path.
    private: tuple[str, ...] = ()


class NoConfinement(CourseError):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return (
            f"Student code cannot be confined here: {self.reason}. Grade on Linux (WSL 2 or a "
            "container will do; see docs/grader.md). To run it anyway, with full access to your "
            "files and network, use `mlcourse grade --unconfined`, or for nbgrader's own commands "
            "set `c.RunAndJudge.unconfined = True`."
        )


@dataclass(frozen=True)
class Process:
    channel: socket.socket
    scratch: str
    pid: int
    # The shell and all that it has started.
    members: Callable[[], list[psutil.Process]]
    # Ends the shell and all that it started. Returns its exit code, or a reason.
    end: Callable[[], int | str]


def launch(isolation: Isolation, limits: Limits, topics: Sequence[int] = ()) -> Process:
    """A new shell warmed for `topics`. A process may have one open at a time."""
    if isolation.confined and not (sys.platform == "linux" and hasattr(os, "fork")):
        raise NoConfinement("that takes Linux's Landlock and seccomp")
    if not hasattr(os, "fork"):
        return _spawn(topics)
    try:
        return _zygote().fork(isolation, limits, topics)
    except (EOFError, ConnectionError):
        _zygote.cache_clear()
        return _zygote().fork(isolation, limits, topics)


class _Zygote:
    def __init__(self) -> None:
        self._control = root.new_zygote()

    def _ask(self, message: Any) -> Any:
        channel.send(self._control, pickle.dumps(message))
        # The zygote writes this, and no shell can reach its socket.
        return pickle.loads(channel.receive(self._control))

    def fork(self, isolation: Isolation, limits: Limits, topics: Sequence[int]) -> Process:
        private = isolation.private if isolation.confined else None
        cores = os.sched_getaffinity(0) if sys.platform == "linux" else None
        started = self._ask((private, limits, topics, cores))
        if isinstance(started, OSError):
            raise started
        pid, scratch, problem = started
        shell = socket.socket(fileno=socket.recv_fds(self._control, 1, 1)[1][0])

        def end() -> int | str:
            with shell, suppress(EOFError, ConnectionError):
                return self._ask("end")
            # The zygote was killed, and cannot clear up.
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
            shutil.rmtree(Path(scratch).parent, ignore_errors=True)
            return channel.LOST

        if problem:
            end()
            raise NoConfinement(problem)
        return Process(shell, scratch, pid, lambda: usage.group_members(pid), end)


_zygote = cache(_Zygote)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_zygote.cache_clear)


def _spawn(topics: Sequence[int]) -> Process:
    """Without fork there is no warm start and no confinement, but the same shell."""
    ours, theirs = socket.socketpair()
    home = tempfile.mkdtemp(prefix="mlcourse-")
    scratch = tempfile.mkdtemp(dir=home)
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=_serve_cold, args=(theirs, home, scratch, topics), daemon=True)
    process.start()
    theirs.close()

    def end() -> int | str:
        process.kill()
        process.join()
        ours.close()
        shutil.rmtree(home, ignore_errors=True)
        return process.exitcode or 0

    pid = process.pid or 0
    return Process(ours, scratch, pid, lambda: usage.family(pid), end)


def _serve_cold(judge: socket.socket, home: str, scratch: str, topics: Sequence[int]) -> None:
    os.environ.update(root.ENVIRONMENT)
    from grader.sandbox.shell import Shell, serve

    shell = Shell.create(home)
    shell.warm(topics)
    serve(shell, judge, scratch)
