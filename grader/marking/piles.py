"""Each written question's answers in the order for marking, and which of them are identical."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.course.course import Course
from grader.gradebook.marking.answers import read_answers
from grader.gradebook.marking.store import Db
from grader.marking.order import alike_together
from grader.marking.papers import excerpt_of, read_paper
from grader.model.marking import Answer, MarkedCell


class _Gist(NamedTuple):
    work: str
    identity: str


class Pile:
    def __init__(self) -> None:
        # In the order for marking. What is graded while the server runs goes to the end.
        self.gists: dict[str, _Gist] = {}

    def next_with_twins(self, free: Collection[str], after: str) -> list[str]:
        """The first free answer beyond `after`, going round, and those identical to it."""
        order = list(self.gists)
        start = order.index(after) + 1 if after in self.gists else 0
        waiting = [key for key in order[start:] + order[:start] if key in free]
        if not waiting:
            return []
        identity = self.gists[waiting[0]].identity
        return [key for key in waiting if self.gists[key].identity == identity]

    def markable_together(self, twins: Sequence[Answer]) -> list[Answer]:
        """The first, and those of the rest that are still as they were read, and unmarked."""
        stale = {answer.id for answer in twins if self.gists[answer.id].work != answer.work}
        for key in stale:
            del self.gists[key]
        plain = [answer for answer in twins if answer.is_untouched and answer.id not in stale]
        return plain if plain[:1] == twins[:1] else list(twins[:1])


class Piles:
    """Those of one notebook, whose graded copies are each read once for all its questions."""

    def __init__(self, course: Course, questions: Sequence[MarkedCell]) -> None:
        self._course, self._questions = course, questions
        self.of = {question.key: Pile() for question in questions}

    def take_in(self, db: Db, ids: Collection[str]) -> None:
        new: dict[str, list[tuple[MarkedCell, Answer]]] = defaultdict(list)
        for question in self._questions:
            if unknown := sorted(set(ids) - self.of[question.key].gists.keys()):
                for answer in read_answers(db, question, unknown):
                    new[answer.student].append((question, answer))
        found: dict[MarkedCell, list[tuple[str, _Gist, str]]] = defaultdict(list)
        for student, answers in new.items():
            paper = read_paper(self._course, self._questions[0].master, student)
            for question, answer in answers:
                excerpt = excerpt_of(paper, question, answer.is_blank)
                # A task may be about anything in the notebook.
                is_alone = question.cell.role == "task" or paper.is_missing
                gist = _Gist(answer.work, answer.id if is_alone else excerpt.identity)
                found[question].append((answer.id, gist, excerpt.words))
        for question, entries in found.items():
            order = alike_together([words for *_, words in entries], question.scheme.model_answer)
            self.of[question.key].gists |= {entries[i][0]: entries[i][1] for i in order}
