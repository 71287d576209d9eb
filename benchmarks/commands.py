"""Each command of an instructor's week, on classes of different sizes.

    python -m benchmarks.commands [3 300 3000]

Stock `nbgrader generate_feedback` is timed on the class of 300, from the same graded notebooks.
The term's commands are timed on a simulated term, with every assignment marked and an exam.
"""

import shutil
import sys

from benchmarks.harness import (
    MLCOURSE,
    NBGRADER,
    header,
    row,
    scratch_course,
    seconds,
    seconds_and_peak_mb,
)
from benchmarks.simulated_term import simulate_term
from grader.course.course import Course
from grader.simulation.week import simulated_week


def measure(size: int) -> dict[str, float]:
    found = {}
    with scratch_course() as root:
        found["simulate"] = seconds(root, [*MLCOURSE, "simulate", "ps1", "--students", size])
        shutil.rmtree(root / "submitted")
        found["release ps1"] = seconds(root, [*MLCOURSE, "release", "ps1"])
        found["handout ps1"] = seconds(root, [*MLCOURSE, "handout", "ps1"])
        week = simulated_week(Course.at(root), "ps1", size, seed=2027)
        found["collect"] = seconds(root, [*MLCOURSE, "collect", "ps1", week.download])
        grade = [*MLCOURSE, "grade", "ps1"]
        found["grade"], found["grade, peak MB"] = seconds_and_peak_mb(root, grade)
        found["grade, nothing changed"] = seconds(root, grade)
        for command in ("feedback", "report", "export", "similar"):
            found[command] = seconds(root, [*MLCOURSE, command, "ps1"])
        if size == 300:
            (root / "nbgrader_config.py").write_text("")
            shutil.rmtree(root / "feedback")
            found["stock generate_feedback"] = seconds(
                root, [*NBGRADER, "generate_feedback", "ps1"]
            )
    return found


def measure_term(size: int) -> dict[str, float]:
    found = {}
    with scratch_course() as root:
        student = simulate_term(course := Course.at(root), size)[-1].id
        found["term: status"] = seconds(root, [*MLCOURSE, "status"])
        found["term: report"] = seconds(root, [*MLCOURSE, "report"])
        export = [*MLCOURSE, "export"]
        found["term: export"], found["term: export, peak MB"] = seconds_and_peak_mb(root, export)
        last = course.assignments()[-1]
        found["term: export the last set, with late days"] = seconds(root, [*export, last])
        found["term: remove"] = seconds(root, [*MLCOURSE, "remove", student, "--yes"])
        found["term: archive"] = seconds(root, [*MLCOURSE, "archive", "last-term", "--yes"])
    return found


def main(sizes: list[int]) -> None:
    columns = [measure(size) | measure_term(size) for size in sizes]
    header("Seconds", *(f"{size:,} students" for size in sizes))
    for name in dict.fromkeys(name for column in columns for name in column):
        row(name, *(f"{column[name]:.1f}" if name in column else "" for column in columns))


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [3, 300, 3000])
