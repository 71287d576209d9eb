"""The options that several commands take, and the course that they work on."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from grader.course.root import find_root
from helpers.lab import use_this_environment

if TYPE_CHECKING:
    from grader.course.course import Course

PASS_OPTIONS_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
Assignment = Annotated[str, Argument(help="A folder in source/, such as ps1.")]
Assignments = Annotated[list[str] | None, Argument(help="Folders in source/, such as ps1.")]
Students = Annotated[int, Option(min=1, help="The size of the class.")]
Seed = Annotated[int, Option(help="The same seed gives the same class.")]
Unconfined = Annotated[
    bool, Option("--unconfined", help="Give student code your files and network.")
]


def current_course() -> "Course":
    root = find_root(Path.cwd())
    use_this_environment()

    from grader.commands.terminal import say
    from grader.course.course import Course

    course = Course.at(root)
    if course.is_busy():
        say("Another command is working on this course. Waiting for it to finish.")
    return course
