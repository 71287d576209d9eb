"""One student's shell, kept going: after a fault it restarts, and replays without that cell."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import cloudpickle

from grader.model.master import Limits
from grader.sandbox import channel, usage
from grader.sandbox.launch import Isolation, Process, launch

POLL_SECONDS = 0.1


class Fault(Exception):
    """The shell had to be stopped. The message says why, and reads on from "It"."""


class OutOfTime(Exception):
    """The submission as a whole has used up its time."""


class Session:
    def __init__(
        self,
        isolation: Isolation,
        limits: Limits,
        files: Mapping[str, bytes],
        modules: Sequence[str],
    ) -> None:
        self._launch: Callable[[], Process] = lambda: launch(isolation, limits, modules)
        self._limits, self._files = limits, files
        given = sum(max(len(data), usage.SMALLEST_FILE) for data in files.values())
        self._room = limits.disk_mb * 2**20 + given
        self._process: Process | None = None
        self._history: list[tuple[Any, ...]] = []
        self._give_up = time.monotonic() + limits.total_seconds
        self._deadline = self._next_look = 0.0

    def close(self) -> int | str:
        process, self._process = self._process, None
        return process.end() if process else 0

    def begin_cell(self) -> None:
        """Have a shell ready, and start the clock for one cell."""
        while self._process is None:
            self._start()
        self._start_clock()

    def run(self, source: str, students: bool) -> dict[str, Any]:
        self.begin_cell()
        size = self._limits.output_kb * 1000
        request = ("run", source, students, int(size / 50), int(min(size, 2**23)))
        reply = self.ask(*request)
        self._history.append(request)
        return reply

    def ask(self, *request: Any) -> dict[str, Any]:
        """Call a method of the shell, within what is left of this cell's time."""
        if self._process is None:
            raise Fault("had already been stopped")
        return self._exchange(cloudpickle.dumps(request))

    def _start_clock(self) -> None:
        now = time.monotonic()
        if now > self._give_up:
            raise OutOfTime
        self._deadline, self._next_look = now + self._limits.cell_seconds, now + POLL_SECONDS

    def _start(self) -> None:
        self._process = self._launch()
        for name, data in self._files.items():
            path = Path(self._process.scratch, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        # The shell's greeting, before any student code: starting up is not the student's time.
        channel.receive(self._process.channel)
        self._process.channel.settimeout(POLL_SECONDS)
        for request in self._history:
            self._start_clock()
            try:
                self.ask(*request)
            except Fault:
                self._history.remove(request)
                return

    def _exchange(self, payload: bytes) -> dict[str, Any]:
        assert self._process
        try:
            channel.send(self._process.channel, payload, self._watch)
            raw = channel.receive(self._process.channel, channel.MAX_REPLY_BYTES, self._watch)
            self._check_disk(0)
            reply = json.loads(raw)
            if isinstance(reply, dict):
                return reply
        except Fault:
            self.close()
            raise
        except channel.TooLong:
            self.close()
            raise Fault(f"returned more than {channel.MAX_REPLY_BYTES >> 20} MB") from None
        except (EOFError, OSError, ValueError, RecursionError):
            pass
        reasons: dict[int | str, str] = {
            channel.OUT_OF_MEMORY: f"used more than {self._limits.memory_mb} MB of memory",
            channel.TOO_MANY_PROCESSES: f"ran over {self._limits.processes} processes or threads",
        }
        raise Fault(reasons.get(self.close(), "crashed Python"))

    def _watch(self) -> None:
        assert self._process
        now = time.monotonic()
        if now > self._deadline:
            raise Fault(f"ran for more than {self._limits.cell_seconds:g} seconds")
        if now > self._next_look:
            self._check_disk(usage.deleted_bytes(self._process.pid))
            self._next_look = time.monotonic() + POLL_SECONDS / 2

    def _check_disk(self, hidden: int) -> None:
        assert self._process
        if not usage.fits(self._process.scratch, self._room - hidden):
            raise Fault(f"wrote more than {self._limits.disk_mb} MB, or too many files")
