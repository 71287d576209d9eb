"""How many lines go on one slide."""

from collections.abc import Iterator
from itertools import pairwise

from grader.publish.deck.lines import Line

# What fits under a title, in pixels and in words.
HEIGHT, WORDS = 590, 60
# A slide's type may shrink a little, to spare so short a run of lines a slide to itself.
STRAY_HEIGHT, SQUEEZED_HEIGHT, SQUEEZED_WORDS = 180, 670, 65


def _fits(together: list[Line]) -> bool:
    height = sum(line.height for line in together)
    return height <= HEIGHT and sum(line.words for line in together) <= WORDS


def can_join(above: list[Line], below: list[Line]) -> bool:
    heights = [sum(line.height for line in part) for part in (above, below)]
    words = sum(line.words for line in above + below)
    is_worth_a_squeeze = min(heights) <= STRAY_HEIGHT and sum(heights) <= SQUEEZED_HEIGHT
    return _fits(above + below) or (is_worth_a_squeeze and words <= SQUEEZED_WORDS)


def _runs(all_lines: list[Line]) -> Iterator[list[Line]]:
    """The lines in runs that no slide's end may part, such as a formula and its words."""
    run = all_lines[:1]
    for above, line in pairwise(all_lines):
        if not (above.leads_on or line.kind in ("formula", "printed", "rest")):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def even_parts(all_lines: list[Line]) -> list[list[Line]]:
    """As few slides' worth as will do, with no line left by itself if that can be helped."""
    if can_join(all_lines[:-1], all_lines[-1:]):
        return [all_lines]
    parts: list[list[list[Line]]] = [[]]
    for run in _runs(all_lines):
        if parts[-1] and not _fits([line for each in [*parts[-1], run] for line in each]):
            parts.append([])
        parts[-1].append(run)
    for earlier, later in pairwise(parts):
        if len(later) == 1 and len(earlier) > 2 and _fits(earlier[-1] + later[0]):
            later.insert(0, earlier.pop())
    return [[line for run in part for line in run] for part in parts]
