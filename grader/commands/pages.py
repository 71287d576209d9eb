"""`feedback` and `report`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.commands.terminal import listing, nearby, progress_bar, say
from grader.course.course import Course
from grader.gradebook.standings import read_sheet
from grader.model.errors import CourseError
from grader.model.standing import Sheet, Standing
from grader.model.status import OUT_OF_DATE
from grader.model.words import counted
from grader.pages.feedback import has_every_page, write_pages, write_zip
from grader.pages.figures import draw_figures
from grader.pages.report import write_report
from grader.pages.stamps import zip_path
from grader.pages.steps import next_steps


def feedback(course: Course, assignment: str, only: str | None = None) -> list[Path]:
    """Write everyone's page, or that of the student whose id is `only`."""
    with ThreadPoolExecutor() as pool, progress_bar("Writing feedback") as progress:
        # Other processes draw the figures while this one reads the marks and the work.
        drawing = {m.name: pool.submit(draw_figures, m) for m in course.graded_masters(assignment)}
        sheet = read_sheet(course, assignment)
        written = write_pages(course, sheet, _chosen(sheet, only), drawing, progress)
    skipped = [f"{student}: {why}" for student, why in written.skipped.items()]
    count, zipped = counted(len(written.pages), "feedback page"), zip_path(course, assignment)
    if only is not None and not has_every_page(course, sheet):
        gone = f"Removed {nearby(zipped)}, which was out of date. " if zipped.exists() else ""
        zipped.unlink(missing_ok=True)
        say(f"Wrote {count}. {gone}For a zip of them all, run `mlcourse feedback {assignment}`.")
    else:
        say(f"Wrote {count}, and {nearby(write_zip(course, sheet))} with all of them.")
    if only is not None and skipped:
        raise CourseError(f"No page for {skipped[0]}")
    listing("No page", skipped, "yellow", most=None)
    say(f"{assignment}: {sheet.statuses}.")
    return written.pages


def _chosen(sheet: Sheet, only: str | None) -> list[Standing]:
    name = sheet.assignment
    if all(standing.status in OUT_OF_DATE for standing in sheet.standings):
        raise CourseError(f"{name} has no current marks. Run `mlcourse grade {name}`.")
    if chosen := [standing for standing in sheet.standings if only in (None, standing.student)]:
        return chosen
    raise CourseError(f"No student has the id {only}.")


def report(course: Course, assignment: str) -> Path:
    sheet = read_sheet(course, assignment)
    path, step = write_report(course, sheet), next_steps(sheet)[0]
    say(f"Wrote {nearby(path)}. Next: {step.what.lower()}.")
    return path
