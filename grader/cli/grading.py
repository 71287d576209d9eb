"""Commands that take one assignment from handing in to feedback."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.shared import (
    Assignment,
    Seed,
    Students,
    Unconfined,
    current_course,
)

app = typer.Typer()


@app.command()
def simulate(assignment: Assignment, students: Students = 30, seed: Seed = 0) -> None:
    """Write a simulated class to submitted/."""
    from grader.commands import simulated

    simulated.simulate(current_course(), assignment, students, seed)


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

    lms.collect(current_course(), assignment, source, roster)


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
    from grader.sandbox import root

    if not scheduler:
        root.warm_up()  # On another core, while this one imports nbgrader.
    # This comes before NumPy is imported, which would otherwise start a thread for each core.
    course = current_course()
    from grader.commands import marks

    marks.grade(
        course,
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

    marks.accept(current_course(), assignment, students or [], everyone, file, not unconfined)


@app.command()
def mark(
    assignment: Assignment,
    marker: Annotated[
        list[str] | None, Option(metavar="NAME", help="Give this marker a link of their own.")
    ] = None,
    withdraw: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only withdraw this marker's link.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="With 0, any that is free.")] = 8700,
    ip: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    url: Annotated[str | None, Option(help="The page's address behind a proxy.")] = None,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
) -> None:
    """Open a page for marking written answers and clearing holds."""
    from grader.commands import marking
    from grader.course.course import Course

    # It never waits for another command, as `current_course` would say.
    course = Course.at(Path.cwd())
    if withdraw:
        marking.withdraw(course, withdraw)
    else:
        marking.mark(course, assignment, marker or [], marking.Where(ip, port, url), browser)


@app.command()
def feedback(assignment: Assignment) -> None:
    """Write a page for each student under feedback/."""
    from grader.commands import pages

    pages.feedback(current_course(), assignment)


@app.command()
def similar(assignment: Assignment) -> None:
    """Write a page of signs of copying under reports/. It changes no mark."""
    from grader.commands import copying

    copying.similar(current_course(), assignment)
