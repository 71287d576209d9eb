"""Put answers in an order in which each is followed by the one that is most like it."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from grader.similarity.pieces import WORD


def alike_together(texts: Sequence[str], first_like: str) -> list[int]:
    """The places of `texts`, starting with the one most like `first_like`. Empty ones are last."""
    distinct = list(dict.fromkeys([first_like, *texts]))
    vectors = TfidfVectorizer(analyzer=_words, sublinear_tf=True).fit_transform(distinct)
    by_word, rank = vectors.T.tocsr(), {first_like: 0}
    taken, here = np.zeros(len(distinct), bool), 0
    for step in range(1, len(distinct)):
        taken[here] = True
        likeness = (vectors[here] @ by_word).toarray()[0]
        here = int(np.where(taken, -1, likeness).argmax())
        rank[distinct[here]] = step
    return sorted(range(len(texts)), key=lambda place: (not texts[place], rank[texts[place]]))


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold()) or [""]
