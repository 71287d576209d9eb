"""`remove`, `readmit` and `archive`."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from grader.commands.term import say_totals, totals_of
from grader.commands.terminal import listing, nearby, progress_bar, say
from grader.course.archive import FINAL_GRADES, Archive
from grader.course.course import Course
from grader.course.removed import read_removed
from grader.course.settings import FILE
from grader.course.term import outside_files
from grader.gradebook.book import open_gradebook
from grader.gradebook.carry_over import carry_rubrics
from grader.gradebook.forget import gradebook_file
from grader.lms.removal.files import files_in, own_places, still_naming
from grader.lms.removal.plan import plan_removal
from grader.lms.table import grade_table
from grader.model.errors import CourseError
from grader.model.words import counted

# Asks a question, and does not return unless the answer is yes.
Confirm = Callable[[str], object]


def remove(course: Course, student: str, confirm: Confirm) -> None:
    with course.lock():
        removal = plan_removal(course, student)
        person, by_kind = removal.person, defaultdict(list)
        for change in removal.changes:
            by_kind[change.kind].append(str(nearby(change.path)))
        who = f"{person.id} ({person.name})" if person.name else person.id
        say(f"This deletes {who} from the gradebook{', and:' if by_kind else '.'}", "bold")
        for kind, paths in by_kind.items():
            listing(kind, paths, most=None)
        confirm(f"It cannot be undone. Remove {person.id}?")
        with progress_bar("Removing"):
            removal.carry_out()
            left = still_naming(course, person)
    say(f"Removed {person.id}. `collect` leaves their work out, until `mlcourse readmit`.")
    title = "These still seem to name them, and are yours to change"
    listing(title, [str(nearby(path)) for path in left], "yellow", 40)


def readmit(course: Course, student: str) -> None:
    with course.lock():
        removed = read_removed(course.root)
        if not removed.readmit(student):
            raise CourseError(f"No student with the id {student} was removed.")
        removed.save(course.root)
    say(f"{student} can be collected again. Put them back on the roster first, if you have one.")


def archive(course: Course, name: str, confirm: Confirm) -> None:
    with course.lock():
        target = Archive(course, name)
        with open_gradebook(course) as book:
            gradebook = gradebook_file(book)
        marks = outside_files(course, target.settings_folder()).values()
        moved = target.to_move(gradebook, marks)
        assert gradebook
        if not target.is_under_way:
            target.begin(gradebook, _final_grades(course, target, moved, confirm))
        target.move(moved)
        with open_gradebook(Course.at(target.folder)) as old, open_gradebook(course) as new:
            carry_rubrics(old, new)
            new.commit()
        target.finish()
    say(f"Archived the term in {nearby(target.folder)}, with {FINAL_GRADES}. Commands work there.")
    say(f"For the next term, add a roster, and put its due dates in {FILE}.")
    kinds = (".zip", ".csv", ".xlsx")
    left = [str(nearby(p)) for p in files_in(own_places(course)) if p.suffix.lower() in kinds]
    listing("Your own files stay here, and may be last term's", left, "yellow")


def _final_grades(course: Course, target: Archive, moved: list[Path], confirm: Confirm) -> bytes:
    """The term's table of marks, once the instructor has seen how it stands and agreed."""
    totals = totals_of(course)
    if not totals.students:
        raise CourseError("This term has no students, so there is nothing to archive.")
    say_totals(totals)
    listing(f"To be moved to {nearby(target.folder)}", list(map(str, moved)), most=None)
    say(f"Your material, rubrics and rules stay. Dates and students' names leave {FILE}.")
    confirm(f"Archive {counted(len(totals.students), 'student')}, and start a new term?")
    return grade_table(list(totals.sheets.values()), totals=totals.students)
