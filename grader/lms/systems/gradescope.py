"""Gradescope's export: a folder for each submission, and one file that says whose each is."""

import re
from itertools import accumulate
from typing import Any

import yaml

from grader.lms.download import READ_ERRORS, Entry
from grader.lms.system import ANY_FOLDERS, Download, Label, Labelled, System
from grader.model.errors import CourseError

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 100 * 2**20
MAX_METADATA_DEPTH = 50
# assignment_7_export/submission_9001/ps1.ipynb
FILE = re.compile(rf"(?P<export>{ANY_FOLDERS})(?P<folder>submission_\d+)/(?P<file>.+)")
# 2027-01-20 10:22:00.123456000, with no Z or offset after it
ENDS_WITHOUT_ZONE = re.compile(r"\d:\d\d:\d\d(\.\d+)?$")
# Some exports have these lines between one submission and the next.
DOCUMENT_MARKER = re.compile(rb"^(---|\.\.\.)[ \r]*$", re.MULTILINE)


class Gradescope(System):
    name = "Gradescope"
    key_is_login = True

    def labels(self, download: Download) -> Labelled:
        work = [(found, e) for e in download.entries if (found := FILE.fullmatch(e.name))]
        wanted = {found["export"] + METADATA for found, _ in work}
        metadata = [entry for entry in download.entries if entry.name in wanted]
        if not metadata and 2 * len(work) > len(download.entries):
            raise CourseError(
                f"{download.source.name} looks like Gradescope's export, but has no {METADATA}, "
                "which says whose each submission is. Give the whole export."
            )
        records = {entry.name: _read_metadata(entry) for entry in metadata}
        labelled = [(Label("", ""), entry) for entry in metadata]
        for found, entry in work:
            record = records.get(found["export"] + METADATA, {}).get(found["folder"])
            labelled += [(label, entry) for label in _submitters(record, found["file"])]
        return labelled


def _submitters(record: Any, file: str) -> list[Label]:
    """One label for each member of the group."""
    time = _part(record, ":created_at", str)
    time += " UTC" if ENDS_WITHOUT_ZONE.search(time) else ""
    labels = []
    for person in _part(record, ":submitters", list):
        name, email, number = (_part(person, field, str) for field in (":name", ":email", ":sid"))
        if key := email.casefold() or number or name:
            labels.append(Label(key, file, name, time, other_ids=(number, email.partition("@")[0])))
    return labels


def _part(node: Any, key: str, kind: type) -> Any:
    value = node.get(key) if isinstance(node, dict) else None
    return value if isinstance(value, kind) else kind()


def _read_metadata(entry: Entry) -> dict[str, Any]:
    """Every value stays text, so that a student number keeps its zeros."""
    try:
        if entry.fault or entry.size > MAX_METADATA_BYTES:
            raise ValueError(entry.fault or f"it is over {MAX_METADATA_BYTES >> 20} MB")
        text = DOCUMENT_MARKER.sub(b"", entry.read())
        if any(depth > MAX_METADATA_DEPTH for depth in accumulate(map(_step, _events(text)))):
            raise ValueError(f"it is nested more than {MAX_METADATA_DEPTH} deep")
        records = yaml.load(text, yaml.CBaseLoader)
        if not isinstance(records, dict):
            raise ValueError("it lists no submissions")
    except (ValueError, yaml.YAMLError, *READ_ERRORS) as error:
        raise CourseError(f"{METADATA} cannot be read: {' '.join(str(error).split())}.") from None
    return records


def _events(text: bytes) -> Any:
    return yaml.parse(text, yaml.CBaseLoader)


def _step(event: yaml.Event) -> int:
    """1 into a list or a mapping, and -1 out of one."""
    return isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
