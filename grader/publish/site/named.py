"""The numbers that the prose around a demo names. Its controls will stop at them."""

import re
from collections.abc import Sequence
from itertools import takewhile

from nbformat import NotebookNode

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
WORDS = {word: number for number, word in enumerate(_WORDS.split())} | {"twenty": 20, "fifty": 50}
_NUMBER = re.compile(
    r"""(?<![\w.^{])(?P<sign>[-−])?
    (?: (?:(?P<factor>[\d.]*\d)\s*\\(?:times|cdot)\s*)? 10\^\{?(?P<power>[-−]?\d{1,2})
      | (?P<plain>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e-?\d{1,2})?) (?P<percent>\\?%)? )""",
    re.VERBOSE,
)
_LINK_TARGET = re.compile(r"\]\([^)]*\)")


def numbers_in(prose: str) -> set[float]:
    """Those in figures, in words and as powers of ten. 90% names both 90 and 0.9."""
    prose = _LINK_TARGET.sub("", prose).replace("{,}", ",")
    found = {float(WORDS[word]) for word in re.findall("[a-z]+", prose.lower()) if word in WORDS}
    for number in _NUMBER.finditer(prose):
        digits = number["plain"] or f"{number['factor'] or 1}e{number['power']}"
        value = float(f"{number['sign'] or ''}{digits}".replace("−", "-").replace(",", ""))
        found |= {value, value / 100} if number["percent"] else {value}
    return found


def prose_around(cells: Sequence[NotebookNode], place: int) -> str:
    """The markdown cell above a code cell, and those below it as far as the next topic."""

    def goes_on(cell: NotebookNode) -> bool:
        return cell.cell_type == "markdown" and not cell.source.startswith(("#", "**Predict"))

    above = [cell for cell in cells[max(place - 1, 0) : place] if cell.cell_type == "markdown"]
    return "\n\n".join(cell.source for cell in [*above, *takewhile(goes_on, cells[place + 1 :])])


def named_around(cells: Sequence[NotebookNode], place: int) -> list[float]:
    return sorted(numbers_in(prose_around(cells, place)))
