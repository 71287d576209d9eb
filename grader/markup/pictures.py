"""A notebook's pictures as data: addresses, small enough to travel inside a page."""

import base64
import io
import posixpath
import warnings
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from grader.model.submission import joined

SVG = "image/svg+xml"
KINDS = (SVG, "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp")
# What one notebook may show.
MAX_PICTURES = 50
MAX_TOTAL_BYTES = 20 * 2**20
# A picture past either of these is scaled down.
KEPT_BYTES = 2**19
KEPT_SIDE = 2000
# A JPEG can be read at a fraction of its size, so this stops no camera's photo.
MAX_PIXELS = 25_000_000


class NotShown(Exception):
    """The message says why, and reads on from the picture's name."""


class Album:
    """The pictures that one notebook may show: its attachments, and the files beside it."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        # An LMS flattens folders, and the student's own computer may ignore letter case.
        self._by_last_part = {posixpath.basename(name).casefold(): name for name in files}
        self._count = self._size = 0
        # The files that have been asked for, in order.
        self.asked: list[str] = []

    def address(self, source: str, attachments: Mapping[str, Any]) -> str:
        """The data: address of the picture that an <img> names."""
        return self.inlined(self._contents(source.strip(), attachments))

    def inlined(self, data: bytes) -> str:
        self._count += 1
        if self._count <= MAX_PICTURES:
            kind, data = _fit_for_a_page(data)
            if self._size + len(data) <= MAX_TOTAL_BYTES:
                self._size += len(data)
                return f"data:{kind};base64,{base64.b64encode(data).decode()}"
        raise NotShown(
            f"is past the limit of {MAX_PICTURES} pictures or {MAX_TOTAL_BYTES >> 20} MB"
        )

    def _contents(self, source: str, attachments: Mapping[str, Any]) -> bytes:
        scheme, _, rest = source.partition(":")
        if scheme.lower() in ("http", "https") or source.startswith("//"):
            raise NotShown("is on the web, and was not fetched")
        if self._count >= MAX_PICTURES:
            return b""
        if scheme == "data":
            header, _, payload = rest.partition(",")
            data = unquote_to_bytes(payload)
            return _decoded(data) if header.endswith("base64") else data
        if scheme == "attachment":
            if data := picture_in(attachments.get(rest) or attachments.get(unquote(rest))):
                return data
        elif name := self._file_called(unquote(source.partition("?")[0])):
            self.asked.append(name)
            return self._files[name]
        raise NotShown("is missing")

    def _file_called(self, path: str) -> str | None:
        path = posixpath.normpath(path.replace("\\", "/"))
        last_part = posixpath.basename(path).casefold()
        return path if path in self._files else self._by_last_part.get(last_part)


def picture_in(bundle: Any) -> bytes:
    """The picture in an attachment or an output, if it has one."""
    kinds = [kind for kind in KINDS if isinstance(bundle, Mapping) and kind in bundle]
    data = joined(bundle[kinds[0]]).encode() if kinds else b""
    # An SVG is stored as text in an output, and as base64 in an attachment.
    return data if b"<" in data else _decoded(data)


def _decoded(data: bytes) -> bytes:
    try:
        return base64.b64decode(data + b"==")
    except ValueError:
        raise NotShown("is damaged") from None


def _fit_for_a_page(data: bytes) -> tuple[str, bytes]:
    """A picture's type, told from its contents, and the bytes to show."""
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and b"<svg" in data:
        # Inside an <img>, an SVG runs no script and fetches nothing. It needs its namespace.
        named = b'<svg xmlns="http://www.w3.org/2000/svg"'
        return SVG, data if b"xmlns=" in data else data.replace(b"<svg", named, 1)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _raster(data)
    except NotShown:
        raise
    except Exception:
        # Pillow raises errors of many kinds for a damaged file.
        raise NotShown("is not a readable PNG, JPEG, GIF, WebP, BMP or SVG") from None


def _raster(data: bytes) -> tuple[str, bytes]:
    # Most submissions have no picture, and need not wait for this import.
    from PIL import Image, ImageOps

    picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"])
    if len(data) <= KEPT_BYTES and max(picture.size) <= KEPT_SIDE:
        return f"image/{str(picture.format).lower().replace('mpo', 'jpeg')}", data
    picture.draft("RGB", (KEPT_SIDE // 2, KEPT_SIDE // 2))
    if picture.width * picture.height > MAX_PIXELS:
        raise NotShown(f"has more than {MAX_PIXELS // 10**6} million pixels")
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    upright.thumbnail((KEPT_SIDE, KEPT_SIDE))
    on_white, saved = Image.new("RGB", upright.size, "white"), io.BytesIO()
    on_white.paste(upright, mask=upright)
    on_white.save(saved, "JPEG", quality=80)
    return "image/jpeg", saved.getvalue()
