"""One page for the instructor: papers that are alike, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup, escape

from grader.course.course import Course
from grader.files.saving import save_file
from grader.pages.render import templates, title_of
from grader.similarity.compare import MOST_SHOWN, Findings, Pair
from grader.similarity.papers import Paper
from grader.similarity.pieces import MAX_CHARACTERS, WORD, WORDS_IN_A_PIECE, word_pieces


@dataclass(frozen=True)
class Row:
    title: str
    same_code: bool
    is_code: bool
    sides: list[Markup]


def _highlighted(text: str, shared: frozenset[str]) -> Markup:
    """The text, with each run of shared words marked."""
    text = text[:MAX_CHARACTERS].strip()
    words, runs = list(WORD.finditer(text)), list[list[int]]()
    for number, piece in enumerate(word_pieces(text)):
        if piece in shared:
            start, end = words[number].start(), words[number + WORDS_IN_A_PIECE - 1].end()
            if runs and start <= runs[-1][1]:
                runs[-1][1] = end
            else:
                runs.append([start, end])
    html, done = Markup(), 0
    for start, end in runs:
        html += Markup("{}<mark>{}</mark>").format(text[done:start], text[start:end])
        done = end
    return html + escape(text[done:])


def _text(paper: Paper, part: str) -> str:
    return paper.code.get(part, "") + paper.prose.get(part, "")


def _rows(findings: Findings, pair: Pair) -> list[Row]:
    """The parts in which either paper has something of the other's."""
    titles = {e.name: title_of(e.prompt, e.name) for e in findings.master.exercises}
    rows = []
    for part in dict.fromkeys([*titles, *pair.first.parts, *pair.second.parts]):
        papers = (pair.first, pair.second)
        shares_words = any(
            pair.shared_words.intersection(word_pieces(p.words(part))) for p in papers
        )
        if part in pair.same_code or shares_words:
            sides = [_highlighted(_text(paper, part), pair.shared_words) for paper in papers]
            is_code = any(part in paper.code for paper in papers)
            rows.append(Row(titles.get(part, part), part in pair.same_code, is_code, sides))
    return rows


def write_similar(course: Course, assignment: str, findings: Sequence[Findings]) -> Path:
    html = templates.get_template("similar.html").render(
        assignment=assignment, notebooks=findings, rows=_rows, most=MOST_SHOWN, stamp=""
    )
    path = course.root / "reports" / f"{assignment}-similar.html"
    save_file(path, html.encode())
    return path
