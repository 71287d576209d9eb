"""Hold a submission to its limits, in terms that do not depend on how busy the machine is."""

import shutil
import time
from collections.abc import Mapping

from grader.model.master import Limits
from grader.sandbox import usage
from grader.sandbox.faults import Fault, OutOfTime, Trouble
from grader.sandbox.launch import Process

POLL_SECONDS = 0.1
# Code may sleep or wait for this many times as long as it may compute.
PATIENCE = 5
# With less than this free, a write may have failed for want of room.
FULL_DISK_BYTES = 2**20


class Meter:
    """Counts the CPU time of a shell and all that it starts, and the time that they all sleep."""

    def __init__(self, limits: Limits, files: Mapping[str, bytes]) -> None:
        self._limits = limits
        given = sum(max(len(data), usage.SMALLEST_FILE) for data in files.values())
        self._room = limits.disk_mb * 2**20 + given
        self._in_all = 0.0

    def follow(self, process: Process) -> None:
        """Measure this shell from now on. What starting up took is not the work's."""
        self._process = process
        self._at_start = self._last = usage.read(usage.processes([process.pid]))
        self._looked = time.monotonic()
        self.begin_cell()

    def begin_cell(self) -> None:
        # None until the first look, so that a quick cell costs no look at all.
        self._computed: float | None = None
        self._slept = 0.0

    def look(self) -> None:
        """Raise if a limit has been passed. It may be called as often as you like."""
        if (gap := time.monotonic() - self._looked) < 0.9 * POLL_SECONDS:
            return
        members = self._process.members()
        now, limits = usage.read(members), self._limits
        computed = max(0, now.cpu_seconds - self._last.cpu_seconds)
        # Waiting for a core is not sleeping. Nor is a gap in which we were paused ourselves.
        slept = 0 if computed or now.wants_a_core else min(gap, 2 * POLL_SECONDS)
        self._computed = 0 if self._computed is None else self._computed + computed
        self._slept += slept
        self._in_all += computed + slept
        self._last, self._looked = now, time.monotonic()

        if self._computed > limits.cell_seconds:
            raise Fault(f"ran for more than {limits.cell_seconds:g} seconds")
        if self._slept > (patience := PATIENCE * limits.cell_seconds):
            raise Trouble(f"slept or waited for more than {patience:g} seconds")
        if self._in_all > limits.total_seconds:
            raise OutOfTime
        most = limits.memory_mb * 2**20 + self._at_start.resident_bytes
        if now.resident_bytes > most and usage.proportional_bytes(members) > most:
            raise Fault(f"used more than {limits.memory_mb} MB of memory")
        self.check_disk(usage.deleted_bytes(members))

    def check_disk(self, deleted: int = 0) -> None:
        if not usage.fits(self._process.scratch, self._room - deleted):
            raise Fault(f"wrote more than {self._limits.disk_mb} MB, or too many files")

    def disk_is_full(self) -> bool:
        return shutil.disk_usage(self._process.scratch).free < FULL_DISK_BYTES
