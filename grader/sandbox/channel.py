"""Messages between the judge and a student's shell: pickles go in, and only JSON comes out."""

import socket
import struct
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

MAX_REPLY_BYTES = 16 * 2**20
# How a shell can end, besides crashing: its own exit code, the zygote's verdict, or no word.
OUT_OF_MEMORY, TOO_MANY_PROCESSES, LOST = 86, "too many processes", "the zygote has gone"
_LENGTH = struct.Struct("!I")


class TooLong(Exception):
    pass


def ends_the_turn(reply: Mapping[str, Any]) -> bool:
    """Of several requests that were sent together, none is carried out after such a reply."""
    return "value" not in reply


def send(channel: socket.socket, payload: bytes, waiting: Callable[[], None] | None = None) -> None:
    """`waiting` is called each time the socket times out, and may raise to give up."""
    rest = memoryview(_LENGTH.pack(len(payload)) + payload)
    while rest:
        with suppress(TimeoutError):
            rest = rest[channel.send(rest) :]
        if rest and waiting:
            waiting()


def receive(
    channel: socket.socket, limit: int | None = None, waiting: Callable[[], None] | None = None
) -> bytes:
    (length,) = _LENGTH.unpack(_read(channel, _LENGTH.size, waiting))
    if limit is not None and length > limit:
        raise TooLong
    return _read(channel, length, waiting)


def _read(channel: socket.socket, count: int, waiting: Callable[[], None] | None) -> bytes:
    data = bytearray()
    while len(data) < count:
        try:
            chunk = channel.recv(min(count - len(data), 2**20))
            if not chunk:
                raise EOFError
            data += chunk
        except TimeoutError:
            pass
        # Also after a short read, or a trickle of bytes would hold off the deadline.
        if len(data) < count and waiting:
            waiting()
    return bytes(data)
