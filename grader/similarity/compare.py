"""Compare a class's papers with each other, and with the published answers."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.variant import Variant
from grader.similarity import weigh
from grader.similarity.papers import ELSEWHERE, Paper, published_paper
from grader.similarity.pieces import code_pieces, tidied, word_pieces

# The tables of pairs take memory as the square of this.
MAX_PAPERS = 10_000
# A match must be this many times likelier than the best that chance gives a class of this size.
MARGIN = 1000
MOST_SHOWN, NEXT_CLOSEST = 200, 5
# An answer that is the model's to the letter, names and all, counts for this much if it is long.
VERBATIM_WEIGHT, LONG_ANSWER_PIECES = 3, 25


@dataclass(frozen=True)
class Pair:
    first: Paper
    second: Paper
    weight: float
    is_match: bool
    # The parts in which their code is the same, and the pieces of prose that they share.
    same_code: list[str]
    shared_words: frozenset[str]


@dataclass(frozen=True)
class Findings:
    master: Master
    authors: list[str]
    matches: int
    # The strongest first: the matches, and then a few that fall short.
    pairs: list[Pair]
    # In each of these, the second paper is the published one.
    published: list[Pair]


def compare(
    master: Master, variants: Sequence[Variant], papers: Sequence[Paper], given: Collection[str]
) -> Findings:
    """`given` is text that every student was given, such as the lectures."""
    if len(papers) > MAX_PAPERS:
        raise CourseError(f"At most {MAX_PAPERS:,} submissions can be compared.")
    model = published_paper(master)
    common = _pieces_of([*given, *(cell.released for cell in master.cells)])
    models_words = _words(model) - common
    words = [_words(paper) - common for paper in papers]
    own_words = [pieces - models_words for pieces in words]

    from_code = np.zeros((len(papers), len(papers)), np.float32)
    for part in [*model.code, ELSEWHERE]:
        sources = [model.code.get(part, ""), *(v.source for v in variants if v.exercise == part)]
        sources += [cell.released for cell in master.cells if cell.cell_type == "code"]
        foreseen = frozenset[str]().union(*map(code_pieces, sources))
        from_code += weigh.code_weights(
            [code_pieces(p.code.get(part, "")) for p in papers], foreseen
        )
    # Code of one's own is no excuse for copied prose.
    weights = from_code.clip(min=0)
    for part in dict.fromkeys([*model.parts, ELSEWHERE]):
        in_part = [
            own & _pieces_of([p.words(part)]) for p, own in zip(papers, own_words, strict=True)
        ]
        weights += weigh.prose_weights(in_part)

    enough = math.log(MARGIN * max(1, math.comb(len(papers), 2)))
    weights = np.triu(weights, 1)
    matches = int((weights > enough).sum())
    firsts, seconds = np.nonzero(weights > 0)
    order = np.argsort(-weights[firsts, seconds], kind="stable")
    pairs = [
        _pair(papers[i], papers[j], float(weights[i, j]), enough, own_words[i] & own_words[j])
        for i, j in (
            (firsts[k], seconds[k]) for k in order[: min(matches, MOST_SHOWN) + NEXT_CLOSEST]
        )
    ]
    enough = math.log(MARGIN * max(1, len(papers)))
    published = [
        _pair(paper, model, weight, enough, pieces & models_words)
        for paper, pieces in zip(papers, words, strict=True)
        if (weight := _published_weight(paper, model, pieces & models_words)) > enough
    ]
    return Findings(
        master,
        [paper.author for paper in papers],
        matches,
        pairs,
        sorted(published, key=lambda p: -p.weight),
    )


def _pieces_of(texts: Collection[str]) -> frozenset[str]:
    return frozenset(piece for text in texts for piece in word_pieces(text))


def _words(paper: Paper) -> frozenset[str]:
    return _pieces_of([paper.words(part) for part in paper.parts])


def _published_weight(paper: Paper, model: Paper, shared: frozenset[str]) -> float:
    """A class's own answers cannot say how rare these are, as half of it may have copied them."""
    if paper.markers:
        return math.inf
    verbatim = sum(
        tidied(paper.code.get(part, ""))[0] == tidied(source)[0]
        for part, source in model.code.items()
        if len(code_pieces(source)) >= LONG_ANSWER_PIECES
    )
    texts = [_pieces_of([paper.words(part)]) for part in paper.parts]
    counts = np.array([[len(text & shared), len(text)] for text in texts], np.float32).reshape(
        -1, 2
    )
    return VERBATIM_WEIGHT * verbatim + float(weigh.word_weights(*counts.T).sum())


def _pair(first: Paper, second: Paper, weight: float, enough: float, words: frozenset[str]) -> Pair:
    same = [
        part
        for part in first.code
        if weigh.is_same(code_pieces(first.code[part]), code_pieces(second.code.get(part, "")))
    ]
    return Pair(first, second, weight, weight > enough, same, words)
