"""Read a rubric's items from the mark scheme in a master's cell, as people write one."""

import re
from collections.abc import Callable
from typing import NamedTuple

from grader.model.master import Cell
from grader.model.rubric import MAX_ITEMS, Item

WHOLE_ANSWER = "A complete and right answer"

_NAME = r"(?:(?:mark(?:ing)?|grading|scoring)[ -]?(?:scheme|guide|rubric|criteria)|rubric)"
_HEADING = re.compile(
    rf"""^.*BEGIN\ MARK\ SCHEME.*$
    | (?:^[#> \t]*[*_]{{0,3}}|\*\*|__)(?:{_NAME}|marking|grading|marks|points)
      (?:\ \([^)\n]*\))?(?:[*_]{{0,3}}[.:][*_]{{0,3}}|[*_]{{0,3}}[ \t]*$|\*\*|__)
    | \b{_NAME}:""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_DELIMITER = re.compile(r"^.*(?:BEGIN|END) (?:SOLUTION|MARK SCHEME).*$", re.MULTILINE)
_MATHS_OR_CODE = re.compile(r"\$\$[^$]+\$\$|\$[^$\n]+\$|`[^`\n]+`")
_BULLET = r"^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+"
_POINTS = r"(?P<points>[-+−–]?(?:\d{1,3}/[1-9]|\d{1,3}(?:[.,]\d+)?|\.\d+|½))"
_UNIT = r"(?: ?(?:points?|pts?|marks?)\b\.?)"
_EACH = r"(?: each,? \(?(?:up to|max(?:imum)?\.?) (?P<most>\d{1,3})" + _UNIT + r"?\)?)"
# "1: ...", "(2 pts) ...", "1 mark for ...", "-1 if ...", at the start of a line or a sentence.
_LEADING = re.compile(
    rf"""(?:{_BULLET}|^[ \t]*|(?<=[.;?!])[ \t]+|(?<=[.?!]["”)])[ \t]+
        |,[ ](?:and[ ])?(?=[\d.½]+(?-x:{_UNIT})?[ ]for\b))
    (?:award[ ]|give[ ]|(?P<off>deduct[ ]|subtract[ ]))?
    \**(?P<open>[(\[])?{_POINTS}(?-x:(?P<unit>{_UNIT})?(?P<away> off)?{_EACH}?)
    (?(open)[)\]]\**:?|\**(?::\**|[ ][-–—](?=[ ])|[ ](?:for|if)\b|(?(unit)|(?!))))\s+""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# "... (2 points)", "... [1]", and at the end of a line "...: 2" or "... - 2 marks".
_TRAILING = re.compile(
    rf"(?:(?P<open>[(\[])|(?::| [-–—]) )\**{_POINTS}{_UNIT}?\**"
    r"(?(open)[)\]]\**[.,;]?|\.?[ \t]*$)",
    re.IGNORECASE | re.MULTILINE,
)

Parts = list[tuple[str, float]]


class Scheme(NamedTuple):
    model_answer: str
    # The mark scheme as it was written, if there is one.
    text: str
    items: tuple[Item, ...]


def scheme_of(cell: Cell) -> Scheme:
    """With no scheme that can be read, there is one item, for all the points."""
    source = "\n".join(cell.source.splitlines())
    headings = list(_HEADING.finditer(source))
    # A model answer may itself have a line such as "Points:", so the delimiter or the last wins.
    heading = next((h for h in headings if "BEGIN" in h[0]), headings[-1] if headings else None)
    model = source[: heading.start()] if heading else source
    text = source[heading.end() :].partition("END MARK SCHEME")[0] if heading else ""
    text = re.sub(r"\n[=# ]*\Z", "", _DELIMITER.sub("", text))
    if cell.cell_type == "code":
        text = re.sub(r"(?m)^[ \t]*#+ ?", "", text)
    model = _DELIMITER.sub("", model).strip()
    parts = _parts(text, cell.points) if heading else _marks_within(model, cell.points)
    parts = parts if 0 < len(parts) <= MAX_ITEMS else [(WHOLE_ANSWER, cell.points)]
    items = tuple(Item(str(number), *part) for number, part in enumerate(parts, start=1))
    return Scheme(model, text.strip(), items)


def points_in(text: str) -> float | None:
    """The number in "2", "+1", "−0,5", "1/2" or "½", and None for anything else."""
    if not re.fullmatch(_POINTS, text := text.replace(" ", "")):
        return None
    text = text.translate(str.maketrans({"−": "-", "–": "-", ",": ".", "½": "0.5"}))
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


def _parts(text: str, points: float) -> Parts:
    """The first reading that adds up to the question's points, or else the first of any."""
    readers: list[Callable[[str], Parts]] = [_in_a_table, _points_first, _points_last]
    readings = [parts for read in readers if (parts := read(text))]
    whole = [parts for parts in readings if _adds_up(parts, points)]
    return next(iter(whole + readings), None) or _equal_shares(text, points)


def _marks_within(model: str, points: float) -> Parts:
    """With no heading, numbers count as points only if they say so and add up."""
    readings = (_points_first(model), _points_last(model)) if re.search(_UNIT, model) else ()
    return next((parts for parts in readings if _adds_up(parts, points)), [])


def _adds_up(parts: Parts, points: float) -> bool:
    return abs(sum(max(worth, 0) for _, worth in parts) - points) < 0.02


def _masked(text: str) -> str:
    """The same length, with no number left inside a formula or code."""
    return _MATHS_OR_CODE.sub(lambda found: "x" * len(found[0]), text)


def _tidy(text: str) -> str:
    text = " ".join(re.sub(_BULLET, "", text.strip("\n")).split()).strip(";, ")
    return text.removesuffix(".")


def _in_a_table(text: str) -> Parts:
    parts = []
    for line in (line for line in text.splitlines() if "|" in _masked(line)):
        bars = [-1, *(bar.start() for bar in re.finditer(r"\|", _masked(line))), len(line)]
        cells = [line[bars[i] + 1 : bars[i + 1]].strip() for i in range(len(bars) - 1)]
        worths = [points_in(re.sub(_UNIT, "", cell)) for cell in cells]
        numbers = [worth for worth in worths if worth is not None]
        words = " ".join(cell for cell, worth in zip(cells, worths, strict=True) if worth is None)
        if numbers and _tidy(words).strip("*").casefold() not in ("", "total"):
            parts.append((_tidy(words), numbers[-1]))
    return parts


def _points_first(text: str) -> Parts:
    starts, parts = list(_LEADING.finditer(_masked(text))), []
    for number, start in enumerate(starts, start=1):
        end = starts[number].start() if number < len(starts) else len(text)
        words, worth = _tidy(text[start.end() : end]), points_in(start["points"]) or 0
        worth = -abs(worth) if start["off"] or start["away"] else worth
        times = (
            min(int(int(start["most"]) / abs(worth)), MAX_ITEMS) if start["most"] and worth else 1
        )
        counts = [f" ({n} of {times})" for n in range(1, times + 1)] if times > 1 else [""]
        parts += [(words + count, worth) for count in counts if words]
    return parts


def _points_last(text: str) -> Parts:
    parts, done = [], 0
    for end in _TRAILING.finditer(_masked(text)):
        before = re.split(_BULLET, text[done : end.start()], flags=re.MULTILINE)[-1]
        if (words := _tidy(before)).strip("*").casefold() not in ("", "total"):
            parts.append((words, points_in(end["points"]) or 0))
        done = end.end()
    return parts


def _equal_shares(text: str, points: float) -> Parts:
    entries = re.split(_BULLET, text, flags=re.MULTILINE)[1:]
    return [(_tidy(entry), points / len(entries)) for entry in entries]
