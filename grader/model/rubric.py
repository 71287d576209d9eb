"""A question's rubric, what a marker chooses from it, and the score that this gives."""

from dataclasses import dataclass
from typing import NamedTuple

MAX_ITEMS, MAX_ITEM_TEXT, MAX_COMMENT = 40, 2000, 20_000


class Item(NamedTuple):
    # It stays the same through every edit, so that marks can refer to it.
    id: str
    text: str
    points: float


@dataclass(frozen=True)
class Choice:
    """What a marker gives an answer."""

    ticked: frozenset[str] = frozenset()
    adjustment: float = 0
    comment: str = ""


@dataclass(frozen=True)
class Rubric:
    items: tuple[Item, ...]
    points: float
    # The items are the answer, so a student sees only those given, unless this is set.
    shows_missed: bool = False

    @property
    def start(self) -> float:
        """A rubric that only takes points away starts from all of them."""
        points = [item.points for item in self.items if item.points]
        return self.points if points and max(points) < 0 else 0

    @property
    def best(self) -> float:
        """What all the items that give points add up to."""
        return round(self.start + sum(max(item.points, 0) for item in self.items), 2)

    def score(self, choice: Choice) -> float:
        given = sum(item.points for item in self.items if item.id in choice.ticked)
        return round(min(max(self.start + given + choice.adjustment, 0.0), self.points), 2)


class Line(NamedTuple):
    """One line of a mark as its student sees it."""

    text: str
    points: float
    given: bool = True


def lines_for_student(rubric: Rubric, choice: Choice) -> list[Line]:
    lines = [Line(item.text, item.points, item.id in choice.ticked) for item in rubric.items]
    shown = [line for line in lines if line.given or (rubric.shows_missed and line.points > 0)]
    if choice.adjustment and shown:
        shown.append(Line("Your marker's adjustment", choice.adjustment))
    return shown
