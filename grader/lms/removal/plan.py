"""List what removing a student will do, so that the instructor sees it before it is done."""

import glob
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.course.course import Course
from grader.course.editing import without_student
from grader.course.removed import Removed, read_removed
from grader.course.settings import FILE, read_settings
from grader.course.term import outside_files
from grader.files.pruning import can_lose_rows, drop_from_zip, drop_rows
from grader.files.saving import save_file
from grader.files.spreadsheets import read_table
from grader.gradebook.book import open_gradebook
from grader.gradebook.forget import (
    forget,
    forget_in_copy,
    gradebook_file,
    is_gradebook,
    lms_keys_of,
)
from grader.lms.class_list import class_list, student_finder
from grader.lms.find_student import StudentFinder, names_students
from grader.lms.removal.downloads import drop_work, holds_work
from grader.lms.removal.files import files_in, own_places, work_folders
from grader.lms.removed_work import is_removed, keys_to_remember
from grader.lms.system import Label, System
from grader.model.errors import CourseError
from grader.model.person import Person, as_id, name_key


@dataclass(frozen=True)
class Change:
    # What is deleted, such as "Their row in".
    kind: str
    path: Path
    make: Callable[[], object]


@dataclass(frozen=True)
class Removal:
    course: Course
    person: Person
    # What downloads call them.
    keys: list[str]
    changes: list[Change]

    def carry_out(self) -> None:
        """Their name goes last, with the gradebook's rows, so that a second run can finish."""
        removed = read_removed(self.course.root)
        removed.add(self.person, self.keys)
        removed.save(self.course.root)
        for change in self.changes:
            change.make()
        with open_gradebook(self.course) as book:
            forget(book, self.person.id)


def plan_removal(course: Course, student: str) -> Removal:
    read_settings(course.root)
    people = class_list(course)
    person = _named(course, people, student)
    others = [other for other in people.values() if other.id != person.id]
    with open_gradebook(course) as book:
        keys = keys_to_remember(person, lms_keys_of(book, person.id))
        gradebook = gradebook_file(book)
    places = own_places(course)
    files = [*files_in([*places, course.root / ".ipynb_checkpoints"])]
    tables = dict.fromkeys([*files, *filter(Path.exists, outside_files(course).values())])
    changes = [
        *_folders(course, person.id),
        *_pages(course, person.id),
        *_downloads(course, [*places, *files], _work_test(person, keys, others)),
        *_deadlines(course.root / FILE, person.id),
        *_rows(course, list(tables), student_finder(course, [person, *others]), person),
        *_copies(files, gradebook, person.id),
    ]
    return Removal(course, person, keys, changes)


def _named(course: Course, people: dict[str, Person], student: str) -> Person:
    alike = [person for person in people.values() if person.id.casefold() == student.casefold()]
    if student in people or len(alike) == 1:
        return people.get(student) or alike[0]
    is_plain = student == as_id(student) != ""
    has_work = is_plain and (course.root / "attempts" / student).is_dir()
    if has_work or (is_plain and read_removed(course.root).has(Person(student))):
        return Person(student)
    near = [p for p in people.values() if name_key(student) in name_key(f"{p.id} {p.name}")]
    hint = ", ".join(f"{person.id} ({person.name})".removesuffix(" ()") for person in near[:5])
    raise CourseError(f"No student has the id {student}.{f' Is it {hint}?' if hint else ''}")


def _folders(course: Course, student: str) -> Iterator[Change]:
    folders = [folder / student for folder in work_folders(course)]
    if course.folder("submitted", "any", student).parent != folders[0]:
        # The course's settings give the folders another structure.
        steps, names = ("submitted", "autograded", "feedback"), course.assignments()
        folders[:3] = [course.folder(step, name, student) for step in steps for name in names]
    for folder in filter(Path.is_dir, folders):
        delete = folder.unlink if folder.is_symlink() else partial(shutil.rmtree, folder)
        yield Change("Their work and feedback", folder, delete)


def _pages(course: Course, student: str) -> Iterator[Change]:
    def is_theirs(name: str) -> bool:
        return name.startswith(f"{student}/")

    for path in sorted((course.root / course.directory.feedback_directory).glob("*.zip")):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            if any(map(is_theirs, archive.namelist())):
                yield Change("Their files in", path, partial(drop_from_zip, path, is_theirs))
    names = [f"{name}{end}" for name in course.assignments() for end in ("", "-similar")]
    reports = [course.root / "reports" / f"{name}.html" for name in [*names, "term"]]
    for path in filter(Path.exists, dict.fromkeys(reports)):
        yield Change("Reports, which you can write again", path, path.unlink)


def _work_test(
    person: Person, keys: list[str], others: list[Person]
) -> Callable[[System, Label], bool]:
    alone = Removed()
    alone.add(person, keys)
    own_names = person.name_keys.difference(*(other.name_keys for other in others))

    def is_theirs(system: System, label: Label) -> bool:
        if is_removed(alone, system, label):
            # A group's file may bear their number.
            return system.agrees(person, label.name)
        is_login = system.key_is_login and alone.has(Person(system.spelling(label.key)))
        return is_login or name_key(label.name) in own_names

    return is_theirs


def _downloads(
    course: Course, paths: list[Path], is_theirs: Callable[[System, Label], bool]
) -> Iterator[Change]:
    for path in dict.fromkeys(paths):
        if (path.is_dir() or path.suffix.lower() == ".zip") and holds_work(course, path, is_theirs):
            yield Change("Their files in", path, partial(drop_work, course, path, is_theirs))


def _deadlines(path: Path, student: str) -> Iterator[Change]:
    if path.exists():
        text = without_student(path, student)
        if text != path.read_text(encoding="utf-8-sig").encode():
            yield Change("Their lines in", path, partial(save_file, path, text))


def _rows(
    course: Course, files: list[Path], finder: StudentFinder, person: Person
) -> Iterator[Change]:
    for path in files:
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx") and path.resolve().is_relative_to(
            course.root.resolve()
        ):
            # One that cannot be read, or safely written, is listed afterwards if it names them.
            with suppress(CourseError):
                table = read_table(path, names_students, "students")
                rows = {tuple(row) for row in table.rows if finder.find(table, row) == person}
                if rows and can_lose_rows(path):
                    yield Change("Their lines in", path, partial(drop_rows, path, table, rows))


def _copies(files: list[Path], gradebook: Path | None, student: str) -> Iterator[Change]:
    backups = gradebook.parent.glob(f"{glob.escape(gradebook.name)}.*") if gradebook else []
    for path in dict.fromkeys(path.resolve() for path in [*files, *backups]):
        if path != gradebook and is_gradebook(path):
            yield Change("Their marks in backups", path, partial(forget_in_copy, path, student))
