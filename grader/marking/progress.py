"""How far the marking has got, and what each marker gives."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from grader.gradebook.marking.answers import read_answers, waiting_and_total
from grader.gradebook.marking.rubrics import StoredRubric, read_rubric
from grader.gradebook.marking.store import Db
from grader.gradebook.marking.students import Author
from grader.model.marking import MarkedCell
from grader.model.person import name_key

# In place of a marker's name, for a mark that was not given on this page.
FORMGRADER = "the formgrader"


@dataclass(frozen=True)
class Progress:
    marked: MarkedCell
    stored: StoredRubric
    total: int
    left: int
    # Each marker's scores. Blank answers are left out, as one marker gets them all.
    scores: dict[str, list[float]]

    def mean(self, marker: str | None = None) -> float | None:
        scores = [s for name, own in self.scores.items() if marker in (None, name) for s in own]
        return fmean(scores) if scores else None


def progress_on(db: Db, marked: MarkedCell) -> Progress:
    waiting, total = waiting_and_total(db, marked)
    scores = defaultdict(list)
    for answer in read_answers(db, marked):
        if answer.given.score is not None and not (answer.is_blank or answer.given.waits):
            scores[answer.given.marker or FORMGRADER].append(answer.given.score)
    return Progress(marked, read_rubric(db, marked), total, len(waiting), dict(scores))


def matching(everyone: list[Author], typed: str) -> list[Author]:
    """Those whose id, name or email holds every word, whatever its case and accents."""
    words = [name_key(word) for word in typed.split()]
    return [
        author
        for author in everyone
        if all(
            w in name_key(f"{author.person.id} {author.person.name} {author.person.email}")
            for w in words
        )
    ]
