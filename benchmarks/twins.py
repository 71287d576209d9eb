"""Runs in the kernel of `benchmarks.browser`: a demo, its `interact` twin, and the floor."""

import io
from typing import Any

import ipywidgets as widgets
from IPython.display import Image, display

from helpers.demos import catalogue
from helpers.demos.kit import Demo
from helpers.demos.kit.figures import WIDTH


def _with_timed_slider(name: str) -> tuple[Demo, Any]:
    """The demo, with a control marked whose every move, there and back, changes the picture."""
    demo = catalogue(name)[name]()
    for control in reversed(demo.controls.values()):
        if hasattr(control, "play"):
            control.value = control.max // 3
    # A slider that refits the model is the harder test, so the player comes last.
    ordered = sorted(demo.controls.values(), key=lambda control: hasattr(control, "play"))
    for control in (control for control in ordered if hasattr(control, "readout")):
        trait = "index" if hasattr(control, "index") else "value"
        before, picture = getattr(control, trait), demo.image.value
        if before == (len(control.options) - 1 if trait == "index" else control.max):
            setattr(control, trait, before := before - getattr(control, "step", 1))
            picture = demo.image.value
        setattr(control, trait, before + getattr(control, "step", 1))
        moved = demo.image.value != picture
        setattr(control, trait, before)
        if moved:
            return demo, control.add_class("timed")
    menu = next(control for control in ordered if hasattr(control, "options"))
    return demo, menu.add_class("timed")


def ours(name: str) -> Any:
    return _with_timed_slider(name)[0].add_class("bench")


def with_interact(name: str) -> Any:
    """The same artists are updated; then the whole figure is drawn and sent as a PNG output."""
    demo, control = _with_timed_slider(name)
    demo._screen.frame = lambda scene: b""  # type: ignore[method-assign]

    def redraw(value: Any) -> None:
        png = io.BytesIO()
        demo.figure.savefig(png, format="png", dpi=demo.figure.dpi)
        display(Image(png.getvalue(), width=WIDTH))

    output = widgets.interactive_output(redraw, {"value": control})
    return widgets.VBox([control, output]).add_class("bench")


def floor() -> Any:
    slider, label = widgets.IntSlider(5).add_class("timed"), widgets.HTML("5")
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return widgets.VBox([slider, label.add_class("number")]).add_class("bench")
