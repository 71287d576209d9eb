"""One version of a problem: its question, answers, worked steps and mark scheme.

All text is markdown with TeX between dollar signs.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import Any

from helpers.pencil.tex import Real, is_short_decimal, num


@dataclass(frozen=True)
class Number:
    """A box for a number. It is exact, unless it is rounded to `places` or read `within` a range.

    `slips` maps what to tell a student to the wrong value that earns it.
    """

    label: str
    value: Real
    slips: Mapping[str, Real] = field(default_factory=dict)
    places: int | None = None
    within: float | None = None

    def tolerance(self, value: Real) -> float:
        """How far from `value` a typed number may be."""
        if self.within is not None:
            return self.within
        if self.places is not None:
            # Working with rounded numbers can move the last digit by one.
            return 1.5 / 10**self.places
        return 1e-9 if is_short_decimal(value) else 0.0051

    @property
    def precision(self) -> str:
        if self.within is not None:
            return f"to within {self.within:g}"
        if self.places == 0:
            return "to a whole number"
        if self.places is not None:
            return f"to {self.places} decimal place{'s' * (self.places > 1)}"
        return ""

    @property
    def answer(self) -> str:
        return f"${num(self.value, self.places)}$"

    def written(self, slip: Real) -> str:
        """A wrong value as a student would write it, which may have no tidy exact form."""
        is_tidy = self.places is None and is_short_decimal(slip)
        return f"${num(slip, None if is_tidy else self.places or 2)}$"

    def is_fair(self) -> bool:
        """Whether no slip gives a number that could pass for the answer, or for another slip."""
        pairs = combinations([self.value, *self.slips.values()], 2)
        return all(abs(float(a - b)) > self.tolerance(a) + self.tolerance(b) for a, b in pairs)

    def is_exact(self) -> bool:
        return (
            self.places is None and self.within is None and isinstance(self.value, int | Fraction)
        )


@dataclass(frozen=True)
class Choice:
    """One `right` option. `wrong` maps each of the others to what to tell a student who picks it.

    The options are shuffled, unless `in_order` sorts them.
    """

    right: str
    wrong: Mapping[str, str]
    in_order: bool = False

    @property
    def answer(self) -> str:
        return self.right


@dataclass(frozen=True)
class Step:
    """A paragraph of the worked solution. With a `mark`, it earns one, and that says what for."""

    text: str
    mark: str = ""


@dataclass(frozen=True)
class Part:
    """With no `blanks`, it asks for working or words, which students compare with the steps."""

    ask: str
    blanks: Sequence[Number | Choice]
    steps: Sequence[Step]

    @property
    def marks(self) -> int:
        return sum(bool(step.mark) for step in self.steps)


@dataclass(frozen=True)
class Plot:
    """`draw` takes one axes for each of the `panels`. The `description` is for a screen reader."""

    draw: Callable[..., object]
    description: str
    panels: int = 1


@dataclass(frozen=True)
class Problem:
    """`given` holds the question's numbers, from which a test works out the answers again."""

    question: str
    parts: Sequence[Part]
    given: Mapping[str, Any]
    plot: Plot | None = None

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def blanks(self) -> list[Number | Choice]:
        return [blank for part in self.parts for blank in part.blanks]
