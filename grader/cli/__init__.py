"""The `mlcourse` command. Its work is imported only once there is some, so `--help` is quick."""

import atexit
import gc
import sys

import typer

from grader.cli import grading, handing_out, teaching, term, web
from grader.model.errors import CourseError

app = typer.Typer(
    help="Teach and grade the course in the current folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (teaching, handing_out, web, grading, term):
    app.add_typer(group.app)


def main() -> None:
    # Most of what a command makes comes of its imports and stays, so look for garbage less often,
    # and not at all on the way out.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # jsonschema imports this if it can, which takes a second, for a check that no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # A console that cannot show a student's name must not stop a command.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="mlcourse")
    except (CourseError, OSError) as error:
        from grader.commands.terminal import say

        say(str(error), "red", error=True)
        sys.exit(1)
