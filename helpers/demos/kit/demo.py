"""The one class behind every demo."""

import inspect
from collections.abc import Callable, Mapping
from time import perf_counter
from typing import Any

import ipywidgets as widgets

from helpers.demos.kit.controls import Player
from helpers.demos.kit.figures import WIDTH, Picture, image_bundle
from helpers.demos.kit.readout import CannotShow, Readout
from helpers.demos.kit.screen import Screen


class _Stage:
    """A function whose parameters are named after controls, rerun only when one of those moves."""

    def __init__(self, function: Callable[..., Any] | None) -> None:
        self._function = function or (lambda: None)
        self._names = list(inspect.signature(self._function).parameters)
        self.settings: tuple[Any, ...] | None = None

    def __call__(self, values: Mapping[str, Any]) -> Any:
        settings = tuple(values[name] for name in self._names)
        if settings != self.settings:
            self._result = self._function(*settings)
            self.settings = settings
        return self._result


class Demo(widgets.VBox):
    """Controls, a picture and its live numbers.

    Three functions drive it, each taking the controls it needs by name:

    - `compute` fits the model or runs the descent, and returns anything.
    - `draw` updates the figure's `animated=True` artists and returns a Readout. Its parameter
      `result`, if it has one, is what `compute` returned.
    - `scene`, for a control with a few choices, changes what otherwise stands still: limits,
      labels, the data. Each choice's background is drawn once.
    """

    def __init__(
        self,
        figure: Picture,
        controls: Mapping[str, widgets.ValueWidget],
        draw: Callable[..., Readout],
        compute: Callable[..., Any] | None = None,
        scene: Callable[..., None] | None = None,
        caption: str = "",
    ) -> None:
        self.figure, self.controls = figure, dict(controls)
        self._draw, self._draw_names = draw, list(inspect.signature(draw).parameters)
        self._compute, self._scene = _Stage(compute), _Stage(scene)
        self._screen = Screen(figure)
        self._defaults = {name: control.value for name, control in controls.items()}
        self._paused = False

        self.image = widgets.Image(format="jpeg", layout={"width": "100%", "margin": "0"})
        self._numbers = widgets.HTML(layout={"flex": "1 1 0"})
        self.reset_button = widgets.Button(description="Reset", layout={"width": "70px"})
        self.reset_button.on_click(lambda _: self.reset())
        parts = [
            *self._control_rows(),
            self.image,
            widgets.HBox([self._numbers, self.reset_button]),
        ]
        if caption:
            parts.append(widgets.Label(caption).add_class("demo-caption"))
        self._refresh()
        super().__init__(parts, layout={"max_width": f"{WIDTH}px"})
        self.add_class("demo")
        for control in controls.values():
            control.observe(lambda _: self._refresh(), "value")

    def _control_rows(self) -> list[widgets.HBox]:
        players = [c for c in self.controls.values() if isinstance(c, Player)]
        rows = [[c for c in self.controls.values() if c not in players]]
        rows += [[*player.buttons, player] for player in players]
        layout = {"flex_flow": "row wrap", "grid_gap": "0 8px"}
        return [widgets.HBox(row, layout=layout) for row in rows if row]

    def set(self, **values: Any) -> "Demo":
        """Move several controls at once, and draw a single frame."""
        self._paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = False
        self._refresh()
        return self

    def reset(self) -> None:
        for control in self.controls.values():
            if isinstance(control, Player):
                control.stop_at(0)
        self.set(**self._defaults)

    def _refresh(self) -> None:
        if self._paused:
            return
        values = {name: control.value for name, control in self.controls.items()}
        self._scene(values)
        started = perf_counter()
        self.compute_seconds = 0.0
        try:
            values["result"] = self._compute(values)
            self.compute_seconds = perf_counter() - started
            self.readout = self._draw(*(values[name] for name in self._draw_names))
        except CannotShow as problem:
            self.readout = Readout({}, str(problem), alarm=True)
        self.image.value = self._screen.frame(self._scene.settings)
        self._numbers.value = self.readout.html()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, with a still for saved and exported notebooks."""
        still, metadata = image_bundle(bytes(self.image.value), "image/jpeg")
        return super()._repr_mimebundle_(**kwargs) | still, metadata

    def __repr__(self) -> str:
        return "Run this cell to start the demo."
