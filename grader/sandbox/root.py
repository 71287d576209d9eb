"""The root zygote imports the libraries once, and forks a zygote for each worker that asks.

This is the askers' side. A request is one byte, so that several processes can share the socket.
"""

import atexit
import os
import socket
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.util import Finalize
from pathlib import Path

# Student code sees these, and none of the instructor's variables but the few named below.
ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PIP_NO_INDEX": "1",
    "PYTHONBREAKPOINT": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    **dict.fromkeys(["USER", "LOGNAME"], "student"),
    # The parallelism is between submissions.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "LOKY_MAX_CPU_COUNT": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",
    # Memory that an array has freed is kept for the next, and not asked of the kernel again.
    **dict.fromkeys(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"], str(16 * 2**20)),
}
INHERITED = ["HOME", "TMPDIR", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]

_line: socket.socket | None = None


def warm_up(topics: Iterable[int] = ()) -> socket.socket | None:
    """Have the root warm itself, without waiting. Returns the socket for workers to `join`."""
    if not hasattr(os, "fork"):
        return None
    line = _line or _start()
    # Whoever asks a dead root for a zygote starts another.
    with suppress(ConnectionError):
        line.sendall(bytes(topics))
    return line


def join(line: socket.socket | None) -> None:
    global _line
    _line = line


def new_zygote() -> socket.socket:
    """Its control socket. It clears up and ends when that is closed."""
    control, theirs = socket.socketpair()
    with theirs:
        try:
            socket.send_fds(_line or _start(), [b"."], [theirs.fileno()])
        except ConnectionError:
            socket.send_fds(_start(), [b"."], [theirs.fileno()])
    # A forked worker skips `atexit`.
    Finalize(None, _hang_up, (control,), exitpriority=0)
    return control


def _start() -> socket.socket:
    line, theirs = socket.socketpair()
    environment = ENVIRONMENT | {n: os.environ[n] for n in INHERITED if n in os.environ}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    # What imports make is kept, so to look for garbage among it is a waste.
    program = "import gc; gc.disable(); from grader.sandbox.zygote import main; main()"
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", program, str(theirs.fileno())],
            pass_fds=[theirs.fileno()],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            # It outlives a Ctrl-C or a kill of the grader's group just long enough to clear up.
            start_new_session=True,
        )
    for step in (process.wait, process.terminate, line.close):
        atexit.register(step)
    join(line)
    return line


def _hang_up(control: socket.socket) -> None:
    """Wait until the zygote has cleared up, and so closed its own end."""
    with control, suppress(OSError):
        control.shutdown(socket.SHUT_WR)
        while control.recv(4096):
            pass
