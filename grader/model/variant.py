"""Another answer to an exercise: a known mistake, or one that is also right."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Variant:
    exercise: str
    name: str
    right: bool
    # An answer cell: the function under the exercise's name, after whatever it needs.
    source: str
    hint: str
    demo: str

    @property
    def id(self) -> str:
        return f"{self.exercise}.{self.name}"
