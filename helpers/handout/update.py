"""What happens in a handout's folder at each start."""

from pathlib import Path

from helpers.handout.folder import take_in
from helpers.handout.nested import home_of, move_up
from helpers.handout.pack import PACK, pack_in


def update(folder: Path) -> Path:
    """Take in whatever has been unpacked, and say what came of it. Returns the student's folder."""
    home = home_of(folder)
    move_up(home)
    if (home / PACK).exists():
        for line in take_in(home, pack_in(home)):
            print(line)
    return home
