"""Commands that make what students get."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from grader.cli.shared import (
    Assignments,
    current_course,
)

app = typer.Typer()


@app.command()
def release(assignments: Assignments = None) -> None:
    """Verify the masters, then generate release/."""
    from grader.commands import sets

    sets.release(current_course(), assignments or [])


@app.command()
def handout(
    assignments: Assignments = None,
    to: Annotated[Path, Option(help="The zip to write.")] = Path("handout.zip"),
) -> None:
    """Zip the lectures and these problem sets for students."""
    from grader.commands import sets

    sets.handout(current_course(), assignments or [], to)


@app.command()
def wheel(to: Annotated[Path, Option(help="The folder to write it in.")] = Path("dist")) -> None:
    """Build what students install on a hub: no grader, no answers."""
    from grader.commands import sets

    sets.wheel(current_course(), to)
