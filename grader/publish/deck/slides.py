"""Lay a lecture's lines out on slides."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from nbformat import NotebookNode

from grader.model.errors import CourseError
from grader.publish.deck import lines
from grader.publish.deck.code import code_lines, exercise_lines
from grader.publish.deck.lines import Line
from grader.publish.deck.marks import chosen_by_marks, marks_of
from grader.publish.deck.outputs import failure_of, is_demo, name_of
from grader.publish.deck.packing import can_join, even_parts
from grader.publish.deck.passages import Passage, passages_in, word_count
from grader.publish.deck.rules import chosen_by_rule
from grader.publish.deck.teaching import TeachingNotes

# How much of a Try stands over its demo at once.
CUE_WORDS = 26
# The titles of the opening cell's slides.
QUESTION, GOALS, PARTS = "The question", "Today", "The five parts"
GLOSSARY_LINK = re.compile(r"\[([^][]+)\]\(glossary\.ipynb#[^)]+\)")
PREDICT, TRY = "**Predict.**", "**Try.**"


@dataclass
class Slide:
    title: str
    # "title", "lines", "ask" or "demo". A demo's lines are its cues and then its still.
    kind: str
    # The place in the notebook of the cell that begins it.
    cell: int
    lines: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def slides_of(notebook: NotebookNode, teaching: TeachingNotes, only_demos: bool) -> list[Slide]:
    layout = _Layout(teaching, only_demos)
    for number, cell in enumerate(notebook.cells):
        try:
            layout.add_cell(cell, number)
        except CourseError as error:
            raise CourseError(f"{name_of(cell, number)}: {error}") from None
    return [slide for slide in layout.slides if not only_demos or _is_demo_or_alarm(slide)]


def _is_demo_or_alarm(slide: Slide) -> bool:
    return slide.kind == "demo" or any(line.kind == "alarm" for line in slide.lines)


class _Layout:
    def __init__(self, teaching: TeachingNotes, only_demos: bool) -> None:
        self.slides: list[Slide] = []
        self._teaching, self._only_demos = teaching, only_demos
        self._cell, self._section, self._title, self._kind = 0, "", "", "lines"
        # The section that an exercise or a demo interrupted.
        self._topic = ""
        # Lines that belong together and have no slide yet, and whether they may join the last.
        self._waiting: list[Line] = []
        self._may_join = False
        self._is_aside = False
        self._question: list[Passage] = []
        self._output: list[Line] = []

    def add_cell(self, cell: NotebookNode, number: int) -> None:
        self._cell = number
        if cell.cell_type == "markdown":
            self._add_markdown(cell)
        elif cell.cell_type == "code":
            self._add_code(cell)
        self._place()

    def _place(self) -> None:
        waiting, self._waiting = self._waiting, []
        if not waiting:
            return
        if self._may_join and can_join(self.slides[-1].lines, waiting):
            self.slides[-1].lines += waiting
        else:
            for part in even_parts(waiting):
                self.slides.append(Slide(self._title, self._kind, self._cell, part))
        self._may_join = True

    def _begin(self, title: str, kind: str = "lines") -> None:
        self._place()
        self._title, self._kind = title, kind
        self._may_join = self._is_aside = False

    def _add_markdown(self, cell: NotebookNode) -> None:
        # Marks quote a term without its link, which is of no use on a slide.
        text = GLOSSARY_LINK.sub(r"\1", cell.source)
        passages, marks = passages_in(text), marks_of(cell)
        roles = {p.block: p.text for p in passages if p.text in (PREDICT, TRY)}
        headings = (p.text.lstrip("# ") for p in passages if re.match("##+ ", p.text))
        chosen = chosen_by_rule(passages, next(headings, self._section))
        if marks is not None:
            marked = chosen_by_marks(text, passages, marks)
            # A Try goes by rule unless a mark quotes it.
            quoted = {passage.block for passage in marked}
            steps = [p for p in chosen if roles.get(p.block) == TRY and p.block not in quoted]
            chosen = steps + marked
        notes = _notes_for(chosen, text)
        if not notes and self.slides:
            self.slides[-1].notes.append(text)
        for block, group in groupby(chosen, key=lambda passage: passage.block):
            together = list(group)
            if roles.get(block) == TRY and self.slides and self.slides[-1].kind == "demo":
                self._add_cues(together, notes[block])
                continue
            if roles.get(block) == PREDICT:
                self._question = together = [p for p in together if p.text != PREDICT]
                self._begin("Predict", "ask")
            elif marks is None and self._begins_a_thought(together[0]):
                self._place()
            for passage in together:
                self._add_passage(passage, cell, notes.get(block, []))

    def _begins_a_thought(self, passage: Passage) -> bool:
        is_awaited = self._waiting and self._waiting[-1].leads_on
        return passage.kind == "sentence" and not passage.text[0].islower() and not is_awaited

    def _add_passage(self, passage: Passage, cell: NotebookNode, notes: list[str]) -> None:
        if passage.kind == "heading":
            self._add_heading(passage, notes)
        elif passage.kind == "summary":
            self._add_summary(passage.text, notes)
        elif passage.kind == "output":
            self._waiting += [replace(line, notes=[]) for line in self._output]
        else:
            if not passage.under and passage not in self._question:
                self._end_aside()
            if passage.text.startswith("By the end"):
                self._begin(GOALS)
            elif self._title == GOALS and passage.kind != "item":
                self._begin(PARTS)
            for line in lines.lines_of(passage, cell):
                is_asked = self._kind == "ask" and passage.text.endswith("?")
                kind = "question" if is_asked else line.kind
                self._waiting.append(replace(line, kind=kind, notes=notes))

    def _end_aside(self) -> None:
        """Go back to the topic after a question or a <details>."""
        if self._kind == "ask" or self._is_aside:
            self._section = self._section and self._topic
            self._begin(self._topic)

    def _add_heading(self, heading: Passage, notes: list[str]) -> None:
        title = heading.text.lstrip("# ")
        if heading.start < 0:
            is_aside = self._is_aside and not title
            self._begin(title or self._title)
            self._is_aside = is_aside
        elif heading.text.startswith("# "):
            self._begin(QUESTION)
            self._topic = title
            self.slides.append(Slide(title, "title", self._cell, [], [self._teaching.plan, *notes]))
        else:
            self._begin(title)
            self._section = title
            self._topic = self._topic if title.startswith("Your turn") else title

    def _add_summary(self, summary: str, notes: list[str]) -> None:
        if self._section == "Check yourself":
            self._begin(self._section)
            question = lines.text_line(re.sub(r"^\d+\. ", "", summary), "question")
            self._waiting.append(replace(question, notes=notes, leads_on=True))
        elif summary not in ("Hint", "Solution"):
            self._begin(summary)
        self._is_aside = True

    def _add_cues(self, steps: list[Passage], notes: list[str]) -> None:
        demo, cues = self.slides[-1], [TRY]
        demo.notes += notes
        for step in (step.text for step in steps if step.text != TRY):
            if cues[-1] != TRY and word_count(f"{cues[-1]} {step}") > CUE_WORDS:
                cues.append(TRY)
            cues[-1] += f" {step}"
        if cues != [TRY] and not self._only_demos:
            demo.lines[-1:-1] = [lines.text_line(cue, "cue") for cue in cues]

    def _add_code(self, cell: NotebookNode) -> None:
        self._output = [line for output in cell.outputs if (line := lines.output_line(output))]
        if failure := failure_of(cell, self._cell):
            self._begin(self._topic)
            self._waiting.append(lines.alarm_line(failure))
        elif is_demo(cell):
            self._add_demo(cell)
        elif self._title.startswith("Your turn") and not self._is_aside:
            self._waiting += exercise_lines(cell)
        else:
            self._end_aside()
            if self._title in (GOALS, PARTS):
                self._begin(self._topic)
            self._waiting += code_lines(cell, self._output, self._teaching.on(cell.source))

    def _add_demo(self, cell: NotebookNode) -> None:
        question, self._question = [passage.text for passage in self._question], []
        asked = [text for text in question if "?" in text and not self._only_demos]
        words = " ".join([PREDICT, *(asked or question)]) if question else f"**{self._topic}**"
        cue = lines.text_line(words, "cue")
        figures = [line for line in self._output if line.kind == "figure"]
        still = figures[-1] if figures else Line("figure", "", 0)
        notes = [" ".join(question), *self._teaching.on(cell.source)]
        self.slides.append(Slide(self._topic, "demo", self._cell, [cue, still], notes))
        self._section = self._topic
        self._begin(self._topic)


def _notes_for(chosen: list[Passage], text: str) -> dict[int, list[str]]:
    """For each block that is shown, its whole text and that of the unshown blocks after it."""
    starts = sorted({p.block for p in chosen if p.start >= 0 and not p.text.startswith("##")})
    edges = [0, *(text.rfind("\n", 0, start) + 1 for start in starts[1:]), len(text)]
    return {
        start: [re.sub(r"</?details>|</?summary>|^#+ .*", "", text[a:b], flags=re.MULTILINE)]
        for start, (a, b) in zip(starts, pairwise(edges), strict=False)
    }
