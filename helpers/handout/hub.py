"""On a JupyterHub, each student's server takes in one shared handout as it starts."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import helpers
from helpers.handout.folder import take_in
from helpers.handout.pack import PACK, pack_from, unzipped
from helpers.lab import CONNECTION, START_PAGE, use_this_environment


def serve_course(config: Any, handout: str, folder: str) -> None:
    """For jupyter_server_config.py. `folder` is the course's place in each student's home."""
    use_this_environment()
    root = Path.home() / folder
    # The Assignment List fails without the folder that it fetches into.
    (root / "release").mkdir(parents=True, exist_ok=True)
    config.ServerApp.kernel_websocket_connection_class = CONNECTION
    if not Path(handout).exists():
        print(f"There is no handout at {handout} yet.")
        return
    _take_in_shared(Path(handout), root)
    start = f"/lab/tree/{folder}/{START_PAGE}"
    config.ServerApp.default_url = config.LabApp.default_url = start


def _take_in_shared(handout: Path, root: Path) -> None:
    files = {name.partition("/")[2]: data for name, data in unzipped(handout.read_bytes()).items()}
    pack = pack_from(files[PACK])
    guides = {name: data for name, data in files.items() if name.startswith("docs/")}
    # The exchange would take a placeholder for a set that has been fetched.
    pack = replace(pack, originals={**guides, **pack.originals}, placeholders={})
    for line in take_in(root, pack):
        print(line)
    # For the lectures' links to the code that they import.
    with suppress(FileExistsError):
        (root / "helpers").symlink_to(Path(helpers.__file__).parent)
