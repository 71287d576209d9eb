"""What each command does, and the summary that it prints."""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from filelock import Timeout

from grader import demo, handout, simulate
from grader.collect.take_in import collect
from grader.course import Course
from grader.export.table import grade_table
from grader.export.template import fill_template
from grader.gradebook.standings import OUT_OF_DATE, Sheet, read_sheet
from grader.grading.batch import grade
from grader.pages.feedback import write_feedback
from grader.pages.report import write_report
from grader.release.generate import release
from grader.root import CourseError
from grader.sandbox.launch import can_confine
from grader.saving import save_file
from grader.terminal import counted, listing, nearby, progress_bar, say


class Commands:
    def __init__(self, course: Course) -> None:
        self.course = course
        try:
            with course.lock().acquire(timeout=0):
                pass
        except Timeout:
            say("Another command is working on this course. Waiting for it to finish.")

    def release(self, assignments: Sequence[str]) -> None:
        for assignment in assignments or self.course.assignments():
            with progress_bar(f"Verifying {assignment}"):
                moved = release(self.course, assignment)
            masters = self.course.masters(assignment)
            points = sum(exercise.points for master in masters for exercise in master.exercises)
            caught = sum(not v.right for master in masters for v in self.course.variants(master))
            folder = nearby(self.course.folder("release", assignment))
            say(f"Released {folder}: {points:g} points, {counted(caught, 'known mistake')} caught.")
            listing("Moved aside, as someone had worked in it", [str(nearby(p)) for p in moved])

    def simulate(self, assignment: str, size: int, seed: int) -> None:
        scores = simulate.simulate(self.course, assignment, size, seed)
        mean = sum(scores.values()) / size
        say(f"Wrote {counted(size, 'simulated submission')}. Their known mean score is {mean:.2f}.")

    def collect(self, assignment: str, source: Path | None, roster: Path | None) -> None:
        with progress_bar("Collecting"):
            done = collect(self.course, assignment, source, roster)
        attempts, students = (
            counted(done.new_attempts, "new attempt"),
            counted(done.students, "student"),
        )
        say(f"Collected {assignment} from {done.system}: {students}, {attempts}.")
        listing("Late", done.late)
        listing("Missing", done.missing, "yellow", None)
        listing(
            "Not matched to the roster, so kept under new ids", done.not_on_roster, "yellow", None
        )
        listing("Could not place", [f"{name}: {why}" for name, why in done.unplaced], "red", None)

    def grade(self, assignment: str, **options: Any) -> None:
        started = time.monotonic()
        with progress_bar(f"Grading {assignment}") as progress:
            batch = grade(self.course, assignment, progress=progress, **options)
        ran, seconds = counted(batch.executed, "notebook"), time.monotonic() - started
        say(f"Ran {ran} in {seconds:.1f} s; {batch.unchanged:,} unchanged.")
        statuses = Counter(status for status, _ in batch.statuses.values())
        say(", ".join(f"{count:,} {status}" for status, count in sorted(statuses.items())) + ".")
        moves = [f"{student}: {old:g} → {new:g}" for student, old, new in sorted(batch.moved)]
        listing("Autograded score moved", moves, most=None)
        for status, style in [("graded with notes", ""), ("needs attention", "red")]:
            lines = [f"{s}: {why}" for s, (given, why) in batch.statuses.items() if given == status]
            listing(status.capitalize(), lines, style, *([None] if style else []))

    def _graded_sheet(self, assignment: str) -> Sheet:
        sheet = read_sheet(self.course, assignment)
        if all(standing.status in OUT_OF_DATE for standing in sheet.standings):
            raise CourseError(
                f"{assignment} has no current marks. Run `mlcourse grade {assignment}`."
            )
        return sheet

    def feedback(self, assignment: str) -> list[Path]:
        sheet = self._graded_sheet(assignment)
        with progress_bar("Writing feedback") as progress:
            pages, zipped = write_feedback(self.course, sheet, progress)
        say(f"Wrote {counted(len(pages), 'feedback page')}, and {nearby(zipped)} with all of them.")
        _say_statuses(sheet)
        return pages

    def report(self, assignment: str) -> Path:
        path = write_report(self.course, self._graded_sheet(assignment))
        say(f"Wrote {nearby(path)}.")
        return path

    def export(
        self, assignments: Sequence[str], to: Path, template: Path | None, column: str | None
    ) -> None:
        names = assignments or list(filter(self.course.students, self.course.assignments()))
        if not names:
            raise CourseError("Nothing has been handed in yet, so there is nothing to export.")
        if template and len(names) > 1:
            raise CourseError(f"Name the one assignment to fill in: {', '.join(names)}.")
        if template and template.resolve() == to.resolve():
            raise CourseError(f"That would overwrite {template.name}. Choose another --to.")
        sheets = [read_sheet(self.course, name) for name in names]
        if template:
            done = fill_template(sheets[0], template, column)
            save_file(to, done.data)
            say(
                f"Wrote {nearby(to)} for {done.system}: {counted(done.filled, 'mark')} under "
                f'"{done.column}", out of {done.out_of:g}; {done.excused} excused.'
            )
            listing("Marked, but in no row of the template", done.not_listed, "red", None)
        else:
            save_file(to, grade_table(sheets))
            say(f"Wrote {nearby(to)}. Only a final mark has a score.")
        for sheet in sheets:
            _say_statuses(sheet)

    def handout(self, assignments: Sequence[str], to: Path) -> None:
        with progress_bar("Verifying and packing"):
            save_file(to, handout.handout(self.course, assignments))
        say(f"Wrote {nearby(to)}: the lectures, and {', '.join(assignments) or 'no problem set'}.")

    def demo(self, assignment: str, size: int, seed: int, folder: Path) -> None:
        course = demo.scratch_course(self.course, assignment, folder)
        there = Commands(course)
        say(f"An instructor's week in {nearby(folder)}. Every student and mark in it is simulated.")

        def step(command: str) -> None:
            say(f"\n$ mlcourse {command}", "bold")

        step(f"release {assignment}")
        there.release([assignment])
        week = demo.simulated_week(course, assignment, size, seed)
        step(f"collect {assignment} {week.download.name}")
        there.collect(assignment, week.download, None)
        step(f"grade {assignment}")
        # All of this code is the course's own, so it may run where nothing can confine it.
        there.grade(assignment, confined=can_confine())
        demo.check_scores(course, assignment, week)
        say(f"All {len(week.known)} scores equal the simulation's known ones.", "green")
        marked = demo.mark_written_answers(course, assignment, seed)
        say(f"\nA simulated marker gives random marks to {counted(marked, 'written answer')}.")
        step(f"feedback {assignment}")
        pages = there.feedback(assignment)
        step(f"report {assignment}")
        report = there.report(assignment)
        step(f"export {assignment} --lms-template {week.template.name} --to upload.csv")
        there.export([assignment], course.root / "upload.csv", week.template, None)
        say("\nNow open these in a browser:", "bold")
        say(f"  {report.as_uri()}\n  {pages[0].as_uri()}")


def _say_statuses(sheet: Sheet) -> None:
    statuses = Counter(standing.status for standing in sheet.standings).most_common()
    say(f"{sheet.assignment}: {', '.join(f'{count:,} {status}' for status, count in statuses)}.")
