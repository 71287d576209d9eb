"""The cell that tells a student what a later handout changed in their notebook."""

import re
import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from helpers.handout.cells import Cell

_OPENING = "> **This notebook was corrected on"
_CLOSING = "You may delete this cell."
NOTICE = re.compile(rf"\A{re.escape(_OPENING)}.*\n(?:>.*\n)*?> .*{re.escape(_CLOSING)}")


@dataclass(frozen=True)
class Change:
    # The heading that the cell comes under.
    section: str
    what: str
    # Text that the student needs to see, and that went into no cell.
    quoted: str = ""


def notice(changes: Sequence[Change], day: str, backup: str) -> Cell:
    """`backup` is the path from the notebook to its copy from before."""
    lines = [f"{_OPENING} {day}.** Your answers, and the cells that you added, are still here.", ""]
    for section in dict.fromkeys(change.section for change in changes):
        here = [change for change in changes if change.section == section]
        counts = Counter(change.what for change in here)
        said = [what if count == 1 else f"{what} ({count} cells)" for what, count in counts.items()]
        lines.append(f"- *{section}*: {'; '.join(said)}.")
        for quoted in filter(None, (change.quoted for change in here)):
            lines += [f"  {line}" for line in ["````", *quoted.splitlines(), "````"]]
    lines += ["", f"Run all cells again. [A backup]({quote(backup)}) has it as it was. {_CLOSING}"]
    return {
        "cell_type": "markdown",
        "id": f"corrected-{uuid.uuid4().hex[:8]}",
        "metadata": {"editable": False},
        "source": "\n> ".join(lines),
    }
