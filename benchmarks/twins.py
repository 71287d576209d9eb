"""Runs in the kernel of `benchmarks.browser`: a demo, its `interact` twin, and the floor."""

from typing import Any

import ipywidgets as widgets
from IPython.core.pylabtools import print_figure
from IPython.display import Image, display

from helpers.demos import catalogue
from helpers.demos.kit import Demo
from helpers.demos.kit.controls import Player
from helpers.demos.kit.figures import WIDTH


def _next_stop_shows(demo: Demo, control: Any) -> bool:
    """Whether a move by one stop changes the frame. The control is left just below that stop."""
    if hasattr(control, "options"):
        trait, step, top = "index", 1, len(control.options) - 1
    else:
        trait, step, top = "value", control.step, control.max
    low = min(getattr(control, trait), top - step)
    setattr(control, trait, low + step)
    above = demo.view.frame
    setattr(control, trait, low)
    return bool(demo.view.frame != above)


def _with_timed_control(name: str) -> tuple[Demo, Any]:
    """The demo a third of the way through, with the control to time marked."""
    demo = catalogue(name)[name]()
    players = {key: c.max // 3 for key, c in demo.controls.items() if isinstance(c, Player)}
    demo.set(**players).reveal()
    sliders = [control for control in demo.controls.values() if hasattr(control, "readout")]
    menus = [control for control in demo.controls.values() if isinstance(control, widgets.Dropdown)]
    # A slider that refits the model is the harder test, so the player comes last.
    ranked = [*sorted(sliders, key=lambda control: isinstance(control, Player)), *menus]
    return demo, next(c for c in ranked if _next_stop_shows(demo, c)).add_class("timed")


def ours(name: str) -> Any:
    return _with_timed_control(name)[0].add_class("bench")


def with_interact(name: str) -> Any:
    """The same artists are updated; then the whole figure is sent as inline matplotlib sends it."""
    demo, control = _with_timed_control(name)
    # The twin must not pay for our frames as well as its own.
    demo._refresh = lambda: None  # type: ignore[method-assign]

    def redraw(value: Any) -> None:
        values = demo._values()
        demo._scene(values)
        demo._update(values)
        display(Image(print_figure(demo.figure), width=WIDTH))

    output = widgets.interactive_output(redraw, {"value": control})
    return widgets.VBox([control, output]).add_class("bench")


def floor() -> Any:
    slider, label = widgets.IntSlider(5).add_class("timed"), widgets.HTML("5")
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return widgets.VBox([slider, label.add_class("number")]).add_class("bench")
