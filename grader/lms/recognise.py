"""Tell which system a download came from."""

from grader.lms.system import Download, Labelled, System
from grader.lms.systems import all_systems
from grader.model.errors import CourseError

# An LMS or a file manager adds these, and they are nobody's work.
COMPANIONS = {"index.html", "Thumbs.db", "desktop.ini"}


def recognise(download: Download) -> tuple[System, Labelled]:
    """The system that named these files, and its labels for them.

    Up to half may be strays, which get no label. A download is taken for the system of last
    resort only if no other knows any of its files, or students would be made up from LMS names.
    """
    files = {entry for entry in download.entries if entry.parts[-1] not in COMPANIONS}
    *particular, last_resort = all_systems()
    refusal = None
    for system in particular:
        if labelled := system.labels(download):
            named = {entry for _, entry in labelled}
            if len(named) >= len(files - named):
                return system, labelled
            refusal = refusal or CourseError(
                f"{download.source.name} mixes files named by {system.name}, such as "
                f"{labelled[0][1].name}, with others, such as "
                f"{min(entry.name for entry in files - named)}. Collect each kind by itself."
            )
    if refusal:
        raise refusal
    return last_resort, last_resort.labels(download)
