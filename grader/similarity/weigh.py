"""Weigh what two papers share by how rare it is.

A weight is the natural logarithm of a likelihood ratio: how much likelier the agreement is if one
copied from the other than if they worked alone. Weights add up over exercises.
"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

Table = NDArray[np.float32]

# Two pieces of code are the same answer if they share this much of all their pieces.
SAME = 0.8
# The share of exercises that someone who copies is taken to copy.
COPIED_SHARE = 0.5
# Code converges, and so does a phrase. Each piece beyond this many counts for this much.
FREE_CODE_PIECES, CODE_PIECE_WEIGHT = 25, 0.25
FREE_WORD_PIECES, WORD_PIECE_WEIGHT = 10, 1.0
# Two answers to one question, written apart, have been seen to share a third of their pieces.
# Up to this share, a piece only orders the pairs that are not matches.
FREE_WORD_SHARE, HINT_WEIGHT = 0.4, 0.02
# A piece that more than this many students have is common property, in a class of any size.
FEW, FEW_SHARE = 6, 0.03


def _has_piece(papers: Sequence[Collection[str]]) -> sparse.csr_matrix:
    """A row for each paper, and a column for each piece."""
    if not any(papers):
        return sparse.csr_matrix((len(papers), 0), dtype=np.float32)
    return CountVectorizer(analyzer=list, binary=True, dtype=np.float32).fit_transform(papers)


def rare_pieces_shared(papers: Sequence[Collection[str]]) -> Table:
    has = _has_piece(papers)
    holders = np.asarray(has.sum(axis=0)).ravel()
    rare = has[:, (holders > 1) & (holders <= max(FEW, FEW_SHARE * len(papers)))]
    return (rare @ rare.T).toarray()


def is_same(first: frozenset[str], second: frozenset[str]) -> bool:
    return bool(first) and len(first & second) >= SAME * len(first | second)


def same_answer(papers: Sequence[frozenset[str]]) -> NDArray[np.bool_]:
    """For each two students, whether their code for one exercise is the same."""
    place = {pieces: number for number, pieces in enumerate(dict.fromkeys(papers))}
    has = _has_piece(list(place))
    both = (has @ has.T).toarray()
    sizes = both.diagonal()
    same = (both > 0) & (both >= SAME * (sizes[:, None] + sizes - both))
    rows = [place[pieces] for pieces in papers]
    return same[np.ix_(rows, rows)]


def code_weights(papers: Sequence[frozenset[str]], foreseen: frozenset[str]) -> Table:
    """For one exercise. `foreseen` has the pieces of its model answer and its known variants."""
    same = same_answer(papers)
    answered = same.diagonal()
    # How often another student gives this answer by chance, as this class shows it.
    chance = (same.sum(axis=1, dtype=np.float32) - 1).clip(min=1) / max(answered.sum() - 1, 1)
    if_same = np.log(COPIED_SHARE / chance + 1 - COPIED_SHARE).astype(np.float32)
    if_not = np.float32(np.log(1 - COPIED_SHARE)) * np.outer(answered, answered)
    own = rare_pieces_shared([pieces - foreseen for pieces in papers])
    length = CODE_PIECE_WEIGHT * (own - FREE_CODE_PIECES).clip(min=0)
    return np.where(same, np.minimum.outer(if_same, if_same) + length, if_not)


def word_weights(shared: Table, shorter: Table) -> Table:
    """For one text, from the pieces that are shared and the number in the shorter of the two."""
    free = np.maximum(FREE_WORD_PIECES, FREE_WORD_SHARE * shorter)
    return WORD_PIECE_WEIGHT * (shared - free).clip(min=0) + HINT_WEIGHT * np.minimum(shared, free)


def prose_weights(papers: Sequence[frozenset[str]]) -> Table:
    sizes = np.array([len(pieces) for pieces in papers], np.float32)
    return word_weights(rare_pieces_shared(papers), np.minimum.outer(sizes, sizes))
