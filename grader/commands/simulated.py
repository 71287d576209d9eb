"""`simulate` and `demo`."""

import math
import os
import shlex
import shutil
import sys
from pathlib import Path

from grader.commands.lms import collect, export
from grader.commands.marks import accept, grade
from grader.commands.pages import feedback, report
from grader.commands.sets import release
from grader.commands.terminal import nearby, say
from grader.course.course import Course
from grader.model.words import counted
from grader.sandbox.selftest import can_confine
from grader.simulation import week as simulated
from grader.simulation.markers import mark_written_answers
from grader.simulation.students import write_class

MARKED_SHARE = 0.6


def simulate(course: Course, assignment: str, size: int, seed: int) -> None:
    students = write_class(course, assignment, size, seed)
    mean = sum(student.score for student in students) / size
    say(f"Wrote {counted(size, 'simulated submission')}. Their known mean score is {mean:.2f}.")


def demo(real: Course, assignment: str, size: int, seed: int, folder: Path) -> None:
    course = simulated.scratch_course(real, assignment, folder)
    say(f"An instructor's week in {nearby(folder)}. Every student and mark in it is simulated.")

    def step(command: str) -> None:
        say(f"\n$ mlcourse {command}", "bold")

    step(f"release {assignment}")
    release(course, [assignment])
    week = simulated.simulated_week(course, assignment, size, seed)
    step(f"collect {assignment} {week.download.name}")
    collect(course, assignment, week.download, None)
    step(f"grade {assignment}")
    # All of this code is the course's own, so it may run where nothing can confine it.
    grade(course, assignment, confined=can_confine())
    for student, file in week.final_copies.items():
        step(f"accept {assignment} {student} --file {file}")
        accept(course, assignment, [student], False, file, confined=can_confine())
    simulated.check_scores(course, assignment, week)
    say(f"All {len(week.known)} scores equal the simulation's known ones.", "green")
    first = set(list(week.known)[: math.ceil(MARKED_SHARE * len(week.known))])
    marked = counted(mark_written_answers(course, assignment, first, seed), "written answer")
    say(f"\nTwo simulated markers give random marks to {marked}, and leave the rest to you.")
    step(f"feedback {assignment}")
    pages = feedback(course, assignment)
    step(f"report {assignment}")
    report_page = report(course, assignment)
    step(f"export {assignment} --lms-template {week.template.name} --to upload.csv")
    export(course, [assignment], course.root / "upload.csv", week.template, None)
    say("\nNow open these in a browser:", "bold")
    say(f"  {report_page.as_uri()}\n  {pages[0].as_uri()}")
    say("Then open the marking page, and mark the rest:", "bold")
    say(f"  cd {shlex.quote(str(nearby(folder)))}\n  {_mlcourse()} mark {assignment}")


def _mlcourse() -> str:
    """After `python run.py demo`, no environment is active, and the shell would not find it."""
    is_active = sys.prefix in (os.environ.get("VIRTUAL_ENV"), os.environ.get("CONDA_PREFIX"))
    return "mlcourse" if is_active else shlex.quote(shutil.which("mlcourse") or "mlcourse")
