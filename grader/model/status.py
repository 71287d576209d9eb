"""Where a student's work stands. The values are what the gradebook stores and the export shows."""

from enum import StrEnum


class Status(StrEnum):
    # What grading makes of a notebook.
    GRADED = "graded"
    GRADED_WITH_NOTES = "graded with notes"
    HELD = "held"
    NEEDS_ATTENTION = "needs attention"
    # What marking and the late policy then make of it.
    NEEDS_MARKING = "needs marking"
    TIME_UNKNOWN = "hand-in time unknown"
    FINAL = "final"
    # Of a course total, or a mark from outside.
    NOT_FINAL = "not final"
    # Why the gradebook has no marks for the work that counts now.
    MISSING = "missing"
    NOT_GRADED = "not graded"
    RESUBMITTED = "resubmitted"
    MASTER_CHANGED = "master changed"


OUT_OF_DATE = (Status.MISSING, Status.NOT_GRADED, Status.RESUBMITTED, Status.MASTER_CHANGED)
# Of an assignment's several notebooks, the gravest speaks for all.
LEAST_TO_MOST_GRAVE = (Status.GRADED, Status.GRADED_WITH_NOTES, Status.HELD, Status.NEEDS_ATTENTION)
