"""The student's functions and values as the judge sees them, through their shell's replies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.grading.judge import Missing
from grader.model.submission import joined
from grader.sandbox.faults import Fault
from grader.sandbox.session import Session
from helpers.checks.call import Unusable
from helpers.checks.plain import decode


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
        raise Unusable(joined(reply.get("reason"))[:200], joined(reply.get("detail"))[:1000])
    try:
        return decode(reply["value"])
    except Exception:
        raise Unusable("It returned something that is not plain data.") from None


class Remote:
    """Serves one test cell, and remembers what went wrong on the student's side."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.error: Error | None = None
        self.fault: Fault | None = None

    def look_up(self, name: str) -> Any:
        """The student's value of that name, or a stand-in for their function."""
        reply = self._ask("look_up", name)
        if reply.get("missing"):
            self.error = Error("NameError", f"NameError: name {name!r} is not defined")
            raise Missing(name)
        return self._stand_in(name) if reply.get("function") else value_in(reply)

    def _stand_in(self, name: str) -> Callable[..., Any]:
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            return value_in(self._ask("call", name, args, kwargs))

        stand_in.__name__ = name
        return stand_in

    def _ask(self, *request: Any) -> dict[str, Any]:
        try:
            reply = self._session.ask(*request)
        except Fault as fault:
            self.fault = self.fault or fault
            raise Unusable(f"It {fault}.") from None
        self.error = error_in(reply)
        return reply
