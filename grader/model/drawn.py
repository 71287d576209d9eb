"""Test inputs that each course draws for itself, so that no table of public answers passes."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Generator:
    """A function of mistakes/ps1.py that makes inputs for one test cell."""

    test: str
    name: str
    # The function, after whatever it needs.
    source: str
    draws: int = 3
    # For `check_hidden`: rtol and atol.
    tolerances: Mapping[str, float] = field(default_factory=dict)
