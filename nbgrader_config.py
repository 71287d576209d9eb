"""Settings for nbgrader and for `mlcourse`. This file marks the course's top folder."""

from pathlib import Path

from sqlalchemy import URL

c = get_config()  # noqa: F821

root = Path(__file__).resolve().parent
c.CourseDirectory.root = str(root)
if "%" in str(root):
    # nbgrader's own address for the gradebook would take "%20" for a space.
    c.CourseDirectory.db_url = str(URL.create("sqlite", database=str(root / "gradebook.db")))
c.CourseDirectory.course_id = "linear-models"
# Whatever lies in a folder called `private` beside a master is never copied anywhere.
c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", "private"]

# With these, nbgrader's own commands and the formgrader's buttons do what `mlcourse` does.
c.GenerateAssignment.preprocessors = [
    "grader.plugins.VerifyMaster",
    "nbgrader.preprocessors.IncludeHeaderFooter",
    "nbgrader.preprocessors.InstantiateTests",
    "nbgrader.preprocessors.LockCells",
    "nbgrader.preprocessors.ClearSolutions",
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.CheckCellMetadata",
    "grader.plugins.RecordMaster",
]
c.ExchangeFactory.collect = "grader.plugins.Collect"
c.Autograde.exporter_class = "grader.plugins.Grade"
c.GenerateFeedback.preprocessors = []
c.GenerateFeedback.exporter_class = "grader.plugins.FeedbackPage"
c.ExchangeFactory.release_feedback = "grader.plugins.ReleaseFeedback"
# A lecture has no graded cell, so Validate would pass it whatever its checks said.
c.Validator.validate_all = True
c.ExportApp.plugin_class = "grader.plugins.GradeTable"
