"""A demo's controls as numbered stops."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isclose, sqrt
from typing import Any, Literal

import ipywidgets as widgets

from helpers.demos.kit import Demo, Number
from helpers.demos.kit.controls import Player, nearest

Kind = Literal["slider", "player", "menu", "toggle", "hidden"]
# The number of each dial's stop.
Setting = tuple[int, ...]
MOST_STOPS = 5000


@dataclass(frozen=True)
class Dial:
    """A control with every value that it has in a notebook. `start` is the first one shown."""

    name: str
    kind: Kind
    label: str
    values: Sequence[Any]
    texts: Sequence[str]
    start: int

    @property
    def last(self) -> int:
        return len(self.values) - 1

    @property
    def is_choice(self) -> bool:
        return self.kind in ("menu", "toggle")

    def stops_at(self, numbers: Collection[float]) -> set[int]:
        return {
            stop
            for stop, value in enumerate(self.values)
            if isinstance(value, int | float) and any(isclose(value, n) for n in numbers)
        }

    def next_stop(self, stops: Collection[int]) -> int | None:
        """An end that is missing, or else the middle of the widest gap."""
        for end in (self.last, 0):
            if end not in stops:
                return end
        gaps = [(low, high) for low, high in pairwise(sorted(stops)) if high - low > 1]
        if not gaps:
            return None
        # Most of an animation happens in its first steps.
        scale = sqrt if self.kind == "player" else float
        low, high = max(gaps, key=lambda gap: scale(gap[1]) - scale(gap[0]))
        return (low + high) // 2

    def filled(self, stops: Collection[int], count: int) -> set[int]:
        """These stops, and others between them until there are `count`."""
        found = set(stops)
        while len(found) < count and (stop := self.next_stop(found)) is not None:
            found.add(stop)
        return found


def dials_of(demo: Demo) -> list[Dial]:
    """Points, drawings and text have no stops, and are left out."""
    found = (_dial(name, control) for name, control in demo.controls.items())
    return [dial for dial in found if dial]


def _dial(name: str, control: Any) -> Dial | None:
    label = getattr(control, "description", "") or name
    if isinstance(control, widgets.Checkbox):
        return Dial(name, "toggle", label, [False, True], ["off", "on"], int(control.value))
    if isinstance(control, widgets.SelectionSlider | widgets.Dropdown):
        pairs = [o if isinstance(o, tuple) else (str(o), o) for o in control.options]
        texts, values = zip(*pairs, strict=True)
        is_menu = isinstance(control, widgets.Dropdown)
        return Dial(name, "menu" if is_menu else "slider", label, values, texts, control.index)
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider | Number):
        numbers = _numbers_of(control)
        look = getattr(control, "readout_format", "g")
        shown = [format(number, look).replace("-", "−") for number in numbers]
        return Dial(name, _kind_of(control), label, numbers, shown, numbers.index(control.value))
    return None


def _kind_of(control: Any) -> Kind:
    if isinstance(control, Player):
        return "player"
    return "hidden" if isinstance(control, Number) else "slider"


def _numbers_of(control: Any) -> list[float]:
    """Each of its steps, and the value that it starts at, which may lie between two."""
    span = control.max - control.min
    count = min(round(span / control.step), MOST_STOPS)
    steps = {nearest(control, control.min + span * n / max(count, 1)) for n in range(count + 1)}
    others = (step for step in steps if abs(step - control.value) > control.step / 1e6)
    return sorted([*others, control.value])
