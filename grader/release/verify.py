"""Everything that must hold before students get an assignment."""

from collections.abc import Iterator

from grader.course.course import Course
from grader.grading.marks import Grader
from grader.model.errors import CourseError
from grader.model.master import Master, student_notebook
from grader.model.submission import Submission
from grader.release import leaks, rehearse
from grader.release.fairness import generator_faults
from grader.sandbox.selftest import can_confine

# Releasing asks twice: once itself, and once through nbgrader's plug-in.
_passed: set[tuple[str, ...]] = set()


def verify(course: Course, assignment: str) -> None:
    masters = course.masters(assignment)
    if (digests := tuple(master.digest for master in masters)) in _passed:
        return
    if found := list(dict.fromkeys(_faults(course, masters))):
        listed = "\n".join("- " + fault.replace("\n", "\n    ") for fault in found)
        raise CourseError(f"{assignment} is not fit to release.\n{listed}")
    _passed.add(digests)


def _faults(course: Course, masters: list[Master]) -> Iterator[str]:
    declared = [name for master in masters for name in master.metadata["mlcourse"].get("files", [])]
    for master in masters:
        yield from leaks.marker_faults(master)
        yield from leaks.side_file_faults(master, declared)
        shipped = {f"cell {cell.name}": cell.released for cell in master.cells}
        shipped |= {name: data.decode(errors="replace") for name, data in master.files.items()}
        yield from leaks.copied_secrets(masters, shipped)
        found = list(rehearse.faults(master, course.variants(master))) if master.outside else []
        if master.outside and not found:
            found = list(
                generator_faults(master, course.generators(master), course.variants(master))
            )
        yield from found or _whole_notebook_faults(course, master)


def _whole_notebook_faults(course: Course, master: Master) -> Iterator[str]:
    """Grade the model and the blank just as submissions will be, limits and all."""
    grader, model = Grader(master, course.isolation(confined=can_confine())), master.model_answers
    for answers in (model, {}) if master.with_role("test") else ():
        submission = Submission({f"{master.name}.ipynb": student_notebook(master, answers)})
        result, _ = grader.grade(submission)
        if result.problem or result.retry:
            yield f"{master.name}: it cannot be graded. {result.problem or result.causes[0]}"
            return
        for exercise in master.exercises:
            for test in exercise.tests:
                mark = result.marks[test.name]
                if answers is model and mark.message:
                    yield f"{exercise.name}: the model solution fails {test.name}.\n{mark.message}"
                if answers is not model and mark.score:
                    yield f"{exercise.name}: the blank version earns points on {test.name}."
