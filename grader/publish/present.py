"""Show a lecture as a deck of slides, in a browser or as a PDF."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.model.errors import CourseError
from grader.publish.deck.outputs import failure_of
from grader.publish.deck.page import Deck
from grader.publish.printing import find_browser, printed
from helpers.lab import use_this_environment


def find_lecture(root: Path, number: str) -> Path:
    lectures = sorted((root / "course").glob("*.ipynb"))
    found = [path for path in lectures if number.zfill(2) in (path.stem, path.stem.split("_")[0])]
    if len(found) != 1:
        names = ", ".join(path.stem for path in lectures)
        raise CourseError(f"{number} does not name one lecture. There are {names}.")
    return found[0]


def deck_for(root: Path, number: str, only_demos: bool = False) -> Deck:
    use_this_environment()
    return Deck(find_lecture(root, number), only_demos)


def serve(deck: Deck, options: Sequence[str]) -> None:
    from grader.publish.deck.server import Presenter, settings_for

    _rehearse(deck)
    Presenter.launch_instance([str(deck.lecture), *options], config=settings_for(deck))


def save_pdf(deck: Deck, folder: Path) -> Path:
    browser = find_browser()
    deck = replace(deck, on_paper=True)
    _rehearse(deck)
    path = folder / f"{deck.lecture.stem}{'_demos' if deck.only_demos else ''}.pdf"
    path.write_bytes(printed(deck.page(), browser))
    return path


def _rehearse(deck: Deck) -> None:
    """Run the lecture, and say what is wrong with it before anything is projected."""
    print(f"Running {deck.lecture.name} for its figures.", flush=True)
    for number, cell in enumerate(deck.notebook().cells):
        if failure := failure_of(cell, number):
            print(failure, file=sys.stderr)
    if not deck.slides():
        raise CourseError(f"{deck.lecture.name} has no {'demo' if deck.only_demos else 'slide'}.")
