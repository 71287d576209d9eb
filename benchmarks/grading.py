"""`mlcourse grade` beside stock `nbgrader autograde`, on the same cores and the same cells.

    python -m benchmarks.grading [ps1 ps2 ...]

Each time is for the whole command, start-up included. Ours grades 300 distinct simulated
submissions, confined, with drawn inputs. Stock runs as one process for each core, side by side,
and each grades 20 of them. The demo cells, which we would skip, are removed for both.
"""

import shutil
import sys
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

from benchmarks.harness import MLCOURSE, NBGRADER, header, row, scratch_course, seconds
from grader.batch.executors import cores
from grader.course.course import Course
from grader.gradebook.standings import read_sheet
from grader.simulation.students import write_class

CLASS, EACH_STOCK_PROCESS = 300, 20
# Not the seed that the demo and the tests use.
SEED = 2027


def remove_demo_cells(root: Path, assignment: str) -> None:
    for path in (root / "source" / assignment).glob("*.ipynb"):
        master = nbformat.read(path, as_version=4)
        master.cells = [
            cell for cell in master.cells if "demo" not in cell.metadata.get("tags", [])
        ]
        nbformat.write(master, path)


def stock_scores(root: Path, assignment: str) -> dict[str, float]:
    with Gradebook(f"sqlite:///{root}/gradebook.db") as book:
        return {s.student_id: s.code_score for s in book.assignment_submissions(assignment)}


def measure(assignment: str) -> tuple[float, float]:
    """Seconds for each submission: ours, and stock's."""
    with scratch_course() as ours, scratch_course(stock=True) as stock:
        for root in (ours, stock):
            remove_demo_cells(root, assignment)
        students = write_class(Course.at(ours), assignment, CLASS, SEED)
        sample = students[: EACH_STOCK_PROCESS * cores()]
        for student in sample:
            shutil.copytree(ours / "submitted" / student.id, stock / "submitted" / student.id)
        seconds(stock, [*NBGRADER, "generate_assignment", assignment])

        our_time = seconds(ours, [*MLCOURSE, "grade", assignment])
        others = [
            ",".join(s.id for number, s in enumerate(sample) if number % cores() != process)
            for process in range(cores())
        ]
        autograde = [*NBGRADER, "autograde", assignment, "--CourseDirectory.student_id_exclude"]
        stock_time = seconds(stock, *([*autograde, excluded] for excluded in others))

        sheet = read_sheet(Course.at(ours), assignment)
        known = {student.id: student.score for student in students}
        if {s.student: sheet.autograded_total(s) for s in sheet.standings} != known:
            sys.exit(f"{assignment}: our scores are not the simulation's.")
        # Some habits cost marks under stock.
        theirs = stock_scores(stock, assignment)
        if any(theirs[student.id] != student.score for student in sample if not student.habits):
            sys.exit(f"{assignment}: stock's scores are not ours.")
    return our_time / CLASS, stock_time / len(sample)


def main(assignments: list[str]) -> None:
    def show(name: str, ours: float, stock: float) -> None:
        row(name, f"{ours:.3f}", f"{stock:.2f}", f"{stock / ours:.1f}")

    header("Set", "Ours, s each", f"{cores()} stock processes", "Ratio")
    times = []
    for assignment in assignments:
        times.append(measure(assignment))
        show(assignment, *times[-1])
    show("Together", *(sum(column) / len(times) for column in zip(*times, strict=True)))


if __name__ == "__main__":
    main(sys.argv[1:] or Course.at(Path(__file__).parent).assignments())
