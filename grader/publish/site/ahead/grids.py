"""Which settings get a frame: a few grids of stops, which grow finer while the budget lasts.

The main grid has every control that shows, at each stop that the prose names. Each slider also has
a finer grid of its own, and so has each gesture that moves what no slider does. An
animation's last step shows its whole path, so that step has finer grids still.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from grader.publish.site.ahead.dials import Dial, Setting
from grader.publish.site.ahead.gestures import Drag

Stops = list[set[int]]
# No grid starts with more frames than this, whatever the prose names.
MOST_AT_FIRST = 6000
MOST_AT_FIRST_FOR_A_GESTURE = 600
FILM_STOPS, SHORT_FILM_STOPS, GESTURE_STOPS = 14, 5, 5
# A slider with more is no smoother.
FINEST = 120
# With fewer stops than these, a grid is rough: one for a single dial, and one for several.
ROUGH_ALONE, ROUGH_TOGETHER = 12, 4
# How the budget is shared. The sliders' own grids split theirs, and so do the gestures'.
MAIN_SHARE, OWN_SHARE, GESTURE_SHARE = 5, 2, 3


@dataclass
class Grid:
    """Every combination of `stops`. The dials numbered in `growing` may be given more."""

    stops: Stops
    growing: list[int]
    share: float
    frames: int = 0

    def settings(self) -> list[Setting]:
        return list(product(*map(sorted, self.stops)))

    def is_rough(self, dials: Sequence[Dial]) -> bool:
        enough = ROUGH_ALONE if len(self.growing) == 1 else ROUGH_TOGETHER
        return any(len(self.stops[n]) < min(enough, len(dials[n].values)) for n in self.growing)

    def grow(self, dials: Sequence[Dial], room: float) -> list[Setting]:
        """Add a stop to the coarsest dial, if that takes at most `room` frames. Returns those."""
        for number in sorted(self.growing, key=lambda number: len(self.stops[number])):
            stops = self.stops[number]
            stop = dials[number].next_stop(stops)
            if stop is not None and len(stops) < FINEST and _size(self.stops) <= room * len(stops):
                added = _with(self.stops, {number: {stop}})
                stops.add(stop)
                return list(product(*map(sorted, added)))
        return []


def first_grids(
    dials: Sequence[Dial], drags: Sequence[Drag], numbers: Collection[float]
) -> list[Grid]:
    start = [{dial.start} for dial in dials]
    named = [_named(dial, numbers) for dial in dials]
    players = [n for n, dial in enumerate(dials) if dial.kind == "player"]
    sliders = [n for n, dial in enumerate(dials) if dial.kind == "slider"]
    choices = {n: named[n] for n, dial in enumerate(dials) if dial.is_choice}
    films = {n: dials[n].filled(named[n], FILM_STOPS) for n in players}
    ends = {n: named[n] | _landmarks(dials[n]) for n in sliders}

    main = _first_within(
        MOST_AT_FIRST,
        _with(named, films),
        _with(named, {n: dials[n].filled(named[n], SHORT_FILM_STOPS) for n in players}),
        _with(start, choices | films),
        _with(start, films),
    )
    grids = [Grid(main, [*sliders, *players], MAIN_SHARE)]
    for n, stops in (ends | choices).items():
        own = _with(start, films | {n: stops})
        grids.append(Grid(own, [n], OWN_SHARE / len(ends | choices)))
    grids += [Grid(_with(start, {n: dials[n].filled(films[n], FINEST)}), [], 1) for n in players]
    dragged = list(_gesture_grids(dials, drags, named, _with(start, choices), start))
    endings = [_ending(grid, dials, players) for grid in [grids[0], *dragged] if players]
    return [*grids, *dragged, *endings]


def _ending(grid: Grid, dials: Sequence[Dial], players: Sequence[int]) -> Grid:
    stops = _with(grid.stops, {n: {dials[n].last} for n in players})
    return Grid(stops, [n for n in grid.growing if n not in players], grid.share / 2)


def _gesture_grids(dials: Sequence[Dial], drags: Sequence[Drag], *bases: Stops) -> Iterator[Grid]:
    hidden = {tuple(n for n in drag.moves if dials[n].kind == "hidden") for drag in drags} - {()}
    films = {
        n: dial.filled({dial.start}, SHORT_FILM_STOPS)
        for n, dial in enumerate(dials)
        if dial.kind == "player"
    }
    for moved in sorted(hidden):
        places = {n: dials[n].filled({dials[n].start}, GESTURE_STOPS) for n in moved}
        ranked = [_with(base, films | places) for base in bases]
        stops = _first_within(MOST_AT_FIRST_FOR_A_GESTURE / len(hidden), *ranked)
        yield Grid(stops, list(moved), GESTURE_SHARE / len(hidden))


def _named(dial: Dial, numbers: Collection[float]) -> set[int]:
    if dial.is_choice:
        return set(range(len(dial.values)))
    return {dial.start} | (set() if dial.kind == "hidden" else dial.stops_at(numbers))


def _landmarks(slider: Dial) -> set[int]:
    """What prose names with no number: both ends, and double and half its first value."""
    value = slider.values[slider.start]
    scaled = [value * 2, value / 2] if isinstance(value, int | float) else []
    return {0, slider.last} | slider.stops_at(scaled)


def _with(stops: Stops, changes: dict[int, set[int]]) -> Stops:
    return [set(changes.get(number, old)) for number, old in enumerate(stops)]


def _size(stops: Stops) -> int:
    return prod(map(len, stops))


def _first_within(most: float, *ranked: Stops) -> Stops:
    return next((stops for stops in ranked if _size(stops) <= most), ranked[-1])
