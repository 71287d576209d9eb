"""Read what a marker has filled in. A CourseError says what is wrong with it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.model import times
from grader.model.errors import CourseError
from grader.model.marking import Answer, Given, MarkedCell
from grader.model.rubric import MAX_COMMENT, MAX_ITEM_TEXT, MAX_ITEMS, Choice, Item, Rubric
from grader.model.scheme import points_in


@dataclass(frozen=True)
class Form:
    fields: Mapping[str, Sequence[str]]

    def all(self, name: str) -> Sequence[str]:
        return self.fields.get(name, [])

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "").replace("\r\n", "\n").strip()


def seen_in(form: Form) -> dict[str, tuple[str, str]]:
    """The answers that were on the screen, each with its version then."""
    entries = [entry.split(":") for entry in form["seen"].split()]
    if not entries or any(len(entry) != 3 for entry in entries):
        raise CourseError("The page did not say which answer this is. Reload it.")
    return {key: (work, mark) for key, work, mark in entries}


def as_seen(answers: Sequence[Answer]) -> str:
    return " ".join(":".join([answer.id, *answer.version]) for answer in answers)


def comment_in(form: Form) -> str:
    if len(form["comment"]) > MAX_COMMENT:
        raise CourseError(f"A comment has at most {MAX_COMMENT:,} characters.")
    return form["comment"]


def choice_in(form: Form, rubric: Rubric) -> Choice:
    ticked = frozenset(form.all("item")) & {item.id for item in rubric.items}
    adjustment = _number(form["adjustment"] or "0", "The adjustment", -rubric.points, rubric.points)
    return Choice(ticked, adjustment, comment_in(form))


def written_mark(form: Form, rubric: Rubric, marker: str) -> Given:
    choice = choice_in(form, rubric)
    # Or else one press of Enter too many would mark an answer that nobody has read.
    if not (choice.ticked or form["none"] or form["adjustment"]):
        raise CourseError("Choose an item, or press 0 for none of them.")
    return Given(rubric.score(choice), False, choice, marker, times.now())


def held_mark(form: Form, test: MarkedCell, answer: Answer, marker: str) -> Given:
    score: float | None
    if form["points"]:
        score = _number(form["points"], "The mark", 0, test.cell.points)
    elif form["verdict"] == "full":
        score = test.cell.points
    elif form["verdict"] == "stand" and answer.auto_score is not None:
        score = None
    else:
        raise CourseError("Choose a mark, or type one.")
    return Given(score, False, Choice(comment=comment_in(form)), marker, times.now())


def rubric_in(form: Form, points: float) -> Rubric:
    items = []
    rows = zip(form.all("item"), form.all("text"), form.all("points"), strict=False)
    for number, (key, text, worth) in enumerate(rows, start=1):
        text, worth = " ".join(text.split()), worth.strip()
        if key in form.all("remove") or not (key or text or worth):
            continue
        if not 0 < len(text) <= MAX_ITEM_TEXT:
            raise CourseError(f"Item {number} needs from 1 to {MAX_ITEM_TEXT:,} characters.")
        value = _number(worth, f"Item {number}'s points", -points, points)
        items.append(Item(key or secrets.token_hex(4), text, value))
    if not 0 < len(items) <= MAX_ITEMS:
        raise CourseError(f"A rubric has from 1 to {MAX_ITEMS} items.")
    return Rubric(tuple(items), points, bool(form["shows_missed"]))


def _number(text: str, what: str, least: float, most: float) -> float:
    value = points_in(text)
    if value is None or not least <= value <= most:
        raise CourseError(f'{what} must be a number from {least:g} to {most:g}, not "{text[:20]}".')
    return value
