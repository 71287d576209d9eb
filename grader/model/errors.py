"""The error that a command reports in one line, with no traceback."""


class CourseError(Exception):
    """Something that the instructor can put right. The message names the cause."""
