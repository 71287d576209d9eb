"""An author's choice of lines: the `slides` list in a cell's metadata, which quotes the cell."""

import re
import textwrap
from dataclasses import replace

from nbformat import NotebookNode

from grader.model.errors import CourseError
from grader.publish.deck.passages import Passage, masked, sentences_of, word_count
from grader.publish.deck.rules import ITEM_WORDS

NEW_SLIDE, OUTPUT_ABOVE = "---", "@output"
_GAP = re.compile(r" (?:…|\.\.\.) ")


def marks_of(cell: NotebookNode) -> list[str] | None:
    marks = cell.metadata.get("slides")
    if marks is None or (isinstance(marks, list) and all(isinstance(m, str) for m in marks)):
        return marks
    raise CourseError('its "slides" must be a list of strings.')


def chosen_by_marks(text: str, passages: list[Passage], marks: list[str]) -> list[Passage]:
    """The passages that the marks point at. A new slide is a heading, which may be empty."""
    chosen = []
    for mark in marks:
        if mark == NEW_SLIDE or mark.startswith("# "):
            chosen.append(Passage("heading", "" if mark == NEW_SLIDE else mark[2:], -1, -1))
        elif mark == OUTPUT_ABOVE:
            chosen.append(Passage("output", mark, -1, -1))
        elif " && " in mark or _GAP.search(mark):
            chosen.append(_excerpt(text, passages, mark))
        else:
            chosen.append(_holding(_only_place(text, mark), passages))
    # A cell's own heading stands, wherever the marks begin.
    return _with_headings(chosen, [p for p in passages if p.kind in ("heading", "summary")])


def quoted_code(source: str, mark: str) -> str:
    """The whole lines of code that a mark touches."""
    start, end = _span(source, mark)
    rest_of_line = source[end:].partition("\n")[0]
    return textwrap.dedent(source[source.rfind("\n", 0, start) + 1 : end] + rest_of_line)


def _only_place(text: str, words: str) -> int:
    if (count := text.count(words)) != 1:
        raise CourseError(f'its slides quote "{words}", which it has {count} times, not once.')
    return text.index(words)


def _holding(place: int, passages: list[Passage]) -> Passage:
    """The passage at a place. In a long list item, that is a sentence."""
    found = next((p for p in reversed(passages) if p.start <= place), passages[0])
    if found.kind != "item" or word_count(found.text) <= ITEM_WORDS:
        return found
    first, *others = sentences_of(found)
    return _holding(place, [replace(first, kind="item"), *others]) if others else found


def _span(text: str, quote: str) -> tuple[int, int]:
    first, *rest = _GAP.split(quote, maxsplit=1)
    start = _only_place(text, first)
    end = start + len(first)
    for last in rest:
        if last not in text[end:]:
            raise CourseError(f'its slides quote "{last}", which does not follow "{first}".')
        end = text.index(last, end) + len(last)
    return start, end


def _excerpt(text: str, passages: list[Passage], mark: str) -> Passage:
    """The stretches that a mark quotes, joined into one line that reads as a sentence."""
    spans = [_span(text, quote) for quote in mark.split(" && ")]
    line = " ".join(text[start:end] for start, end in spans).rstrip(",;")
    if re.search(r"[$`]", masked(line).replace(r"\$", "")) or masked(line).count("**") % 2:
        raise CourseError(f'its slides quote "{mark}", which cuts a formula, code or bold in two.')
    source = _holding(spans[0][0], passages)
    if spans[0][0] > source.start:
        line = re.sub(r"^(\**)([a-z])", lambda first: first[1] + first[2].upper(), line)
    if not re.search(r"[.?!:|][*\"”)]*$|\$\$$", line) and not _leads_to_formula(text, spans[-1][1]):
        line += "."
    kind = source.kind if source.kind in ("item", "table") else "sentence"
    excerpt = replace(source, kind=kind, text=line, start=spans[0][0])
    parts = list(sentences_of(excerpt))
    return parts[0] if len(parts) == 1 and parts[0].kind == "formula" else excerpt


def _leads_to_formula(text: str, place: int) -> bool:
    return text[place:].lstrip().startswith("$$")


def _with_headings(chosen: list[Passage], headings: list[Passage]) -> list[Passage]:
    """Put each heading before the first line that follows it, and before that line's own title."""
    for heading in (heading for heading in headings if heading not in chosen):
        place = next((n for n, p in enumerate(chosen) if p.start > heading.start), len(chosen))
        while place and chosen[place - 1].start < 0:
            place -= 1
        chosen.insert(place, heading)
    return chosen
