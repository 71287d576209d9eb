"""A matplotlib renderer that writes down an artist's marks, for the browser to draw."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Transform
from PIL import Image

from helpers.demos.kit.figures import Picture, data_url, png_of
from helpers.demos.kit.marks import UNIT, Cells, Json, Mark, Ready, Shape, Stamps, outline, whole

CAPS = {"butt": "butt", "round": "round", "projecting": "square"}


class _NeedsPixels(Exception):
    """The artist has an image, a hatch or a gradient, which no vector mark can stand for."""


def _hex(colour: Any, alpha: float) -> str:
    return "#" + bytes(round(255 * part) for part in (*colour[:3], alpha)).hex()


class Recorder(RendererBase):
    """Text and collections reach `draw_path` through the base class."""

    def __init__(self, figure: Picture) -> None:
        super().__init__()
        self.size, self.dpi = figure.agg.get_width_height(), figure.dpi
        self._agg = figure.agg.get_renderer()
        self._marks: list[Mark] = []

    def marks_of(self, artist: Artist) -> list[Mark]:
        self._marks = []
        try:
            artist.draw(self)
        except _NeedsPixels:
            return self._bitmap(artist)
        return self._marks

    def _bitmap(self, artist: Artist) -> list[Mark]:
        renderer = RendererAgg(*self.size, self.dpi)
        artist.draw(renderer)
        pixels = Image.fromarray(np.asarray(renderer.buffer_rgba()))
        if not (box := pixels.getbbox()):
            return []
        return [Ready({"image": data_url(png_of(pixels.crop(box))), "box": whole(box)})]

    def _style(self, gc: Any, face: Any = None) -> Json:
        if gc.get_hatch():
            raise _NeedsPixels
        style: Json = {}
        if face is not None:
            alpha = gc.get_alpha() if gc.get_forced_alpha() or len(face) == 3 else face[3]
            style["fill"] = _hex(face, alpha)
        if gc.get_linewidth() and (edge := gc.get_rgb())[3]:
            offset, dashes = gc.get_dashes()
            lengths = [gc.get_linewidth(), offset or 0, *(() if dashes is None else dashes)]
            # Not whole numbers, as a dash's rounding would add up along its line.
            pixels = self.points_to_pixels(np.array(lengths))
            width, offset, *dashes = np.round(UNIT * pixels, 2).tolist()
            style["stroke"] = _hex(edge, edge[3])
            style["pen"] = [width, CAPS[gc.get_capstyle()], gc.get_joinstyle(), offset, dashes]
        if (box := gc.get_clip_rectangle()) is not None:
            style["box"] = whole(box.bounds)
        path, transform = gc.get_clip_path()
        if path is not None:
            style["clip"] = outline(path.transformed(transform))
        return style

    def draw_path(self, gc: Any, path: Path, transform: Transform, rgbFace: Any = None) -> None:
        if len(path):
            self._marks.append(Shape(self._style(gc, rgbFace), transform.transform_path(path)))

    def draw_markers(
        self,
        gc: Any,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        marker = outline(marker_trans.transform_path(marker_path))
        self._marks.append(Stamps(self._style(gc, rgbFace), marker, trans.transform(path.vertices)))

    def draw_quad_mesh(self, gc: Any, *mesh: Any) -> None:
        transform, _, _, corners, _, _, faces, _, edges = mesh
        grid = transform.transform(np.reshape(corners, (-1, 2))).reshape(np.shape(corners))
        xs, ys = grid[0, :, 0], grid[:, 0, 1]
        upright = (grid[..., 0] == xs).all() and (ys == grid[..., 1].T).all()
        if not upright or (np.size(edges) and gc.get_linewidth()):
            raise _NeedsPixels
        self._marks.append(Cells(self._style(gc), xs, ys, np.array(faces)))

    def draw_image(self, *args: Any, **kwargs: Any) -> None:
        raise _NeedsPixels

    def draw_gouraud_triangles(self, *args: Any, **kwargs: Any) -> None:
        raise _NeedsPixels

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return self._agg.get_text_width_height_descent(s, prop, ismath)

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.size

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def flipy(self) -> bool:
        return False
