"""What a frame is made of: marks in the figure's pixels, and their form in JSON."""

import base64
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib.path import Path

from helpers.arrays import Array

# Lengths are sent as whole numbers, this many to a pixel of the figure.
UNIT = 4
# Far outside any figure, yet small enough for a browser to draw exactly.
FAR = 1e6

Json = dict[str, Any]
Size = tuple[int, int]


def whole(lengths: Any) -> list[int]:
    return np.rint(np.ravel(lengths).clip(-FAR, FAR) * UNIT).astype(int).tolist()


def outline(path: Path, within: Size | None = None, simplify: bool = False) -> Json:
    """The path's points and matplotlib's codes for them, less NaNs and what is not `within`."""
    clip = within and (0, 0, *within)
    clean = path.cleaned(remove_nans=True, clip=clip, simplify=simplify, curves=True)
    points, codes = np.asarray(clean.vertices)[:-1], np.asarray(clean.codes)[:-1]
    found: Json = {"points": whole(np.where(np.isnan(points), 0, points))}
    if (codes[1:] != Path.LINETO).any():
        found["codes"] = (np.minimum(codes, 5) + ord("0")).tobytes().decode()
    return found


def _between(start: Array, end: Array, share: float) -> Array:
    """Points part of the way to `end`. A trail that grows does so from its head."""
    if 0 < len(start) < len(end) and np.array_equal(start, end[: len(start)], equal_nan=True):
        start = np.concatenate([start, np.repeat(start[-1:], len(end) - len(start), axis=0)])
    if start.shape != end.shape:
        return start
    with np.errstate(invalid="ignore", over="ignore"):
        return start + share * (end - start)


@dataclass(frozen=True)
class Shape:
    """A line or a filled outline."""

    style: Json
    path: Path

    def json(self, size: Size) -> Json:
        if "fill" in self.style:
            return {"style": self.style, **outline(self.path)}
        return {"style": self.style, **outline(self.path, size, self.path.should_simplify)}

    def towards(self, other: "Shape", share: float) -> "Shape":
        if not np.array_equal(np.asarray(self.path.codes), np.asarray(other.path.codes)):
            return self
        points = _between(np.asarray(self.path.vertices), np.asarray(other.path.vertices), share)
        return replace(self, path=Path(points, self.path.codes))


@dataclass(frozen=True)
class Stamps:
    """One marker at many places."""

    style: Json
    marker: Json
    places: Array

    def json(self, size: Size) -> Json:
        near = (np.abs(self.places - np.divide(size, 2)) < size).all(axis=1)
        return {"style": self.style, **self.marker, "places": whole(self.places[near])}

    def towards(self, other: "Stamps", share: float) -> "Stamps":
        return replace(self, places=_between(self.places, other.places, share))


@dataclass(frozen=True)
class Cells:
    """A grid of rectangles between the edges `xs` and `ys`, with a row of RGBA for each."""

    style: Json
    xs: Array
    ys: Array
    colours: Array

    def json(self, size: Size) -> Json:
        colours = base64.b64encode(np.rint(255 * self.colours).astype(np.uint8).tobytes()).decode()
        return {"style": self.style, "xs": whole(self.xs), "ys": whole(self.ys), "cells": colours}

    def towards(self, other: "Cells", share: float) -> "Cells":
        return replace(self, colours=_between(self.colours, other.colours, share))


@dataclass(frozen=True)
class Ready:
    """A mark that is JSON already, and never glides: a bitmap, or a piece of the scene."""

    content: Json

    def json(self, size: Size) -> Json:
        return dict(self.content)

    def towards(self, other: "Ready", share: float) -> "Ready":
        return self


Mark = Shape | Stamps | Cells | Ready


def blend(start: list[Mark], end: list[Any], share: float) -> list[Mark]:
    """One artist's marks, part of the way to its next. Marks that do not pair up stay put."""
    if list(map(type, start)) != list(map(type, end)):
        return start
    return [mark.towards(other, share) for mark, other in zip(start, end, strict=True)]


def as_json(marks: list[Mark], size: Size) -> list[Json]:
    """A mark leaves out its style if the mark before it had the same."""
    found, previous = [mark.json(size) for mark in marks], None
    for mark in found:
        style = mark.get("style")
        if style and style == previous:
            del mark["style"]
        previous = style
    return found
