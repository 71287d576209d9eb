"""A warm parent for student shells. It starts afresh, and never sees a solution or a submission."""

import gc
import os
import pickle
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from grader.model.master import Limits
from grader.sandbox import channel
from grader.sandbox.memory import use_huge_pages
from grader.sandbox.shell import Shell, serve

if TYPE_CHECKING:
    from grader.sandbox.confine import Confinement


class Zygote:
    def __init__(self, shell: Shell, control: socket.socket, home: str) -> None:
        self._shell, self._control, self._home = shell, control, home
        self._made: dict[tuple[str, ...], Confinement] = {}

    def serve(self) -> None:
        while True:
            private, limits, topics, cores = self._hear()
            if cores:
                os.sched_setaffinity(0, cores)
            if self._shell.warm(topics):
                use_huge_pages()
            try:
                scratch = tempfile.mkdtemp(dir=self._home)
            except OSError as error:
                self._tell(error)
            else:
                self._run_one(private, limits, scratch)

    def _hear(self) -> Any:
        return pickle.loads(channel.receive(self._control))

    def _tell(self, message: Any) -> None:
        channel.send(self._control, pickle.dumps(message))

    def _confinement(self, private: tuple[str, ...]) -> "Confinement":
        """Made once for a course, and entered by every fork."""
        from grader.sandbox.confine import Confinement

        if private not in self._made:
            while self._made:
                self._made.popitem()[1].close()
            self._made[private] = Confinement(private)
        self._made[private].prepare()
        return self._made[private]

    def _run_one(self, private: tuple[str, ...] | None, limits: Limits, scratch: str) -> None:
        confinement: Confinement | Exception | None
        try:
            confinement = None if private is None else self._confinement(private)
        except Exception as error:
            confinement = error
        judge_end, shell_end = socket.socketpair()
        parent_end, child_end = socket.socketpair()
        # Otherwise the child's first collection would touch, and so copy, every page.
        gc.freeze()
        if (pid := os.fork()) == 0:
            try:
                for end in (self._control, judge_end, parent_end):
                    end.close()
                self._become_shell(shell_end, child_end, scratch, limits, confinement)
            finally:
                os._exit(1)
        shell_end.close()
        child_end.close()
        listeners: list[int] = []
        try:
            with judge_end, parent_end:
                report, listeners, _, _ = socket.recv_fds(parent_end, 1000, 1)
                self._tell((pid, scratch, "" if report == b"ok" else report.decode() or "crash"))
                socket.send_fds(self._control, [b"."], [judge_end.fileno()])
            flooded = self._guard(listeners, pid, limits)
            self._hear()
        finally:
            code = _end_group(pid)
            for listener in listeners:
                os.close(listener)
            _remove(scratch)
        self._tell(channel.TOO_MANY_PROCESSES if flooded else code)

    def _become_shell(
        self,
        judge: socket.socket,
        parent: socket.socket,
        scratch: str,
        limits: Limits,
        confinement: "Confinement | Exception | None",
    ) -> None:
        os.setsid()
        with open(os.devnull, "w") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        tempfile.tempdir = scratch
        try:
            if isinstance(confinement, Exception):
                raise confinement
            listeners = confinement.enter(scratch, limits) if confinement else []
        except Exception as error:
            parent.send(f"{type(error).__name__}: {error}".encode())
            return
        socket.send_fds(parent, [b"ok"], listeners)
        parent.close()
        for listener in listeners:
            os.close(listener)
        serve(self._shell, judge, scratch)

    def _guard(self, listeners: list[int], pid: int, limits: Limits) -> bool:
        """Answer the kernel's questions until the judge speaks. True after a flood."""
        if not listeners:
            return False
        from grader.sandbox.confine import Guard

        guard, poll = Guard(listeners[0], pid, limits.processes), select.poll()
        for descriptor in (self._control.fileno(), listeners[0]):
            poll.register(descriptor, select.POLLIN)
        while dict(poll.poll()) == {listeners[0]: select.POLLIN}:
            if not guard.answer():
                os.killpg(pid, signal.SIGKILL)
                return True
        return False


def _end_group(pid: int) -> int:
    """Kill a shell and all that it started, and return its exit code."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    _, status = os.waitpid(pid, 0)
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-pid, 0)
    return os.waitstatus_to_exitcode(status)


def _remove(folder: str) -> None:
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        # Unlike shutil, these cope with folders that are unreadable or thousands deep.
        subprocess.run(["chmod", "-R", "u+rwx", folder], capture_output=True)
        subprocess.run(["rm", "-rf", folder], capture_output=True)


def _serve_a_worker(shell: Shell, descriptor: int) -> None:
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()
    for number in (signal.SIGCHLD, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    with (
        socket.socket(fileno=descriptor) as control,
        tempfile.TemporaryDirectory(prefix="mlcourse-") as home,
        # However the judge ended, its hanging up is the signal to clear up and go.
        suppress(EOFError, ConnectionError),
    ):
        control.set_inheritable(False)
        Zygote(shell, control, home).serve()


def _serve_as_root(line: socket.socket, home: str) -> None:
    """Answer the requests of `grader.sandbox.root` until everyone has hung up."""
    shell = Shell.create(home)
    use_huge_pages()
    # Zygotes that end are reaped unasked.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, descriptors, _, _ = socket.recv_fds(line, 1, 1)
        if not request:
            return
        if not descriptors:
            if shell.warm(request):
                use_huge_pages()
            continue
        if os.fork() == 0:
            try:
                line.close()
                _serve_a_worker(shell, descriptors[0])
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        os.close(descriptors[0])


def main() -> None:
    with (
        socket.socket(fileno=int(sys.argv[1])) as line,
        tempfile.TemporaryDirectory(prefix="mlcourse-") as home,
    ):
        line.set_inheritable(False)
        signal.signal(signal.SIGTERM, lambda *_: _leave(home))
        _serve_as_root(line, home)
        _leave(home)


def _leave(home: str) -> None:
    """At once: Python's own exit takes a good part of a second to unload the libraries."""
    shutil.rmtree(home, ignore_errors=True)
    os._exit(0)
