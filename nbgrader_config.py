"""Settings for nbgrader and for `mlcourse`. This file marks the course's top folder."""

from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.root = str(Path(__file__).resolve().parent)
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
c.Autograde.sanitize_preprocessors = ["grader.plugins.Rebuild"]
c.Autograde.autograde_preprocessors = ["grader.plugins.RunAndJudge", "grader.plugins.SaveMarks"]
c.GenerateFeedback.preprocessors = []
c.GenerateFeedback.exporter_class = "grader.plugins.FeedbackPage"
c.ExportApp.plugin_class = "grader.plugins.GradeTable"
