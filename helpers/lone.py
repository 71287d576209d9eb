"""The files that a lone notebook carries in its first cell, as it has no folder of its own."""

import base64
import json
import lzma
from collections.abc import Mapping
from pathlib import Path

# What the known mistakes return on the visible cases. In a course folder, it is by the notebook.
HINTS_FILE = "hints.json"
OUTLINE = "outline of the notebook"

# Those two stay in memory, as several sets may lie in one folder of downloads.
carried: dict[str, bytes] = {}


def pack(files: Mapping[str, bytes]) -> str:
    # Latin-1 has one character for each byte.
    text = json.dumps({name: data.decode("latin-1") for name, data in files.items()})
    return base64.b64encode(lzma.compress(text.encode())).decode()


def unpack(packed: str) -> None:
    """Write out the data files that are missing here, and keep the rest for the checks."""
    carried.clear()
    for name, text in json.loads(lzma.decompress(base64.b64decode(packed))).items():
        path, data = Path(name), text.encode("latin-1")
        if name in (HINTS_FILE, OUTLINE):
            carried[name] = data
        elif not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        elif path.read_bytes() != data:
            print(f"The {name} in this folder is not the course's. Rename it, and run this again.")
