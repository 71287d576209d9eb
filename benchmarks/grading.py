"""`mlcourse grade` beside stock `nbgrader autograde`, on the same simulated submissions.

    python -m benchmarks.grading [ps1 ps2 ...]

Each time is for the whole process, with confinement on. Every submission is distinct and is run.
Stock grades the first 12 of the class: in one process, and then in two side by side.
"""

import shutil
import sys
from pathlib import Path

from nbgrader.api import Gradebook

from benchmarks.harness import MLCOURSE, NBGRADER, header, row, scratch_course, seconds
from grader.course.course import Course
from grader.gradebook.standings import read_sheet
from grader.simulation.students import write_class

CLASS, STOCK_SAMPLE = 300, 12
# Not the seed that the demo and the tests use.
SEED = 2027


def stock_scores(root: Path, assignment: str) -> dict[str, float]:
    with Gradebook(f"sqlite:///{root}/gradebook.db") as book:
        return {s.student_id: s.code_score for s in book.assignment_submissions(assignment)}


def measure(assignment: str) -> tuple[float, float, float]:
    """Seconds for each submission: ours, stock's, and that of two stock processes."""
    with scratch_course() as ours, scratch_course(stock=True) as stock:
        students = write_class(Course.at(ours), assignment, CLASS, SEED)
        known = {student.id: student.score for student in students}
        (ours / "gradebook.db").unlink()
        sample = list(known)[:STOCK_SAMPLE]
        for student in sample:
            shutil.copytree(ours / "submitted" / student, stock / "submitted" / student)
        seconds(stock, [*NBGRADER, "generate_assignment", assignment])

        our_time = seconds(ours, [*MLCOURSE, "grade", assignment])
        autograde = [*NBGRADER, "autograde", assignment]
        one = seconds(stock, autograde)
        shutil.rmtree(stock / "autograded")
        halves = [",".join(sample[first::2]) for first in (0, 1)]
        two = seconds(
            stock,
            *([*autograde, f"--CourseDirectory.student_id_exclude={half}"] for half in halves),
        )

        sheet = read_sheet(Course.at(ours), assignment)
        if {s.student: sheet.autograded_total(s) for s in sheet.standings} != known:
            sys.exit(f"{assignment}: our scores are not the simulation's.")
        # Some habits cost marks under stock.
        theirs = stock_scores(stock, assignment)
        if any(theirs[s.id] != s.score for s in students[:STOCK_SAMPLE] if not s.habits):
            sys.exit(f"{assignment}: stock's scores are not ours.")
    return our_time / CLASS, one / STOCK_SAMPLE, two / STOCK_SAMPLE


def main(assignments: list[str]) -> None:
    header("Set", "Ours, s each", "Stock", "Ratio", "Two stock", "Ratio")
    times = {}

    def show(name: str, ours: float, one: float, two: float) -> None:
        row(
            name,
            f"{ours:.3f}",
            f"{one:.2f}",
            f"{one / ours:.0f}",
            f"{two:.2f}",
            f"{two / ours:.0f}",
        )

    for assignment in assignments:
        times[assignment] = measure(assignment)
        show(assignment, *times[assignment])
    show("Together", *(sum(column) / len(times) for column in zip(*times.values(), strict=True)))


if __name__ == "__main__":
    main(sys.argv[1:] or Course.at(Path(__file__).parent).assignments())
