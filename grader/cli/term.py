"""Commands that show and export marks, and that end a term."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from grader.cli.shared import (
    Assignment,
    Assignments,
    current_course,
)

app = typer.Typer()


@app.command()
def report(assignment: Assignment) -> None:
    """Write a page for the instructor under reports/."""
    from grader.commands import pages

    pages.report(current_course(), assignment)


@app.command()
def export(
    assignments: Assignments = None,
    to: Annotated[Path, Option(help="The CSV file to write.")] = Path("grades.csv"),
    lms_template: Annotated[
        Path | None, Option(help="Your Canvas gradebook or Moodle worksheet, to fill in.")
    ] = None,
    column: Annotated[str | None, Option(help="The title of its column to fill.")] = None,
) -> None:
    """Write grades as CSV, or into the LMS's own export."""
    from grader.commands import lms

    lms.export(current_course(), assignments or [], to, lms_template, column)
