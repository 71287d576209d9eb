"""The exercise kit: `check` in problem sets, `Practice` in lectures."""

from helpers.checks.compare import Score
from helpers.checks.graded import check, check_hidden
from helpers.checks.practice import Practice

__all__ = ["Practice", "Score", "check", "check_hidden"]
