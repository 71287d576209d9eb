"""An exam's papers and mark schemes: as pages, and as PDFs in a folder of their own."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from string import ascii_uppercase

import jinja2
from markupsafe import Markup

from grader.files.saving import save_folder
from grader.publish.exam.draw import problems_for, versions_of
from grader.publish.exam.plan import FILE, Plan
from grader.publish.printing import printed
from helpers.pencil import typeset
from helpers.pencil.generator import Generator
from helpers.pencil.problem import Number, Problem

FOLDER, RECORD = "exams", "contents.toml"

templates = jinja2.Environment(
    loader=jinja2.PackageLoader("grader.publish.exam"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
for render in (typeset.paragraphs, typeset.phrase, typeset.question):
    templates.filters[render.__name__] = lambda text, render=render: Markup(render(text))
templates.globals |= {"letters": typeset.letters, "options": typeset.options}
templates.tests["numeric"] = lambda blank: isinstance(blank, Number)


@dataclass(frozen=True)
class Paper:
    letter: str
    questions: list[tuple[Generator, Problem]]

    @property
    def marks(self) -> int:
        return sum(problem.marks for _, problem in self.questions)

    @property
    def code(self) -> str:
        """Printed on a paper and on its scheme, so that a marker can see that they match."""
        drawn = [(generator.name, problem.given) for generator, problem in self.questions]
        return hashlib.sha256(str(drawn).encode()).hexdigest()[:6].upper()

    def page(self, plan: Plan, is_scheme: bool) -> str:
        template = templates.get_template("scheme.html" if is_scheme else "paper.html")
        return template.render(plan=plan, paper=self, style=Markup(typeset.style()))


def draw_papers(plan: Plan, secret: str, versions: int) -> list[Paper]:
    drawn = [
        (generator, versions_of(generator, f"{secret} {plan.name}", versions))
        for generator in problems_for(plan, secret)
    ]
    return [
        Paper(letter, [(generator, problems[place]) for generator, problems in drawn])
        for place, letter in enumerate(ascii_uppercase[:versions])
    ]


def save_papers(folder: Path, plan: Plan, papers: list[Paper], browser: str) -> Path | None:
    """Returns where any other papers went. A class may have sat them, so they are kept."""
    pages = {
        f"{plan.name}-{paper.letter}{'-scheme' * is_scheme}.pdf": paper.page(plan, is_scheme)
        for paper in papers
        for is_scheme in (False, True)
    }
    with ThreadPoolExecutor(4) as pool:
        files = dict(
            zip(pages, pool.map(partial(printed, browser=browser), pages.values()), strict=True)
        )
    files[RECORD] = _record(plan, papers)
    earlier = None
    if folder.exists() and not _holds_only(folder, files):
        names = (folder.with_name(f"{folder.name}.earlier-{number}") for number in count(1))
        earlier = folder.rename(next(name for name in names if not name.exists()))
    save_folder(folder, files)
    return earlier


def _record(plan: Plan, papers: list[Paper]) -> bytes:
    lines = [
        f"# To change the problems, copy this table into {FILE} and edit it.",
        f'["{plan.name}"]',
    ]
    lines += [
        "problems = [",
        *(f"    {json.dumps(each.name)}," for each, _ in papers[0].questions),
        "]",
    ]
    lines += [f"# Version {paper.letter} has the code {paper.code}." for paper in papers]
    return "".join(f"{line}\n" for line in lines).encode()


def _holds_only(folder: Path, files: dict[str, bytes]) -> bool:
    """Whether all that is in the folder is about to be written again, with the same questions."""
    names = {path.name for path in folder.iterdir()}
    return (
        RECORD in names
        and names <= files.keys()
        and files[RECORD].startswith((folder / RECORD).read_bytes())
    )
