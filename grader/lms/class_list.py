"""Everyone whom the course knows of, from the gradebook, the work handed in and the roster."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from grader.course.course import Course
from grader.course.removed import read_removed
from grader.course.settings import FILE
from grader.gradebook.book import open_gradebook
from grader.gradebook.people import enrolled, everyone, students_by_key
from grader.lms.find_student import StudentFinder
from grader.lms.roster import course_roster
from grader.lms.systems import all_systems
from grader.model.errors import CourseError
from grader.model.person import Person
from grader.model.policy import Policy


def class_list(course: Course) -> dict[str, Person]:
    """By id, in order."""
    with open_gradebook(course) as book:
        people = {student: Person(student) for student in everyone(course, book)} | enrolled(book)
    removed = read_removed(course.root)
    for listed in course_roster(course.root, None, people.values()).people:
        if (known := people.get(listed.id)) and known.name:
            people[listed.id] = replace(known, lms_id=listed.lms_id)
        elif known or not removed.has(listed):
            people[listed.id] = listed
    return dict(sorted(people.items()))


def student_finder(course: Course, people: Collection[Person]) -> StudentFinder:
    numbers: dict[str, list[str]] = {}
    with open_gradebook(course) as book:
        for system in (system for system in all_systems() if system.keys_last):
            for key, student in students_by_key(book, system.name, None).items():
                numbers.setdefault(student, []).append(key)
    return StudentFinder(people, numbers)


def refuse_unknown_excusals(policies: Mapping[str, Policy], students: Iterable[str]) -> None:
    """A slip in an id would turn an excusal into a 0."""
    known = {student.casefold() for student in students}
    for name, policy in policies.items():
        if known and (strangers := sorted(policy.excused - known)):
            raise CourseError(
                f"{FILE} excuses {', '.join(strangers)} from {name}, but no student has that id. "
                "Correct the id, or add the student to the roster."
            )
