"""Turn a figure into frames: an image of what stands still, and vector marks for the rest."""

import json
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import FigureBase
from matplotlib.image import AxesImage
from matplotlib.spines import Spine
from PIL import Image

from helpers.demos.kit.figures import Picture, data_url, png_of
from helpers.demos.kit.marks import UNIT, Json, Mark, Ready, as_json, blend
from helpers.demos.kit.recorder import Recorder

MAX_SCENES = 64
JUMPS = "jumps"

# Each artist's marks, from the back to the front.
Drawing = dict[Artist, list[Mark]]


def compact(content: Any) -> str:
    return json.dumps(content, separators=(",", ":"))


def jumping(*artists: Artist) -> None:
    """Make these artists jump from step to step in Play, where gliding would mislead."""
    for artist in artists:
        artist.set_gid(JUMPS)


def drawing_between(start: Drawing, end: Drawing, share: float) -> Drawing:
    return {
        artist: marks if artist.get_gid() == JUMPS else blend(marks, end.get(artist, []), share)
        for artist, marks in start.items()
    }


def _stacked(parent: Artist) -> Iterator[Artist]:
    """What a figure or its axes hold, in the order in which matplotlib draws it."""
    for child in sorted(parent.get_children(), key=lambda child: child.get_zorder()):
        if isinstance(child, Axes | FigureBase) and not child.get_animated():
            if child.get_visible():
                yield from _stacked(child)
        elif child is not getattr(parent, "patch", None):
            yield child


def _covering(artists: list[Artist]) -> Iterator[Artist]:
    """The still artists that lie over a moving one on the same axes, as a legend does."""
    begun: set[Any] = set()
    for artist in artists:
        if artist.get_animated():
            begun.add(artist.axes)
        elif (axes := artist.axes) in begun and isinstance(axes, Axes) and artist.get_visible():
            undrawn = isinstance(artist, Spine) and not (axes.axison and axes.get_frame_on())
            if not (undrawn or isinstance(artist, Axis) or artist is axes.title):
                yield artist


@contextmanager
def _hidden(artists: list[Artist]) -> Iterator[None]:
    shown = [artist for artist in artists if artist.get_visible()]
    for artist in shown:
        artist.set_visible(False)
    try:
        yield
    finally:
        for artist in shown:
            artist.set_visible(True)


@dataclass(frozen=True)
class Scene:
    """What stands still. `layers` lists what goes over its image; a moving artist has None."""

    json: str
    layers: list[tuple[Artist, list[Mark] | None]]


class Screen:
    """Artists made with `animated=True` are the moving ones. They stack as matplotlib has it."""

    def __init__(self, figure: Picture) -> None:
        self._figure, self._recorder = figure, Recorder(figure)
        self._scenes: dict[Hashable, Scene] = {}
        self._name: Hashable = None

    def scene(self, name: Hashable) -> Scene:
        """The scene as it now stands. It is drawn only if its `name` is new."""
        if name not in self._scenes:
            if len(self._scenes) == MAX_SCENES:
                del self._scenes[next(iter(self._scenes))]
            self._scenes[name] = self._new_scene()
        elif name != self._name:
            # A full draw would do this, for axes of equal aspect whose limits have changed.
            for axes in self._figure.axes:
                axes.apply_aspect()
        self._name = name
        return self._scenes[name]

    def drawing(self, moving: bool = True) -> Drawing:
        """The marks that go over the current scene's image, with or without the moving ones."""
        return {
            artist: piece or self._recorder.marks_of(artist)
            for artist, piece in self._scenes[self._name].layers
            if piece or moving
        }

    @contextmanager
    def showing_only(self, drawing: Drawing) -> Iterator[None]:
        """Hide the moving artists that the drawing leaves out."""
        layers = self._scenes[self._name].layers
        with _hidden([artist for artist, _ in layers if artist not in drawing]):
            yield

    def json(self, drawing: Drawing) -> list[Json]:
        return as_json([mark for marks in drawing.values() for mark in marks], self._recorder.size)

    def _new_scene(self) -> Scene:
        self._fix_layout()
        stack = list(_stacked(self._figure))
        covering = list(_covering(stack))
        image = self._image_without([*covering, *filter(Artist.get_animated, stack)])
        pieces = [self.json({artist: self._recorder.marks_of(artist)}) for artist in covering]
        stand_ins: Drawing = {a: [Ready({"piece": i})] for i, a in enumerate(covering)}
        size = [UNIT * length for length in self._recorder.size]
        content = {"image": image, "size": size, "pieces": pieces, "alt": self._figure.alt_text()}
        layers = [(a, stand_ins.get(a)) for a in stack if a.get_animated() or a in stand_ins]
        return Scene(compact(content), layers)

    def _fix_layout(self) -> None:
        """Lay the figure out once. Were the axes to move again, no scene would line up."""
        if not self._scenes and (engine := self._figure.get_layout_engine()):
            for artist in filter(Artist.get_animated, _stacked(self._figure)):
                artist.set_in_layout(False)
            engine.execute(self._figure)
            self._figure.set_layout_engine(None)

    def _image_without(self, artists: list[Artist]) -> str:
        # A full draw skips what is animated, images apart. Hiding a spine would move the title.
        still = [artist for artist in artists if not artist.get_animated()]
        for artist in still:
            artist.set_animated(True)
        with _hidden([artist for artist in artists if isinstance(artist, AxesImage)]):
            self._figure.agg.draw()
        for artist in still:
            artist.set_animated(False)
        pixels: Any = self._figure.agg.buffer_rgba()
        return data_url(png_of(Image.frombuffer("RGBA", self._recorder.size, pixels)))
