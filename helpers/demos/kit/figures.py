"""The course's look: a colour-blind-safe palette, large type, and figures sharp on a projector."""

import base64
import io
from collections.abc import Sequence
from html import escape

import matplotlib as mpl
from cycler import cycler
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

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
        # Hinted letters would not be as wide as the outlines that a frame sends.
        "text.hinting": "no_hinting",
        "xtick.labelsize": 11,
        "ytick.labelsize": 11,
    }
)


class Picture(Figure):
    """A figure that shows itself in a notebook, and that pyplot knows nothing about.

    Set its `description` to what someone who cannot see it needs to know.
    """

    def __init__(self, height: float = 3.8) -> None:
        super().__init__(figsize=(WIDTH / 100, height), dpi=DPI, layout="constrained")
        self.agg = FigureCanvasAgg(self)
        self.description = ""

    def alt_text(self) -> str:
        """The description, or failing that, each panel's title and labels."""
        panels = [
            [
                axes.get_title(),
                " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()])),
            ]
            for axes in self.axes
        ]
        labels = [": ".join(filter(None, words)) for words in panels if any(words)]
        return self.description or ". ".join(["A figure", *labels]).replace("$", "") + "."

    def png(self) -> bytes:
        """Matplotlib's own drawing of every artist, moving or still."""
        png = io.BytesIO()
        self.savefig(png, format="png", dpi=self.dpi, pil_kwargs={"compress_level": 2})
        return png.getvalue()

    def _ipython_display_(self) -> None:
        display_image(self.png(), self.alt_text())


def png_of(pixels: Image.Image) -> bytes:
    png = io.BytesIO()
    pixels.save(png, "PNG", compress_level=2)
    return png.getvalue()


def data_url(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def display_image(png: bytes, alt: str, around: str = "{}") -> None:
    """Show an image inside the HTML `around`. Only HTML can carry its description everywhere."""
    # It sets no height, which would distort a narrow pane.
    tag = f'<img src="{data_url(png)}" alt="{escape(alt)}" width="{WIDTH}" style="max-width:100%">'
    data = {
        "text/html": around.replace("{}", tag),
        "image/png": base64.b64encode(png).decode(),
        "text/plain": alt,
    }
    display(data, metadata={"image/png": {"width": WIDTH, "alt": alt}}, raw=True)


def panels(
    count: int = 1, height: float = 3.8, widths: Sequence[float] | None = None
) -> tuple[Picture, list[Axes]]:
    """A full-width figure, `height` inches tall, and its `count` axes from left to right."""
    figure = Picture(height)
    return figure, list(figure.subplots(1, count, squeeze=False, width_ratios=widths)[0])
