"""Commands that show and export marks, and that end a term."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.shared import Assignments, current_course

app = typer.Typer()
Student = Annotated[str, Argument(help="The student's id.")]
Yes = Annotated[bool, Option("--yes", help="Do not ask first.")]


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
    course = current_course()

    from grader.commands import pages, term

    if assignment:
        pages.report(course, assignment)
    else:
        term.term_report(course)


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


@app.command()
def remove(student: Student, yes: Yes = False) -> None:
    """Delete a student, with all their work and marks."""
    from grader.commands import ending

    ending.remove(current_course(), student, partial(_confirm, yes))


@app.command()
def readmit(student: Student) -> None:
    """Let a removed student's work be collected again."""
    from grader.commands import ending

    ending.readmit(current_course(), student)


@app.command()
def archive(
    name: Annotated[str, Argument(help="A name for the term that ends, such as 2027-spring.")],
    yes: Yes = False,
) -> None:
    """Move this term's students to archive/, and start the next term."""
    from grader.commands import ending

    ending.archive(current_course(), name, partial(_confirm, yes))


def _confirm(yes: bool, question: str) -> None:
    if not yes:
        typer.confirm(question, abort=True)
