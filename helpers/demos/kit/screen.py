"""Turn a figure into frames quickly: draw what stands still once, and only the rest each time."""

import io
from collections.abc import Hashable
from typing import Any

from PIL import Image

from helpers.demos.kit.figures import Picture

# A background is about 6 MB.
MAX_BACKGROUNDS = 16


class Screen:
    """Artists made with `animated=True` are the moving ones. They cover all the others."""

    def __init__(self, figure: Picture) -> None:
        self._figure = figure
        self._moving = sorted(
            figure.findobj(lambda artist: artist.get_animated()),
            key=lambda artist: artist.get_zorder(),
        )
        for artist in self._moving:
            artist.set_in_layout(False)
        self._backgrounds: dict[Hashable, Any] = {}
        self._scene: Hashable = None

    def frame(self, scene: Hashable) -> bytes:
        """The figure as a JPEG. `scene` names the state of everything that is not animated."""
        canvas = self._figure.agg
        if scene not in self._backgrounds:
            if len(self._backgrounds) == MAX_BACKGROUNDS:
                del self._backgrounds[next(iter(self._backgrounds))]
            self._backgrounds[scene] = self._background()
        elif scene != self._scene:
            # A full draw would do this, for axes of equal aspect whose limits have changed.
            for axes in self._figure.axes:
                axes.apply_aspect()
        self._scene = scene
        canvas.restore_region(self._backgrounds[scene])
        for artist in self._moving:
            self._figure.draw_artist(artist)
        # Read as RGBX, the canvas's memory reaches the encoder with no copy.
        pixels = Image.frombuffer(
            "RGBX", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX", 0, 1
        )
        jpeg = io.BytesIO()
        pixels.save(jpeg, "JPEG", quality=90, subsampling=0)
        return jpeg.getvalue()

    def _background(self) -> Any:
        # matplotlib leaves animated artists out of a full draw, except for images.
        shown = [artist for artist in self._moving if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        self._figure.agg.draw()
        # Were the axes to move again, no cached background would line up with them.
        self._figure.set_layout_engine("none")
        for artist in shown:
            artist.set_visible(True)
        return self._figure.agg.copy_from_bbox(self._figure.bbox)
