"""Find a later handout that was unpacked inside the student's folder, and move it up."""

from contextlib import suppress
from pathlib import Path

from helpers.handout.folder import FIRST_ORIGINALS, RECORD
from helpers.handout.pack import PACK, pack_in

# Windows unpacks into a folder named after the zip, which holds the handout's own folder.
DEPTH = 3


def home_of(folder: Path) -> Path:
    """The student's folder: this one, unless it is a fresh handout inside theirs."""
    if not _is_fresh(folder):
        return folder
    around = [each for each in folder.parents[:DEPTH] if _is_handout_of(each, folder)]
    return around[-1] if around else folder


def move_up(home: Path) -> bool:
    """Put the files of each fresh handout inside `home` in their places. Returns whether any."""
    packs = [path for n in range(1, DEPTH + 1) for path in home.glob("[!.]*/" * n + PACK)]
    inner = [p.parent for p in packs if _is_fresh(p.parent) and _is_handout_of(home, p.parent)]
    moved = False
    for folder in inner:
        pack = pack_in(folder)
        if (home / PACK).exists() and pack.made < pack_in(home).made:
            print(f"{folder.relative_to(home)} is older than your handout. You may delete it.")
            continue
        # The pack goes last, so that a move that is cut short is taken up again.
        for name in [*pack.beside, PACK]:
            if (folder / name).exists():
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).replace(home / name)
        _remove_what_is_empty(folder, home)
        print(f"Moved the handout in {folder.relative_to(home)} up into {home}. Work there.")
        moved = True
    return moved


def _is_fresh(folder: Path) -> bool:
    return (folder / PACK).exists() and not (folder / RECORD).exists()


def _is_handout_of(folder: Path, other: Path) -> bool:
    """Whether `folder` is a handout of the same course as `other`."""
    if (folder / PACK).exists():
        return pack_in(folder).course == pack_in(other).course
    return (folder / FIRST_ORIGINALS).is_dir() and (folder / "helpers/lab.py").exists()


def _remove_what_is_empty(folder: Path, home: Path) -> None:
    above = [each for each in folder.parents if home in each.parents]
    for path in [*sorted(folder.rglob("*"), reverse=True), folder, *above]:
        with suppress(OSError):
            path.unlink() if path.suffix == ".pyc" else path.rmdir()
