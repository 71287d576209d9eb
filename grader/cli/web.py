"""The command that makes the web edition."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from grader.cli.shared import Assignments, current_course

app = typer.Typer()


@app.command()
def site(
    assignments: Assignments = None,
    to: Annotated[
        Path | None, Option(help="The folder to write. By default, the course's site/.")
    ] = None,
    address: Annotated[
        str | None, Option(help="Where it will be served, such as https://example.edu/ml/.")
    ] = None,
) -> None:
    """Make a website of the lectures and these problem sets."""
    from grader.commands import site

    course = current_course()
    site.site(course, assignments or [], to or course.root / "site", address)
