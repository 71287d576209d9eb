"""The course's look: a colour-blind-safe palette, large type, and figures sharp on a projector."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
from cycler import cycler
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# Okabe and Ito's palette.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PINK, SKY = "#CC79A7", "#56B4E9"
GREY, INK = "#8A8A8A", "#222222"

# In CSS pixels. Figures are drawn with two pixels for each.
WIDTH = 960
DPI = 200

mpl.rcParams.update(
    {
        "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PINK, SKY]),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 13,
        "figure.figsize": (7, 3.8),
        "font.size": 12,
        "legend.fontsize": 11,
        "legend.frameon": False,
        "lines.linewidth": 2.2,
        "xtick.labelsize": 11,
        "ytick.labelsize": 11,
    }
)


class Picture(Figure):
    """A figure that shows itself in a notebook, and that pyplot knows nothing about."""

    def __init__(self, height: float = 3.8) -> None:
        super().__init__(figsize=(WIDTH / 100, height), dpi=DPI, layout="constrained")
        self.agg = FigureCanvasAgg(self)

    def _ipython_display_(self) -> None:
        png = io.BytesIO()
        self.agg.print_png(png, pil_kwargs={"compress_level": 2})
        data, metadata = image_bundle(png.getvalue(), "image/png")
        display({**data, "text/plain": "<Figure>"}, metadata=metadata, raw=True)


def image_bundle(image: bytes, mime: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Display data and metadata. It sets no height, which would distort a narrow pane."""
    return {mime: base64.b64encode(image).decode()}, {mime: {"width": WIDTH}}


def panels(
    count: int = 1, height: float = 3.8, widths: Sequence[float] | None = None
) -> tuple[Picture, list[Axes]]:
    """A full-width figure, `height` inches tall, and its `count` axes from left to right."""
    figure = Picture(height)
    return figure, list(figure.subplots(1, count, squeeze=False, width_ratios=widths)[0])
