"""On a JupyterHub, each student's server takes in one shared handout as it starts."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import helpers
from helpers.handout.folder import take_in
from helpers.handout.pack import PACK, pack_from, unzipped


def take_in_shared(handout: Path, root: Path) -> None:
    files = {name.partition("/")[2]: data for name, data in unzipped(handout.read_bytes()).items()}
    pack = pack_from(files[PACK])
    guides = {name: data for name, data in files.items() if name.startswith("docs/")}
    # The exchange would take a placeholder for a set that has been fetched.
    for line in take_in(
        root, replace(pack, originals=guides | {**pack.originals}, placeholders={})
    ):
        print(line)
    # For the lectures' links to the code that they import.
    with suppress(FileExistsError):
        (root / "helpers").symlink_to(Path(helpers.__file__).parent)
