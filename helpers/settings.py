"""Refuse a model's setting that is out of range, in one way for all of them."""

from collections.abc import Callable
from math import inf


def _require(kind: str, is_allowed: Callable[[float], bool]) -> Callable[..., None]:
    def check(**settings: float) -> None:
        for name, value in settings.items():
            if not is_allowed(value):
                raise ValueError(f"{name} must be {kind}, not {value}.")

    return check


require_positive = _require("positive and finite", lambda value: 0 < value < inf)
require_not_negative = _require("a finite number, 0 or more", lambda value: 0 <= value < inf)
require_count = _require("a whole number, 0 or more", lambda value: value >= 0 and value % 1 == 0)
require_at_least_one = _require("a whole number, at least 1", lambda v: v >= 1 and v % 1 == 0)
require_share = _require("between 0 and 1, such as 0.2 or 0.95", lambda value: 0 < value < 1)
require_probability = _require("a probability, from 0 to 1", lambda value: 0 <= value <= 1)
require_fading = _require("at least 0 and below 1", lambda value: 0 <= value < 1)
