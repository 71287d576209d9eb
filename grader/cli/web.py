"""The command that makes the web edition."""

import typer

app = typer.Typer()
