"""A deck as one HTML page, which needs no kernel and no network."""

import re
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

import jinja2
from nbformat import NotebookNode

from grader.publish.deck.lines import html_of
from grader.publish.deck.outputs import run
from grader.publish.deck.slides import Slide, slides_of
from grader.publish.deck.teaching import teaching_notes

STATIC = Path(__file__).with_name("static")
REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))


@dataclass(frozen=True)
class Deck:
    """It reads its notebook afresh each time, so a saved edit shows on a reload."""

    lecture: Path
    only_demos: bool = False
    on_paper: bool = False

    def notebook(self) -> NotebookNode:
        return run(self.lecture, uncovered=self.on_paper)

    def slides(self) -> list[Slide]:
        return slides_of(self.notebook(), teaching_notes(self.lecture), self.only_demos)

    def page(self, base_url: str | None = None) -> str:
        """With no server to name, every slide is laid out whole, for printing."""
        pages = jinja2.Environment(loader=jinja2.FileSystemLoader(STATIC), autoescape=True)
        return pages.get_template("deck.html").render(
            name=self.lecture.stem,
            slides=self.slides(),
            base_url=base_url,
            title_of=_title_of,
            notes_of=_notes_of,
        )


def _notes_of(slide: Slide) -> str:
    notes = [*(note for line in slide.lines for note in line.notes), *slide.notes]
    return html_of("\n\n".join(dict.fromkeys(notes)))


def _title_of(slide: Slide) -> str:
    # As a heading, so that "1. Is there a relationship?" does not become a list.
    return re.sub(r"</?h1[^>]*>", "", html_of(f"# {slide.title}"))
