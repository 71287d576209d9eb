"""Commands that show and export marks, and that end a term."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.shared import Assignments, current_course

app = typer.Typer()


@app.command()
def status() -> None:
    """Say where each assignment stands, and what to do next."""
    from grader.commands import term

    term.status(current_course())


@app.command()
def report(
    assignment: Annotated[
        str | None, Argument(help="A folder in source/. By default, the whole term.")
    ] = None,
) -> None:
    """Write a page for the instructor under reports/."""
    from grader.commands import pages, term

    if assignment:
        pages.report(current_course(), assignment)
    else:
        term.term_report(current_course())


@app.command()
def export(
    assignments: Assignments = None,
    to: Annotated[Path, Option(help="The CSV file to write.")] = Path("grades.csv"),
    lms_template: Annotated[
        Path | None, Option(help="Your Canvas gradebook or Moodle worksheet, to fill in.")
    ] = None,
    column: Annotated[str | None, Option(help="The title of its column to fill.")] = None,
    total: Annotated[
        bool, Option("--total", help="Fill the template with the course total.")
    ] = False,
) -> None:
    """Write grades as CSV, or into the LMS's own export."""
    from grader.commands import lms

    lms.export(current_course(), assignments or [], to, lms_template, column, total)
