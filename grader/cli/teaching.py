"""Commands to start a course and to teach it."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.shared import (
    PASS_OPTIONS_ON,
    Assignment,
    Seed,
    Students,
    current_course,
)
from grader.course.root import find_root
from helpers.lab import open_lab

app = typer.Typer()


@app.command()
def init(folder: Annotated[Path, Argument(help="A new or empty folder.")]) -> None:
    """Make a fresh copy of the course."""
    from grader.publish import bundled

    bundled.init(folder)
    print(f"Made a course in {folder}. In it, run `mlcourse lab` or `mlcourse demo`.")


@app.command(context_settings=PASS_OPTIONS_ON)
def lab(context: typer.Context) -> None:
    """Open JupyterLab at the start page. Other options go to JupyterLab."""
    open_lab(find_root(Path.cwd()), context.args)


@app.command(context_settings=PASS_OPTIONS_ON)
def present(
    context: typer.Context,
    lecture: Annotated[str, Argument(help="Its number, such as 04.")],
    demos: Annotated[
        bool, Option("--demos", help="Only the demos, under their questions.")
    ] = False,
    pdf: Annotated[bool, Option("--pdf", help="Save the slides as a PDF, with stills.")] = False,
) -> None:
    """Show a lecture as slides, with live demos. Other options go to Voila."""
    from grader.publish import present

    deck = present.deck_for(find_root(Path.cwd()), lecture, only_demos=demos)
    if pdf:
        print(f"Saved {present.save_pdf(deck, Path.cwd())}.")
    else:
        present.serve(deck, context.args)


@app.command()
def demo(
    assignment: Assignment = "ps1",
    students: Students = 40,
    seed: Seed = 0,
    to: Annotated[Path, Option(help="The scratch folder.")] = Path("demo-course"),
) -> None:
    """Show an instructor's week on a simulated class."""
    from grader.commands import simulated

    simulated.demo(current_course(), assignment, students, seed, to)


@app.command()
def exam(
    name: Annotated[
        list[str] | None, Argument(help="midterm, final, quiz 04, or a table in exams.toml.")
    ] = None,
    versions: Annotated[int, Option(min=1, max=12, help="Papers with different numbers.")] = 1,
    listed: Annotated[bool, Option("--list", help="Name the problems to choose from.")] = False,
) -> None:
    """Write printable papers and their mark schemes under exams/."""
    from grader.commands import exams

    if listed:
        exams.list_problems()
    else:
        exams.exam(current_course(), " ".join(name or []), versions)
