"""The student's functions and values as the judge sees them, through their shell's replies."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import cloudpickle

from grader.grading.judge import Missing
from grader.grading.recording import Packed
from grader.model.submission import joined
from grader.sandbox.faults import Fault
from grader.sandbox.session import Request, Session
from helpers.checks.call import Call, Elsewhere, Line, Through, Unusable
from helpers.checks.plain import decode

_NO_OPTIONS = cloudpickle.dumps(({}, None))


@dataclass(frozen=True)
class Error:
    """An exception in the student's shell, by the shell's own account."""

    name: str
    text: str
    # The line of the cell at which it came about.
    line: str = ""
    # Whether it tells of something that the student's machine may have had, and this one lacks.
    lacking: bool = False


def error_in(reply: dict[str, Any]) -> Error | None:
    if not isinstance(facts := reply.get("error"), dict):
        return None
    name, text, line = (joined(facts.get(key))[:1000] for key in ("name", "text", "line"))
    return Error(name[:100], " ".join(text[:200].split()), line, facts.get("lacking") is True)


def value_in(reply: dict[str, Any]) -> Any:
    if reply.get("not attempted"):
        raise NotImplementedError
    if "value" not in reply:
        reason, detail, raised = (joined(reply.get(key)) for key in ("reason", "detail", "raised"))
        raise Unusable(reason[:250], detail[:1000], raised[:1000].split(), _line_in(reply))
    try:
        return decode(reply["value"])
    except Exception:
        raise Unusable("It returned something that is not plain data.") from None


def _line_in(reply: dict[str, Any]) -> Line | None:
    match reply.get("line"):
        case [int(number), str(function), str(code)] if 0 < number < 1000:
            return Line(number, function[:100], code[:200])
    return None


class Remote:
    """Serves one test cell, and remembers what went wrong on the student's side."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ahead = deque[tuple[Request, dict[str, Any] | Fault]]()
        self.error: Error | None = None
        self.fault: Fault | None = None

    def look_up(self, name: str) -> Any:
        """The student's value of that name, or a stand-in for their function."""
        reply = self.ask("look_up", name)
        if reply.get("missing"):
            self.error = Error("NameError", f"NameError: name {name!r} is not defined")
            raise Missing(name)
        return _StandIn(self, name) if reply.get("function") else value_in(reply)

    def ask(self, *request: Any) -> dict[str, Any]:
        if not self._ahead or self._ahead[0][0] != request:
            self.ask_ahead([request])
        if isinstance(reply := self._ahead.popleft()[1], Fault):
            self.fault = self.fault or reply
            raise Unusable(f"It {reply}.")
        self.error = error_in(reply)
        return reply

    def ask_ahead(self, requests: Sequence[Request]) -> None:
        """Fetch the replies now, for `ask` to give in their turn."""
        replies: list[dict[str, Any] | Fault] = []
        try:
            for reply in self._session.ask_in_turn(requests):
                replies.append(reply)
        except Fault as fault:
            replies.append(fault)
        self._ahead = deque(zip(requests, replies, strict=False))


class _StandIn(Elsewhere):
    """The student's function or class. Sending the arguments is what copies them."""

    def __init__(self, remote: Remote, name: str) -> None:
        self._remote, self.__name__ = remote, name

    def foresee(self, calls: Sequence[Call]) -> None:
        self._remote.ask_ahead([self._request(*call) for call in calls])

    def result(
        self, args: Sequence[Any], keywords: Mapping[str, Any], through: Through | None
    ) -> Any:
        return value_in(self._remote.ask(*self._request(args, keywords, through)))

    def _request(
        self, args: Sequence[Any], keywords: Mapping[str, Any], through: Through | None
    ) -> Request:
        sent = args.pickled if isinstance(args, Packed) else cloudpickle.dumps(args)
        options = cloudpickle.dumps((keywords, through)) if keywords or through else _NO_OPTIONS
        return "call", self.__name__, sent, options
