"""The line of live numbers under a demo. It is HTML, as text is slow to draw in a figure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape


class CannotShow(Exception):
    """Raised while a demo computes or draws, to put this message in place of its numbers."""


@dataclass(frozen=True)
class Readout:
    """Named numbers, and a sentence on what is happening. An `alarm` marks that as trouble.

    While a student's wrong function runs, the note is shown only if it is `always_true`.
    """

    numbers: Mapping[str, float | str]
    note: str = ""
    alarm: bool = False
    always_true: bool = False

    def warned(self, warning: str) -> "Readout":
        note = f"{self.note} {warning}" if self.always_true else warning
        return Readout(self.numbers, note, alarm=True)

    def html(self) -> str:
        numbers = " ".join(
            f"<span>{escape(name)} <b>{escape(_as_text(value))}</b></span>"
            for name, value in self.numbers.items()
        )
        note = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.note))
        return f'{numbers} <div class="demo-note{" demo-alarm" * bool(self.alarm)}">{note}</div>'


def _as_text(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return (f"{value:,}" if isinstance(value, int) else f"{value:.4g}").replace("-", "−")
