"""The one class behind every demo."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from helpers.demos.kit.controls import Player, button, nearest
from helpers.demos.kit.editors import Editor
from helpers.demos.kit.figures import WIDTH, Picture
from helpers.demos.kit.film import Shot
from helpers.demos.kit.marks import Json
from helpers.demos.kit.playback import Playback
from helpers.demos.kit.readout import CannotShow, Readout
from helpers.demos.kit.screen import Screen, compact
from helpers.demos.kit.stages import Snapshot, Stage, Values, call, same
from helpers.demos.kit.touch import Gesture, Touch, shares
from helpers.demos.kit.view import View, display_with_still, with_covers
from helpers.demos.kit.yours import Yours


class Demo(widgets.VBox):
    """Controls, a picture and its live numbers.

    Three functions drive it, each taking the controls it needs by name:

    - `compute` fits the model or runs the descent, and returns anything.
    - `draw` updates the figure's `animated=True` artists and returns a Readout. Its parameter
      `result`, if it has one, is what `compute` returned.
    - `scene`, for a control with a few choices, changes what otherwise stands still: limits,
      labels, the data. Each choice's background is drawn once.

    `touch` lists its gestures. `covered` hides the readout and the picture, or only the axes
    listed, until Reveal is pressed or a control moves. While a player is at step 0, moving a
    slider or a handle that `compute` takes sends the player to its end, to show the whole path.
    """

    def __init__(
        self,
        figure: Picture,
        controls: Mapping[str, Any],
        draw: Callable[..., Readout],
        compute: Callable[..., Any] | None = None,
        scene: Callable[..., None] | None = None,
        caption: str = "",
        *,
        touch: Sequence[Gesture] = (),
        covered: bool | Sequence[Axes] = False,
        yours: Yours | None = None,
    ) -> None:
        self.figure, self.controls = figure, dict(controls)
        self.gestures = [*touch, *(c for c in controls.values() if isinstance(c, Editor))]
        self.covered, self._covered_axes = bool(covered), covered
        snapshot = Snapshot()
        self._draw = snapshot(draw)
        self._compute, self._scene = Stage(snapshot(compute)), Stage(snapshot(scene))
        self._warning = yours.note if yours and yours.wrong else ""
        self._screen, self._defaults = Screen(figure), self._values()
        self._players = [c for c in controls.values() if isinstance(c, Player)]
        self._holding = False

        self.view = View(hint=" ".join(filter(None, (g.hint for g in self.gestures))))
        self.view.name = self.view.model_id
        self.view.on_msg(lambda _, event, buffers: self.hear(event))
        self._playback = Playback(
            self._players, self._shoot_step, self._frame, self.view.send, self._refresh
        )
        self.reset_button = button("Reset", "Put everything back", "demo-reset")
        self.reset_button.on_click(lambda _: self.reset())
        parts = [*self._control_rows(), self.view.add_class("demo-view")]
        if caption := caption or (yours.note if yours and not yours.wrong else ""):
            parts.append(widgets.Label(caption).add_class("demo-caption"))
        self._refresh()
        super().__init__(parts, layout={"max_width": f"{WIDTH}px"})
        self.add_class("demo")
        for name, control in controls.items():
            control.observe(lambda change, name=name: self._moved(name, change.old), "value")

    def set(self, **values: Any) -> "Demo":
        """Move several controls at once, and draw a single frame."""
        self._playback.stop()
        with self._one_frame():
            self._assign(values)
        return self

    def reset(self) -> None:
        covered = self.covered
        self._playback.stop()
        with self._one_frame():
            self._assign(self._defaults)
            self.covered = covered

    def reveal(self) -> None:
        with self._one_frame():
            self.covered = False

    def still(self) -> bytes:
        """A PNG of the current frame, uncovered, as matplotlib draws it."""
        shot = self._shoot(self._values())
        with self._screen.showing_only(shot.drawing):
            return self.figure.png()

    def hear(self, event: Json) -> None:
        """Answer an event from the browser."""
        match event["type"]:
            case "touch":
                self._touched(event)
            case "typed":
                self._typed(event["control"], event["text"])
            case "reveal":
                self.reveal()
            case "more" | "paused":
                self._playback.hear(event)

    def _control_rows(self) -> list[widgets.HBox]:
        shown: list[widgets.Widget] = []
        for name, control in self.controls.items():
            if isinstance(control, widgets.SelectionSlider):
                control.add_class(f"demo-typed-{name}")
            if isinstance(control, Editor):
                shown += control.tools
            elif isinstance(control, widgets.Widget) and control not in self._players:
                shown.append(control)
        rows = [shown, *([p.play, p.back, p.on, p] for p in self._players)]
        rows[-1].append(self.reset_button)
        return [widgets.HBox(row).add_class("demo-row") for row in rows if row]

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _assign(self, values: Values) -> None:
        # An editor goes last, as a menu of data sets may load its own points into it.
        for name in sorted(values, key=lambda name: isinstance(self.controls[name], Editor)):
            self.controls[name].value = values[name]

    @contextmanager
    def _one_frame(self) -> Iterator[None]:
        """However many controls move inside, send one frame at the end."""
        self._holding = True
        try:
            yield
        finally:
            self._holding = False
        self._refresh()

    def _moved(self, name: str, old: Any) -> None:
        control = self.controls[name]
        if (
            isinstance(control, widgets.FloatSlider)
            and abs(control.value - old) < control.step / 1e6
        ):
            # Only the browser's rounding: shown 3.3, its slider sends back 3.2999999999999994.
            return
        self.covered = False
        if not self._holding:
            with self._one_frame():
                if control in self._players:
                    self._playback.stop()
                self._show_whole_path([name])

    def _show_whole_path(self, moved: Sequence[str]) -> None:
        refitting = [self.controls[name] for name in moved if name in self._compute.names]
        steady = widgets.Dropdown | widgets.Checkbox | Player
        if not self._playback.player and any(not isinstance(c, steady) for c in refitting):
            for player in self._players:
                player.value = player.value or player.max

    def _touched(self, event: Json) -> None:
        trail = np.reshape(event.get("trail", []), (-1, 2)) * self.figure.bbox.size
        touch = Touch(event["kind"], trail, event.get("key", ""), event.get("shift", False))
        before = self._values()
        with self.view.hold_sync(), self._one_frame():
            self.view.heard = event["number"]
            self._assign(self.gestures[event["gesture"]].settings(touch, self.controls, before))
            self._show_whole_path([k for k, v in self._values().items() if not same(v, before[k])])

    def _typed(self, name: str, text: str) -> None:
        with suppress(ValueError):
            if np.isfinite(wanted := float(text.replace(",", "."))):
                self.controls[name].value = nearest(self.controls[name], wanted)

    def _refresh(self) -> None:
        values = self._values()
        self._scene(values)
        with self.view.hold_sync():
            self.view.scene = self._screen.scene(self._scene.settings).json
            if self._playback.player:
                self._playback.remake()
            else:
                shot = self._shoot(values)
                self.readout, self.view.frame = shot.readout, self._frame(shot)
        self._playback.settle()

    def _update(self, values: Values) -> Readout:
        started, self.compute_seconds = perf_counter(), 0.0
        result = self._compute(values)
        self.compute_seconds = perf_counter() - started
        return call(self._draw, {**values, "result": result})

    def _shoot(self, values: Values) -> Shot:
        try:
            readout = self._update(values)
        except CannotShow as problem:
            # The moving artists still show some earlier setting.
            return Shot(self._screen.drawing(moving=False), Readout({}, str(problem), alarm=True))
        warned = readout.warned(self._warning) if self._warning else readout
        return Shot(self._screen.drawing(), warned)

    def _shoot_step(self, player: Player, step: int) -> Shot:
        self.covered = False
        return self._shoot({k: step if c is player else c.value for k, c in self.controls.items()})

    def _frame(self, shot: Shot, step: int | None = None) -> str:
        values = self._values()
        content = {
            "marks": self._screen.json(shot.drawing),
            "readout": "" if self.covered else shot.readout.html(),
            "grips": [gesture.json(values) for gesture in self.gestures],
            "covers": self._covers(),
            "step": step,
        }
        return compact(content)

    def _covers(self) -> list[list[float]]:
        if not self.covered:
            return []
        if isinstance(self._covered_axes, bool):
            return [[0, 0, 1, 1]]
        return [shares(axes, axes.bbox.padded(2).bounds) for axes in self._covered_axes]

    def _ipython_display_(self, **kwargs: Any) -> None:
        still = with_covers(self.still(), self._covers())
        display_with_still(self.model_id, self.view, still, self.figure.alt_text())

    def __repr__(self) -> str:
        return "Run this cell to start the demo."
