"""Why a shell had to be stopped."""


class Fault(Exception):
    """The work crashed or went over a limit. The message reads on from "It"."""


class Trouble(Fault):
    """The cause may be this machine, and not the work."""


class OutOfTime(BaseException):
    """The submission as a whole has used up its time. No test's `except Exception` may hide it."""
