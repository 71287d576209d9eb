"""A problem as a function of a seed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random
from typing import Literal

from helpers.pencil.problem import Number, Problem

Kind = Literal["calculate", "derive", "read a plot", "find the flaw"]
# An exam takes a lecture's core problems first, and an optional one only if it is asked to.
Place = Literal["core", "usual", "optional"]
MAX_DRAWS = 20_000
# A notebook's output holds this many versions, so that it needs no kernel to offer another.
VERSIONS_SHOWN = 8


class Redraw(Exception):
    """These numbers would make a dull or an ugly problem."""


def require(condition: object) -> None:
    """Draw the numbers again, unless this holds."""
    if not condition:
        raise Redraw


@dataclass(frozen=True)
class Generator:
    """Call it with a seed for one version. Every version has the same parts and marks."""

    make: Callable[[Random], Problem]
    title: str
    kind: Kind
    minutes: int
    place: Place
    _unseen: "count[int]" = field(default_factory=lambda: count(1), repr=False, compare=False)

    @property
    def name(self) -> str:
        return f"{self.make.__module__.rpartition('.')[2]}.{self.make.__name__}"

    def __call__(self, seed: int | str) -> Problem:
        rng = Random(f"{self.name} {seed}")
        for _ in range(MAX_DRAWS):
            with suppress(Redraw):
                made = self.make(rng)
                require(all(blank.is_fair() for blank in made.blanks if isinstance(blank, Number)))
                return made
        raise ValueError(f"{self.name} found no numbers that meet its conditions.")

    def __repr__(self) -> str:
        return f"Pencil problem: {self.title}"

    def _repr_html_(self) -> str:
        """Version 0 comes first, so that a class works on the same numbers. The rest are new."""
        from helpers.pencil.notebook import interactive

        seeds = [0, *islice(self._unseen, VERSIONS_SHOWN - 1)]
        return interactive(self.title, self.kind, self.minutes, [self(seed) for seed in seeds])


def problem(
    title: str, kind: Kind, minutes: int, place: Place = "usual"
) -> Callable[[Callable[[Random], Problem]], Generator]:
    """Make a generator of a function that draws its numbers from a `Random`."""
    return lambda make: Generator(make, title, kind, minutes, place)
