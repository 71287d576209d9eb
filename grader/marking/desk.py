"""What a marker can do at the page. Each action returns the card to show next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grader.files.spreadsheets import number
from grader.gradebook.marking import claims
from grader.gradebook.marking.answers import held_answers, read_answers, waiting_and_total
from grader.gradebook.marking.changes import Change, history
from grader.gradebook.marking.marks import last_save, save_mark, undo_save
from grader.gradebook.marking.rubrics import StoredRubric, fix_rubric, read_rubric
from grader.gradebook.marking.store import Db, Store
from grader.marking.assignment import HELD, Assignment
from grader.marking.forms import Form, choice_in, held_mark, seen_in, written_mark
from grader.model.errors import CourseError
from grader.model.marking import Answer, Given, MarkedCell
from grader.model.rubric import Choice, Rubric


@dataclass(frozen=True)
class Card:
    """One answer, or several identical ones. With none, there is nothing to hand out."""

    marked: MarkedCell | None = None
    answers: Sequence[Answer] = ()
    stored: StoredRubric = field(default_factory=lambda: StoredRubric(Rubric((), 0), []))
    # What the form starts from, where that is not the answer's present mark.
    draft: Given | None = None
    history: Sequence[Change] = ()
    # Another marker who has this answer open.
    open_with: str = ""
    left: int = 0
    # The number of the save that Undo would take back.
    undo: int | None = None
    done: str = ""
    warning: str = ""
    is_clash: bool = False


@dataclass(frozen=True)
class Desk:
    """One tab of one marker's, at one queue."""

    store: Store
    assignment: Assignment
    marker: str
    tab: str
    queue: str

    def next(self, after: str = "") -> Card:
        waiting = self._waiting()
        with self.store.writing() as db:
            return self._next(db, waiting, after)

    def after_grading(self, file: str) -> Card:
        return replace(self.next(), done=f"Graded {file}.")

    def open(self, marked: MarkedCell, key: str) -> Card:
        waiting = self._waiting()
        with self.store.writing() as db:
            return self._card(db, marked, self._read(db, marked, [key]), waiting)

    def save(self, form: Form) -> Card:
        marked, seen, waiting = self.assignment.cell(form["cell"]), seen_in(form), self._waiting()
        with self.store.writing() as db:
            stored, first = read_rubric(db, marked), next(iter(seen))
            if form["rubric"] != stored.version:
                return self._under_the_new_rubric(db, marked, form, waiting)
            if marked.is_test:
                given = held_mark(form, marked, self._read(db, marked, [first])[0], self.marker)
            else:
                given = written_mark(form, stored.rubric, self.marker)
                fix_rubric(db, marked)
            outcome = save_mark(db, marked, seen, given)
            waiting[marked] -= {answer.id for answer in outcome.done}
            done = _saved(marked, given, outcome.done)
            if not outcome.refused:
                return replace(self._next(db, waiting, f"{marked.key} {first}"), done=done)
            answer, others = outcome.refused[0], len(outcome.refused) - 1
            card = replace(self._card(db, marked, [answer], waiting), draft=given, done=done)
        more = f" So it is with {others} more of the group." if others else ""
        if answer.version[0] != seen[answer.id][0]:
            warning = "Not saved: this was graded anew while you had it open. Read it again."
            return replace(card, warning=warning + more, is_clash=not answer.given.waits)
        warning = f"Not saved: its mark was changed while you had it open.{more}"
        return replace(card, warning=warning, is_clash=not answer.is_untouched)

    def undo(self, form: Form) -> Card:
        waiting = self._waiting()
        with self.store.writing() as db:
            last = last_save(db, self.assignment.queue(self.queue), self.marker)
            if last is None or str(last[1]) != form["undo"]:
                warning = "That is no longer your latest mark here, so nothing was undone."
                return replace(self._next(db, waiting, ""), warning=warning)
            marked, (outcome, saved) = last[0], undo_save(db, *last)
            ids = [answer.id for answer in outcome.done or outcome.refused[:1]]
            answers = self._read(db, marked, ids)
            waiting[marked] |= {answer.id for answer in answers if answer.given.waits}
            card = self._card(db, marked, answers, waiting)
        if outcome.refused:
            count = len(outcome.refused)
            card = replace(card, warning=f"Not undone, as changed since you saved: {count}.")
        if outcome.done:
            card = replace(card, draft=saved, done="Undone. Your choices are kept, but not saved.")
        return card

    def _under_the_new_rubric(
        self, db: Db, marked: MarkedCell, form: Form, waiting: dict[MarkedCell, set[str]]
    ) -> Card:
        seen = seen_in(form)
        answers = self._read(db, marked, list(seen))
        same = [answer for answer in answers if answer.version == seen[answer.id]]
        card = self._card(db, marked, same or answers[:1], waiting)
        warning = "Not saved: the rubric was changed while you had this open. Check your choices."
        draft = Given(None, True, choice_in(form, card.stored.rubric))
        is_clash = not (same or answers[0].is_untouched)
        return replace(card, draft=draft, warning=warning, is_clash=is_clash)

    def _waiting(self) -> dict[MarkedCell, set[str]]:
        """Reading new papers takes time, so it is done before any write has begun."""
        with self.store.reading() as db:
            if self.queue == HELD:
                tests = self.assignment.tests
                return {test: {a.id for a in held_answers(db, test)} for test in tests}
            marked = self.assignment.cell(self.queue)
            waiting = waiting_and_total(db, marked)[0]
            self.assignment.piles[marked.master.name].take_in(db, waiting)
        return {marked: waiting}

    def _next(self, db: Db, waiting: dict[MarkedCell, set[str]], after: str) -> Card:
        """`after` is a cell's key and an answer's id."""
        taken = claims.claimed_by_others(db, self.tab)
        free = {
            marked: {key for key in ids if (key, marked.cell.name) not in taken}
            for marked, ids in waiting.items()
        }
        while any(free.values()):
            marked, ids = self._first_of(free, after)
            # Another program may have marked one since `waiting` was read.
            if answers := [a for a in read_answers(db, marked, ids) if a.given.waits]:
                if not marked.is_test:
                    pile = self.assignment.piles[marked.master.name].of[marked.key]
                    answers = pile.markable_together(answers)
                return self._card(db, marked, answers, waiting)
            free[marked] -= set(ids)
        claims.release(db, self.tab)
        return Card(left=sum(map(len, waiting.values())), undo=self._undo_number(db))

    def _first_of(
        self, free: dict[MarkedCell, set[str]], after: str
    ) -> tuple[MarkedCell, list[str]]:
        cell, _, key = after.rpartition(" ")
        if self.queue == HELD:
            # A student's holds often have one cause, so they come one after another.
            tests, places = list(free), {test.key: place for place, test in enumerate(free)}
            holds = sorted((each, places[test.key]) for test in tests for each in free[test])
            key, place = next((h for h in holds if h > (key, places.get(cell, 0))), holds[0])
            return tests[place], [key]
        ((marked, ids),) = free.items()
        pile = self.assignment.piles[marked.master.name].of[marked.key]
        return marked, pile.next_with_twins(ids, key) or [min(ids)]

    def _card(
        self, db: Db, marked: MarkedCell, answers: list[Answer], waiting: dict[MarkedCell, set[str]]
    ) -> Card:
        name, taken = marked.cell.name, claims.claimed_by_others(db, self.tab)
        mine = [answer.id for answer in answers if (answer.id, name) not in taken]
        claims.claim(db, self.tab, self.marker, name, mine)
        return Card(
            marked,
            answers,
            read_rubric(db, marked),
            history=history(db, marked, answers[0].id),
            open_with=taken.get((answers[0].id, name), ""),
            left=sum(map(len, waiting.values())),
            undo=self._undo_number(db),
        )

    def _undo_number(self, db: Db) -> int | None:
        last = last_save(db, self.assignment.queue(self.queue), self.marker)
        return last[1] if last else None

    def _read(self, db: Db, marked: MarkedCell, ids: list[str]) -> list[Answer]:
        if marked not in self.assignment.queue(self.queue):
            raise CourseError(f"{marked.key} is not in this queue. Reload the page.")
        if not (answers := read_answers(db, marked, ids)):
            raise CourseError("The gradebook has no such answer. Go to All questions.")
        return answers


def starting_choice(card: Card) -> Choice:
    """What the form shows at first, for a written answer."""
    answer, rubric = card.answers[0], card.stored.rubric
    given = card.draft or answer.given
    if given.marker or card.draft:
        return given.choice
    # A score from the formgrader has no items, and a blank answer earns nothing.
    score = 0 if given.score is None and answer.is_blank else given.score
    return replace(given.choice, adjustment=0 if score is None else score - rubric.start)


def _saved(marked: MarkedCell, given: Given, answers: Sequence[Answer]) -> str:
    if not answers:
        return ""
    score = answers[0].auto_score if given.score is None else given.score
    several = f" for {len(answers):,} answers" if len(answers) > 1 else ""
    return f"Saved {number(score)} / {number(marked.cell.points)}{several}."
