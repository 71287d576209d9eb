"""Tell which system a download came from."""

from collections.abc import Sequence

from grader.lms.download import Entry
from grader.lms.system import Labelled, System
from grader.lms.systems import all_systems


def recognise(entries: Sequence[Entry], assignment: str) -> tuple[System, Labelled]:
    """The system that named most of these files, and its label for each of those."""
    *particular, fallback = all_systems()
    for system in particular:
        labelled = system.labels(entries, assignment)
        if labelled and 2 * len(labelled) >= len(entries):
            return system, labelled
    return fallback, fallback.labels(entries, assignment)
