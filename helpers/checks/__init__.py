"""The exercise kit: `check` in problem sets, `Practice` in lectures."""

from helpers.checks.expected import Choice, Raises, Score
from helpers.checks.graded import check, check_hidden
from helpers.checks.plots import plotted
from helpers.checks.practice import Practice
from helpers.checks.rows import row_by_row

__all__ = [
    "Choice",
    "Practice",
    "Raises",
    "Score",
    "check",
    "check_hidden",
    "plotted",
    "row_by_row",
]
