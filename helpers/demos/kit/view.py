"""The widget that shows a demo's frames, and what a saved notebook shows in its place."""

import io
from collections.abc import Sequence
from pathlib import Path

from anywidget import AnyWidget
from IPython.display import display
from PIL import Image, ImageDraw
from traitlets import Int, Unicode

from helpers.demos.kit.figures import display_image, png_of

HERE = Path(__file__).parent
WIDGET = "application/vnd.jupyter.widget-view+json"
# The live view hides this. Its style hides JupyterLab's "model not found" just above.
SAVED = (
    '<div class="demo-saved demo-saved-VIEW">{}'
    "<p>This is a saved picture. To start the demo, choose <b>Run ▸ Run All Cells</b>.</p><style>"
    ".jp-OutputArea-child:has(+ * > * > .demo-saved) > .jupyter-widgets {display: none}"
    "</style></div>"
)


class View(AnyWidget):
    """`scene` and `frame` are JSON. `heard` numbers the last touch that has been answered."""

    _esm = (HERE / "view.js").read_text("utf-8")
    _css = (HERE / "view.css").read_text("utf-8")
    scene = Unicode().tag(sync=True)
    frame = Unicode().tag(sync=True)
    hint = Unicode().tag(sync=True)
    name = Unicode().tag(sync=True)
    heard = Int().tag(sync=True)


def with_covers(png: bytes, covers: Sequence[Sequence[float]]) -> bytes:
    """The image with grey over each (left, bottom, width, height), given as shares of it."""
    if not covers:
        return png
    image = Image.open(io.BytesIO(png))
    across, up = image.size
    for left, bottom, width, height in covers:
        box = (
            left * across,
            (1 - bottom - height) * up,
            (left + width) * across,
            (1 - bottom) * up,
        )
        ImageDraw.Draw(image).rectangle(box, "#e8edf2")
    return png_of(image)


def display_with_still(model_id: str, view: View, still: bytes, alt: str) -> None:
    """Two outputs, since JupyterLab never falls back from a widget whose kernel has gone."""
    widget = {"version_major": 2, "version_minor": 0, "model_id": model_id}
    display({WIDGET: widget, "text/plain": ""}, raw=True)
    display_image(still, alt, SAVED.replace("VIEW", view.name))
