"""What each gesture does, found by trying it, so that a page can follow it by looking up frames."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from grader.publish.site.ahead.dials import Dial
from helpers.arrays import Array
from helpers.demos.kit import Demo, Handle, Turn
from helpers.demos.kit.stages import Values
from helpers.demos.kit.touch import Gesture, Settings, Touch, shares

# Where to try a drag, as shares of the gesture's axes.
TRIED = (0.3, 0.45, 0.7)
# These overshoot upwards and downwards, so that a 3-D view tilts all the way.
CORNERS = list(product((0.0, 1.0), (-1.0, 2.0)))
# A ring that moves less than this share of the figure stays where it is.
STILL = 0.01


@dataclass(frozen=True)
class Drag:
    """Gesture number `grip`, which moves the dials numbered in `moves`.

    `heeds` says whether the pointer's x and its y matter. `anchors` are the grips whose rings stay
    where they are meanwhile. A `relative` drag counts from where it began, and one that `jumps`
    comes to the pointer at a press.
    """

    grip: int
    moves: list[int]
    heeds: list[bool]
    anchors: list[int]
    relative: bool
    jumps: bool


def drags_of(demo: Demo, dials: Sequence[Dial]) -> Iterator[Drag]:
    """The gestures that only move dials."""
    numbers = {dial.name: number for number, dial in enumerate(dials)}
    values = values_of(demo)
    for grip, gesture in enumerate(demo.gestures):
        if not isinstance(gesture, Handle | Turn):
            continue
        tried = {at: _dragged(demo, gesture, at) for at in product(TRIED, TRIED)}
        names = {name for moved in tried.values() for name in moved}
        if names and names <= set(numbers):
            heeds = [
                any(tried[x, y] != tried[TRIED[0], y] for x, y in tried),
                any(tried[x, y] != tried[x, TRIED[0]] for x, y in tried),
            ]
            anchors = [
                other
                for other, ring in enumerate(demo.gestures)
                if other != grip and isinstance(ring, Handle) and _stays(ring, values, tried)
            ]
            moves = sorted(numbers[name] for name in names)
            is_turn = isinstance(gesture, Turn)
            yield Drag(grip, moves, heeds, anchors, is_turn, gesture.area and not is_turn)


def within_reach(demo: Demo, dial: Dial) -> Dial:
    """A dial with no slider, less the stops that no drag from the middle of the axes reaches."""
    if dial.kind != "hidden":
        return dial
    gestures = [gesture for gesture in demo.gestures if isinstance(gesture, Handle | Turn)]
    first = dial.values[dial.start]
    tried = [_dragged(demo, gesture, corner) for gesture in gestures for corner in CORNERS]
    reached = [first, *(moved[dial.name] for moved in tried if dial.name in moved)]
    values = [value for value in dial.values if min(reached) <= value <= max(reached)]
    return replace(dial, values=values, start=values.index(first))


def values_of(demo: Demo) -> Values:
    return {name: control.value for name, control in demo.controls.items()}


def place_of(gesture: Gesture, values: Values) -> list[float] | None:
    """Where the pointer is when the controls have these values, in shares of the figure."""
    if isinstance(gesture, Turn):
        return shares(gesture.axes, gesture.pointer(values))
    return gesture.json(values)["knob"] if isinstance(gesture, Handle) else None


def _dragged(demo: Demo, gesture: Gesture, to: tuple[float, float]) -> Settings:
    def touch(place: tuple[float, float]) -> Array:
        return gesture.axes.transAxes.transform([place])

    values = values_of(demo)
    gesture.settings(Touch("press", touch((0.5, 0.5))), demo.controls, values)
    return gesture.settings(Touch("move", touch(to)), demo.controls, values)


def _stays(ring: Handle, values: Values, tried: dict[tuple[float, float], Settings]) -> bool:
    places = np.array([place_of(ring, {**values, **moved}) for moved in tried.values()])
    # The median, as a drag that runs into a slider's end does move the others.
    return bool(np.median(np.abs(places - np.array(place_of(ring, values))).max(axis=1)) < STILL)
