"""What each student wrote, by exercise."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from grader.cells.names import names_in
from grader.grading.intake import find_notebook
from grader.model.master import Master
from grader.model.submission import Submission, without_pictures
from grader.similarity.pieces import remarks_in

# The part that holds whatever belongs to no one exercise.
ELSEWHERE = "added cells"
# Only a master has these.
MARKERS = ("BEGIN SOLUTION", "BEGIN HIDDEN TESTS", "check_hidden(", "**Mark scheme")


@dataclass(frozen=True)
class Paper:
    author: str
    code: Mapping[str, str]
    prose: Mapping[str, str]
    markers: tuple[str, ...] = ()

    def words(self, part: str) -> str:
        return f"{self.prose.get(part, '')}\n{remarks_in(self.code.get(part, ''))}"

    @property
    def parts(self) -> list[str]:
        return list({**self.code, **self.prose})


def paper_of(master: Master, author: str, submission: Submission) -> Paper:
    found = find_notebook(master, submission)
    answers = {cell.name for cell in master.with_role("answer")}
    given = {cell.released for cell in master.cells}
    code, prose = defaultdict[str, str](str), defaultdict[str, str](str)
    for cell, original in found.own if found.name else []:
        if cell.source in given:
            continue
        if cell.cell_type == "code":
            part = (
                original.name
                if original
                else min(names_in(cell.source).defines & answers, default=ELSEWHERE)
            )
            code[part] += f"{cell.source}\n"
        else:
            prose[original.name if original else ELSEWHERE] += f"{without_pictures(cell.source)}\n"
    everything = "\n".join(cell.source for cell in found.cells)
    markers = tuple(marker for marker in MARKERS if marker in everything)
    return Paper(author, dict(code), dict(prose), markers)


def published_paper(master: Master) -> Paper:
    answers = master.with_role("answer", "written")
    code = {cell.name: cell.source for cell in answers if cell.cell_type == "code"}
    prose = {cell.name: cell.source for cell in answers if cell.cell_type != "code"}
    return Paper("the published answers", code, prose)
