"""Play: an animation's frames, made a little ahead of the browser that shows them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from time import perf_counter

import numpy as np

from helpers.arrays import Array
from helpers.demos.kit.readout import Readout
from helpers.demos.kit.screen import Drawing, drawing_between

FRAMES_A_SECOND = 60
LONGEST_SECONDS = 12
# Frames are made in spells no longer than this, so that the controls still answer.
SPELL_SECONDS, SPELL_FRAMES = 0.05, 20


@dataclass(frozen=True)
class Shot:
    """What one setting of the controls looks like."""

    drawing: Drawing
    readout: Readout


def timeline(last: int, interval: int) -> Array:
    """The step, whole or not, that each frame shows.

    Steps begin `interval` milliseconds apart. If that would take too long they speed up evenly,
    so that the first few, where most happens, can still be followed.
    """
    seconds = min(last * interval / 1000, LONGEST_SECONDS)
    share = np.linspace(0, 1, max(round(seconds * FRAMES_A_SECOND), 1) + 1)
    at_first_pace = seconds * 1000 / interval
    steps = at_first_pace * share + (last - at_first_pace) * share**2
    # Where nearly every frame has a step of its own, there is nothing to glide through.
    steps = np.where(np.gradient(steps) > 0.75, np.rint(steps), steps.round(9))
    return np.maximum.accumulate(np.append(steps[:-1], last).clip(0, last))


class Film:
    """`shoot(step)` draws a whole step. Between two of them, the marks glide."""

    def __init__(self, steps: Array, shoot: Callable[[int], Shot]) -> None:
        self.steps, self._shoot = steps, lru_cache(2)(shoot)

    def shot(self, index: int) -> Shot:
        step, share = divmod(float(self.steps[index]), 1)
        start = self._shoot(int(step))
        if not share:
            return start
        end = self._shoot(int(step) + 1)
        return replace(start, drawing=drawing_between(start.drawing, end.drawing, share))

    def spell(self, first: int, frame: Callable[[Shot, int], str]) -> list[str]:
        """The next few frames from number `first` on, as `frame(shot, step)` writes them."""
        frames, until = [], perf_counter() + SPELL_SECONDS
        for index in range(first, min(first + SPELL_FRAMES, len(self.steps))):
            frames.append(frame(self.shot(index), int(self.steps[index])))
            if perf_counter() > until:
                break
        return frames
