"""The grader's stages as nbgrader plug-ins. nbgrader_config.py names them."""

import json
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import Exporter
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Bool, default

from grader.course.course import Course
from grader.files.saving import save_file
from grader.files.submitted import read_submission
from grader.gradebook.attempts import Attempts
from grader.gradebook.book import open_gradebook
from grader.gradebook.register import register
from grader.gradebook.standings import read_sheet
from grader.gradebook.write import Writer
from grader.grading.intake import find_notebook
from grader.grading.rebuild import rebuild
from grader.grading.run import run_and_judge
from grader.grading.symptoms import find_symptoms, with_symptoms
from grader.grading.worker import judge_for
from grader.lms.table import grade_table
from grader.model.master import Master
from grader.model.submission import Submission
from grader.pages.feedback import FeedbackWriter
from grader.release.verify import verify
from helpers.checks.graded import HINTS_FILE, symptoms_as_json

Step = tuple[Any, dict[str, Any]]


def _course(plugin: Any) -> Course:
    """The course of the converter or command that a plug-in is running under."""
    owner = plugin
    while not hasattr(owner, "coursedir"):
        owner = owner.parent
    return Course(owner.config, owner.coursedir)


class _Stage(NbGraderPreprocessor):
    def preprocess(self, nb: Any, resources: dict[str, Any]) -> Step:
        about = resources["nbgrader"]
        self.course, self.student = _course(self), about["student"]
        masters = self.course.masters(about["assignment"])
        master = next(master for master in masters if master.name == about["notebook"])
        return self.run(master, nb, resources), resources

    def run(self, master: Master, nb: Any, resources: dict[str, Any]) -> Any:
        raise NotImplementedError

    def submission(self, master: Master) -> Submission:
        return read_submission(self.course.folder("submitted", master.assignment, self.student))


class VerifyMaster(_Stage):
    """Refuses what `mlcourse release` refuses, and adds the hints for known mistakes."""

    def run(self, master: Master, nb: Any, resources: dict[str, Any]) -> Any:
        verify(self.course, master.assignment)
        visible = {
            case: symptoms
            for each in self.course.masters(master.assignment)
            if each.outside
            for case, symptoms in find_symptoms(each, self.course.variants(each))[1].items()
        }
        if visible:
            resources["outputs"] = {HINTS_FILE: symptoms_as_json(visible).encode()}
        # Saved widget state holds outputs, and so may hold answers.
        nb.metadata.pop("widgets", None)
        return nb


class RecordMaster(_Stage):
    def run(self, master: Master, nb: Any, resources: dict[str, Any]) -> Any:
        with open_gradebook(self.course) as book:
            register(book, master)
        return nb


class Rebuild(_Stage):
    def run(self, master: Master, nb: Any, resources: dict[str, Any]) -> Any:
        submission = self.submission(master)
        notebook = rebuild(master, find_notebook(master, submission))
        notebook["metadata"]["mlcourse"]["digest"] = submission.digest
        return nbformat.from_dict(notebook)


class RunAndJudge(_Stage):
    unconfined = Bool(
        False, help="Run student code with full access to your files and network."
    ).tag(config=True)

    def run(self, master: Master, nb: Any, resources: dict[str, Any]) -> Any:
        notebook, master = (
            json.loads(json.dumps(nb)),
            with_symptoms(master, self.course.variants(master)),
        )
        files, isolation = self.submission(master).work, self.course.isolation(not self.unconfined)
        resources["result"] = run_and_judge(master, judge_for(master), notebook, files, isolation)
        return nbformat.from_dict(notebook)


class SaveMarks(_Stage):
    def run(self, master: Master, nb: Any, resources: dict[str, Any]) -> Any:
        with open_gradebook(self.course) as book:
            attempts = Attempts(self.course, book, master.assignment)
            attempt = attempts.in_place(self.student)[1]
            if not attempt.number:
                attempts.record(self.student, attempt)
            digest = nb.metadata.mlcourse.digest
            Writer(book, master).save(self.student, digest, attempt.handed_in, resources["result"])
            book.commit()
        return nb


class FeedbackPage(Exporter):
    @default("file_extension")
    def _html(self) -> str:
        return ".html"

    def from_notebook_node(self, nb: Any, resources: Any = None, **kw: Any) -> Any:
        nb, resources = super().from_notebook_node(nb, resources, **kw)
        about, course = resources["nbgrader"], _course(self)
        sheet = read_sheet(course, about["assignment"], only=about["student"])
        master = next(master for master in sheet.masters if master.name == about["notebook"])
        return FeedbackWriter(sheet, master).page(sheet.standings[0], nb), resources


class GradeTable(ExportPlugin):
    def export(self, gradebook: object) -> None:
        course = _course(self)
        names = [str(name) for name in self.assignment] or course.assignments()
        sheets = [read_sheet(course, name) for name in names]
        save_file(Path(self.to or "grades.csv"), grade_table(sheets, set(map(str, self.student))))
