"""The `mlcourse` command."""

from pathlib import Path

import typer

from grader.course import find_root

app = typer.Typer()


@app.callback()
def course() -> None:
    """Teach and grade the course in the current folder."""


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(context: typer.Context) -> None:
    """Open JupyterLab at the start page. Other options go to JupyterLab."""
    from grader.lab import open_lab

    open_lab(find_root(Path.cwd()), context.args)


def main() -> None:
    app()
