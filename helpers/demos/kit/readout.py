"""The line of live numbers under a demo. It is HTML, as text is slow to draw in a figure."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from helpers.demos.kit.figures import RED


class CannotShow(Exception):
    """Raised while a demo computes or draws, to put this message in place of its numbers."""


@dataclass(frozen=True)
class Readout:
    """Named numbers, and a sentence on what is happening. An `alarm` marks that as trouble."""

    numbers: Mapping[str, float | str]
    note: str = ""
    alarm: bool = False

    def html(self) -> str:
        numbers = " ".join(
            f'<span style="white-space:nowrap;margin-right:1.3em">{escape(name)} '
            f"<b>{escape(_as_text(value))}</b></span>"
            for name, value in self.numbers.items()
        )
        emphasis = f"color:{RED};font-weight:600" if self.alarm else "opacity:.8"
        return (
            '<div class="demo-readout" '
            'style="font-size:17px;line-height:1.5;font-variant-numeric:tabular-nums">'
            f'{numbers}<div style="min-height:1.5em;{emphasis}">{escape(self.note)}</div></div>'
        )


def _as_text(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return (f"{value:,}" if isinstance(value, int) else f"{value:.4g}").replace("-", "−")
