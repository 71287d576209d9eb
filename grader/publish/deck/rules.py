"""What a markdown cell puts on its slides when its author has not said."""

import re
from dataclasses import replace
from itertools import accumulate, groupby

from grader.publish.deck.passages import Passage, masked, sentences_of, word_count

# A line shorter than this says too little by itself, and brings its neighbour along.
FEW_WORDS = 7
# A list item longer than this is cut down like a paragraph.
ITEM_WORDS = 30
# How far into a paragraph with no bold words a slide reads, and into a "What to notice".
OPENING_WORDS, NOTICE_WORDS = 28, 55
_LEANS_BACK = re.compile(
    r"^\W*(This|That|These|Those|It|Its|They|Their|Both|But|So)\b|\b(both|them|this|call that)\b"
)
_NEEDS_THE_NOTEBOOK = re.compile(r"`|\brerun\b|\bcells?\b", re.IGNORECASE)


def chosen_by_rule(passages: list[Passage], section: str) -> list[Passage]:
    chosen: list[Passage] = []
    for _, group in groupby(passages, key=lambda passage: passage.block):
        chosen += _from_block(list(group), section)
    formulas = [n for n, passage in enumerate(passages) if passage.kind == "formula"]
    for number in formulas:
        chosen += _words_for_formula(passages, number)
    return sorted({passage.start: passage for passage in chosen}.values(), key=lambda p: p.start)


def _from_block(block: list[Passage], section: str) -> list[Passage]:
    first = block[0]
    if first.text.startswith("*About "):
        return []
    if section == "Further reading" and first.kind == "item":
        return [replace(first, text=re.split(r"(?<=\d): |(?<=\d)\. ", first.text)[0])]
    if first.kind == "item" and word_count(first.text) > ITEM_WORDS and section != "Recap":
        return [replace(first, text=_joined(_key_sentences(list(sentences_of(first)))).text)]
    if first.kind != "sentence" or first.text.startswith("**Predict.**"):
        return block
    if first.text.startswith("**Try.**"):
        return _at_the_projector(block)
    if first.under == "What to notice":
        return _opening(block, NOTICE_WORDS) + [p for p in block if _is_key(p)]
    if section.startswith("Your turn") and word_count(_joined(block).text) <= ITEM_WORDS:
        return block if any(p.kind == "formula" for p in block) else [_joined(block)]
    poses_the_question = not section and any("?**" in passage.text for passage in block)
    is_exercise = section.startswith(("Your turn", "Check yourself"))
    return block if poses_the_question or is_exercise else _key_sentences(block)


def _joined(sentences: list[Passage]) -> Passage:
    return replace(sentences[0], text=" ".join(sentence.text for sentence in sentences))


def _is_key(passage: Passage) -> bool:
    return passage.kind == "formula" or "**" in masked(passage.text)


def _opening(paragraph: list[Passage], words: int) -> list[Passage]:
    """The first sentence, and as many more as stay within a number of words."""
    totals = accumulate(word_count(sentence.text) for sentence in paragraph)
    return paragraph[: max(1, sum(total <= words for total in totals))]


def _at_the_projector(steps: list[Passage]) -> list[Passage]:
    """The steps of a Try, up to the first that has the reader edit code."""
    edits = (n for n, step in enumerate(steps) if _NEEDS_THE_NOTEBOOK.search(step.text))
    return steps[: next(edits, None)]


def _key_sentences(paragraph: list[Passage]) -> list[Passage]:
    """Those with bold words, or else the opening; each with any neighbour that it needs."""
    keys = [number for number, passage in enumerate(paragraph) if _is_key(passage)]
    numbers = set(keys or range(len(_opening(paragraph, OPENING_WORDS))))
    if any(passage.kind == "formula" for passage in paragraph):
        numbers.add(0)
    for number in keys or [0]:
        text = paragraph[number].text
        if _LEANS_BACK.search(text):
            numbers.add(number - 1)
        if text.endswith("?") or (number == 0 and word_count(text) < FEW_WORDS):
            numbers.add(number + 1)
    return [passage for number, passage in enumerate(paragraph) if number in numbers]


def _words_for_formula(passages: list[Passage], number: int) -> list[Passage]:
    """The sentence that leads into a displayed formula, and the one that finishes it."""
    before = passages[max(0, number - 2) : number]
    if before and word_count(before[-1].text) >= FEW_WORDS:
        before = before[-1:]
    after = [passage for passage in passages[number + 1 : number + 2] if passage.text[0].islower()]
    return [passage for passage in before + after if passage.kind == "sentence"]
