"""Pictures, reels and scripts, each in a file that is named after its contents."""

import io
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from PIL import Image

# The type of the output that stands for a demo.
DEMO = "application/vnd.mlcourse.demo+json"
FOLDER = "assets"


class Picture(NamedTuple):
    name: str
    width: int
    height: int


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:20]


@dataclass(frozen=True)
class Assets:
    folder: Path

    def add(self, data: bytes, suffix: str) -> str:
        name = digest(data) + suffix
        self._save(name, data)
        return name

    def picture(self, png: bytes) -> Picture:
        """Saved as WebP, with no loss."""
        image, name = Image.open(io.BytesIO(png)), f"{digest(png)}.webp"
        if not (self.folder / name).exists():
            self._save(name, _webp(image, lossless=True, quality=30, method=1))
        return Picture(name, *image.size)

    def thumbnail(self, name: str, width: int) -> Picture:
        image = Image.open(self.folder / name)
        image.thumbnail((width, width))
        return Picture(self.add(_webp(image, quality=80), ".webp"), *image.size)

    def _save(self, name: str, data: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)


def _webp(image: Image.Image, **options: int) -> bytes:
    packed = io.BytesIO()
    image.save(packed, "WEBP", **options)
    return packed.getvalue()
