"""The `mlcourse` command. Its work is imported only once there is some, so `--help` is quick."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from grader.course.root import find_root
from grader.model.errors import CourseError
from helpers.lab import open_lab, use_this_environment

if TYPE_CHECKING:
    from grader.course.course import Course

app = typer.Typer(
    help="Teach and grade the course in the current folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
PASS_OPTIONS_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
Assignment = Annotated[str, Argument(help="A folder in source/, such as ps1.")]
Assignments = Annotated[list[str] | None, Argument(help="Folders in source/, such as ps1.")]
Students = Annotated[int, Option(min=1, help="The size of the class.")]
Seed = Annotated[int, Option(help="The same seed gives the same class.")]
Unconfined = Annotated[
    bool, Option("--unconfined", help="Give student code your files and network.")
]


def _course() -> "Course":
    root = find_root(Path.cwd())
    use_this_environment()

    from grader.commands.terminal import say
    from grader.course.course import Course

    course = Course.at(root)
    if course.is_busy():
        say("Another command is working on this course. Waiting for it to finish.")
    return course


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

    simulated.demo(_course(), assignment, students, seed, to)


@app.command()
def release(assignments: Assignments = None) -> None:
    """Verify the masters, then generate release/."""
    from grader.commands import sets

    sets.release(_course(), assignments or [])


@app.command()
def handout(
    assignments: Assignments = None,
    to: Annotated[Path, Option(help="The zip to write.")] = Path("handout.zip"),
) -> None:
    """Zip the lectures and these problem sets for students."""
    from grader.commands import sets

    sets.handout(_course(), assignments or [], to)


@app.command()
def simulate(assignment: Assignment, students: Students = 30, seed: Seed = 0) -> None:
    """Write a simulated class to submitted/."""
    from grader.commands import simulated

    simulated.simulate(_course(), assignment, students, seed)


@app.command()
def collect(
    assignment: Assignment,
    source: Annotated[
        Path | None, Argument(help="A zip or a folder. By default, nbgrader's exchange.")
    ] = None,
    roster: Annotated[Path | None, Option(help="The class list. By default, roster.csv.")] = None,
) -> None:
    """Take in an LMS download, a folder or the exchange."""
    from grader.commands import lms

    lms.collect(_course(), assignment, source, roster)


@app.command()
def grade(
    assignment: Assignment,
    jobs: Annotated[int | None, Option(min=1, help="Workers. By default, one a core.")] = None,
    student: Annotated[str | None, Option(help="Only the student with this id.")] = None,
    force: Annotated[bool, Option("--force", help="Also what has not changed.")] = False,
    scheduler: Annotated[str | None, Option(help="The address of a Dask scheduler.")] = None,
    unconfined: Unconfined = False,
) -> None:
    """Autograde whatever is new or has changed."""
    from grader.commands import marks

    marks.grade(
        _course(),
        assignment,
        only=[student] if student else None,
        force=force,
        jobs=jobs,
        scheduler=scheduler,
        confined=not unconfined,
    )


@app.command()
def accept(
    assignment: Assignment,
    students: Annotated[list[str] | None, Argument(help="Their ids.")] = None,
    everyone: Annotated[bool, Option("--all", help="Everyone who is held.")] = False,
    file: Annotated[str | None, Option(help="Grade this one of the student's files.")] = None,
    unconfined: Unconfined = False,
) -> None:
    """Let a held mark stand, or pick the file to grade."""
    from grader.commands import marks

    marks.accept(_course(), assignment, students or [], everyone, file, not unconfined)


@app.command()
def feedback(assignment: Assignment) -> None:
    """Write a page for each student under feedback/."""
    from grader.commands import pages

    pages.feedback(_course(), assignment)


@app.command()
def report(assignment: Assignment) -> None:
    """Write a page for the instructor under reports/."""
    from grader.commands import pages

    pages.report(_course(), assignment)


@app.command()
def similar(assignment: Assignment) -> None:
    """Write a page of signs of copying under reports/. It changes no mark."""
    from grader.commands import copying

    copying.similar(_course(), assignment)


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

    lms.export(_course(), assignments or [], to, lms_template, column)


def main() -> None:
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
