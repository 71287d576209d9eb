"""A handout's notebooks travel in one file that no editor opens.

So unpacking a handout cannot land on a student's notebook, and nobody works in an original.
"""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

PACK = "originals.pack"
# The id of the one cell of a notebook that stands in for a set which is still to come.
LATER = "comes-later"
_ABOUT, _LATER = "about.json", "later/"


@dataclass(frozen=True)
class Pack:
    course: str
    # In UTC, as ISO text, which sorts by time.
    made: str
    # The handout's other files.
    beside: list[str]
    originals: Mapping[str, bytes]
    placeholders: Mapping[str, bytes]

    def as_bytes(self) -> bytes:
        about = {"course": self.course, "made": self.made, "beside": self.beside}
        later = {_LATER + name: data for name, data in self.placeholders.items()}
        return zipped({_ABOUT: json.dumps(about).encode(), **self.originals, **later})


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def pack_from(data: bytes) -> Pack:
    files = unzipped(data)
    about = json.loads(files.pop(_ABOUT))
    later = {n.removeprefix(_LATER): files.pop(n) for n in list(files) if n.startswith(_LATER)}
    return Pack(**about, originals=files, placeholders=later)


def pack_in(folder: Path) -> Pack:
    try:
        return pack_from((folder / PACK).read_bytes())
    except zipfile.BadZipFile:
        raise SystemExit(f"{folder / PACK} is damaged. Unpack the handout again.") from None
