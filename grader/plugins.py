"""Make nbgrader's commands and buttons do what `mlcourse` does. nbgrader_config.py names these."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import Exporter, NotebookExporter
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.exchange import ExchangeError
from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Bool

from grader.commands import lms, marks, pages, sets
from grader.course.course import Course
from grader.files.saving import save_file
from grader.gradebook.book import open_gradebook
from grader.gradebook.register import register
from grader.gradebook.standings import read_sheet
from grader.grading.symptoms import find_symptoms
from grader.lms.table import grade_table
from grader.lms.totals import read_totals
from grader.model.errors import CourseError
from grader.model.master import Master
from grader.model.status import OUT_OF_DATE, Status
from grader.model.submission import SECRET
from grader.release.verify import verify
from helpers.checks.graded import symptoms_as_json
from helpers.lone import HINTS_FILE

Resources = dict[str, Any]


def _runner(plugin: Any) -> Any:
    """The converter or the command that a plug-in is running under."""
    while not hasattr(plugin, "coursedir"):
        plugin = plugin.parent
    return plugin


def _course(plugin: Any) -> Course:
    return Course(plugin.config, _runner(plugin).coursedir)


def _assignments(course: Course) -> list[str]:
    """Those that nbgrader's command names, which may be by a pattern."""
    wanted = course.directory.assignment_id
    return [name for name in course.assignments() if fnmatchcase(name, wanted)] or [wanted]


def _students(course: Course, assignment: str) -> list[str] | None:
    """Those that nbgrader's command names, or None for everyone."""
    wanted, excluded = course.directory.student_id or "*", course.directory.student_id_exclude
    if wanted == "*" and not excluded:
        return None
    matching = [student for student in course.students(assignment) if fnmatchcase(student, wanted)]
    return [student for student in matching or [wanted] if student not in excluded.split(",")]


@contextmanager
def _reporting_to(runner: Any, failure: type[Exception]) -> Iterator[None]:
    """The formgrader shows the log, and takes an exception to mean that the step failed."""
    said, refusal = io.StringIO(), ""
    try:
        with redirect_stdout(said):
            yield
    except (CourseError, OSError) as error:
        refusal = str(error)
    if summary := said.getvalue().strip():
        runner.log.info("%s", summary)
    if refusal:
        runner.log.error("%s", refusal)
        raise failure(refusal)


def _take_over(plugin: Any, command: Callable[[Course, str], object]) -> None:
    """Have the converter run `command` on each assignment, in place of its own loop.

    That loop deletes its last output before any plug-in can refuse, and goes by file names and
    timestamps. nbgrader makes its exporter and preprocessors just before it, so they can step in.
    """
    converter, course = _runner(plugin), _course(plugin)

    def convert_notebooks() -> None:
        with _reporting_to(converter, NbGraderException):
            for assignment in _assignments(course):
                command(course, assignment)

    converter.convert_notebooks = convert_notebooks


class _Stage(NbGraderPreprocessor):
    def preprocess(self, nb: Any, resources: Resources) -> tuple[Any, Resources]:
        about, course = resources["nbgrader"], _course(self)
        (master,) = (m for m in course.masters(about["assignment"]) if m.name == about["notebook"])
        return self.run(course, master, nb, resources), resources

    def run(self, course: Course, master: Master, nb: Any, resources: Resources) -> Any:
        return nb


