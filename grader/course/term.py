"""Read the term's rules from deadlines.toml."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.course.deadlines import MOST_DAYS, Deadlines
from grader.course.settings import FILE, count_up_to, names_in, number_up_to, percentage
from grader.model.errors import CourseError
from grader.model.term import Outside, Part, Term

MOST_WEIGHT = 1000
MOST_POINTS = 100_000


def read_term(course: Course) -> Term:
    deadlines, where = Deadlines(course.root, course.assignments()), f"{FILE}, [term]"
    names = dict.fromkeys([*_assignments(course, deadlines), *deadlines.outside])
    parts = [_part(course.root, deadlines, name) for name in names]
    rules = deadlines.term
    return Term(
        sorted(parts, key=lambda part: part.policy.due or datetime.max),
        count_up_to(100, rules.get("drop_lowest", 0), f"{where} drop_lowest"),
        count_up_to(MOST_DAYS, rules.get("late_days", 0), f"{where} late_days"),
        percentage(rules.get("behind_below", Term.behind_below), f"{where} behind_below"),
    )


def late_day_spenders(course: Course, assignment: str) -> tuple[int, list[Part]]:
    """Each student's free days, and the parts that spend them, ending with this assignment."""
    # Without late days, a slip under another assignment need not stop this one.
    if not Deadlines(course.root, course.assignments()).term.get("late_days"):
        return 0, []
    term = read_term(course)
    return term.late_days, term.spenders_up_to(assignment)


def outside_files(course: Course, settings_in: Path | None = None) -> dict[str, Path]:
    """The spreadsheet of each set of marks from outside, by its name.

    `settings_in` is another folder to read deadlines.toml from.
    """
    deadlines = Deadlines(settings_in or course.root, course.assignments())
    return {n: course.root / str(deadlines.table(n)["marks"]).strip() for n in deadlines.outside}


def _assignments(course: Course, deadlines: Deadlines) -> list[str]:
    if "assignments" not in deadlines.term:
        return [
            name
            for name in course.assignments()
            if course.folder("release", name).exists() or course.students(name)
        ]
    known = {name.casefold(): name for name in [*course.assignments(), *deadlines.outside]}
    listed = names_in(deadlines.term["assignments"], f"{FILE}, [term] assignments")
    if unknown := [name for name in listed if name not in known]:
        raise CourseError(
            f"{FILE}, [term]: no assignment is called {unknown[0]}. "
            f"There are {', '.join(known.values())}."
        )
    return [known[name] for name in listed]


def _part(root: Path, deadlines: Deadlines, name: str) -> Part:
    table, where = deadlines.table(name), f"{FILE}, [{name}]"
    outside = _outside(root, table, where) if name in deadlines.outside else None
    # Whoever drops the lowest problem set seldom means to drop the exam.
    droppable = table.get("droppable", outside is None)
    if not isinstance(droppable, bool):
        raise CourseError(f"{where} droppable is true or false, with no quotes.")
    weight = number_up_to(MOST_WEIGHT, table.get("weight", Part.weight), f"{where} weight")
    return Part(name, deadlines.policy(name), weight, droppable, outside)


def _outside(root: Path, table: Mapping[str, Any], where: str) -> Outside:
    if not isinstance(table["marks"], str) or not table["marks"].strip():
        raise CourseError(f'{where} marks must name a file, such as "marks/exam.csv".')
    if not table.get("out_of"):
        raise CourseError(f"{where} needs out_of, the points that full marks stand for.")
    return Outside(
        root / table["marks"].strip(),
        number_up_to(MOST_POINTS, table["out_of"], f"{where} out_of"),
        str(table.get("column", "")),
        number_up_to(MOST_POINTS, table.get("extra_credit", 0), f"{where} extra_credit"),
    )
