"""What a check may expect, besides one value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Score:
    """Accept any answer shaped `like` this one whose `measure` lies within the bounds."""

    name: str
    measure: Callable[[Any], float]
    like: Any
    at_least: float = -np.inf
    at_most: float = np.inf

    def __str__(self) -> str:
        bounds = [("at least", self.at_least), ("at most", self.at_most)]
        stated = [f"{words} {bound:.4g}" for words, bound in bounds if np.isfinite(bound)]
        return f"{self.name} {' and '.join(stated)}"

    def of(self, answer: Any) -> float:
        with np.errstate(all="ignore"):
            return self.measure(np.asarray(answer) if isinstance(self.like, np.ndarray) else answer)

    def is_met_by(self, answer: Any) -> bool:
        return bool(self.at_least <= self.of(answer) <= self.at_most)


@dataclass(frozen=True)
class Raises:
    """Accept a call that raises this exception, or a subclass of it."""

    kind: type[Exception]

    def __str__(self) -> str:
        return f"it raises {self.kind.__name__}"


@dataclass(frozen=True)
class Choice:
    """Accept the `right` option or, with that left out as in a visible test, any option."""

    options: Sequence[str]
    right: str | None = None

    def __str__(self) -> str:
        return repr(self.right) if self.right else f"one of {', '.join(map(repr, self.options))}"

    def meant_by(self, answer: Any) -> Any:
        """The option that an answer such as " (B)" stands for, or else the answer itself."""
        if not isinstance(answer, str | int) or answer in list(self.options):
            return answer
        typed = str(answer).strip(" ().").casefold()
        return next((o for o in self.options if o.strip(" ().").casefold() == typed), answer)