class VerifyMaster(_Stage):
    """Generate is `mlcourse release`. In the draft that this makes, it adds the hints."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if type(_runner(self)) is GenerateAssignment:
            _take_over(self, lambda course, assignment: sets.release(course, [assignment]))

    def run(self, course: Course, master: Master, nb: Any, resources: Resources) -> Any:
        verify(course, master.assignment)
        visible = {
            case: symptoms
            for each in course.masters(master.assignment)
            if each.outside
            for case, symptoms in find_symptoms(each, course.variants(each))[1].items()
        }
        if visible:
            resources["outputs"] = {HINTS_FILE: symptoms_as_json(visible).encode()}
        # Saved widget state holds outputs, and so may hold answers.
        nb.metadata.pop("widgets", None)
        return nb


class RecordMaster(_Stage):
    def run(self, course: Course, master: Master, nb: Any, resources: Resources) -> Any:
        with open_gradebook(course) as book:
            register(book, master)
        return nb


class Collect(ExchangeCollect):
    """Collect is `mlcourse collect`, which keeps every attempt and applies the late policy."""

    def start(self) -> None:
        course = _course(self)
        only = None if course.directory.student_id in ("", "*") else course.directory.student_id
        with _reporting_to(self, ExchangeError):
            lms.collect(course, course.directory.assignment_id, None, None, only=only)


class Grade(NotebookExporter):
    """Autograde is `mlcourse grade`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        _take_over(self, self._grade)

    def _grade(self, course: Course, assignment: str) -> None:
        marks.grade(
            course,
            assignment,
            only=_students(course, assignment),
            force=_runner(self).force,
            confined=not RunAndJudge(parent=self).unconfined,
        )


class RunAndJudge(_Stage):
    """Autograde, for a nbgrader_config.py that names this, Rebuild and SaveMarks and not Grade."""

    unconfined = Bool(
        False, help="Run student code with full access to your files and network."
    ).tag(config=True)

    def run(self, course: Course, master: Master, nb: Any, resources: Resources) -> Any:
        self.log.warning("Upgrade nbgrader_config.py, as mlcourse's CHANGELOG.md says.")
        student = resources["nbgrader"]["student"]
        graded = course.folder("autograded", master.assignment, student) / f"{master.name}.ipynb"
        with _reporting_to(self, NbGraderException):
            options = {"only": [student], "force": True, "confined": not self.unconfined}
            marks.grade(course, master.assignment, **options)
        return nbformat.read(graded, as_version=4)


class Rebuild(_Stage):
    """Leaves its work to RunAndJudge."""


class SaveMarks(_Stage):
    """Leaves its work to RunAndJudge."""


class FeedbackPage(Exporter):
    """Generate Feedback is `mlcourse feedback`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        _take_over(self, _write_feedback)


def _write_feedback(course: Course, assignment: str) -> None:
    students = _students(course, assignment)
    for standing in read_sheet(course, assignment).standings:
        is_asked_for = students is None or standing.student in students
        if is_asked_for and standing.status in OUT_OF_DATE and standing.status != Status.MISSING:
            raise CourseError(
                f"{standing.student} has no current marks ({standing.status}). Press Autograde, "
                f"or run `mlcourse grade {assignment}`."
            )
    for only in [None] if students is None else students:
        pages.feedback(course, assignment, only=only)


class ReleaseFeedback(ExchangeReleaseFeedback):
    """Writes the pages afresh, so that no student is sent an old mark."""

    def copy_files(self) -> None:
        course = _course(self)
        assignment, before = course.directory.assignment_id, course.directory.student_id_exclude
        with _reporting_to(self, ExchangeError):
            _write_feedback(course, assignment)
            students = _students(course, assignment) or course.students(assignment)
            # The exchange addresses a page by a secret that it gave the submission.
            unaddressed = [
                student
                for student in students
                if not (course.folder("feedback", assignment, student) / SECRET).exists()
            ]
            advice = f"Send them their pages from feedback/{assignment}.zip."
            if unaddressed == students:
                raise CourseError(f"This work did not come through the exchange. {advice}")
        if unaddressed:
            self.log.warning(
                "Not sent, as the exchange has no work of theirs: %s. %s",
                ", ".join(unaddressed),
                advice,
            )
        course.directory.student_id_exclude = ",".join([before, *unaddressed])
        try:
            super().copy_files()
        finally:
            course.directory.student_id_exclude = before


class GradeTable(ExportPlugin):
    def export(self, gradebook: object) -> None:
        course = _course(self)
        names, only = list(map(str, self.assignment)), set(map(str, self.student))
        if names:
            table = grade_table([read_sheet(course, name) for name in names], only)
        else:
            totals = read_totals(course)
            table = grade_table(list(totals.sheets.values()), only, totals.students)
        save_file(Path(self.to or "grades.csv"), table)
