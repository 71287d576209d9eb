"""How each LMS names the files in its download."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from grader.lms.download import READ_ERRORS, Entry
from grader.model.submission import RECEIPT


@dataclass(frozen=True)
class Label:
    """What a path says of a file. Files that differ only in `file` and `rank` are one attempt."""

    # The LMS's own identifier for the student.
    key: str
    # Empty for a file that belongs to another assignment.
    file: str
    name: str = ""
    # As written, and in the course's time zone unless it names one.
    time: str = ""
    late: bool | None = None
    rank: int | None = None


Layout = Callable[[str, str], Label | None]
_ANY_FOLDER = r"(?:[^/]+/)*?"


def canvas(path: str, assignment: str) -> Label | None:
    pattern = r"([^/A-Z]*?)(_LATE|_late)?_(\d{1,18})_(\d{1,18})_([^/]+)"
    if found := re.fullmatch(_ANY_FOLDER + pattern, path):
        name, late, user, attachment, file = found.groups()
        return Label(user, file, name, late=bool(late), rank=int(attachment))
    return None


def moodle(path: str, assignment: str) -> Label | None:
    if found := re.fullmatch(_ANY_FOLDER + r"([^/]+)_(\d+)_assignsubmission_[a-z]+[_/]+(.+)", path):
        return Label(found[2], found[3], found[1])
    return None


def blackboard(path: str, assignment: str) -> Label | None:
    pattern = r"([^/]+)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_([^/]+)|\.txt)"
    if found := re.fullmatch(_ANY_FOLDER + pattern, path):
        # "{assignment}_{user}" may hold underscores on both sides; `recognise` cuts it.
        prefix, day, clock, file = found.groups()
        return Label(prefix, file or RECEIPT, time=f"{day} {clock.replace('-', ':')}")
    return None


def brightspace(path: str, assignment: str) -> Label | None:
    pattern = r"(\d+)-\d+ - ([^/]+?) - (\w+\.? \d+, \d{4}) (\d\d?)(\d\d)\s([AP]M)(?:/| - )(.+)"
    if found := re.fullmatch(_ANY_FOLDER + pattern, path):
        user, name, day, hour, minute, half, file = found.groups()
        return Label(user, file, name, f"{day} {hour}:{minute} {half}")
    return None


def exchange(path: str, assignment: str) -> Label | None:
    if found := re.fullmatch(r"([^/]+)\+([^+/]+)\+(\d{4}-[^+/]+)(?:\+[^/]*)?/(.+)", path):
        return Label(found[1], found[4] if found[2] == assignment else "", time=found[3])
    return None


def folder(path: str, assignment: str) -> Label | None:
    """ada/ps1.ipynb, ada/ps1/ps1.ipynb, ada.ipynb, ada_ps1.ipynb or "ps1 - Ada.ipynb"."""
    first, _, rest = path.partition("/")
    if not rest and not first.lower().endswith(".ipynb"):
        return None
    title = rf"(?i)(?<![^\W_]){re.escape(assignment)}(?![^\W_])"
    name = re.sub(title, "", first if rest else first[: -len(".ipynb")]).strip(" _-.")
    if re.fullmatch(r"(?i)|\(\d+\)|\d|copy ?\d*|untitled\d*|final", name):
        return None
    file = rest.removeprefix(f"{assignment}/") if rest else first
    return Label(name, file, name)


# Most particular first: a Moodle or Blackboard name can also pass for a Canvas one.
LAYOUTS: dict[str, Layout] = {
    "the nbgrader exchange": exchange,
    "Moodle": moodle,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Canvas": canvas,
}
PLAIN = "a plain folder"


def recognise(entries: Sequence[Entry], assignment: str) -> tuple[str, list[Label | None]]:
    """The system that named most of these files, and its label for each."""
    paths = [entry.name for entry in entries]
    for system, layout in LAYOUTS.items():
        labels = [layout(path, assignment) for path in paths]
        if (count := sum(map(bool, labels))) and 2 * count >= len(paths):
            return system, _without_title(entries, labels) if layout is blackboard else labels
    # A zip often wraps everything in one folder, unless that is a lone student's.
    while paths and len({path.partition("/")[0] for path in paths}) == 1:
        inner = [path.partition("/")[2] for path in paths]
        if not any(folder(path, assignment) for path in inner) and folder(paths[0], assignment):
            break
        if not all(inner):
            break
        paths = inner
    return PLAIN, [folder(path, assignment) for path in paths]


def _without_title(entries: Sequence[Entry], labels: list[Label | None]) -> list[Label | None]:
    """A receipt gives the name and login. Without one, the title is what all files start with."""
    titles = [label.key.split("_")[:-1] for label in labels if label]
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*titles, strict=False))))
    people = {label.key: ("", label.key.split("_", shared)[-1]) for label in labels if label}
    for entry, label in zip(entries, labels, strict=True):
        if label and label.file == RECEIPT and entry.size < 2**20:
            with suppress(*READ_ERRORS):
                receipt = entry.read()[:500].decode(errors="replace")
                found = re.match(r"\W*\w+: (.+) \((\S+)\)", receipt)
                if found and label.key.endswith(f"_{found[2]}"):
                    people[label.key] = (found[1], found[2])
    return [
        label and replace(label, name=people[label.key][0], key=people[label.key][1])
        for label in labels
    ]
