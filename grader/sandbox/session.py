"""One student's shell, kept going: after a fault it restarts, and replays without that code."""

import json
import pickle
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.cells.statements import form_of
from grader.model.master import Limits
from grader.sandbox import channel
from grader.sandbox.faults import Fault, Trouble
from grader.sandbox.launch import Isolation, Process, launch
from grader.sandbox.meter import POLL_SECONDS, Meter

# The signals by which a person, or a kernel short of memory, ends a process.
KILLS = [number for number in signal.Signals if number.name in ("SIGKILL", "SIGTERM", "SIGHUP")]
# The name of a method of the shell, and its arguments.
Request = tuple[Any, ...]


class Session:
    def __init__(
        self,
        isolation: Isolation,
        limits: Limits,
        files: Mapping[str, bytes],
        topics: Sequence[int],
    ) -> None:
        # Whatever went wrong that may be this machine's doing. Each reads on from "It".
        self.troubles: list[str] = []
        self._launch: Callable[[], Process] = lambda: launch(isolation, limits, topics)
        self._limits, self._files = limits, files
        self._meter = Meter(limits, files)
        self._process: Process | None = None
        self._history: list[Request] = []

    def close(self) -> int | str:
        process, self._process = self._process, None
        return process.end() if process else 0

    def begin_cell(self) -> None:
        """Have a shell ready, and start the clock. Raises Trouble if none can be started."""
        while self._process is None:
            self._start()
        self._meter.begin_cell()

    def run(self, source: str, students: bool, ends_cell: bool = True) -> dict[str, Any]:
        size = self._limits.output_kb * 1000
        room = int(size / 50), int(min(size, 2**23))
        request = ("run", source, form_of(source), students, ends_cell, *room)
        reply = self.ask(*request)
        self._history.append(request)
        return reply

    def ask(self, *request: Any) -> dict[str, Any]:
        """Call a method of the shell, within what is left of this cell's time."""
        (reply,) = self.ask_in_turn([request])
        return reply

    def ask_in_turn(self, requests: Sequence[Request]) -> Iterator[dict[str, Any]]:
        """Send them together, and yield the replies up to one that ends the turn. Take all."""
        if self._process is None:
            raise Fault("had already been stopped")
        try:
            yield from self._exchange(self._process, requests)
        except Fault as fault:
            self.troubles += [str(fault)] if isinstance(fault, Trouble) else []
            self.close()
            raise

    def check_for_a_full_disk(self) -> None:
        if self._process and self._meter.disk_is_full():
            self.troubles.append("ran while the disk for temporary files was full")

    def _start(self) -> None:
        try:
            self._process = self._launch()
            for name, data in self._files.items():
                path = Path(self._process.scratch, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            # The shell greets us once it has started up, before any student code.
            channel.receive(self._process.channel)
        except (OSError, EOFError) as error:
            self.close()
            cause = getattr(error, "strerror", None) or "it ended at once"
            raise Trouble(f"could not be given a shell to run in ({cause})") from None
        self._process.channel.settimeout(POLL_SECONDS)
        self._meter.follow(self._process)
        for request in self._history:
            self._meter.begin_cell()
            try:
                self.ask(*request)
            except Fault:
                self._history.remove(request)
                return

    def _exchange(self, process: Process, requests: Sequence[Request]) -> Iterator[dict[str, Any]]:
        try:
            channel.send(process.channel, pickle.dumps(requests), self._meter.look)
            reply = self._reply(process)
            for _ in requests[1:]:
                if channel.ends_the_turn(reply):
                    break
                yield reply
                reply = self._reply(process)
        except (EOFError, OSError):
            raise self._why_it_ended() from None
        self._meter.check_disk()
        yield reply

    def _reply(self, process: Process) -> dict[str, Any]:
        try:
            raw = channel.receive(process.channel, channel.MAX_REPLY_BYTES, self._meter.look)
            self._meter.look()
            reply = json.loads(raw)
        except channel.TooLong:
            raise Fault(f"returned more than {channel.MAX_REPLY_BYTES >> 20} MB") from None
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise Fault("crashed Python")
        return reply

    def _why_it_ended(self) -> Fault:
        ending = self.close()
        if ending == channel.OUT_OF_MEMORY:
            return Fault(f"used more than {self._limits.memory_mb} MB of memory")
        if ending == channel.TOO_MANY_PROCESSES:
            return Fault(f"ran over {self._limits.processes} processes or threads")
        if ending == channel.LOST or ending in [-number for number in KILLS]:
            return Trouble("was killed from outside")
        return Fault("crashed Python")
