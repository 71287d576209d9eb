"""The cell that tells a student what a later handout changed in their notebook."""

import re
import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from urllib.parse import quote

from helpers.handout.cells import Cell

_OPENING = "> **This notebook was corrected on"
_CLOSING = "You may delete this cell."
NOTICE = re.compile(rf"\A{re.escape(_OPENING)}.*\n(?:>.*\n)*?> .*{re.escape(_CLOSING)}")

# A change is spelt out if it is this small.
MAX_EDITS, MAX_WORDS = 2, 10


@dataclass(frozen=True)
class Change:
    # The heading that the cell comes under.
    section: str
    what: str
    # Text that the student needs to see, and that went into no cell.
    quoted: str = ""


def in_brief(old: str, new: str) -> str:
    """A small change, word for word with a word on each side. Nothing for a large one."""
    before, after = old.split(), new.split()
    edits = list(SequenceMatcher(None, before, after).get_grouped_opcodes(1))
    sides = [(before[e[0][1] : e[-1][2]], after[e[0][3] : e[-1][4]]) for e in edits]
    if len(sides) > MAX_EDITS or not all(0 < len(w) <= MAX_WORDS for side in sides for w in side):
        return ""
    return " and ".join(f"from {_as_code(was)} to {_as_code(now)}" for was, now in sides)


def _as_code(words: list[str]) -> str:
    return f"`{' '.join(words).replace('`', '')}`"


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
