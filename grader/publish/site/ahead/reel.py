"""A reel: the frames of one demo, in a file that static/reel.js reads."""

import gzip
from base64 import b64decode
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from json import loads
from time import process_time
from typing import Any

from grader.publish.site.ahead.dials import Dial, Setting
from grader.publish.site.ahead.gestures import Drag, place_of, values_of
from grader.publish.site.ahead.grids import first_grids
from grader.publish.site.assets import Assets
from helpers.demos.kit import Demo
from helpers.demos.kit.film import FRAMES_A_SECOND, timeline
from helpers.demos.kit.screen import compact

# A reel stops growing at whichever of these comes first. What the prose names is drawn regardless.
MOST_FRAMES, MOST_CHARACTERS, MOST_CPU_SECONDS = 5000, 12_000_000, 3.0
# A grid that is still rough may go this many times as far.
OVERTIME = 1.6
# Frames are cut here, between their marks, and a piece that several share is stored once.
JOINT = "},{"


class Reel:
    def __init__(self, demo: Demo, dials: Sequence[Dial], drags: Sequence[Drag]) -> None:
        self._demo, self._dials, self._drags = demo, dials, drags
        self._frames: dict[Setting, dict[str, Any]] = {}
        self._pieces: dict[str, int] = {}
        self._scenes: dict[str, int] = {}
        self._characters, self._seconds = 0, 0.0

    def fill(self, numbers: Collection[float]) -> None:
        """Draw each setting made of these numbers, and as many others as the budget allows."""
        grids = first_grids(self._dials, self._drags, numbers)
        for grid in grids:
            grid.frames = self._draw(grid.settings())
        while grids:
            grid = min(grids, key=lambda grid: grid.frames / grid.share)
            budgets = OVERTIME if grid.is_rough(self._dials) else 1
            if added := grid.grow(self._dials, self._room(budgets)):
                grid.frames += self._draw(added)
            else:
                grids.remove(grid)

    def saved(self, assets: Assets, controls: Sequence[dict[str, Any]], covers: Any) -> str:
        """The name of the file that it was saved in. Each scene's image has a file of its own."""
        scenes = [loads(scene) for scene in self._scenes]
        for scene in scenes:
            scene["image"] = assets.picture(b64decode(scene["image"].partition(",")[2])).name
        content = {
            "dials": controls,
            "drags": [asdict(drag) for drag in self._drags],
            "covers": covers,
            "rate": FRAMES_A_SECOND,
            "scenes": scenes,
            "joint": JOINT,
            "pieces": list(self._pieces),
            "frames": list(self._frames.values()),
        }
        # Not ".gz", which some hosts unpack on the way and others do not.
        return assets.add(gzip.compress(compact(content).encode(), 6, mtime=0), ".reel")

    def _room(self, budgets: float) -> float:
        """How many more frames will fit, if they cost what those so far did."""
        count = len(self._frames)
        spent = max(
            count / MOST_FRAMES,
            self._characters / MOST_CHARACTERS,
            self._seconds / MOST_CPU_SECONDS,
        )
        return budgets * count / spent - count

    def _draw(self, settings: Iterable[Setting]) -> int:
        # Menus move least often and players most, so that scenes and fits are reused.
        pace = [(not dial.is_choice) + (dial.kind == "player") for dial in self._dials]
        order = sorted(range(len(pace)), key=pace.__getitem__)
        new = sorted(set(settings) - set(self._frames), key=lambda at: [at[n] for n in order])
        began = process_time()
        for at in new:
            self._demo.set(**{self._dials[n].name: self._dials[n].values[at[n]] for n in order})
            self._frames[at] = self._frame(at)
        self._seconds += process_time() - began
        return len(new)

    def _frame(self, at: Setting) -> dict[str, Any]:
        view, values = self._demo.view, values_of(self._demo)
        pieces = view.frame.split(JOINT)
        self._characters += sum(5 if piece in self._pieces else len(piece) for piece in pieces)
        return {
            "at": at,
            "scene": self._scenes.setdefault(view.scene, len(self._scenes)),
            "places": [place_of(gesture, values) for gesture in self._demo.gestures],
            "pieces": [self._pieces.setdefault(piece, len(self._pieces)) for piece in pieces],
        }


def film_of(player: Any) -> list[int]:
    """The step that each frame of Play shows."""
    return timeline(player.max, player.interval).astype(int).tolist()
