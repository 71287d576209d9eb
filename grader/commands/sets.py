"""`release`, `handout` and `wheel`."""

from collections.abc import Sequence
from pathlib import Path

from grader.commands.terminal import listing, nearby, progress_bar, say
from grader.course.course import Course
from grader.files.saving import save_file
from grader.model.words import counted
from grader.publish.handout import handout_zip
from grader.publish.public import refuse_leaks
from grader.publish.wheel import student_wheel, students_project
from grader.release import generate


def release(course: Course, assignments: Sequence[str]) -> None:
    for assignment in assignments or course.assignments():
        with progress_bar(f"Verifying {assignment}"):
            moved = generate.release(course, assignment)
        masters = course.masters(assignment)
        points = sum(exercise.points for master in masters for exercise in master.exercises)
        caught = sum(not v.right for master in masters for v in course.variants(master))
        folder = nearby(course.folder("release", assignment))
        say(f"Released {folder}: {points:g} points, {counted(caught, 'known mistake')} caught.")
        drawn = {generator.test for master in masters for generator in course.generators(master)}
        tests = [test.name for m in masters if m.outside for test in m.with_role("test")]
        fixed = [test for test in tests if test not in drawn]
        listing("No generator of inputs, so open to a table of answers if public", fixed, "yellow")
        listing("Moved aside, as someone had worked in it", [str(nearby(p)) for p in moved])


def handout(course: Course, assignments: Sequence[str], to: Path) -> None:
    with progress_bar("Verifying and packing"):
        save_file(to, handout_zip(course, assignments))
    say(f"Wrote {nearby(to)}: the lectures, and {', '.join(assignments) or 'no problem set'}.")


def wheel(course: Course, to: Path) -> None:
    refuse_leaks(course, students_project(), "The wheel")
    say(f"Wrote {nearby(student_wheel(to))}: `helpers`, with no grader and no answers.")
