"""`status`, and `report` for the whole term."""

from collections import Counter
from pathlib import Path

from grader.commands.terminal import listing, nearby, progress_bar, say
from grader.course.course import Course
from grader.lms.totals import read_totals
from grader.model.total import State, Totals
from grader.model.words import counted
from grader.pages.behind import falling_behind
from grader.pages.progress import term_progress
from grader.pages.term import write_term_report


def totals_of(course: Course) -> Totals:
    with progress_bar("Reading the term's marks"):
        return read_totals(course)


def status(course: Course) -> None:
    totals = totals_of(course)
    progress = term_progress(course, totals)
    width = max((len(each.name) for each in progress if each.stands), default=0)
    for each in (each for each in progress if each.stands):
        todo = f" → {each.step.what}. {each.step.briefly}" if each.step else "."
        say(f"{each.name:{width}}  {each.stands}{todo}", "yellow" if each.step else "")
    if idle := [each.name for each in progress if not each.stands]:
        say(f"No due date, and nothing collected: {', '.join(idle)}.")
    if any(total.counted or total.waiting for total in totals.students):
        say(_how_many_totals(totals))
        if behind := falling_behind(totals):
            say(f"Falling behind: {counted(len(behind), 'student')}. See `mlcourse report`.")
    elif not any(each.step for each in progress):
        say("Once work is handed in, run `mlcourse collect ASSIGNMENT DOWNLOAD`.")


def term_report(course: Course) -> Path:
    totals = totals_of(course)
    path, behind = write_term_report(course, totals), len(falling_behind(totals))
    say(f"Wrote {nearby(path)}: {counted(behind, 'student')} falling behind.")
    say_totals(totals)
    return path


def say_totals(totals: Totals) -> None:
    say(_how_many_totals(totals))
    waits = Counter(f"{e.part.name}: {e.why}" for total in totals.students for e in total.waiting)
    lines = [f"{why} ({counted(count, 'student')})" for why, count in waits.items()]
    listing("Totals wait for", lines, "yellow")
    for name, rows in totals.unmatched.items():
        listing(f"Marks for {name} that stand for no one student", rows, "red")
    entries = (entry for total in totals.students for entry in total.entries)
    begun = {
        entry.part.name for entry in entries if entry.state not in (State.NOT_DUE, State.EXCUSED)
    }
    if ahead := [part.name for part in totals.term.parts if part.name not in begun]:
        say(f"Not yet in the total: {', '.join(ahead)}.")
    if totals.left_out:
        say(f"Left out of the total by [term]: {', '.join(totals.left_out)}.", "yellow")


def _how_many_totals(totals: Totals) -> str:
    final = sum(total.percent is not None for total in totals.students)
    return f"Course total: {final:,} of {counted(len(totals.students), 'student')} have one."
